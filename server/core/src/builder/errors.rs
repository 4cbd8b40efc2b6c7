//! Why a script cannot be built.

use crate::analysis::Script;
use crate::language::{Sort, limits};
use crate::lints::settings::CANNOT_BUILD;
use crate::lints::{self, Diagnostic, Levels, Options, garbled, refused};
use crate::model::Node;

/// An error, with the index of its file in the script.
pub type Located = (usize, Box<Diagnostic>);

/// After so many errors, looking for more is not worth the time.
pub const MAX_ERRORS: usize = 20;

pub fn fail_on(errors: Vec<Located>) -> Result<(), Vec<Located>> {
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

/// The errors that building does not mend.
pub fn source_errors(script: &Script, levels: &Levels) -> Vec<Located> {
    use garbled::{message_size, mixed_versions, named_condition, quad, quoted_variable};
    let mended = [
        &refused::NAME_TOO_LONG,
        &named_condition::LINT,
        &quoted_variable::LINT,
        &quad::LINT,
        &message_size::LINT,
    ];
    let is_harmless = |lint: &&lints::Lint| levels.of(lint) != Some(lints::Severity::Error);
    let harmless = lints::all().filter(is_harmless);
    // These are garbled whatever level the user gives them.
    let fatal = [&garbled::unum_range::LINT, &garbled::infinite_number::LINT]
        .map(|lint| (lint, Some(lints::Severity::Error)));
    let off = mended.into_iter().chain(harmless).map(|lint| (lint, None));
    let options = Options {
        levels: Levels(
            fatal
                .into_iter()
                .chain(off)
                .chain(levels.0.iter().copied())
                .collect(),
        ),
        ..Options::default()
    };
    let mut errors = Vec::new();
    for (index, file) in script.files().iter().enumerate() {
        let is_mended = |found: &Diagnostic| {
            *found.lint == mixed_versions::LINT
                && file
                    .message_at(found.span.end)
                    .needs_clang7_only_for_quads()
        };
        let found = lints::check_file(script, file, &options).into_iter();
        let lasting = found.filter(|found| found.is_error() && !is_mended(found));
        errors.extend(lasting.map(|error| (index, error.into())));
    }
    errors
}

pub fn line_and_file(script: &Script, node: Node) -> String {
    format!(
        "line {} of {}",
        script.line(node),
        script.file_of(node.message).name()
    )
}

pub fn cannot_build(script: &Script, node: Node, message: String, help: &str) -> Located {
    let index = script
        .files()
        .iter()
        .position(|file| script.is_in(file, node))
        .unwrap_or_default();
    let node = if node.category() == Some(Sort::Command) {
        node.unwrapped()
    } else {
        node
    };
    let span = node.head_span().in_file(script.base(node.message));
    (
        index,
        Diagnostic {
            help: help.into(),
            ..Diagnostic::new(&CANNOT_BUILD, span, message)
        }
        .into(),
    )
}

pub fn too_long() -> String {
    format!(
        "this is past the limit of {} bytes for a message once built, and cannot be split",
        limits::MESSAGE_BYTES
    )
}
