//! The end-to-end tests. They are one program, as each would take seconds to link.

mod build;
mod cli;
mod conformance;
mod eval;
mod files;
mod fixes;
mod generated;
mod limits;
mod properties;
mod protocol;
#[path = "../support/mod.rs"]
mod support;
