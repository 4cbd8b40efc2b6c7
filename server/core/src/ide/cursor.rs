//! Where the cursor is in the grammar, even in unfinished text.

use crate::analysis::Script;
use crate::language::{Form, Sort, Versions};
use crate::model::{Fit, Kind, MistakeKind, Node, candidates, slot_fit};
use crate::syntax::{MessageSpan, Span};

pub struct Cursor<'a> {
    /// From the start of the message, which starts at `base`. It may be past the message's end.
    pub offset: usize,
    pub base: usize,
    /// The innermost open list or set.
    pub list: Option<Node<'a>>,
    /// The token that is being typed.
    pub token: Option<Node<'a>>,
    /// The comment that the cursor is in, up to the cursor.
    pub comment: Option<&'a str>,
    /// Stands for the message, which may be blank.
    pub root: Node<'a>,
    /// The versions whose forms are offered.
    pub versions: Versions,
}

impl<'a> Cursor<'a> {
    pub fn new(script: &'a Script, offset: usize) -> Self {
        let file = script.main();
        let message = file.message_at(offset);
        let (mut root, mut base) = (message.first_node(), script.base(message));
        let around = message
            .trivia
            .iter()
            .find(|trivia| trivia.span.start < offset - base && offset - base <= trivia.span.end);
        let comment = around.map(|comment| &message.text[comment.span.start..offset - base]);
        // An unclosed message ends at its last token, but the blanks after it are still inside.
        if base > 0 && offset - base <= message.span().start {
            let previous = script
                .message(script.names.message_id(message) - 1)
                .first_node();
            if previous
                .onward()
                .last()
                .is_some_and(|last| !last.is_closed())
            {
                (root, base) = (previous, script.base(previous.message));
            }
        }
        let offset = offset - base;
        let last = offset
            .checked_sub(1)
            .and_then(|before| root.last_started(before));
        let token = last.filter(|token| match token.kind() {
            Kind::Str => offset <= token.name_span().end,
            Kind::Word | Kind::Int | Kind::Real | Kind::Comparison | Kind::Junk => {
                offset <= token.span().end
            }
            _ => false,
        });
        let is_open =
            |list: &Node| list.is_bracketed() && (offset < list.span().end || !list.is_closed());
        let list = last.and_then(|last| last.ancestors().find(is_open));
        let versions = if file.dialect.is_2001() {
            Versions::V2001
        } else {
            file.dialect.versions().and(Versions::SERVERS)
        };
        Self {
            offset,
            base,
            list,
            token,
            comment,
            root,
            versions,
        }
    }

    /// The arguments of `list` that lie wholly before the cursor's own.
    pub fn args_before(&self, list: Node<'a>) -> Vec<Node<'a>> {
        let is_before = |arg: &Node| {
            Some(*arg) != self.token && arg.span().end <= self.offset && arg.is_closed()
        };
        list.args()
            .take_while(is_before)
            .filter(|arg| arg.kind() != Kind::Junk)
            .collect()
    }

    /// Whether the cursor is where the list's keyword goes.
    pub fn is_at_head(&self, list: Node<'a>) -> bool {
        list.kind() == Kind::List
            && list
                .first()
                .is_none_or(|first| Some(first) == self.token || first.span().start >= self.offset)
    }

    /// What the list itself may be, going by the lists around it.
    pub fn sorts_of(&self, list: Node<'a>) -> Vec<Sort> {
        let Some(parent) = list.parent() else {
            return vec![Sort::Command];
        };
        let before: Vec<_> = parent
            .args()
            .take_while(|arg| *arg != list)
            .filter(|arg| arg.kind() != Kind::Junk)
            .collect();
        self.sorts_after(parent, &before)
    }

    pub fn sorts_after(&self, list: Node<'a>, args: &[Node<'a>]) -> Vec<Sort> {
        let mut sorts = Vec::new();
        for slot in self
            .forms(list, args)
            .into_iter()
            .filter_map(|form| form.info().slot(args.len()))
        {
            if !sorts.contains(&slot.sort) {
                sorts.push(slot.sort);
            }
        }
        sorts
    }

    /// The forms that a list could still take, given its first arguments.
    pub fn forms(&self, list: Node<'a>, args: &[Node<'a>]) -> Vec<Form> {
        let mut forms: Vec<_> = self
            .sorts_of(list)
            .into_iter()
            .flat_map(|sort| candidates(list, sort))
            .collect();
        if forms.is_empty() {
            forms.extend(list.head().map_or(&[][..], |head| head.forms()));
        }
        let worst = |form: &Form| {
            let fits = args
                .iter()
                .enumerate()
                .map(|(position, arg)| slot_fit(*arg, form.info().slot(position)));
            (
                !form.info().versions.meets(self.versions),
                fits.max().unwrap_or(Fit::Yes),
            )
        };
        let best = forms.iter().map(worst).min();
        let mut fitting = Vec::new();
        for form in forms {
            if Some(worst(&form)) == best && !fitting.contains(&form) {
                fitting.push(form);
            }
        }
        fitting
    }

    /// Whether the quote that ends the string at the cursor is really its own.
    pub fn string_is_closed(&self) -> bool {
        !self
            .root
            .message
            .mistakes
            .iter()
            .any(|mistake| mistake.kind == MistakeKind::UnclosedString)
    }

    pub fn in_file(&self, span: MessageSpan) -> Span {
        span.in_file(self.base)
    }
}
