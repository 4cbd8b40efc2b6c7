//! What tests and surveys report.

pub static LINTS: &[&super::Lint] = &[];
