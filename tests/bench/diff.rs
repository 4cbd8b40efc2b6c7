//! The `diff` section.

pub fn diff(_: &super::Args) {}
