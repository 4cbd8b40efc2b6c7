//! A diagnostic as the command line and the library give it.

use super::Diagnostic;
use crate::syntax::{Encoding, Source};

/// A diagnostic with its location in lines and characters, counted from 1.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Row<'a> {
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    pub severity: &'static str,
    pub group: &'static str,
    pub code: &'static str,
    pub message: String,
}

impl<'a> Row<'a> {
    pub fn new(file: &'a str, source: &Source, first_line: usize, found: &Diagnostic) -> Self {
        let [start, end] = [found.span.start, found.span.end]
            .map(|offset| source.position(offset, Encoding::Chars));
        let message = if found.help.is_empty() {
            found.message.clone()
        } else {
            format!("{}; {}", found.message, found.help)
        };
        let is_harmful = |letter: char| letter.is_control() && !"\n\r\t".contains(letter);
        Self {
            file,
            line: first_line + start.line + 1,
            column: start.column + 1,
            end_line: first_line + end.line + 1,
            end_column: end.column + 1,
            severity: found.severity.name(),
            group: found.lint.group.name(),
            code: found.lint.code,
            message: message.replace(is_harmful, "\u{FFFD}"),
        }
    }
}
