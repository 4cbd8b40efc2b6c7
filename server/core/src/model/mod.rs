//! From the tree to typed messages, and what the versions refuse in them.

mod arguments;
mod atoms;
mod brackets;
mod dialect;
mod document;
mod element;
mod fit;
mod lower;
mod matcher;
mod message;
mod mistake;
mod node;
mod pragma;
mod segment;
mod sum;
mod typed;

pub use dialect::Dialect;
pub use document::Document;
pub use element::{ElementId, Kind, Trivia, TriviaKind};
pub use fit::{Fit, candidates, fit, forms_of, slot_fit};
pub use message::{Definition, Message, NameKey, Reference, Usage};
pub use mistake::{
    Mistake, MistakeKind, NameMistake, Quirk, QuirkKind, forbidden_character, name_mistake,
};
pub use node::{Node, Nodes};
pub use pragma::{Layout, Pragma, PragmaKind, line_width};
pub use sum::{Chain, Operator, Sum};
pub use typed::{Comparison, Condition, Counter, Directive, Player, Point, Region, Team};
