//! The builder with which a lint writes a diagnostic.

use std::rc::Rc;

use super::remedies::Renamer;
use super::{Diagnostic, Fix, Options, Severity};
use crate::analysis::{MessageId, Script};
use crate::model::{Message, Node};
use crate::syntax::{MessageEdit, MessageSpan};

/// What a fix sees: everything.
pub struct FixContext<'a> {
    pub script: &'a Script,
    pub options: &'a Options,
    pub renamer: Renamer<'a>,
}

impl<'a> FixContext<'a> {
    pub(super) fn new(script: &'a Script, options: &'a Options) -> Self {
        let renamer = Renamer::new(script, options.is_shared || options.keeps_names);
        Self {
            script,
            options,
            renamer,
        }
    }
}

pub struct Draft<'a> {
    diagnostic: Diagnostic,
    message: MessageId,
    whole: Rc<FixContext<'a>>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(
        diagnostic: Diagnostic,
        message: &Message,
        whole: Rc<FixContext<'a>>,
    ) -> Self {
        Self {
            diagnostic,
            message: whole.script.names.message_id(message),
            whole,
        }
    }

    pub(super) fn finish(self) -> Diagnostic {
        self.diagnostic
    }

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
        let script = self.whole.script;
        if script.is_in(script.file_with(self.message), node) {
            self.diagnostic
                .related
                .push((script.span(node), text.into()));
        }
        self
    }

    /// A fix with edits anywhere in the file. It is worked out only if someone wants it.
    pub fn fix_with(mut self, make: impl FnOnce(&FixContext<'a>) -> Option<Fix>) -> Self {
        if self.whole.options.fixes {
            self.diagnostic
                .fixes
                .extend(make(&self.whole).filter(|fix| !fix.edits.is_empty()));
        }
        self
    }

    /// A fix that keeps the meaning and the names.
    pub fn fix(self, title: &str, edits: impl IntoIterator<Item = MessageEdit>) -> Self {
        self.local_fix(title, true, edits)
    }

    /// A fix that guesses what was meant.
    pub fn guess(self, title: &str, edits: impl IntoIterator<Item = MessageEdit>) -> Self {
        self.local_fix(title, false, edits)
    }

    pub fn local_fix(
        self,
        title: &str,
        is_safe: bool,
        edits: impl IntoIterator<Item = MessageEdit>,
    ) -> Self {
        let message = self.message;
        self.fix_with(|FixContext { script, .. }| {
            let base = script.base(script.message(message));
            let edits = edits.into_iter().map(|edit| edit.in_file(base));
            Some(Fix {
                title: title.to_owned(),
                is_safe,
                edits: edits.collect(),
            })
        })
    }

    /// Says what to write in place of `span`, and offers to.
    pub fn write(self, span: MessageSpan, text: &str, is_safe: bool) -> Self {
        let help = if is_safe {
            format!("write `{text}`")
        } else {
            format!("did you mean `{text}`?")
        };
        self.help(help).local_fix(
            &format!("Write `{text}`"),
            is_safe,
            [MessageEdit::replace(span, text)],
        )
    }
}
