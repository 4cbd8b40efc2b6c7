//! A script as it is written: its names, its geometry, and what can be proved of its conditions.

mod activation;
mod canonical;
mod definitions;
mod emptiness;
mod figure;
mod file;
mod formula;
mod geometry;
mod lawful;
pub mod laws;
mod locator;
mod names;
mod outline;
mod players;
mod script;
mod situation;
mod solver;
mod unknown;
pub mod variables;

pub use activation::Activation;
pub use canonical::canonical;
pub use definitions::Definitions;
pub use emptiness::is_empty;
pub use figure::{Anchor, Figure, PointExpression};
pub use file::{File, MessageId, NodeId};
pub use geometry::{Bounds, Piece, Sector, Shape, Vec2, triangulate};
pub use locator::{Locator, UNBOUND, Variables};
pub use names::{Def, DefId, NameCollector, Names, Use, UseId};
pub use outline::Edge;
pub use players::{Players, members};
pub use script::{ImportError, ImportErrorKind, Script};
pub use situation::{Owner, PlacedPlayer, PlayMode, Positions, Situation};
pub use solver::Solver;
pub use unknown::Unknown;
