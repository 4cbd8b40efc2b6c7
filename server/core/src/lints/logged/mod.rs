//! What only a command log can show.

pub static LINTS: &[&super::Lint] = &[];
