//! What a lint sees, and how it reports.

use std::cell::OnceCell;
use std::rc::Rc;

use super::remedies::Renamer;
use super::{Diagnostic, Draft, Levels, Lint};
use crate::analysis::{Activation, File, Script};
use crate::language::{Target, limits};
use crate::model::{Node, Pragma, PragmaKind};
use crate::rewrite::from_2001;
use crate::syntax::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub levels: Levels,
    /// The most diagnostics to return.
    pub limit: usize,
    /// Mark each place that a `portability` warning counts, not only the first.
    pub every_place: bool,
    pub fixes: bool,
    /// Report only what touches this span.
    pub only: Option<Span>,
    /// Other files use this one, so its names may be needed there.
    pub is_shared: bool,
    /// Offer no fix that renames, though no other file is known to need the names.
    pub keeps_names: bool,
}

impl Default for Options {
    fn default() -> Self {
        let limit = limits::DIAGNOSTICS_IN_BATCH;
        Self {
            levels: Levels::default(),
            limit,
            every_place: false,
            fixes: false,
            only: None,
            is_shared: false,
            keeps_names: false,
        }
    }
}

pub struct Context<'a> {
    pub script: &'a Script,
    /// The file that is being checked.
    pub file: &'a File,
    pub options: &'a Options,
    pub(super) found: Vec<Diagnostic>,
    /// How many more the running check may report, and how many it could not.
    pub(super) room: usize,
    pub(super) dropped: usize,
    activation: OnceCell<Rc<Activation<'a>>>,
    has_2001_meanings: OnceCell<bool>,
    renamer: Rc<Renamer<'a>>,
}

impl<'a> Context<'a> {
    pub(super) fn new(script: &'a Script, file: &'a File, options: &'a Options) -> Self {
        let renamer = Rc::new(Renamer::new(
            script,
            options.is_shared || options.keeps_names,
        ));
        Self {
            script,
            file,
            options,
            found: Vec::new(),
            room: 0,
            dropped: 0,
            activation: OnceCell::new(),
            has_2001_meanings: OnceCell::new(),
            renamer,
        }
    }

    pub fn target(&self) -> Target {
        self.file.target
    }

    pub fn activation(&self) -> Rc<Activation<'a>> {
        self.activation
            .get_or_init(|| Rc::new(Activation::new(&self.script.names)))
            .clone()
    }

    /// Whether the file has an `arc` or `htype` that 2001 and the servers read differently.
    pub fn has_2001_meanings(&self) -> bool {
        let mut nodes = self.file.roots().flat_map(Node::whole_message);
        *self
            .has_2001_meanings
            .get_or_init(|| nodes.any(|node| from_2001::meaning(node).is_some()))
    }

    pub(super) fn renamer(&self) -> Rc<Renamer<'a>> {
        self.renamer.clone()
    }

    /// Whether a node is small enough to examine with its names written out.
    pub fn can_afford(&self, node: Node) -> bool {
        self.script.names.expanded_size(node) <= limits::LINTED_ITEMS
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
        span: Span,
        write: impl FnOnce(Draft<'a>) -> Draft<'a>,
    ) {
        let Some(severity) = self.options.levels.of(lint) else {
            return;
        };
        if self.is_allowed(lint, node, span) {
            return;
        }
        if self.room == 0 {
            self.dropped += 1;
            return;
        }
        let span = span.shifted(self.script.base(node.place));
        if self.options.only.is_none_or(|only| only.touches(span)) {
            self.room -= 1;
            let diagnostic = Diagnostic {
                severity,
                ..Diagnostic::new(lint, span, "")
            };
            let draft = Draft {
                diagnostic,
                script: self.script,
                place: node.place,
                wants_fixes: self.options.fixes,
            };
            self.found.push(write(draft).diagnostic);
        }
    }

    /// Whether an `allow` comment covers the span: one covers whatever starts next.
    pub fn is_allowed(&self, lint: &Lint, node: Node, span: Span) -> bool {
        let message = node.message;
        let is_for_lint = |pragma: &&Pragma| {
            pragma.kind == PragmaKind::Allow && message.text[pragma.span.range()] == *lint.code
        };
        lint.group.is_adjustable()
            && message.pragmas.iter().filter(is_for_lint).any(|pragma| {
                let next = node
                    .last_started(pragma.span.start)
                    .map_or(0, |before| before.index + 1);
                node.whole_message()
                    .nth(next as usize)
                    .is_some_and(|next| next.span().covers(span))
            })
    }
}
