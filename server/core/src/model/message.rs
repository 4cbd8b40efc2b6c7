//! One message, with all that can be known about it without looking at any other.

use index_vec::IndexVec;
use std::hash::{DefaultHasher, Hash, Hasher};

use smallvec::SmallVec;

use super::ElementId;
use super::element::{Element, Trivia, TriviaKind};
use super::mistake::{Mistake, Quirk};
use super::pragma::Pragma;
use crate::language::{NameKind, Versions};
use crate::syntax::MessageSpan;

/// A name and its kind, as a 64-bit hash, so that resolving names touches no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NameKey(u64);

impl NameKey {
    pub fn new(kind: NameKind, name: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        (kind as u8, name).hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub key: NameKey,
    pub kind: NameKind,
    /// The element that holds the name.
    pub name: ElementId,
    /// Which of the message's references lie inside.
    pub first_reference: u32,
    pub end_reference: u32,
    /// Its number of elements, and how deep they nest.
    pub size: u32,
    pub depth: u16,
    pub has_variables: bool,
    /// A hash of its text.
    pub fingerprint: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Use,
    On,
    Off,
    Delete,
}

#[derive(Clone, Copy, Debug)]
pub struct Reference {
    /// `None` for `all`.
    pub key: Option<NameKey>,
    pub kind: NameKind,
    pub usage: Usage,
    pub element: ElementId,
}

/// What a message shows of the version that its file was written for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Evidence {
    /// It has `pmode`, `ki_out` or a time outside the tokens. The other forms of 2001 are no marks,
    /// since the server's own manual teaches such slips.
    pub has_mark: bool,
    /// It has something that 2001 lacks.
    pub has_server_form: bool,
}

/// Spans and offsets in a message count from the start of its own text.
#[derive(Debug)]
pub struct Message {
    /// Differs between any two messages that were read apart.
    pub serial: u64,
    /// The versions that parse it.
    pub accepted: Versions,
    /// The first form that needs CLang 7, and the first that needs CLang 8.
    pub clang7: Option<ElementId>,
    pub clang8: Option<ElementId>,
    pub evidence: Evidence,
    pub definitions: SmallVec<[Definition; 1]>,
    pub references: SmallVec<[Reference; 2]>,
    pub pragmas: Vec<Pragma>,
    pub quirks: Vec<Quirk>,
    pub mistakes: Vec<Mistake>,
    pub has_variables: bool,
    /// The first list that is nested deeper than is safe.
    pub deep: Option<ElementId>,
    pub text: Box<str>,
    pub trivia: Vec<Trivia>,
    pub(super) elements: IndexVec<ElementId, Element>,
    pub(super) opens_segment: bool,
}

impl Message {
    /// Whether it holds only blanks and comments.
    pub fn is_blank(&self) -> bool {
        self.elements.is_empty()
    }

    /// Whether it has a slip that no version accepts, in its tokens or between them.
    pub fn is_broken(&self) -> bool {
        let inside = self.trivia_in(self.span());
        !self.mistakes.is_empty()
            || inside
                .iter()
                .any(|trivia| trivia.kind != TriviaKind::Comment)
    }

    /// The message without the blanks and comments before it.
    pub fn span(&self) -> MessageSpan {
        let start = self
            .elements
            .first()
            .map_or(self.text.len(), |first| first.start as usize);
        MessageSpan::new(start, self.text.len())
    }

    /// The blanks and comments before it.
    pub fn lead(&self) -> &str {
        &self.text[..self.span().start]
    }

    /// The comments and odd spaces within `span`.
    pub fn trivia_in(&self, span: MessageSpan) -> &[Trivia] {
        let from = self
            .trivia
            .partition_point(|trivia| trivia.span.start < span.start);
        let to = self
            .trivia
            .partition_point(|trivia| trivia.span.start < span.end);
        &self.trivia[from..to]
    }

    /// Whether only blanks come before `offset` on its line. A message cannot tell by itself
    /// whether it starts its file.
    pub fn starts_line(&self, offset: usize, starts_file: bool) -> bool {
        let before = self.text[..offset].trim_end_matches([' ', '\t']);
        before.ends_with(['\n', '\r']) || (before.is_empty() && starts_file)
    }

    /// Whether the same text was read into the same elements.
    pub fn reads_like(&self, other: &Message) -> bool {
        self.text == other.text
            && self.elements == other.elements
            && self.opens_segment == other.opens_segment
    }
}
