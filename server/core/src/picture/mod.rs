//! Pitch pictures: one scene, drawn as SVG or as text.

mod handles;
mod scene;
mod sketch;
mod svg;
mod text;

pub use handles::{Grip, move_point};
pub use scene::Scene;
pub use sketch::{Sketch, drawable, filled_in};
pub use svg::svg;
pub use text::text;
