//! What one message shows of the version that its file was written for.
//!
//! A broken message counts as it will once it is mended, so that one slip cannot change what the
//! rest of the file means.

use super::fit::cost;
use super::{Evidence, Kind, Message, Node, QuirkKind};
use crate::language::{Form, Sort, Versions};

impl Evidence {
    pub(super) fn of(message: &Message) -> Self {
        if !message.is_broken() {
            return Self {
                has_mark: message
                    .nodes_with(QuirkKind::Only2001)
                    .any(Node::is_mark_of_2001),
                has_server_form: message.nodes_with(QuirkKind::NotIn2001).next().is_some(),
            };
        }
        let mut nodes = message.first_node().whole_message();
        let is_balanced =
            (nodes.clone()).all(|node| node.is_closed() && node.kind() != Kind::Stray);
        Self {
            has_mark: nodes.clone().any(Node::is_mark_of_2001),
            has_server_form: nodes.any(|node| is_server_form(node, is_balanced)),
        }
    }

    /// Whether only the servers accept the message, slips aside.
    pub fn is_for_servers(self) -> bool {
        self.has_server_form && !self.has_mark
    }
}

impl Node<'_> {
    /// Goes by the keyword, as the form of a broken list is only a guess.
    pub fn is_mark_of_2001(self) -> bool {
        let keyword = self.head().or(self.word());
        match keyword.map(|word| word.text()) {
            Some("pmode") => true,
            Some("ki_out") => self.sort() == Some(Sort::Mode),
            Some("advice" | "info") => (self.args().find(|arg| arg.kind() != Kind::Junk))
                .is_some_and(|time| matches!(time.kind(), Kind::Int | Kind::Real)),
            _ => false,
        }
    }
}

fn is_server_form(node: Node, is_balanced: bool) -> bool {
    let Some(form) = node.form() else {
        let is_named_action = node.reference_kind().is_some() && node.sort() == Some(Sort::Action);
        return is_balanced && node.is_sound() && (node.is_variable() || is_named_action);
    };
    if matches!(form, Form::Do | Form::Dont) {
        let mut actions = node.args().filter(|arg| arg.sort() == Some(Sort::Action));
        return is_balanced && actions.nth(1).is_some();
    }
    if form.info().versions != Versions::SERVERS {
        return false;
    }
    let first = node.first().map_or("", Node::text);
    match (form, node.head()) {
        // A misspelt keyword could have been meant for either version.
        (_, Some(head)) if !first.eq_ignore_ascii_case(head.text()) => false,
        (_, Some(head)) if head.versions() == Versions::SERVERS => true,
        (Form::Timed, _) => first.starts_with(|c: char| c.is_ascii_digit()),
        // One bracket too few or too many makes these out of plain points.
        (Form::Offset | Form::Bracketed, _) if !is_balanced => false,
        (Form::Advice | Form::Info, _) => false,
        _ => cost(node, form.info()) == 0,
    }
}
