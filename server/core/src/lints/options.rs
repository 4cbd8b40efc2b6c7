//! What a check is asked for.

use super::Levels;
use crate::language::limits;
use crate::syntax::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub levels: Levels,
    /// The most diagnostics to return.
    pub limit: usize,
    /// Mark each occurrence that a `portability` warning counts, not only the first.
    pub every_occurrence: bool,
    pub fixes: bool,
    /// Report only what touches this span.
    pub only: Option<Span>,
    /// Other files use this one, so its names may be needed there.
    pub is_shared: bool,
    /// Offer no fix that renames, though no other file is known to need the names.
    pub keeps_names: bool,
    /// Report what `allow` comments would hide.
    pub ignores_allow: bool,
}

impl Default for Options {
    fn default() -> Self {
        let limit = limits::DIAGNOSTICS_IN_BATCH;
        Self {
            levels: Levels::default(),
            limit,
            every_occurrence: false,
            fixes: false,
            only: None,
            is_shared: false,
            keeps_names: false,
            ignores_allow: false,
        }
    }
}
