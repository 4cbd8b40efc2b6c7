//! A finding, and its fixes.

use super::{Lint, Severity};
use crate::syntax::{Edit, Span};

/// How sure it is that a fix does what the writer meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safety {
    /// The text has one reading, and the fix keeps it and the names. `--fix` applies it.
    Safe,
    /// The likeliest reading, or other names. `--unsafe-fixes` applies it.
    Guess,
    /// Only the writer can tell. An editor offers it, and it is never applied in bulk.
    Choice,
}

impl Safety {
    pub fn safe_if(has_one_reading: bool) -> Self {
        if has_one_reading {
            Self::Safe
        } else {
            Self::Guess
        }
    }
}

/// What a fix does to text that another fix might copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// A copy of the old text still means the same.
    Local,
    /// It converts from 2001, so that the old numbers would mean something else.
    Converts,
    /// The old name no longer stands for anything.
    Renames,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: String,
    pub safety: Safety,
    pub edits: Vec<Edit>,
    pub effect: Effect,
}

impl Fix {
    pub fn new(title: impl Into<String>, safety: Safety, edits: Vec<Edit>) -> Self {
        Self {
            title: title.into(),
            safety,
            edits,
            effect: Effect::Local,
        }
    }

    pub fn guess(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self::new(title, Safety::Guess, edits)
    }

    pub fn with_effect(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    pub fn is_safe(&self) -> bool {
        self.safety == Safety::Safe
    }

    pub fn is_choice(&self) -> bool {
        self.safety == Safety::Choice
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub lint: &'static Lint,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    /// What is at the span, and what to do. Either may be empty.
    pub label: String,
    pub help: String,
    /// Other spans in the same file.
    pub related: Vec<(Span, String)>,
    /// The best comes first.
    pub fixes: Vec<Fix>,
}

impl Diagnostic {
    pub fn new(lint: &'static Lint, span: Span, message: impl Into<String>) -> Self {
        let (label, help, related, fixes) = Default::default();
        Self {
            lint,
            severity: lint.severity,
            span,
            message: message.into(),
            label,
            help,
            related,
            fixes,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The same, for a message that has moved from `from` to `to`.
    pub fn moved(mut self, from: usize, to: usize) -> Self {
        let related = self.related.iter_mut().map(|(span, _)| span);
        for span in related.chain([&mut self.span]) {
            *span = Span::new(span.start - from + to, span.end - from + to);
        }
        self
    }
}
