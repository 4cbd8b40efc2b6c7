//! The edges of shapes, and what they tell of how far apart shapes are.

use smallvec::{SmallVec, smallvec};

use super::geometry::{ROUNDING, halves};
use super::{Piece, Shape, Vec2};

#[derive(Clone, Copy, Debug)]
pub enum Edge {
    Straight(Vec2, Vec2),
    /// `begin` and `span` are as in `Sector`.
    Curved {
        centre: Vec2,
        radius: f64,
        begin: f64,
        span: f64,
    },
}

impl Edge {
    /// The point that is a `share` of the way along it, and the unit vector across it there.
    pub fn at(self, share: f64) -> (Vec2, Vec2) {
        match self {
            Self::Straight(from, to) => {
                let along = (to - from).unit();
                let point = from * (1.0 - share) + to * share;
                (point, Vec2::new(-along.y, along.x))
            }
            Self::Curved {
                centre,
                radius,
                begin,
                span,
            } => {
                let outward = Vec2::toward(begin + span * share);
                (centre + outward * radius, outward)
            }
        }
    }

    pub fn ends(self) -> [Vec2; 2] {
        [0.0, 1.0].map(|share| self.at(share).0)
    }

    /// How far along it the nearest point is, from 0 to 1.
    pub fn share_of(self, point: Vec2) -> f64 {
        let share = match self {
            Self::Straight(from, to) => (point - from).dot(to - from) / (to - from).dot(to - from),
            Self::Curved {
                centre,
                begin,
                span,
                ..
            } => {
                let (offset, middle) = (point - centre, Vec2::toward(begin + span / 2.0));
                0.5 + middle.cross(offset).atan2(middle.dot(offset)).to_degrees() / span
            }
        };
        if share > 0.0 { share.min(1.0) } else { 0.0 }
    }

    pub fn nearest(self, point: Vec2) -> Vec2 {
        self.at(self.share_of(point)).0
    }

    /// Where two edges cross or touch. Of those that run along each other it finds no point.
    pub fn crossings(self, other: Self) -> impl Iterator<Item = Vec2> {
        let is_on_both = move |point: &Vec2| {
            [self, other]
                .iter()
                .all(|edge| (edge.nearest(*point) - *point).length() <= ROUNDING)
        };
        self.meetings(other).into_iter().filter(is_on_both)
    }

    /// Where their whole lines or circles meet, or else come closest.
    fn meetings(self, other: Self) -> [Vec2; 2] {
        let chord = |middle: Vec2, along: Vec2, centre: Vec2, radius: f64| {
            let offset = middle - centre;
            let half = (radius * radius - offset.dot(offset)).max(0.0).sqrt();
            [middle + along * half, middle - along * half]
        };
        match (self, other) {
            (Self::Straight(a, b), Self::Straight(c, d)) => {
                [a + (b - a) * ((c - a).cross(d - c) / (b - a).cross(d - c)); 2]
            }
            (Self::Straight(a, b), Self::Curved { centre, radius, .. })
            | (Self::Curved { centre, radius, .. }, Self::Straight(a, b)) => {
                let along = (b - a).unit();
                chord(a + along * (centre - a).dot(along), along, centre, radius)
            }
            (
                Self::Curved { centre, radius, .. },
                Self::Curved {
                    centre: far,
                    radius: far_radius,
                    ..
                },
            ) => {
                let (apart, toward) = ((far - centre).length(), (far - centre).unit());
                let reach = (apart + (radius * radius - far_radius * far_radius) / apart) / 2.0;
                let along = Vec2::new(-toward.y, toward.x);
                chord(centre + toward * reach, along, centre, radius)
            }
        }
    }
}

impl Piece {
    /// They hold all of its outline. A point has one, of no length.
    pub fn edges(&self) -> SmallVec<[Edge; 6]> {
        let around = |corners: &[Vec2]| {
            let next = corners.iter().cycle().skip(1);
            (corners
                .iter()
                .zip(next)
                .map(|(a, b)| Edge::Straight(*a, *b)))
            .collect()
        };
        match self {
            Self::Point(point) => smallvec![Edge::Straight(*point, *point)],
            Self::Rectangle(bounds) => around(&bounds.corners()),
            Self::Triangle(corners) => around(corners),
            Self::Quad(corners) => halves(*corners).iter().flat_map(Self::edges).collect(),
            Self::Sector(sector) => {
                let [inner, outer] = [sector.inner, sector.outer].map(|radius| Edge::Curved {
                    centre: sector.centre,
                    radius,
                    begin: sector.begin,
                    span: sector.span,
                });
                let sides = std::iter::zip(inner.ends(), outer.ends());
                let sides = sides.map(|(from, to)| Edge::Straight(from, to));
                [inner, outer].into_iter().chain(sides).collect()
            }
        }
    }

    pub fn nearest(&self, point: Vec2) -> Vec2 {
        match self {
            Self::Point(only) => *only,
            Self::Rectangle(bounds) => bounds.nearest(point),
            _ if self.contains(point) => point,
            Self::Sector(sector) => sector.nearest(point),
            &Self::Triangle([a, b, c]) => {
                let sides = [(a, b), (b, c), (c, a)].into_iter();
                let on_sides = sides.map(|(from, to)| Edge::Straight(from, to).nearest(point));
                nearest_of(on_sides, point).expect("a triangle has sides")
            }
            _ => {
                let on_edges = self.edges().into_iter().map(|edge| edge.nearest(point));
                nearest_of(on_edges, point).expect("a piece has edges")
            }
        }
    }

    fn is_within(&self, distance: f64, point: Vec2) -> bool {
        let is_near = |to: Vec2| (to - point).length() <= distance + ROUNDING;
        is_near(self.bounds().nearest(point)) && is_near(self.nearest(point))
    }

    /// Two pieces meet only if their edges cross, or one holds a corner of the other.
    fn overlaps(&self, other: &Self) -> bool {
        if self
            .bounds()
            .grown(ROUNDING)
            .intersection(other.bounds())
            .is_none()
        {
            return false;
        }
        let (own, others) = (self.edges(), other.edges());
        let holds_corner = |piece: &Self, edges: &[Edge]| {
            let mut corners = edges.iter().flat_map(|edge| edge.ends());
            corners.any(|corner| piece.is_within(0.0, corner))
        };
        let crosses = |edge: &Edge| others.iter().any(|it| edge.crossings(*it).next().is_some());
        holds_corner(self, &others) || holds_corner(other, &own) || own.iter().any(crosses)
    }

    /// All the edges cut it into cells, each wholly inside the shape or outside. Every cell lies
    /// along a stretch of some edge, so it is enough to look on and beside each stretch.
    fn is_covered_by(&self, shape: &Shape, tolerance: f64) -> bool {
        if shape.0.contains(self) {
            return true;
        }
        let reach = self.bounds().grown(tolerance + ROUNDING);
        let near = (shape.0.iter()).filter(|piece| piece.bounds().intersection(reach).is_some());
        let edges = Vec::from_iter(near.clone().chain([self]).flat_map(Piece::edges));
        let is_covered = |point: Vec2| {
            !self.is_within(0.0, point) || near.clone().any(|it| it.is_within(tolerance, point))
        };
        let step = tolerance * 1.01 + 100.0 * ROUNDING;
        edges.iter().rev().all(|edge| {
            crate::cancel::checkpoint();
            let cuts = (edges.iter()).flat_map(|it| edge.crossings(*it).chain(it.ends()));
            let mut cuts = Vec::from_iter(cuts.map(|point| edge.share_of(point)));
            cuts.extend([0.0, 1.0]);
            cuts.sort_by(f64::total_cmp);
            cuts.dedup();
            let mut middles = cuts.windows(2).map(|two| edge.at((two[0] + two[1]) / 2.0));
            edge.ends().into_iter().all(is_covered)
                && middles.all(|(middle, across)| {
                    [0.0, step, -step]
                        .iter()
                        .all(|by| is_covered(middle + across * *by))
                })
        })
    }
}

fn nearest_of(points: impl Iterator<Item = Vec2>, to: Vec2) -> Option<Vec2> {
    points.min_by(|a, b| (*a - to).length().total_cmp(&(*b - to).length()))
}

impl Shape {
    /// `None` if it is empty.
    pub fn nearest(&self, point: Vec2) -> Option<Vec2> {
        nearest_of(self.0.iter().map(|piece| piece.nearest(point)), point)
    }

    pub fn distance(&self, point: Vec2) -> Option<f64> {
        Some((self.nearest(point)? - point).length())
    }

    /// Whether they share a point, if only on their edges.
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.0.iter()).any(|piece| other.0.iter().any(|it| piece.overlaps(it)))
    }

    /// Whether no part of it is farther than `tolerance` from the other.
    pub fn is_covered_by(&self, other: &Self, tolerance: f64) -> bool {
        (self.0.iter()).all(|piece| piece.is_covered_by(other, tolerance))
    }

    /// Whether they are the same ground, however each is cut into pieces.
    pub fn is_same(&self, other: &Self, tolerance: f64) -> bool {
        match self.as_point().zip(other.as_point()) {
            Some((a, b)) => (a - b).length() <= tolerance + ROUNDING,
            None => self.is_covered_by(other, tolerance) && other.is_covered_by(self, tolerance),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{Bounds, Sector};

    fn rec(x: f64, y: f64, to_x: f64, to_y: f64) -> Piece {
        Piece::Rectangle(Bounds::new(Vec2::new(x, y), Vec2::new(to_x, to_y)))
    }

    fn arc(x: f64, radii: [f64; 2], begin: f64, span: f64) -> Piece {
        Piece::Sector(Sector::new(Vec2::new(x, 0.0), radii[0], radii[1], begin, span).unwrap())
    }

    fn shape(pieces: &[Piece]) -> Shape {
        Shape(pieces.into())
    }

    fn random_piece(random: &mut fastrand::Rng) -> Piece {
        let mut number = |below: u8| f64::from(random.u8(..below));
        let mut point = || Vec2::new(number(13) - 6.0, number(13) - 6.0);
        let corners = [point(), point(), point(), point()];
        let (inner, begin, span) = (number(3), number(24) * 15.0, number(24) * 15.0 + 15.0);
        match number(4) as u8 {
            0 => Piece::Rectangle(Bounds::new(corners[0], corners[1])),
            1 => Piece::Triangle([corners[0], corners[1], corners[2]]),
            2 => Piece::Quad(corners),
            _ => Piece::Sector(Sector::new(corners[0], inner, inner + 3.0, begin, span).unwrap()),
        }
    }

    #[test]
    fn agrees_with_a_grid_of_points() {
        let mut random = fastrand::Rng::with_seed(1);
        let steps = || (-44..=44).map(|step| f64::from(step) / 4.0);
        let grid = Vec::from_iter(steps().flat_map(|x| steps().map(move |y| Vec2::new(x, y))));
        for _ in 0..150 {
            let [a, b] = [(); 2].map(|()| Shape::of(random_piece(&mut random)));
            let inside = Vec::from_iter(grid.iter().filter(|point| a.contains(**point)));
            let from = Vec2::new(random.f64() * 20.0 - 10.0, random.f64() * 20.0 - 10.0);
            let nearest = a.nearest(from).unwrap();
            let least = (nearest - from).length() - 1e-6;
            assert!(
                inside.iter().all(|it| (**it - from).length() >= least),
                "{a:?} {from:?}"
            );
            if inside.iter().any(|point| b.contains(**point)) {
                assert!(a.overlaps(&b) && b.overlaps(&a), "{a:?} {b:?}");
            }
            if inside.iter().any(|point| !b.contains(**point)) {
                assert!(!a.is_covered_by(&b, 0.0), "{a:?} {b:?}");
            }
        }
    }

    #[test]
    fn distance_is_to_the_nearest_edge() {
        let quarter = Shape::of(arc(0.0, [3.0, 5.0], 0.0, 90.0));
        for (x, y, metres) in [
            (6.0, 8.0, 5.0),
            (0.0, 0.0, 3.0),
            (4.0, -2.0, 2.0),
            (-3.0, 9.0, 5.0),
        ] {
            assert!((quarter.distance(Vec2::new(x, y)).unwrap() - metres).abs() < 1e-9);
        }
    }

    #[test]
    fn shapes_that_only_touch_overlap() {
        let (disc, ring) = (
            arc(0.0, [0.0, 2.0], 0.0, 360.0),
            arc(0.0, [3.0, 5.0], 0.0, 360.0),
        );
        for (a, b, overlap) in [
            (disc, ring, false),
            (disc, arc(5.0, [0.0, 3.0], 90.0, 360.0), true),
            (disc, arc(5.01, [0.0, 3.0], 90.0, 360.0), false),
            (disc, rec(-1.0, 2.0, 1.0, 3.0), true),
            (disc, rec(1.5, 1.5, 3.0, 3.0), false),
            (rec(-9.0, 0.0, 9.0, 1.0), rec(0.0, -9.0, 1.0, 9.0), true),
        ] {
            assert_eq!(shape(&[a]).overlaps(&shape(&[b])), overlap, "{a:?} {b:?}");
        }
    }

    #[test]
    fn the_same_ground_may_be_cut_in_any_way() {
        let (whole, disc) = (rec(0.0, 0.0, 9.0, 9.0), arc(0.0, [0.0, 5.0], 0.0, 360.0));
        let (left, right) = (rec(0.0, 0.0, 2.0, 9.0), rec(3.0, 0.0, 9.0, 9.0));
        let [top, bottom] = [rec(0.0, 0.0, 9.0, 2.0), rec(0.0, 3.0, 9.0, 9.0)];
        let half = |begin| arc(0.0, [0.0, 5.0], begin, 180.0);
        for (one, pieces, is_same) in [
            (whole, &[left, right, rec(2.0, 0.0, 3.0, 9.0)][..], true),
            (whole, &[Piece::Quad(whole.bounds().corners())], true),
            (whole, &[rec(0.0, 0.0, 9.0, 9.005)], true),
            (whole, &[rec(0.0, 0.0, 9.0, 9.02)], false),
            (whole, &[left, right, top, bottom], false),
            (disc, &[half(10.0), half(190.0)], true),
            (disc, &[half(10.0), half(191.0)], false),
            (disc, &[arc(0.0, [0.1, 5.0], 0.0, 360.0)], false),
            (disc, &[], false),
        ] {
            assert_eq!(
                shape(&[one]).is_same(&shape(pieces), 0.01),
                is_same,
                "{pieces:?}"
            );
        }
    }
}
