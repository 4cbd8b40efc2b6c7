//! Test helpers. A fixture is a script whose comments mark what is expected on the line above:
//!
//! ```text
//! (rule (on (Press 5)))
//! #                ^ wrong-argument
//! ```

use std::sync::Arc;

use super::fixing::{Errors, edited};
use super::{Diagnostic, Lint, Options};
use crate::analysis::{File, Script};
use crate::model::Document;
use crate::settings::Settings;
use crate::syntax::Encoding;

/// Removes the indentation that the Rust source adds.
pub fn dedent(fixture: &str) -> String {
    let Some(lines) = fixture.strip_prefix('\n') else {
        return fixture.to_owned();
    };
    let indent = lines.len() - lines.trim_start().len();
    let lines: Vec<_> = lines
        .lines()
        .map(|line| line.get(indent..).unwrap_or(""))
        .collect();
    lines.join("\n")
}

pub fn script(fixture: &str) -> Script {
    let document = Document::open(&dedent(fixture));
    let settings = Settings::default().with_comments(&document);
    Script::new(
        Vec::new(),
        File::new(None, Arc::new(document), settings.target).for_players(settings.players),
        Vec::new(),
    )
}

pub fn diagnostics(fixture: &str) -> Vec<Diagnostic> {
    super::check(
        &script(fixture),
        &Options {
            fixes: true,
            ..Options::default()
        },
    )
}

/// The marks must match this lint's diagnostics and all errors.
#[track_caller]
pub fn expect(lint: &Lint, fixture: &str) {
    let script = script(fixture);
    let source = script.main().document.source();
    let (mut expected, mut line) = (Vec::new(), 0);
    for (number, text) in source.text().lines().enumerate() {
        let Some(carets) = text.find('^').filter(|_| text.starts_with('#')) else {
            line = number;
            continue;
        };
        let (marks, code) = text[carets..]
            .split_once(' ')
            .unwrap_or((&text[carets..], lint.code));
        expected.push((line, carets, marks.len(), code.to_owned()));
    }
    let found: Vec<_> = diagnostics(fixture)
        .into_iter()
        .filter(|d| d.lint == lint || d.is_error())
        .collect();
    let mark = |d: &Diagnostic| {
        let start = source.position(d.span.start, Encoding::Chars);
        (
            start.line,
            start.column,
            source.slice(d.span).chars().count(),
            d.lint.code.to_owned(),
        )
    };
    assert_eq!(
        found.iter().map(mark).collect::<Vec<_>>(),
        expected,
        "{found:#?}"
    );
}

/// The first fix of this lint's first diagnostic gives `after`, and adds no error.
#[track_caller]
pub fn expect_fix(lint: &Lint, before: &str, after: &str) {
    let (script, found) = (script(before), diagnostics(before));
    let first = found
        .iter()
        .find(|d| d.lint == lint)
        .unwrap_or_else(|| panic!("no {lint:?} in {found:#?}"));
    let fixed = edited(&script, &first.fixes.first().expect("a fix").edits);
    assert_eq!(fixed.main().document.source().text(), dedent(after));
    assert!(!Errors::of(&super::check(&fixed, &Options::default())).exceed(&Errors::of(&found)));
}
