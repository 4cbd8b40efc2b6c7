//! Keeps players and labels from hiding each other.

use crate::analysis::{Bounds, Vec2};

/// These are in metres, before the zoom.
pub const FONT_SIZE: f64 = 2.2;
pub const MARKER_RADIUS: f64 = 1.8;
pub const BALL_RADIUS: f64 = 1.2;
pub const HANDLE_RADIUS: f64 = 0.9;
pub const CALL_RADIUS: f64 = 2.4;

/// How many rings of places around a player's own are tried.
const RINGS: u32 = 4;

/// The ground that is taken.
#[derive(Default)]
pub struct Layout(Vec<Bounds>);

impl Layout {
    /// `reach` is half of the width and of the height.
    pub fn take(&mut self, at: Vec2, reach: Vec2) {
        self.0.push(Bounds::new(at - reach, at + reach));
    }

    /// Takes the first of some places that is free, once it is moved onto the ground.
    pub fn first_free(&mut self, places: impl Iterator<Item = Vec2>, reach: Vec2) -> Option<Vec2> {
        let ground = Bounds::ground();
        let room = Bounds::new(ground.min + reach, ground.max - reach);
        let at = places.map(|at| room.nearest(at)).find(|at| {
            let (min, max) = (*at - reach, *at + reach);
            !self.0.iter().any(|taken| {
                (min.x <= taken.max.x)
                    & (taken.min.x <= max.x)
                    & (min.y <= taken.max.y)
                    & (taken.min.y <= max.y)
            })
        })?;
        self.take(at, reach);
        Some(at)
    }

    /// Takes a place, or a free one near it. A crowd too large for that overlaps.
    pub fn near(&mut self, at: Vec2, reach: Vec2) -> Vec2 {
        const TURNS: [(f64, f64); 8] = [
            (-1.0, 0.0),
            (1.0, 0.0),
            (0.0, -1.0),
            (0.0, 1.0),
            (-1.0, -1.0),
            (1.0, 1.0),
            (1.0, -1.0),
            (-1.0, 1.0),
        ];
        let around = (1..=RINGS).flat_map(|ring| {
            TURNS.map(|(x, y)| at + Vec2::new(x, y) * (1.1 * reach.y * f64::from(ring)))
        });
        let places = std::iter::once(at).chain(around);
        self.first_free(places, reach).unwrap_or(at)
    }
}
