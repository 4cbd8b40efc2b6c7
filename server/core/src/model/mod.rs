//! From the tree to typed messages, and what the versions refuse in them.

mod arguments;
mod atoms;
mod brackets;
mod dialect;
mod document;
mod earlier;
mod element;
mod evidence;
mod fit;
mod lower;
mod matcher;
mod message;
mod mistake;
mod node;
mod pragma;
mod read;
mod segment;
mod server;
mod sum;
mod summary;
mod typed;

pub use dialect::{Dialect, Reach};
pub use document::Document;
pub use element::{ElementId, Kind, Trivia, TriviaKind};
pub use fit::{Fit, candidates, fit, forms_of, slot_fit, takes_region};
pub use message::{Definition, Evidence, Message, NameKey, Reference, Usage};
pub use mistake::{
    Mistake, MistakeKind, NameMistake, Quirk, QuirkKind, forbidden_character, name_mistake,
};
pub use node::{Node, Nodes};
pub use pragma::{Layout, Pragma, PragmaKind, line_width};
pub use sum::{Chain, Operator, Sum};
pub use summary::{Flag, Summary};
pub use typed::{Comparison, Condition, Counter, Directive, Player, Point, Region, Team};
