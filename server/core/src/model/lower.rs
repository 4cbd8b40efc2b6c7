//! The one walk of the tree-sitter tree, which flattens it into elements.

use index_vec::IndexVec;
use std::sync::LazyLock;

use tree_sitter::{Language, TreeCursor};

use super::earlier::Earlier;
use super::element::{Element, Kind, NO_PARENT, Trivia, TriviaKind};
use super::{ElementId, Node};
use crate::language::{Word, limits};
use crate::syntax::{MessageSpan, Span};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    /// A list with which a message starts.
    Opener,
    Element(Kind),
    Keyword(Word),
    Trivia(TriviaKind),
}

static CLASSES: LazyLock<Vec<Class>> = LazyLock::new(|| {
    let language = Language::new(tree_sitter_clang::LANGUAGE);
    let ids = 0..language.node_kind_count() as u16;
    ids.map(|id| {
        let name = language.node_kind_for_id(id).unwrap_or_default();
        if !language.node_kind_is_named(id) {
            return Word::find(name).map_or(Class::Element(Kind::Junk), Class::Keyword);
        }
        Class::Element(match name {
            "command" | "message" => return Class::Opener,
            "comment" => return Class::Trivia(TriviaKind::Comment),
            "foreign_comment" => return Class::Trivia(TriviaKind::ForeignComment),
            "odd_space" => return Class::Trivia(TriviaKind::OddSpace),
            "identifier" | "team" | "play_mode" | "counter" | "rule_kind" | "constant" => {
                Kind::Word
            }
            "integer" => Kind::Int,
            "real" => Kind::Real,
            "string" => Kind::Str,
            "operator" => Kind::Operator,
            "comparison" => Kind::Comparison,
            "stray_bracket" => Kind::Stray,
            "unknown" => Kind::Junk,
            "set" => Kind::Set,
            _ => Kind::List,
        })
    })
    .collect()
});

pub(super) fn class(node: tree_sitter::Node) -> Class {
    let class = CLASSES.get(usize::from(node.kind_id()));
    class.copied().unwrap_or(Class::Element(Kind::Junk))
}

pub(super) struct Lowering<'a> {
    text: &'a str,
    /// Where `text` starts in the document.
    base: usize,
    earlier: Earlier<'a>,
    pub elements: IndexVec<ElementId, Element>,
    pub trivia: Vec<Trivia>,
    /// The first list nested deeper than is safe, and than is read.
    pub deep: Option<ElementId>,
    pub too_deep: Option<ElementId>,
}

impl<'a> Lowering<'a> {
    pub fn new(text: &'a str, base: usize, earlier: Earlier<'a>) -> Self {
        let elements = IndexVec::with_capacity(text.len() / 4);
        Self {
            text,
            base,
            earlier,
            elements,
            trivia: Vec::new(),
            deep: None,
            too_deep: None,
        }
    }

    pub fn root(&mut self, cursor: &mut TreeCursor) {
        self.node(cursor, NO_PARENT, 1);
    }

    /// Returns whether the node is a keyword, the only unnamed kind that is visited.
    fn node(&mut self, cursor: &mut TreeCursor, parent: ElementId, depth: usize) -> bool {
        let node = cursor.node();
        let (start, class) = (node.start_byte() - self.base, class(node));
        let (kind, end, word) = match class {
            Class::Keyword(word) => (Kind::Word, start + word.text().len(), Some(word)),
            Class::Opener => (Kind::List, node.end_byte() - self.base, None),
            Class::Element(kind) => {
                let end = node.end_byte() - self.base;
                let text = &self.text[start..end];
                match kind {
                    Kind::Word => (kind, end, Word::find(text)),
                    Kind::Stray if text == "}" => (Kind::Junk, end, None),
                    _ => (kind, end, None),
                }
            }
            Class::Trivia(kind) => {
                let span = MessageSpan::new(start, node.end_byte() - self.base);
                self.trivia.push(Trivia { span, kind });
                return false;
            }
        };
        if kind == Kind::List
            && let Some(list) = self.earlier.list(Span::new(start + self.base, end + self.base))
            // It must stay at a safe depth.
            && (depth + list.size() as usize <= limits::SAFE_DEPTH || depth <= list.ancestors().count())
        {
            self.copy(list, start, parent);
            return false;
        }
        let id = self.elements.next_idx();
        self.elements.push(Element {
            start: start as u32,
            end: end as u32,
            next: id + 1,
            parent,
            kind,
            closed: true,
            word,
            sort: None,
            form: None,
            slot: None,
            sound: false,
        });
        if kind == Kind::List && depth > limits::SAFE_DEPTH {
            self.deep.get_or_insert(id);
        }
        if kind == Kind::List && depth > limits::MAX_DEPTH {
            self.too_deep.get_or_insert(id);
        } else if matches!(kind, Kind::List | Kind::Set) {
            let closer = if kind == Kind::List { ')' } else { '}' };
            let closed = self.children(cursor, node, id, depth, self.text[..end].ends_with(closer));
            let next = self.elements.next_idx();
            let element = &mut self.elements[id];
            (element.closed, element.next) = (closed, next);
        }
        matches!(class, Class::Keyword(_))
    }

    /// Takes a list over from before the edit, which is far quicker than walking its tree.
    fn copy(&mut self, list: Node, start: usize, parent: ElementId) {
        let first = self.elements.next_idx();
        let moved = |id: ElementId| id - list.id + first;
        let offset = |offset: u32| offset - list.span().start as u32 + start as u32;
        self.elements.extend(list.descendants().map(|node| {
            let old = node.message.elements[node.id];
            Element {
                start: offset(old.start),
                end: offset(old.end),
                next: moved(old.next),
                parent: if node.id == list.id {
                    parent
                } else {
                    moved(old.parent)
                },
                // The matcher may have guessed at a misspelt one.
                word: old.word.filter(|word| word.text() == node.text()),
                sort: None,
                form: None,
                slot: None,
                sound: false,
                ..old
            }
        }));
    }

    /// Returns whether the list is closed. Brackets are most of the tree, so they are
    /// counted, not visited.
    fn children(
        &mut self,
        cursor: &mut TreeCursor,
        list: tree_sitter::Node,
        id: ElementId,
        depth: usize,
        ends_in_closer: bool,
    ) -> bool {
        let mut left = list.child_count().saturating_sub(1);
        let mut named_left = list.named_child_count();
        if !cursor.goto_first_child() {
            return false;
        }
        let at_closer = |left, named_left| left == 1 && named_left == 0 && ends_in_closer;
        while left > 0 && !at_closer(left, named_left) && cursor.goto_next_sibling() {
            if !self.node(cursor, id, depth + 1) {
                named_left = named_left.saturating_sub(1);
            }
            left -= 1;
        }
        cursor.goto_parent();
        left == 1
    }
}
