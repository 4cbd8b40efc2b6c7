//! Points in every cell into which some edges cut the plane, and on the edges themselves.

use crate::analysis::{Bounds, Edge, Vec2};

/// Cells that are narrower than this come from rounding.
const HAIR: f64 = 1e-7;

/// Lines across the plane: through every corner and crossing, and between each two of those.
pub struct Lines {
    edges: Vec<Edge>,
    pub corners: Vec<Vec2>,
    /// The y of each: those between corners, and those through them.
    pub heights: [Vec<f64>; 2],
    within: Bounds,
}

impl Lines {
    /// `within` may be endless.
    pub fn new(edges: Vec<Edge>, within: Bounds) -> Self {
        let mut corners = Vec::new();
        for (index, edge) in edges.iter().enumerate() {
            corners.extend(edge.ends());
            corners.extend(edges[..index].iter().flat_map(|it| edge.crossings(*it)));
            if let Edge::Curved { centre, radius, .. } = *edge {
                let axes = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
                corners.extend(axes.map(|(x, y)| centre + Vec2::new(x, y) * radius));
            }
        }
        let all = corners.iter().map(|at| Bounds::new(*at, *at));
        let around = all.reduce(Bounds::union).unwrap_or(within).grown(1.0);
        let within = within.intersection(around).unwrap_or(around);
        corners.retain(|at| within.grown(HAIR).contains(*at));
        let ends = [within.min.y, within.max.y];
        Self {
            heights: between_and_on(corners.iter().map(|at| at.y).chain(ends).collect()),
            edges,
            corners,
            within,
        }
    }

    /// Those between the edges that a line crosses, and those on them.
    pub fn points(&self, y: f64) -> [Vec<Vec2>; 2] {
        let [from, to] = [self.within.min.x, self.within.max.x];
        let line = Edge::Straight(Vec2::new(from - 1.0, y), Vec2::new(to + 1.0, y));
        let crossings = self.edges.iter().flat_map(|edge| edge.crossings(line));
        let level = self.corners.iter().copied().filter(|at| at.y == y);
        let stops = crossings.chain(level).map(|at| at.x).chain([from, to]);
        let stops = between_and_on(stops.filter(|x| (from..=to).contains(x)).collect());
        stops.map(|xs| xs.into_iter().map(|x| Vec2::new(x, y)).collect())
    }
}

fn between_and_on(mut stops: Vec<f64>) -> [Vec<f64>; 2] {
    stops.sort_by(f64::total_cmp);
    stops.dedup();
    let gaps = stops.windows(2).filter(|two| two[1] - two[0] > HAIR);
    let between = Vec::from_iter(gaps.map(|two| round_between(two[0], two[1])));
    [between, stops]
}

/// The number with the fewest decimals in the middle half of a stretch.
fn round_between(from: f64, to: f64) -> f64 {
    let middle = from / 2.0 + to / 2.0;
    let mut rounded = (0..10).map(|decimals| on_grid(middle, 10f64.powi(decimals)));
    (rounded.find(|it| (it - middle).abs() <= (to - from) / 4.0)).unwrap_or(middle)
}

/// `grid` is in lines to the metre.
pub fn on_grid(number: f64, grid: f64) -> f64 {
    (number * grid).round() / grid + 0.0
}
