//! The places of the ball at which something holds, as strips across the ground.

use crate::analysis::{Bounds, Edge, Piece, Vec2};

/// The height of a strip along an edge that slants or curves.
const FINE: f64 = 0.25;
/// The side of the squares that are tried where the edges are not known.
const COARSE: f64 = 1.0;
/// The crossings of more pieces are more than the squares.
const MAX_PIECES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Holds,
    Undecided,
}

#[derive(Default)]
pub struct Zone(Vec<(Bounds, Shade)>);

impl Zone {
    pub const KEY: &str = "with the ball here, the condition can hold";

    /// The answer of `test` may change only at the edges of the `pieces`, or without them anywhere.
    pub fn of(pieces: Option<&[Piece]>, mut test: impl FnMut(Vec2) -> Option<Shade>) -> Self {
        let pieces = pieces.filter(|pieces| pieces.len() <= MAX_PIECES);
        let edges: Vec<_> = (pieces.into_iter().flatten().flat_map(Piece::edges)).collect();
        let Bounds { min, max } = Bounds::ground();
        let corners = edges.iter().flat_map(|edge| edge.ends()).map(|end| end.y);
        let bands = cuts(min.y, max.y, corners);
        let step = if pieces.is_some() { FINE } else { COARSE };
        let columns = Vec::from_iter(steps(min.x, max.x, COARSE).filter(|_| pieces.is_none()));

        let mut zone = Self::default();
        for band in bands.windows(2) {
            let (mut above, mut first) = (Vec::new(), 0);
            for row in cuts(band[0], band[1], steps(band[0], band[1], step)).windows(2) {
                crate::cancel::checkpoint();
                let y = row[0].midpoint(row[1]);
                let line = Edge::Straight(Vec2::new(min.x, y), Vec2::new(max.x, y));
                let crossings = edges.iter().flat_map(|edge| edge.crossings(line));
                let xs = crossings.map(|at| at.x).chain(columns.iter().copied());
                let xs = cuts(min.x, max.x, xs);
                if pieces.is_some() && xs == above {
                    for (strip, _) in &mut zone.0[first..] {
                        strip.max.y = row[1];
                    }
                    continue;
                }
                first = zone.0.len();
                for x in xs.windows(2) {
                    if let Some(shade) = test(Vec2::new(x[0].midpoint(x[1]), y)) {
                        let strip = Bounds::new(Vec2::new(x[0], row[0]), Vec2::new(x[1], row[1]));
                        zone.add(strip, shade);
                    }
                }
                above = xs;
            }
        }
        zone
    }

    fn add(&mut self, strip: Bounds, shade: Shade) {
        match self.0.last_mut() {
            Some((last, same)) if (last.max, *same) == (strip.corners()[3], shade) => {
                last.max = strip.max;
            }
            _ => self.0.push((strip, shade)),
        }
    }

    pub fn strips(&self, shade: Shade) -> impl Iterator<Item = Bounds> {
        let shaded = self.0.iter().filter(move |(_, own)| *own == shade);
        shaded.map(|(strip, _)| *strip)
    }

    /// Whether it has one shade all over the ground.
    pub fn is_everywhere(&self, shade: Shade) -> bool {
        let area = |Bounds { min, max }| (max.x - min.x) * (max.y - min.y);
        self.strips(shade).map(area).sum::<f64>() > area(Bounds::ground()) - 1e-6
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.strips(Shade::Holds).any(|strip| strip.contains(point))
    }
}

fn steps(from: f64, to: f64, step: f64) -> impl Iterator<Item = f64> {
    (1..((to - from) / step).ceil() as u32).map(move |count| from + step * f64::from(count))
}

/// The two ends and the values between them, in rising order and to the centimetre.
fn cuts(from: f64, to: f64, values: impl Iterator<Item = f64>) -> Vec<f64> {
    let rounded = values.map(|value| (value * 100.0).round() / 100.0);
    let between = rounded.filter(|value| (from..to).contains(value));
    let mut cuts: Vec<_> = between.chain([from, to]).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    cuts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Sector;

    #[test]
    fn has_the_area_of_what_holds_whether_or_not_the_edges_are_known() {
        let half = Piece::Rectangle(Bounds::new(Vec2::new(0.0, -30.0), Vec2::new(50.0, 30.0)));
        let disc = Piece::Sector(Sector::new(Vec2::default(), 0.0, 10.0, 0.0, 360.0).unwrap());
        let test = |ball| (half.contains(ball) && !disc.contains(ball)).then_some(Shade::Holds);
        for (pieces, slack) in [(Some(&[half, disc][..]), 0.5), (None, 65.0)] {
            let zone = Zone::of(pieces, test);
            let sizes = zone.strips(Shade::Holds).map(|strip| strip.max - strip.min);
            let area: f64 = sizes.map(|size| size.x * size.y).sum();
            let exact = 3000.0 - 50.0 * std::f64::consts::PI;
            assert!((area - exact).abs() < slack, "{area}");
            assert!(zone.contains(Vec2::new(12.0, 0.0)) && !zone.contains(Vec2::new(8.0, 0.0)));
        }
    }
}
