//! Pitch pictures: one scene, drawn as SVG or as text.

mod handles;
mod scene;
mod sketch;
mod svg;
mod text;
mod zone;

pub use handles::Grip;
pub use scene::Scene;
pub use sketch::{Sketch, drawable, filled_in};
pub use svg::{svg, zone_path};
pub use text::text;
pub use zone::{Shade, Zone};
