//! The builder with which a lint writes a diagnostic.

use std::rc::Rc;

use super::remedies::{Converter, Inliner, Renamer};
use super::{Diagnostic, Fix, Options, Safety, Severity};
use crate::analysis::{MessageId, Script};
use crate::language::are_twins;
use crate::model::{Message, Node};
use crate::rewrite::reading;
use crate::syntax::{Edit, MessageEdit, MessageSpan};

/// What a fix sees: everything.
pub struct FixContext<'a> {
    pub script: &'a Script,
    pub options: &'a Options,
    pub renamer: Renamer<'a>,
    pub inliner: Inliner<'a>,
    pub converter: Converter<'a>,
}

impl<'a> FixContext<'a> {
    pub(super) fn new(script: &'a Script, options: &'a Options) -> Self {
        let renamer = Renamer::new(script, options.is_shared || options.keeps_names);
        Self {
            script,
            options,
            renamer,
            inliner: Inliner::new(script),
            converter: Converter::new(script),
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

    /// Whatever it quotes of the script ends up on one line, and safe to print.
    pub(super) fn finish(mut self) -> Diagnostic {
        let Diagnostic {
            message,
            label,
            help,
            fixes,
            ..
        } = &mut self.diagnostic;
        let titles = fixes.iter_mut().map(|fix| &mut fix.title);
        for text in [message, label, help].into_iter().chain(titles) {
            // Counting bytes is far quicker than decoding characters, and mostly settles it.
            let is_plain = text
                .bytes()
                .filter(|byte| !(b' '..=b'~').contains(byte))
                .count()
                == 0;
            if !is_plain && text.contains(char::is_control) {
                *text = text
                    .replace(['\t', '\r', '\n'], " ")
                    .replace(char::is_control, "\u{FFFD}");
            }
        }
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

    /// Help that points to a fix which renames. A file that others use gets no such fix.
    pub fn help_renaming(self, help: impl Into<String>) -> Self {
        let options = self.whole.options;
        match options.is_shared || options.keeps_names {
            true => self.help("another file uses this one, so no fix renames here: send what `coachlang build` prints, or rename it in an editor"),
            false => self.help(help),
        }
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
        let FixContext {
            script, options, ..
        } = *self.whole;
        if !options.fixes {
            return self;
        }
        // Fixes in bulk are tried together, which is quicker.
        let is_single = options.only.is_some();
        let fix = make(&self.whole).filter(|fix| {
            !fix.edits.is_empty() && (!is_single || reading::survives(script, &fix.edits))
        });
        self.diagnostic.fixes.extend(fix);
        self
    }

    /// A choice whose very purpose is another reading of `arc` and `htype`.
    pub fn reread_with(
        mut self,
        title: &str,
        make: impl FnOnce(&FixContext<'a>) -> Option<Vec<Edit>>,
    ) -> Self {
        if self.whole.options.fixes {
            let fix = make(&self.whole).map(|edits| Fix::new(title, Safety::Choice, edits));
            self.diagnostic.fixes.extend(fix);
        }
        self
    }

    /// A fix that keeps the meaning and the names.
    pub fn fix(self, title: &str, edits: impl IntoIterator<Item = MessageEdit>) -> Self {
        self.offer(title, Safety::Safe, edits)
    }

    /// A fix that guesses what was meant.
    pub fn guess(self, title: &str, edits: impl IntoIterator<Item = MessageEdit>) -> Self {
        self.offer(title, Safety::Guess, edits)
    }

    pub fn offer(
        self,
        title: &str,
        safety: Safety,
        edits: impl IntoIterator<Item = MessageEdit>,
    ) -> Self {
        self.offer_graded(title, |_| safety, edits)
    }

    /// A fix whose safety depends on the rest of the script.
    pub fn offer_graded(
        self,
        title: &str,
        grade: impl FnOnce(&Script) -> Safety,
        edits: impl IntoIterator<Item = MessageEdit>,
    ) -> Self {
        let message = self.message;
        self.fix_with(|FixContext { script, .. }| {
            let base = script.base(script.message(message));
            let edits = edits.into_iter().map(|edit| edit.in_file(base));
            Some(Fix::new(title, grade(script), edits.collect()))
        })
    }

    /// Says what to write in place of `span`, and offers to.
    pub fn write(self, span: MessageSpan, text: &str, safety: Safety) -> Self {
        self.write_one_of(span, &[text], safety)
    }

    /// The same, where the safety depends on the rest of the script.
    pub fn write_graded(
        self,
        span: MessageSpan,
        text: &str,
        grade: impl FnOnce(&Script) -> Safety,
    ) -> Self {
        self.help(format!("write `{text}`")).offer_graded(
            &format!("Write `{text}`"),
            grade,
            [MessageEdit::replace(span, text)],
        )
    }

    /// Offers the names that are `near` a misspelt one. In bulk, only a clear typo is mended.
    pub fn write_name(self, name: Node, near: &[&str]) -> Self {
        const OFFERED: usize = 3;
        let is_typo = matches!(near, [only] if !are_twins(name.name(), only.trim_matches('"')));
        let safety = if is_typo {
            Safety::Guess
        } else {
            Safety::Choice
        };
        self.write_one_of(name.span(), &near[..near.len().min(OFFERED)], safety)
    }

    /// `write` for several readings, the likeliest first. `safety` is that one's.
    pub fn write_one_of(mut self, span: MessageSpan, texts: &[&str], safety: Safety) -> Self {
        let listed = texts.join("` or `");
        self = self.help(match safety {
            Safety::Safe => format!("write `{listed}`"),
            _ => format!("did you mean `{listed}`?"),
        });
        for (index, text) in texts.iter().enumerate() {
            let safety = if index == 0 { safety } else { Safety::Choice };
            self = self.offer(
                &format!("Write `{text}`"),
                safety,
                [MessageEdit::replace(span, *text)],
            );
        }
        self
    }
}
