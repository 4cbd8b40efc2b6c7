//! From the tree to typed messages, and what the versions refuse in them.

mod arguments;
mod atoms;
mod brackets;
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
mod typed;

pub use document::Document;
pub use element::{Kind, Trivia, TriviaKind};
pub use fit::{Fit, candidates, fit, forms_of, slot_fit};
pub use message::{Definition, Message, NameKey, Reference, Usage};
pub use mistake::{Cause, Mistake, NameFault, Problem, Quirk, name_fault, text_fault};
pub use node::{Node, Nodes};
pub use pragma::{Layout, Pragma, PragmaKind, line_width};
pub use typed::{Comparison, Condition, Counter, Directive, Player, Point, Region, Team};
