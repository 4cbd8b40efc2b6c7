//! Tools for CLang, the language in which RoboCup 2D soccer coaches advise their players.
//!
//! The modules are layers; see `docs/architecture.md`. [`advisor`] is for players, and is stable
//! with all that it names. The rest exists for the binary, the tests and the fuzzers.

pub mod advisor;
pub mod analysis;
pub mod builder;
pub mod cancel;
pub mod delivery;
pub mod diff;
pub mod explore;
pub mod host;
pub mod ide;
pub mod language;
pub mod lints;
pub mod logs;
pub mod model;
pub mod picture;
pub mod print;
pub mod program;
pub mod recording;
pub mod relay;
pub mod replay;
pub mod rewrite;
pub mod settings;
pub mod survey;
pub mod syntax;
pub mod testing;
