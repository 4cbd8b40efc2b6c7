//! The results of `test` as JUnit XML.

use std::fmt::Write;

use coachlang_core::lints::Diagnostic;
use coachlang_core::testing::Status;

use super::results::{Results, Suite};
use crate::cli::report::Row;

pub fn render(results: &Results) -> String {
    let (mut out, mut totals) = (String::new(), [0; 3]);
    let mut add = |name: &str, counts: [usize; 3], cases: String| {
        totals = std::array::from_fn(|kind| totals[kind] + counts[kind]);
        let (name, counts) = (escape(name), attributes(counts));
        let _ = write!(
            out,
            "  <testsuite name=\"{name}\" {counts}>\n{cases}  </testsuite>\n"
        );
    };
    for suite in &results.suites {
        // A reader of the report sees only cases, so a file's own mistakes are one.
        let own = usize::from(suite.run.outcomes.is_empty());
        let tests = suite.run.outcomes.len() + own;
        let counts = [
            tests,
            suite.count(Status::Failed),
            suite.count(Status::Error) + own,
        ];
        add(&suite.name, counts, cases(suite));
    }
    for reason in &results.unread {
        let error = element("error", reason, "");
        add("unread files", [1, 0, 1], case(reason, "", 1, &error));
    }
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"coachlang\" {}>\n{out}</testsuites>\n",
        attributes(totals)
    )
}

fn attributes([tests, failures, errors]: [usize; 3]) -> String {
    format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"")
}

fn cases(suite: &Suite) -> String {
    let report = |tag, found: &[Diagnostic]| {
        let lines = found.iter().map(|found| {
            let row = Row::new(&suite.name, &suite.source, 0, found);
            format!(
                "{}:{}:{}: {}\n",
                row.file, row.line, row.column, row.message
            )
        });
        element(tag, &found[0].message, &String::from_iter(lines))
    };
    if suite.run.outcomes.is_empty() {
        return case(
            &suite.name,
            &suite.name,
            1,
            &report("error", &suite.run.mistakes),
        );
    }
    String::from_iter(suite.run.outcomes.iter().map(|outcome| {
        let inside = match outcome.status {
            Status::Passed => String::new(),
            Status::Failed => {
                let failures = outcome.failures.iter().map(|it| it.diagnostic());
                report("failure", &Vec::from_iter(failures))
            }
            Status::Error if outcome.mistakes.is_empty() => {
                report("error", &suite.run.mistakes[..1])
            }
            Status::Error => report("error", &outcome.mistakes),
        };
        case(
            suite.name_of(outcome),
            &suite.name,
            suite.line_of(outcome),
            &inside,
        )
    }))
}

fn case(name: &str, file: &str, line: usize, inside: &str) -> String {
    let (name, file) = (escape(name), escape(file));
    format!(
        "    <testcase name=\"{name}\" classname=\"{file}\" file=\"{file}\" line=\"{line}\">{inside}</testcase>\n"
    )
}

fn element(tag: &str, message: &str, text: &str) -> String {
    format!(
        "<{tag} message=\"{}\">{}</{tag}>",
        escape(message),
        escape(text)
    )
}

/// XML has no way to write some characters at all.
fn escape(text: &str) -> String {
    let is_barred =
        |it: char| (it.is_control() && it != '\n') || matches!(it, '\u{FFFE}' | '\u{FFFF}');
    html_escape::encode_double_quoted_attribute(&text.replace(is_barred, "\u{FFFD}")).into()
}
