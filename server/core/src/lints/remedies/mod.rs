//! The fixes that a refusal, a `garbled` lint and `portability` share.

mod convert;
mod inline;
mod rename;

pub use convert::Converter;
pub use inline::Inliner;
pub use rename::Renamer;
