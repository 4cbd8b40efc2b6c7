//! What a script means: names, geometry, reasoning about conditions, and evaluation.

mod activation;
mod bindings;
mod canonical;
mod conditions;
mod definitions;
mod emptiness;
mod eval;
mod file;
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
pub use definitions::Definitions;
pub use emptiness::is_empty;
pub use eval::{Evaluation, Order, RuleState, Verdict, evaluate};
pub use file::{File, MessageId};
pub use geometry::{Bounds, Piece, Sector, Shape, Vec2, triangulate};
pub use names::{Def, DefId, NameCollector, Names, Use, UseId};
pub use places::Locator;
pub use script::{ImportError, ImportErrorKind, NodeId, Script};
pub use situation::{Situation, Unknown};
pub use solver::Solver;
