//! A script as text: formatted, as the server relays it, as JSON and as Markdown.

pub mod flat;
pub mod format;
pub mod json;
pub mod markdown;
pub mod verdict;
pub mod wire;
