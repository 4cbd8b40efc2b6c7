//! Changes that keep the meaning. The fixes turn them into edits, and `build` prints with them.

mod change;
pub mod from_2001;
pub mod inline;
pub mod insert;
pub mod naming;
pub mod quad;
pub mod reading;
pub mod split;

pub use change::{Change, Part, Rewrite, to_edits};
