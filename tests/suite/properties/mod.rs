//! Properties over seeded random scripts. A failure names its seed.

mod editing;
mod meaning;
mod proofs;
mod refactoring;
mod slips;
mod told;
