//! The end-to-end tests. They are one program, as each would take seconds to link.

mod cli;
mod conformance;
mod files;
mod generated;
mod limits;
mod properties;
mod protocol;
#[path = "../support/mod.rs"]
mod support;
