//! What a script means: names, geometry, reasoning about conditions, and evaluation.

mod activation;
mod bindings;
mod canonical;
mod conditions;
mod emptiness;
mod eval;
mod formula;
mod geometry;
mod names;
mod places;
mod script;
mod situation;
mod solver;
pub mod variables;

pub use activation::Activation;
pub use bindings::{Bindings, Players};
pub use canonical::canonical;
pub use emptiness::is_empty;
pub use eval::{Evaluation, Order, RuleState, Verdict, evaluate};
pub use geometry::{Bounds, Piece, Sector, Shape, Vec2, triangulate};
pub use names::{Def, DefId, Names};
pub use places::{Locator, apply_operator};
pub use script::{File, Script, Trouble, UseFault};
pub use situation::{Situation, Unknown};
pub use solver::Solver;
