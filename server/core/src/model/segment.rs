//! Groups the top-level nodes of the tree into messages.
//!
//! A segment runs from one message opener to the next. It usually is one message, but text
//! outside any message must be shared out: a stray `)` belongs to the message that it spoils.

use std::sync::Arc;

use tree_sitter::{Node, Tree, TreeCursor};

use super::earlier::Earlier;
use super::element::{Kind, TriviaKind};
use super::lower::{Class, Lowering, class};
use super::message::Message;
use crate::syntax::{Source, Span};

pub(super) struct Segments<'a> {
    source: &'a Source,
    top: TreeCursor<'a>,
    walker: TreeCursor<'a>,
    has_more: bool,
    /// Nodes that are read but not yet part of a message.
    pending: Vec<Node<'a>>,
    earlier: Earlier<'a>,
    /// Where the next message starts: at the end of the one before.
    pub offset: usize,
}

fn is_trivia(node: Node) -> bool {
    matches!(class(node), Class::Trivia(_))
}

fn is_list(node: Node) -> bool {
    matches!(class(node), Class::Opener | Class::Element(Kind::List))
}

impl<'a> Segments<'a> {
    pub fn new(source: &'a Source, tree: &'a Tree, offset: usize, earlier: Earlier<'a>) -> Self {
        let mut top = tree.walk();
        let has_more = top.goto_first_child_for_byte(offset).is_some();
        Self {
            source,
            top,
            walker: tree.walk(),
            has_more,
            pending: Vec::new(),
            earlier,
            offset,
        }
    }

    /// Adds the next segment's messages, with their starts. Returns whether more follow.
    pub fn read(&mut self, out: &mut Vec<(usize, Arc<Message>)>) -> bool {
        let mut nodes = std::mem::take(&mut self.pending);
        let mut has_root = false;
        while self.has_more {
            let node = self.top.node();
            if has_root && class(node) == Class::Opener {
                break;
            }
            has_root |= !is_trivia(node);
            nodes.push(node);
            self.has_more = self.top.goto_next_sibling();
        }

        let mut done = 0;
        for mut end in self.message_ends(&nodes) {
            end += usize::from(
                nodes
                    .get(end)
                    .is_some_and(|next| self.hides_closer(nodes[end - 1], *next)),
            );
            out.push(self.message(&nodes[done..end], nodes[end - 1].end_byte()));
            done = end;
        }
        if !self.has_more {
            out.push(self.message(&nodes[done..], self.source.len()));
        }
        nodes.drain(..done);
        self.pending = nodes;
        self.has_more
    }

    /// Whether a `;` on a message's last line has swallowed the rest of the message.
    fn hides_closer(&self, last: Node, next: Node) -> bool {
        class(next) == Class::Trivia(TriviaKind::ForeignComment) && {
            let text = self
                .source
                .slice(Span::new(last.end_byte(), next.end_byte()));
            !text.contains(['\n', '\r'])
                && text.matches([')', '}']).count() > text.matches(['(', '{']).count()
        }
    }

    fn message_ends(&self, nodes: &[Node]) -> smallvec::SmallVec<[usize; 2]> {
        let mut ends = smallvec::SmallVec::<[usize; 2]>::new();
        // The last message that a stray bracket could belong to: one that only indented lines follow.
        let mut owner = 0;
        let mut previous: Option<Node> = None;
        let mut in_prose = false;
        for (index, &node) in nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| !is_trivia(**node))
        {
            match previous.replace(node) {
                None => in_prose = !is_list(node),
                Some(_) if in_prose && !is_list(node) => {
                    ends.pop();
                }
                Some(_) if class(node) == Class::Element(Kind::Stray) => ends.truncate(owner),
                Some(previous) => {
                    let gap = self
                        .source
                        .slice(Span::new(previous.end_byte(), node.start_byte()));
                    if !gap.contains(['\n', '\r']) {
                        ends.pop();
                    } else {
                        in_prose = !is_list(node);
                        if gap.ends_with(['\n', '\r']) {
                            owner = ends.len();
                        }
                    }
                }
            }
            ends.push(index + 1);
        }
        ends
    }

    fn message(&mut self, nodes: &[Node<'a>], end: usize) -> (usize, Arc<Message>) {
        let start = std::mem::replace(&mut self.offset, end);
        // The same text under one node is the same message, if it was whole.
        if let Some(known) = self.earlier.message(Span::new(start, end))
            && known.mistakes.is_empty()
            && nodes.iter().filter(|node| !is_trivia(**node)).count() == 1
        {
            return (start, known.clone());
        }
        let text = self.source.slice(Span::new(start, end));
        let mut lowering = Lowering::new(&text, start, self.earlier);
        // Of text outside any message, the first word says all that there is to say.
        let first = nodes.iter().find(|node| !is_trivia(**node));
        let is_prose = first.is_some_and(|first| !is_list(*first));
        for &node in nodes.iter().filter(|node| {
            !is_prose || Some(*node) == first || is_list(**node) || is_trivia(**node)
        }) {
            self.walker.reset(node);
            lowering.root(&mut self.walker);
        }
        let Lowering {
            elements,
            trivia,
            deep,
            too_deep,
            ..
        } = lowering;
        let mut message = Message::new(text, elements, trivia, deep, too_deep);
        message.opens_segment = first.is_some_and(|first| class(*first) == Class::Opener);
        (start, Arc::new(message))
    }
}
