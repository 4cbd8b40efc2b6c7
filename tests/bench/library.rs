//! The `library` section.

pub fn library(_: &super::Args) {}
