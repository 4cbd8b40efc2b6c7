//! Runs the tests of a file on a script.

use rustc_hash::{FxHashMap, FxHashSet};

use super::file::Expectation;
use super::judge::{Failure, Judge};
use super::mistake::mistake;
use super::text::shown;
use super::{Test, TestFile};
use crate::analysis::{DefId, File, NodeId, Script, Situation};
use crate::language::{NameKind, closest};
use crate::lints::{self, Diagnostic, Levels, Options};
use crate::program::prospects::Prospects;
use crate::program::{Evaluation, Program, RuleState, Verdict};
use crate::syntax::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    Failed,
    /// It was not run, because it, its file or its script has a mistake.
    Error,
}

pub struct Outcome {
    /// Its index in `TestFile::tests`.
    pub test: usize,
    pub status: Status,
    pub failures: Vec<Failure>,
    /// Its own. Those of the file and the script are the run's.
    pub mistakes: Vec<Diagnostic>,
}

pub struct Run {
    /// What keeps every test from running.
    pub mistakes: Vec<Diagnostic>,
    pub outcomes: Vec<Outcome>,
    /// The rules that held in some test.
    pub held: FxHashSet<NodeId>,
}

impl Run {
    /// The mistakes and failures, in the order of the test file.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut all = self.mistakes.clone();
        for outcome in &self.outcomes {
            all.extend_from_slice(&outcome.mistakes);
            all.extend(outcome.failures.iter().map(Failure::diagnostic));
        }
        all.sort_by_key(|found| found.span);
        all
    }
}

/// The errors in all of a script's files.
pub fn script_errors<'s>(script: &'s Script, levels: &Levels) -> Vec<(&'s File, Diagnostic)> {
    let options = Options {
        levels: levels.clone(),
        ..Options::default()
    };
    let found = script.files().iter().flat_map(|file| {
        let found = lints::check_file(script, file, &options);
        found.into_iter().map(move |found| (file, found))
    });
    found.filter(|(_, found)| found.is_error()).collect()
}

impl TestFile {
    /// Runs the tests whose indices are wanted. `levels` are the script's: with an error in it, none runs.
    pub fn run(&self, script: &Script, levels: &Levels, is_wanted: impl Fn(usize) -> bool) -> Run {
        if let Some((file, error)) = script_errors(script, levels).first() {
            let line = file.document.source().line_of(error.span.start) + 1;
            let reason = format!(
                "the script has an error at {}:{line}: {}",
                file.name(),
                error.message
            );
            return self.without_script(&reason, is_wanted);
        }
        let mut run = self.not_run(is_wanted);
        if !run.mistakes.is_empty() {
            return run;
        }
        let sound = run.outcomes.iter().filter(|it| it.mistakes.is_empty());
        let whole = with_directives(script, sound.map(|outcome| &self.tests[outcome.test]));
        let program = Program::of(&whole);
        let (mut evaluator, mut prospects) = (program.evaluator(), Prospects::new(&program));
        let rules = rule_names(evaluator.evaluate(&Situation::default()));
        let mut directives = (script.names.defs.len()..).map(DefId::new);

        for outcome in run.outcomes.iter_mut().filter(|it| it.mistakes.is_empty()) {
            let test = &self.tests[outcome.test];
            let mut numbered = Vec::new();
            for expectation in &test.expectations {
                let id = expectation
                    .directive
                    .as_ref()
                    .and_then(|_| directives.next());
                numbered.push((expectation, id));
                outcome
                    .mistakes
                    .extend(unknown_names(script, &rules, expectation));
            }
            if !outcome.mistakes.is_empty() {
                continue;
            }
            let mut judge = Judge {
                script: &whole,
                test,
                prospects: &mut prospects,
            };
            let evaluation = evaluator.evaluate(&test.situation);
            for rule in evaluation.rules() {
                note_held(rule, &mut run.held);
            }
            if !numbered.iter().all(|it| judge.is_met(evaluation, *it)) {
                outcome.failures = judge.failures(evaluator.explain(&test.situation), &numbered);
            }
            outcome.status = match outcome.failures.is_empty() {
                true => Status::Passed,
                false => Status::Failed,
            };
        }
        run
    }

    /// The run when the script cannot be had. `reason` is shown at its path. A file that names no
    /// script says so instead.
    pub fn without_script(&self, reason: &str, is_wanted: impl Fn(usize) -> bool) -> Run {
        let mut run = self.not_run(is_wanted);
        let span = self.script.as_ref().map_or(Span::default(), |it| it.span);
        run.mistakes.push(mistake(span, shown(reason), ""));
        run
    }

    /// The run of a file that has no `script`, when no other is given.
    pub fn unaimed(&self, is_wanted: impl Fn(usize) -> bool) -> Run {
        let mut run = self.not_run(is_wanted);
        if run.mistakes.is_empty() {
            let help = "start it with a line such as `script = \"team.clang\"`";
            run.mistakes
                .push(mistake(Span::default(), "this file names no script", help));
        }
        run
    }

    fn not_run(&self, is_wanted: impl Fn(usize) -> bool) -> Run {
        let outcome = |test: usize| Outcome {
            test,
            status: Status::Error,
            failures: Vec::new(),
            mistakes: self.tests[test].mistakes.clone(),
        };
        Run {
            mistakes: self.mistakes.clone(),
            outcomes: Vec::from_iter(
                (0..self.tests.len())
                    .filter(|it| is_wanted(*it))
                    .map(outcome),
            ),
            held: FxHashSet::default(),
        }
    }
}

/// The script, and then a definition for each directive of the tests. They change no rule.
fn with_directives<'t>(script: &Script, tests: impl Iterator<Item = &'t Test>) -> Script {
    let expectations = tests.flat_map(|test| &test.expectations);
    let added = expectations.filter_map(|it| Some(&it.directive.as_ref()?.file));
    let mut files = Vec::from_iter(script.files().iter().chain(added).cloned());
    let last = files.pop().expect("a script has a main file");
    Script::new(files, last, Vec::new())
}

/// With the index of each, so that a suggestion is the first of equals.
fn rule_names(evaluation: &Evaluation) -> FxHashMap<String, usize> {
    let rules = evaluation.rules().flat_map(RuleState::with_nested);
    rules.map(|rule| rule.name().to_owned()).zip(0..).collect()
}

fn unknown_names(
    script: &Script,
    rules: &FxHashMap<String, usize>,
    expectation: &Expectation,
) -> Vec<Diagnostic> {
    let unknown = |span, kind: NameKind, name: &str, known: Vec<&str>| {
        let help = closest(name, known.iter().map(|it| (*it, it)));
        let help = help.map(|it| format!("did you mean `{}`?", kind.spell(it)));
        let message = format!(
            "the script has no {} named `{}`",
            kind.noun(),
            kind.spell(&shown(name))
        );
        mistake(span, message, help.unwrap_or_default())
    };
    let text = &expectation.text;
    if expectation.directive.is_some() {
        let mentions = expectation.mentions().into_iter();
        let undefined = mentions.filter(|it| !script.names.is_defined(it.kind, it.name));
        return Vec::from_iter(undefined.map(|it| {
            let known = script
                .names
                .of_kind(it.kind)
                .map(|id| script.name_node(id).name());
            unknown(it.span, it.kind, it.name, known.collect())
        }));
    }
    if rules.contains_key(&text.value) {
        return Vec::new();
    }
    if script.names.is_defined(NameKind::Rule, &text.value) {
        let message = format!("the script deletes the rule `{}`", text.value);
        return vec![mistake(text.inner_span(), message, "")];
    }
    let mut known = Vec::from_iter(rules.keys().map(String::as_str));
    known.sort_by_key(|name| rules[*name]);
    vec![unknown(
        text.inner_span(),
        NameKind::Rule,
        &text.value,
        known,
    )]
}

fn note_held(rule: RuleState, held: &mut FxHashSet<NodeId>) {
    if rule.verdict() == Verdict::Holds {
        held.insert(rule.origin());
        for inner in rule.nested() {
            note_held(inner, held);
        }
    }
}
