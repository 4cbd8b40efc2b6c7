//! Ways to show a script: formatted, as the server relays it, as JSON and as pictures.

pub mod flat;
pub mod format;
pub mod wire;
