//! Something wrong in a test file.

use crate::lints::Diagnostic;
use crate::lints::tactics::INVALID_TEST;
use crate::syntax::Span;

pub fn mistake(span: Span, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic {
        help: help.into(),
        ..Diagnostic::new(&INVALID_TEST, span, message)
    }
}
