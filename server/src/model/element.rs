//! The stored form of a message's parts.

use crate::language::{Form, Sort, Word};
use crate::syntax::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    List,
    Set,
    Word,
    Int,
    Real,
    Str,
    Operator,
    Comparison,
    /// A `)` that closes nothing.
    Stray,
    /// A character that no token has.
    Junk,
}

pub(super) const NO_PARENT: u32 = u32::MAX;

/// A list or a token. Elements lie in one vector in source order, each list before its contents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Element {
    pub start: u32,
    pub end: u32,
    /// The index after this element and all that it holds.
    pub next: u32,
    pub parent: u32,
    pub kind: Kind,
    pub closed: bool,
    pub word: Option<Word>,
    /// What belongs at this place, if the element is that.
    pub sort: Option<Sort>,
    pub form: Option<Form>,
    /// Which slot of the parent's form it fills.
    pub slot: Option<u8>,
    /// A valid token, or a list whose every slot is filled with the right sort.
    pub sound: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriviaKind {
    Comment,
    /// A comment in the style of another language.
    ForeignComment,
    OddSpace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trivia {
    pub span: Span,
    pub kind: TriviaKind,
}
