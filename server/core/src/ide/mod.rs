//! The editor's features, one to a file: offsets in, plain data out.

pub mod actions;
pub mod board;
pub mod completion;
mod cursor;
pub mod definition;
#[cfg(test)]
mod fixture;
pub mod folding;
pub mod highlighting;
pub mod hover;
pub mod inlay_hints;
pub mod lenses;
mod location;
pub mod references;
pub mod rename;
pub mod selection;
pub mod signature;
mod surroundings;
pub mod symbols;
pub mod tested;

pub use location::Location;
pub use surroundings::{Alone, Surroundings};
