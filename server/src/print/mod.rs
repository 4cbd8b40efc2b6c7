//! Ways to show a script: formatted, as the server relays it, as JSON and as pictures.

pub mod flat;
pub mod format;
pub mod json;
pub mod markdown;
pub mod pitch;
pub mod verdict;
pub mod wire;
