//! A finding, and the builder with which lints write one.

use super::Lint;
use crate::analysis::Script;
use crate::model::Node;
use crate::syntax::{Edit, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["error", "warning", "hint"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: String,
    /// It keeps the meaning and the names.
    pub is_safe: bool,
    pub edits: Vec<Edit>,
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
    /// Other places in the same file.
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

pub struct Draft<'a> {
    pub(super) diagnostic: Diagnostic,
    pub(super) script: &'a Script,
    pub(super) place: u32,
    pub(super) wants_fixes: bool,
}

impl Draft<'_> {
    pub fn says(mut self, message: impl Into<String>) -> Self {
        self.diagnostic.message = message.into();
        self
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.diagnostic.label = label.into();
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.diagnostic.help = help.into();
        self
    }

    pub fn severity(mut self, severity: Severity) -> Self {
        self.diagnostic.severity = severity;
        self
    }

    /// Points at another node too, if it is in the same file.
    pub fn related(mut self, node: Node, text: impl Into<String>) -> Self {
        if self.script.file_of(self.place).holds(node.place) {
            self.diagnostic
                .related
                .push((self.script.span(node), text.into()));
        }
        self
    }

    /// A fix with edits anywhere in the file. It is worked out only if someone wants it.
    pub fn fix_with(mut self, make: impl FnOnce() -> Option<Fix>) -> Self {
        if self.wants_fixes {
            self.diagnostic
                .fixes
                .extend(make().filter(|fix| !fix.edits.is_empty()));
        }
        self
    }

    /// A fix that keeps the meaning and the names. Its edits count from the start of the message.
    pub fn fix(self, title: &str, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.local_fix(title, true, edits)
    }

    /// A fix that guesses what was meant.
    pub fn guess(self, title: &str, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.local_fix(title, false, edits)
    }

    pub fn local_fix(
        self,
        title: &str,
        is_safe: bool,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Self {
        let base = self.script.base(self.place);
        let edits = edits.into_iter().map(|edit| edit.shifted(base));
        self.fix_with(|| {
            Some(Fix {
                title: title.to_owned(),
                is_safe,
                edits: edits.collect(),
            })
        })
    }

    /// Says what to write in place of `span`, and offers to.
    pub fn write(self, span: Span, text: &str, is_safe: bool) -> Self {
        let help = if is_safe {
            format!("write `{text}`")
        } else {
            format!("did you mean `{text}`?")
        };
        self.help(help).local_fix(
            &format!("Write `{text}`"),
            is_safe,
            [Edit::replace(span, text)],
        )
    }
}
