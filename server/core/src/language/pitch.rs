//! The pitch, in metres around the centre spot. Our goal is at negative x.

pub const HALF_LENGTH: f64 = 52.5;
pub const HALF_WIDTH: f64 = 34.0;
pub const MARGIN: f64 = 5.0;
/// Depth and width.
pub const PENALTY_AREA: (f64, f64) = (16.5, 40.32);
pub const GOAL_AREA: (f64, f64) = (5.5, 18.32);
pub const GOAL: (f64, f64) = (2.44, 14.02);
pub const CENTRE_CIRCLE: f64 = 9.15;
pub const PENALTY_SPOT: f64 = 11.0;
