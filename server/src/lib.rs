pub mod analysis;
pub mod language;
pub mod model;
pub mod syntax;
