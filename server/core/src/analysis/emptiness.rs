//! Proves that no point lies inside some shapes and outside others, by cutting the ground into
//! boxes until each is ruled out.

use super::geometry::{halves, side};
use super::{Bounds, Piece, Sector, Shape, Vec2};

/// A box must clear a curved edge by this much for the proof to count.
const CLEARANCE: f64 = 1e-6;
const MAX_CUTS: u32 = 24;

/// False if there is such a point, and also if the budget ran out.
pub fn is_empty(inside: &[&Shape], outside: &[&Shape], budget: &mut u32) -> bool {
    let excluded: Vec<Piece> = outside.iter().flat_map(|shape| &shape.0).copied().collect();
    let mut bounds: Option<Bounds> = None;
    for shape in inside {
        let Some(own) = shape.bounds() else {
            return true;
        };
        bounds = bounds.map_or(Some(own), |bounds| bounds.intersection(own));
        if bounds.is_none() || shape.0.iter().all(|piece| excluded.contains(piece)) {
            return true;
        }
    }
    let cost = (excluded.len() + inside.iter().map(|shape| shape.0.len()).sum::<usize>()) as u32;
    bounds.is_some_and(|bounds| {
        Search {
            inside,
            excluded,
            cost,
            budget,
        }
        .rules_out(bounds, MAX_CUTS)
    })
}

struct Search<'a> {
    inside: &'a [&'a Shape],
    excluded: Vec<Piece>,
    cost: u32,
    budget: &'a mut u32,
}

impl Search<'_> {
    fn rules_out(&mut self, bounds: Bounds, cuts_left: u32) -> bool {
        let Some(left) = self.budget.checked_sub(self.cost) else {
            return false;
        };
        *self.budget = left;
        let centre = bounds.centre();
        if self.inside.iter().all(|shape| shape.contains(centre))
            && !self.excluded.iter().any(|piece| piece.contains(centre))
        {
            return false;
        }
        if bounds.min == bounds.max
            || self
                .inside
                .iter()
                .any(|shape| shape.0.iter().all(|piece| misses(piece, bounds)))
            || self.excluded.iter().any(|piece| covers(piece, bounds))
        {
            return true;
        }
        cuts_left > 0
            && self
                .cut(bounds)
                .into_iter()
                .all(|half| self.rules_out(half, cuts_left - 1))
    }

    /// Cuts along the edge of an excluded rectangle if one crosses the box, so that rectangles
    /// which only meet can cover it together.
    fn cut(&self, bounds: Bounds) -> [Bounds; 2] {
        let Bounds { min, max } = bounds;
        let at_x = |x| {
            [
                Bounds::new(min, Vec2::new(x, max.y)),
                Bounds::new(Vec2::new(x, min.y), max),
            ]
        };
        let at_y = |y| {
            [
                Bounds::new(min, Vec2::new(max.x, y)),
                Bounds::new(Vec2::new(min.x, y), max),
            ]
        };
        let rectangles = self
            .excluded
            .iter()
            .filter(|piece| matches!(piece, Piece::Rectangle(_)));
        for overlap in rectangles.filter_map(|piece| piece.bounds().intersection(bounds)) {
            for corner in [overlap.min, overlap.max] {
                if min.x < corner.x && corner.x < max.x {
                    return at_x(corner.x);
                }
                if min.y < corner.y && corner.y < max.y {
                    return at_y(corner.y);
                }
            }
        }
        if max.x - min.x >= max.y - min.y {
            at_x(bounds.centre().x)
        } else {
            at_y(bounds.centre().y)
        }
    }
}

fn covers(piece: &Piece, bounds: Bounds) -> bool {
    match piece {
        Piece::Quad(corners) => halves(*corners).iter().any(|half| covers(half, bounds)),
        Piece::Sector(sector) => {
            let (nearest, farthest) = distances(sector, bounds);
            let edges = beyond_edges(sector, bounds, 1.0);
            let in_wedge = if sector.span > 180.0 {
                edges[0] || edges[1]
            } else {
                edges[0] && edges[1]
            };
            farthest + CLEARANCE < sector.outer
                && (sector.inner == 0.0 || nearest > sector.inner + CLEARANCE)
                && (sector.span >= 360.0 || in_wedge)
        }
        convex => bounds
            .corners()
            .into_iter()
            .all(|corner| convex.contains(corner)),
    }
}

fn misses(piece: &Piece, bounds: Bounds) -> bool {
    piece.bounds().intersection(bounds).is_none()
        || match piece {
            Piece::Point(_) | Piece::Rectangle(_) => false,
            Piece::Quad(corners) => halves(*corners).iter().all(|half| misses(half, bounds)),
            &Piece::Triangle([a, b, c]) => {
                [[a, b, c], [b, c, a], [c, a, b]]
                    .into_iter()
                    .any(|[a, b, c]| {
                        let sides = bounds.corners().map(|corner| side(a, b, corner));
                        let own = side(a, b, c);
                        (own >= 0.0 && sides.iter().all(|s| *s < 0.0))
                            || (own <= 0.0 && sides.iter().all(|s| *s > 0.0))
                    })
            }
            Piece::Sector(sector) => {
                let (nearest, farthest) = distances(sector, bounds);
                let edges = beyond_edges(sector, bounds, -1.0);
                let off_wedge = if sector.span > 180.0 {
                    edges[0] && edges[1]
                } else {
                    edges[0] || edges[1]
                };
                nearest > sector.outer + CLEARANCE
                    || farthest + CLEARANCE < sector.inner
                    || (sector.span < 360.0 && off_wedge)
            }
        }
}

fn distances(sector: &Sector, bounds: Bounds) -> (f64, f64) {
    let distance = |point: Vec2| (point - sector.centre).length();
    (
        distance(bounds.nearest(sector.centre)),
        bounds
            .corners()
            .map(distance)
            .into_iter()
            .fold(0.0, f64::max),
    )
}

/// For each straight edge, whether the box is wholly on its inner side (1) or outer side (-1).
fn beyond_edges(sector: &Sector, bounds: Bounds, sign: f64) -> [bool; 2] {
    let distances = bounds.corners().map(|corner| sector.edge_distances(corner));
    [0, 1].map(|edge| {
        distances
            .iter()
            .all(|distance| distance[edge] * sign > CLEARANCE)
    })
}
