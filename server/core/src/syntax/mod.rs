//! The rope and the tree: text, edits and positions.

mod position;
mod source;
mod span;

pub use position::{Encoding, Position};
pub use source::{Change, Source};
pub use span::{Edit, MessageEdit, MessageSpan, Span, apply_edits};
