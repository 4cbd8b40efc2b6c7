//! What can be wrong with a message, as data. `lints::refused` puts it into words.

use super::ElementId;
use crate::language::{Sort, Word};

/// Something that no version accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    pub element: ElementId,
    pub kind: MistakeKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MistakeKind {
    /// The element is not the sort that belongs there.
    Mismatch(Sort),
    /// Players from the element through `last` lack their braces.
    BareSet {
        last: ElementId,
    },
    /// The list has nothing for a slot, which belongs `before` an element or at its end.
    Missing {
        slot: u8,
        before: Option<ElementId>,
    },
    /// The list has no slot for the element.
    Surplus,
    /// No keyword of the sort is spelt so.
    UnknownWord(Sort),
    WrongCase(Word),
    BadName(NameMistake),
    /// A string that is empty or has a character that strings cannot have.
    BadText,
    UnclosedString,
    ForeignQuotes,
    BadCharacter,
    /// `count` brackets are missing, from the list's own outward. `at` is where, if that is evident.
    Unclosed {
        count: u32,
        at: Option<u32>,
    },
    /// The element is a stray `)`; the bracket that should go is at `at`.
    ExtraBracket {
        at: u32,
    },
    ListInSet,
    /// `hear` as players receive it.
    PlayerHear,
    TooDeep,
}

impl MistakeKind {
    /// Whether it could merely follow from a misplaced bracket.
    pub fn is_structural(self) -> bool {
        matches!(
            self,
            Self::Mismatch(_) | Self::Missing { .. } | Self::Surplus
        )
    }
}

/// Something that some version refuses or garbles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quirk {
    pub element: ElementId,
    pub kind: QuirkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuirkKind {
    /// A form or a word of 2001 alone.
    Only2001,
    /// The first thing in the message that 2001 lacks.
    NotIn2001,
    LongFreeform,
    LongName,
    NamedCondition,
    QuotedVariable,
    Quad,
    NoSuchPlayer,
    WrappedInteger,
    InfiniteNumber,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameMistake {
    Keyword,
    /// It starts with `c`, `d`, `p` or `s`.
    MoveLetter,
    Character,
}

/// Why the servers would refuse `name` as a rule name or variable.
pub fn name_mistake(name: &str) -> Option<NameMistake> {
    let is_plain = name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_');
    if !is_plain || !name.starts_with(|c: char| !c.is_ascii_digit()) {
        Some(NameMistake::Character)
    } else if name.len() > 1 && Word::find(name).is_some_and(Word::is_reserved) {
        Some(NameMistake::Keyword)
    } else {
        name.starts_with(['c', 'd', 'p', 's'])
            .then_some(NameMistake::MoveLetter)
    }
}

/// The first character of `text` that may not stand between quotes, with its offset.
pub fn forbidden_character(text: &str) -> Option<(usize, char)> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || " ().+-*/?<>_".contains(c);
    text.char_indices().find(|(_, c)| !allowed(*c))
}
