//! What a lint sees, and how it reports.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use super::allow::Allowances;
use super::{Diagnostic, Draft, FixContext, Lint, Options};
use crate::analysis::{Def, Definitions, File, Script};
use crate::language::limits;
use crate::model::{Dialect, Flag, Message, Node};
use crate::syntax::MessageSpan;

/// What a lint of one message sees. Its findings are kept until the message or one of the public
/// fields changes, so the script is private: only a fix, which is never kept, gets at it.
pub struct Context<'a> {
    pub definitions: Definitions<'a>,
    pub dialect: Dialect,
    pub starts_file: bool,
    whole: Rc<FixContext<'a>>,
    allowances: Allowances,
    pub(super) found: Vec<Diagnostic>,
    /// How many more the running check may report, and how many it could not.
    pub(super) room: usize,
    pub(super) dropped: usize,
}

/// What a lint of the whole script sees. It runs again after each edit.
pub struct ScriptContext<'a> {
    pub script: &'a Script,
    /// The file that is being checked.
    pub file: &'a File,
    pub options: &'a Options,
    narrow: Context<'a>,
}

impl<'a> ScriptContext<'a> {
    pub(super) fn new(script: &'a Script, file: &'a File, options: &'a Options) -> Self {
        let narrow = Context {
            definitions: script.definitions(),
            dialect: file.dialect,
            starts_file: false,
            whole: Rc::new(FixContext::new(script, options)),
            found: Vec::new(),
            allowances: Allowances::default(),
            room: 0,
            dropped: 0,
        };
        Self {
            script,
            file,
            options,
            narrow,
        }
    }

    /// Reports the name of a definition, if it is in this file and its message has no mistake.
    pub fn report_definition(
        &mut self,
        lint: &'static Lint,
        def: &Def,
        write: impl FnOnce(Draft<'a>, Node<'a>) -> Draft<'a>,
    ) {
        if !self.file.holds(def.name.message) {
            return;
        }
        let summary = self.file.document.summaries()[self.file.index_of(def.name.message)];
        if summary.has(Flag::HasMistakes) {
            return;
        }
        // Thousands may be past the limit, and counting them needs no look into their messages.
        if self.room == 0 && !summary.has(Flag::HasPragmas) {
            self.dropped += 1;
            return;
        }
        let name = self.script.node(def.name);
        self.report(lint, name, |draft| write(draft, name));
    }
}

impl<'a> Deref for ScriptContext<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.narrow
    }
}

impl<'a> DerefMut for ScriptContext<'a> {
    fn deref_mut(&mut self) -> &mut Context<'a> {
        &mut self.narrow
    }
}

impl<'a> Context<'a> {
    /// Whether a node is small enough to examine with its names written out.
    pub fn can_afford(&self, node: Node) -> bool {
        self.definitions.expanded_size(node) <= limits::LINTED_ITEMS
    }

    pub fn report(
        &mut self,
        lint: &'static Lint,
        node: Node,
        write: impl FnOnce(Draft<'a>) -> Draft<'a>,
    ) {
        self.report_at(lint, node, node.span(), write);
    }

    /// Reports a span of the message that holds `node`. `write` runs only if it will be shown.
    pub fn report_at(
        &mut self,
        lint: &'static Lint,
        node: Node,
        span: MessageSpan,
        write: impl FnOnce(Draft<'a>) -> Draft<'a>,
    ) {
        let FixContext {
            script, options, ..
        } = *self.whole;
        let Some(severity) = options.levels.of(lint) else {
            return;
        };
        if self.is_allowed(lint, node.message, span) {
            return;
        }
        if self.room == 0 {
            self.dropped += 1;
            return;
        }
        let span = script.span_in(node.message, span);
        if options.only.is_none_or(|only| only.touches(span)) {
            self.room -= 1;
            let diagnostic = Diagnostic {
                severity,
                ..Diagnostic::new(lint, span, "")
            };
            let draft = Draft::new(diagnostic, node.message, self.whole.clone());
            self.found.push(write(draft).finish());
        }
    }

    /// Whether an `allow` comment hides the lint at a span.
    pub fn is_allowed(&mut self, lint: &Lint, message: &Message, span: MessageSpan) -> bool {
        !self.whole.options.ignores_allow && self.allowances.cover(lint, message, span)
    }
}
