//! The rope and the tree: text, edits and positions.

mod encoding;
mod position;
mod source;
mod span;

pub use encoding::Encoding;
pub use position::Position;
pub use source::{Change, Source};
pub use span::{Edit, MessageEdit, MessageSpan, Span, apply_edits};
