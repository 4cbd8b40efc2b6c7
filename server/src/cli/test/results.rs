//! The results of `test`, for people, for programs and for GitHub.

use std::fmt::Write;

use coachlang_core::lints::Diagnostic;
use coachlang_core::syntax::Source;
use coachlang_core::testing::{Failure, Outcome, Run, Status, TestFile};
use serde_json::json;

use crate::cli::args::Format;
use crate::cli::count;
use crate::cli::report::{Reporter, Row};

#[derive(Default)]
pub struct Results {
    pub suites: Vec<Suite>,
    /// Why each file that could not be read was not.
    pub unread: Vec<String>,
    pub untested: Vec<Untested>,
}

/// One test file, and its run.
pub struct Suite {
    pub name: String,
    pub source: Source,
    pub file: TestFile,
    pub run: Run,
}

#[derive(serde::Serialize)]
pub struct Untested {
    pub script: String,
    pub rule: String,
    pub file: String,
    pub line: usize,
    pub off: bool,
}

impl Suite {
    pub fn passes(&self) -> bool {
        self.run.mistakes.is_empty() && self.count(Status::Passed) == self.run.outcomes.len()
    }

    pub fn count(&self, status: Status) -> usize {
        let outcomes = self.run.outcomes.iter();
        outcomes.filter(|outcome| outcome.status == status).count()
    }

    pub fn name_of(&self, outcome: &Outcome) -> &str {
        &self.file.tests[outcome.test].name
    }

    pub fn line_of(&self, outcome: &Outcome) -> usize {
        self.source
            .line_of(self.file.tests[outcome.test].span.start)
            + 1
    }

    /// For the formats in which nothing else says which test it is.
    fn named(&self, outcome: &Outcome, failure: &Failure) -> Diagnostic {
        Diagnostic {
            message: format!("{}: {}", self.name_of(outcome), failure.message),
            ..failure.diagnostic()
        }
    }

    fn rows<'s>(&'s self, found: &[Diagnostic]) -> Vec<Row<'s>> {
        Vec::from_iter(
            found
                .iter()
                .map(|it| Row::new(&self.name, &self.source, 0, it)),
        )
    }
}

impl Results {
    pub fn count(&self, status: Status) -> usize {
        self.suites.iter().map(|suite| suite.count(status)).sum()
    }

    fn summary(&self) -> String {
        let kinds = [
            (Status::Passed, "passed"),
            (Status::Failed, "failed"),
            (Status::Error, "could not be run"),
        ];
        let counts = kinds.map(|(status, word)| (self.count(status), word));
        let tests = count(counts.iter().map(|(number, _)| number).sum(), "test");
        let found = counts.iter().filter(|(number, _)| *number > 0);
        let mut parts = Vec::from_iter(found.map(|(number, word)| format!("{number} {word}")));
        let broken = self.suites.iter().filter(|it| !it.run.mistakes.is_empty());
        let broken = broken.count() + self.unread.len();
        parts.extend((broken > 0).then(|| format!("{} with errors", count(broken, "file"))));
        let files = count(self.suites.len() + self.unread.len(), "file");
        format!("{tests} in {files}: {}.", parts.join(", "))
    }

    pub fn pretty(&self) -> String {
        let (reporter, mut out) = (Reporter::for_stdout(Format::Pretty), String::new());
        for suite in &self.suites {
            let show = |found: &Diagnostic, notes: &[String]| {
                reporter.render_with_notes(&suite.name, &suite.source, found, notes)
            };
            out.extend(suite.run.mistakes.iter().map(|found| show(found, &[])));
            for outcome in &suite.run.outcomes {
                out.extend(outcome.mistakes.iter().map(|found| show(found, &[])));
                let flags = suite.file.tests[outcome.test].situation.flags();
                for failure in &outcome.failures {
                    let mut found = suite.named(outcome, failure);
                    found.help = match flags.is_empty() {
                        true => String::new(),
                        false => format!("`eval` shows it with {flags}"),
                    };
                    out += &show(&found, &failure.notes);
                }
            }
        }
        if !self.suites.is_empty() {
            let _ = writeln!(out, "{}", self.summary());
        }
        for rules in self.untested.chunk_by(|a, b| a.script == b.script) {
            let _ = writeln!(
                out,
                "\nRules of {} that no test made hold:",
                rules[0].script
            );
            let width = rules
                .iter()
                .map(|it| it.rule.len())
                .max()
                .unwrap_or(0)
                .min(30);
            for it in rules {
                let off = if it.off { " (off)" } else { "" };
                let _ = writeln!(out, "  {:<width$}  {}:{}{off}", it.rule, it.file, it.line);
            }
        }
        out
    }

    pub fn json(&self) -> String {
        let (mut tests, mut errors) = (Vec::new(), Vec::new());
        for suite in &self.suites {
            errors.extend(suite.rows(&suite.run.mistakes));
            for outcome in &suite.run.outcomes {
                errors.extend(suite.rows(&outcome.mistakes));
                let failures = Vec::from_iter(outcome.failures.iter().map(|it| it.diagnostic()));
                tests.push(json!({
                    "file": suite.name,
                    "line": suite.line_of(outcome),
                    "name": suite.name_of(outcome),
                    "status": (["passed", "failed", "error"][outcome.status as usize]),
                    "failures": suite.rows(&failures),
                }));
            }
        }
        let whole = json!({
            "passed": self.count(Status::Passed),
            "failed": self.count(Status::Failed),
            "tests": tests,
            "errors": errors,
            "unread": self.unread,
            "untested": self.untested,
        });
        format!("{whole:#}\n")
    }

    pub fn github(&self) -> String {
        let (reporter, mut out) = (Reporter::for_stdout(Format::Github), String::new());
        for suite in &self.suites {
            let show = |found: &Diagnostic| reporter.render(&suite.name, &suite.source, 0, found);
            out.extend(suite.run.mistakes.iter().map(show));
            for outcome in &suite.run.outcomes {
                out.extend(outcome.mistakes.iter().map(show));
                for failure in &outcome.failures {
                    out += &show(&suite.named(outcome, failure));
                }
            }
        }
        for rule in &self.untested {
            let message = format!("no test made `{}` hold", rule.rule);
            let properties = format!("line={},title=untested", rule.line);
            out += &crate::cli::report::annotation("notice", &rule.file, &properties, &message);
        }
        out
    }
}
