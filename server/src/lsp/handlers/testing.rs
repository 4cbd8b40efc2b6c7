//! `coachlang/tests` and `coachlang/runTests`, for an editor's list of tests.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::notification::Notification;
use tower_lsp_server::ls_types::{Range, TextDocumentIdentifier, Uri};

use crate::lsp::abilities::Abilities;
use crate::lsp::convert::Lines;
use crate::lsp::workspace::Snapshot;
use coachlang_core::host::{Inputs, Suite};
use coachlang_core::lints::Diagnostic;
use coachlang_core::testing::{Failure, Status, TestFile};

#[derive(Deserialize, Serialize)]
pub struct TestList {
    uri: Uri,
    /// `None` once the file is gone.
    tests: Option<Vec<Test>>,
}

impl Notification for TestList {
    type Params = Self;
    const METHOD: &str = "coachlang/tests";
}

#[derive(Deserialize, Serialize)]
struct Test {
    id: String,
    name: String,
    range: Range,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    text_document: TextDocumentIdentifier,
    ids: Option<FxHashSet<String>>,
}

#[derive(Serialize)]
pub struct Run {
    /// What keeps every test from running.
    messages: Vec<Message>,
    outcomes: Vec<Outcome>,
}

#[derive(Serialize)]
struct Outcome {
    id: String,
    status: &'static str,
    messages: Vec<Message>,
}

#[derive(Serialize)]
struct Message {
    range: Range,
    text: String,
}

/// A test keeps its id while others come and go. Namesakes are numbered.
fn ids(file: &TestFile) -> Vec<String> {
    let (mut counts, mut ids) = (FxHashMap::<&str, usize>::default(), Vec::new());
    for test in &file.tests {
        let count = counts.entry(&test.name).or_default();
        *count += 1;
        ids.push(format!("{count}:{}", test.name));
    }
    ids
}

pub fn list(uri: Uri, suite: &Suite, abilities: &Abilities) -> TestList {
    let (file, lines) = (suite.file(), Lines::new(&suite.source, abilities));
    let tests = file.tests.iter().zip(ids(file)).map(|(test, id)| Test {
        id,
        name: test.name.clone(),
        range: lines.range(test.span),
    });
    let tests = Some(tests.collect());
    TestList { uri, tests }
}

pub fn gone(uri: Uri) -> TestList {
    TestList { uri, tests: None }
}

pub fn run(snapshot: &Snapshot, params: &Params) -> Option<Run> {
    let host = &snapshot.host;
    host.scan();
    let suite = host.suite(snapshot.file_at(&params.text_document.uri)?)?;
    let (ids, lines) = (
        ids(suite.file()),
        Lines::new(&suite.source, &snapshot.abilities),
    );
    let is_wanted = |test: usize| params.ids.as_ref().is_none_or(|it| it.contains(&ids[test]));
    let run = host.run_tests(&suite, is_wanted, &mut Inputs::default());
    let message = |found: Diagnostic| Message {
        range: lines.range(found.span),
        text: [found.message, found.help].join("\n").trim_end().into(),
    };
    let outcomes = run.outcomes.into_iter().map(|outcome| {
        let failures = outcome.failures.iter().map(Failure::diagnostic);
        Outcome {
            id: ids[outcome.test].clone(),
            status: match outcome.status {
                Status::Passed => "passed",
                Status::Failed => "failed",
                Status::Error => "error",
            },
            messages: failures.chain(outcome.mistakes).map(message).collect(),
        }
    });
    Some(Run {
        outcomes: outcomes.collect(),
        messages: run.mistakes.into_iter().map(message).collect(),
    })
}
