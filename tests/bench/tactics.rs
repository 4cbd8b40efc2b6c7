//! The `tactics` section.

pub fn tactics(_: &super::Args) {}
