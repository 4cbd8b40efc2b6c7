//! The `replay` section.

pub fn replay(_: &super::Args) {}
