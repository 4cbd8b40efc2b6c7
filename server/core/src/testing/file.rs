//! A test file, with the span of everything in it.

use std::path::{Path, PathBuf};

use super::Text;
use super::directive::Directive;
use crate::analysis::Situation;
use crate::lints::Diagnostic;
use crate::syntax::Span;

pub fn is_test_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.to_ascii_lowercase().ends_with(".test.toml")
}

#[derive(Default)]
pub struct TestFile {
    /// The script's path, from the folder of this file.
    pub script: Option<Text>,
    pub tests: Vec<Test>,
    /// The mistakes that lie outside every test. While there are any, no test is run.
    pub(super) mistakes: Vec<Diagnostic>,
}

pub struct Test {
    /// On one line, and safe to print. Two tests may have the same.
    pub name: String,
    /// That of the name, or of `[[test]]` if it has none.
    pub name_span: Span,
    /// From `[[test]]` through its last value.
    pub span: Span,
    pub situation: Situation,
    pub(super) tolerance: f64,
    /// In the order of the file.
    pub(super) expectations: Vec<Expectation>,
    pub(super) mistakes: Vec<Diagnostic>,
}

pub(super) struct Expectation {
    pub text: Text,
    /// It is in `told` or `holds`, and not in `not-told` or `fails`.
    pub is_positive: bool,
    /// Without one, the text is the name of a rule.
    pub directive: Option<Directive>,
}

impl TestFile {
    /// All that is wrong with it whatever the script, in order.
    pub fn mistakes(&self) -> Vec<Diagnostic> {
        let in_tests = self.tests.iter().flat_map(|test| &test.mistakes);
        let mut all = Vec::from_iter(self.mistakes.iter().chain(in_tests).cloned());
        all.sort_by_key(|mistake| mistake.span);
        all
    }
}

/// Where a script's tests usually are: `team.test.toml` beside `team.clang`.
pub fn usual_path(script: &Path) -> PathBuf {
    script.with_extension("test.toml")
}
