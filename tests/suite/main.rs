//! The end-to-end tests. They are one program, as each would take seconds to link.

mod advisor;
mod browser;
mod build;
mod cli;
mod conformance;
mod diff;
mod eval;
mod files;
mod fixes;
mod generated;
mod limits;
mod logs;
mod properties;
mod protocol;
mod replay;
mod send;
#[path = "../support/mod.rs"]
mod support;
mod survey;
mod testing;
