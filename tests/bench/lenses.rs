//! The `lenses` section.

pub fn lenses(_: &super::Args) {}
