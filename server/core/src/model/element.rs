//! The stored form of a message's parts.

use crate::language::{Form, Sort, Word};
use crate::syntax::MessageSpan;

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

index_vec::define_index_type! {
    /// The number of an element in its message, in source order.
    pub struct ElementId = u32;
    DISABLE_MAX_INDEX_CHECK = cfg!(not(debug_assertions));
}

impl ElementId {
    pub const FIRST: Self = Self::from_raw_unchecked(0);
}

/// In place of `Option`, which would make each element a fifth larger.
pub(super) const NO_PARENT: ElementId = ElementId::from_raw_unchecked(u32::MAX);

/// A list or a token. Elements lie in one vector in source order, each list before its contents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Element {
    pub start: u32,
    pub end: u32,
    /// The index after this element and all that it holds.
    pub next: ElementId,
    pub parent: ElementId,
    pub kind: Kind,
    pub closed: bool,
    pub word: Option<Word>,
    /// What belongs in its slot, if the element is that.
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
    pub span: MessageSpan,
    pub kind: TriviaKind,
}
