//! A text and its tree-sitter tree, kept in step through edits.

use std::cell::RefCell;

use ropey::Rope;
use tree_sitter::{InputEdit, Parser, Point, Tree};

use super::{Encoding, Span};

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new({
        let mut parser = Parser::new();
        let language = tree_sitter_clang::LANGUAGE.into();
        parser.set_language(&language).expect("the grammar is built for this tree-sitter");
        parser
    });
}

#[derive(Clone)]
pub struct Source {
    rope: Rope,
    /// The last parse with all edits since applied, for the next parse to reuse.
    tree: Option<Tree>,
}

/// What one or more edits left alone: so many bytes at each end of the text.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub same_before: usize,
    pub same_after: usize,
}

impl Change {
    pub fn and(self, later: Change) -> Change {
        Change {
            same_before: self.same_before.min(later.same_before),
            same_after: self.same_after.min(later.same_after),
        }
    }
}

impl Source {
    pub fn new(text: &str) -> Self {
        Self {
            rope: Rope::from_str(text),
            tree: None,
        }
    }

    pub fn rope(&self) -> &Rope {
        &self.rope
    }

    pub fn len(&self) -> usize {
        self.rope.len_bytes()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn slice(&self, span: Span) -> String {
        self.rope.byte_slice(span.range()).into()
    }

    pub fn text(&self) -> String {
        String::from(&self.rope)
    }

    pub fn edit(&mut self, span: Span, text: &str) -> Change {
        let change = Change {
            same_before: span.start,
            same_after: self.len() - span.end,
        };
        let (start_position, old_end_position) = (self.point(span.start), self.point(span.end));
        let start = self.rope.byte_to_char(span.start);
        self.rope.remove(start..self.rope.byte_to_char(span.end));
        self.rope.insert(start, text);
        let new_end_byte = span.start + text.len();
        let new_end_position = self.point(new_end_byte);
        if let Some(tree) = &mut self.tree {
            tree.edit(&InputEdit {
                start_byte: span.start,
                old_end_byte: span.end,
                new_end_byte,
                start_position,
                old_end_position,
                new_end_position,
            });
        }
        change
    }

    fn point(&self, offset: usize) -> Point {
        let position = self.position(offset, Encoding::Utf8);
        Point::new(position.line, position.column)
    }

    pub fn parse(&mut self) -> Tree {
        let rope = &self.rope;
        let mut read = |offset: usize, _| match rope.get_chunk_at_byte(offset) {
            Some((chunk, start, ..)) => &chunk.as_bytes()[offset - start..],
            None => &[],
        };
        let old = self.tree.as_ref();
        let tree = PARSER.with_borrow_mut(|parser| parser.parse_with_options(&mut read, old, None));
        let tree = tree.expect("a parser with a language and no time limit returns a tree");
        self.tree = Some(tree.clone());
        tree
    }

    /// Frees the tree of a text that will not be edited.
    pub fn forget_tree(&mut self) {
        self.tree = None;
    }
}
