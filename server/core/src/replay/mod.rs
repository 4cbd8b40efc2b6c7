//! A program over the frames of a match: when each rule held, and what the players made of it.

mod held;

pub use held::{Held, held};
