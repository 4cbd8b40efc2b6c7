//! Shapes on the pitch. All are closed: they hold their own edges.

use std::ops::{Add, Mul, Sub};

use smallvec::SmallVec;

/// Slack for the rounding in sines and square roots.
pub(super) const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    pub x: f64,
    pub y: f64,
}

impl Vec2 {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn toward(degrees: f64) -> Self {
        let (y, x) = (degrees % 360.0).to_radians().sin_cos();
        Self { x, y }
    }

    pub fn length(self) -> f64 {
        // `hypot` is slow, and needed only where the squares overflow.
        let length = (self.x * self.x + self.y * self.y).sqrt();
        if length.is_finite() {
            length
        } else {
            self.x.hypot(self.y)
        }
    }

    /// The same direction, with a length of one. Zero stays zero.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f64::MIN_POSITIVE))
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    pub fn zip(self, other: Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        Self::new(combine(self.x, other.x), combine(self.y, other.y))
    }
}

impl Add for Vec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, f64::add)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, f64::sub)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Its sign tells exactly on which side of the line from `a` to `b` the point is.
pub(super) fn side(a: Vec2, b: Vec2, point: Vec2) -> f64 {
    let coord = |v: Vec2| robust::Coord { x: v.x, y: v.y };
    robust::orient2d(coord(a), coord(b), coord(point))
}

/// A rectangle along the axes, which may be a line or a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub fn new(a: Vec2, b: Vec2) -> Self {
        Self {
            min: a.zip(b, f64::min),
            max: a.zip(b, f64::max),
        }
    }

    /// The pitch and its margin.
    pub fn ground() -> Self {
        use crate::language::pitch::{HALF_LENGTH, HALF_WIDTH, MARGIN};
        let corner = Vec2::new(HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN);
        Self::new(corner * -1.0, corner)
    }

    pub fn grown(self, by: f64) -> Self {
        Self::new(self.min - Vec2::new(by, by), self.max + Vec2::new(by, by))
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.zip(other.min, f64::min),
            max: self.max.zip(other.max, f64::max),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (
            self.min.zip(other.min, f64::max),
            self.max.zip(other.max, f64::min),
        );
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    pub fn nearest(self, point: Vec2) -> Vec2 {
        point.zip(self.min, f64::max).zip(self.max, f64::min)
    }

    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x <= point.x)
            & (point.x <= self.max.x)
            & (self.min.y <= point.y)
            & (point.y <= self.max.y)
    }

    pub fn centre(self) -> Vec2 {
        self.min * 0.5 + self.max * 0.5
    }

    pub fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
    }
}

/// Part of a ring. `span` is from 0 to 360 degrees, from +x toward +y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sector {
    pub centre: Vec2,
    pub inner: f64,
    pub outer: f64,
    pub begin: f64,
    pub span: f64,
    /// Unit vectors along the first edge, along the second, and across the middle.
    directions: [Vec2; 3],
}

impl Sector {
    /// `None` if the radii leave nothing.
    pub fn new(centre: Vec2, inner: f64, outer: f64, begin: f64, span: f64) -> Option<Self> {
        let (inner, begin) = (inner.max(0.0), begin + span.min(0.0));
        let span = span.abs().min(360.0);
        (inner <= outer).then(|| Self {
            centre,
            inner,
            outer,
            begin,
            span,
            directions: [0.0, span, span / 2.0 + 90.0].map(|angle| Vec2::toward(begin + angle)),
        })
    }

    pub fn around(self, centre: Vec2) -> Self {
        Self { centre, ..self }
    }

    /// The span of a 2001 arc, which gives an end angle.
    pub fn span_between(begin: f64, end: f64) -> f64 {
        if end >= begin {
            end - begin
        } else {
            (end - begin).rem_euclid(360.0)
        }
    }

    pub fn at(&self, radius: f64, degrees: f64) -> Vec2 {
        self.centre + Vec2::toward(degrees) * radius
    }

    /// How far a point is past the first edge, and short of the second.
    pub(super) fn edge_distances(&self, point: Vec2) -> [f64; 2] {
        let offset = point - self.centre;
        [
            self.directions[0].cross(offset),
            offset.cross(self.directions[1]),
        ]
    }

    #[inline]
    fn contains(&self, point: Vec2) -> bool {
        let distance = (point - self.centre).length();
        (self.inner - ROUNDING..=self.outer + ROUNDING).contains(&distance) && self.faces(point)
    }

    /// It needs no sines, unlike a search of the edges.
    pub(super) fn nearest(&self, point: Vec2) -> Vec2 {
        let offset = point - self.centre;
        let along = |direction: Vec2| {
            self.centre + direction * offset.dot(direction).clamp(self.inner, self.outer)
        };
        let [first, second, _] = self.directions;
        along(match offset.length() > ROUNDING && self.faces(point) {
            true => offset.unit(),
            false if offset.dot(first) >= offset.dot(second) => first,
            false => second,
        })
    }

    /// Whether a point lies within its angles.
    #[inline]
    fn faces(&self, point: Vec2) -> bool {
        if self.span >= 360.0 {
            return true;
        }
        let [first, second] = self
            .edge_distances(point)
            .map(|distance| distance >= -ROUNDING);
        if self.span > 180.0 {
            return first || second;
        }
        let is_ahead = (point - self.centre).cross(self.directions[2]) >= -ROUNDING;
        first && second && is_ahead
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Point(Vec2),
    Rectangle(Bounds),
    Triangle([Vec2; 3]),
    Quad([Vec2; 4]),
    Sector(Sector),
}

impl Piece {
    pub fn bounds(&self) -> Bounds {
        let around = |points: &[Vec2]| {
            let each = points.iter().map(|&point| Bounds::new(point, point));
            each.fold(Bounds::new(points[0], points[0]), Bounds::union)
        };
        match self {
            Self::Point(point) => around(&[*point]),
            Self::Rectangle(bounds) => *bounds,
            Self::Triangle(points) => around(points),
            Self::Quad(points) => around(points),
            Self::Sector(sector) => {
                let reach = Vec2::new(1.0, 1.0) * (sector.outer + 2.0 * ROUNDING);
                Bounds::new(sector.centre - reach, sector.centre + reach)
            }
        }
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        match self {
            Self::Point(only) => *only == point,
            Self::Rectangle(bounds) => bounds.contains(point),
            Self::Triangle(corners) => is_in_triangle(*corners, point),
            Self::Quad(corners) => is_in_quad(*corners, point),
            Self::Sector(sector) => sector.contains(point),
        }
    }

    /// Whether a polygon has no area.
    pub fn is_flat(&self) -> bool {
        match self {
            Self::Rectangle(Bounds { min, max }) => min.x == max.x || min.y == max.y,
            Self::Triangle([a, b, c]) => side(*a, *b, *c) == 0.0,
            Self::Quad(corners) => halves(*corners).iter().all(Self::is_flat),
            Self::Point(_) | Self::Sector(_) => false,
        }
    }

    /// A point within, for an arrow or a label.
    pub fn middle(&self) -> Vec2 {
        match self {
            Self::Triangle([a, b, c]) => (*a + *b + *c) * (1.0 / 3.0),
            Self::Quad(corners) if !self.contains(self.bounds().centre()) => {
                halves(*corners)[0].middle()
            }
            Self::Sector(s) if s.span < 360.0 || s.inner > 0.0 => {
                s.at((s.inner + s.outer) / 2.0, s.begin + s.span / 2.0)
            }
            _ => self.bounds().centre(),
        }
    }
}

fn is_in_triangle([a, b, c]: [Vec2; 3], point: Vec2) -> bool {
    // Also keeps a triangle with no area to its own stretch of the line.
    let around = Bounds::new(a, b).union(Bounds::new(c, c));
    if !around.contains(point) {
        return false;
    }
    let [first, second, third] = [side(a, b, point), side(b, c, point), side(c, a, point)];
    (first >= 0.0) & (second >= 0.0) & (third >= 0.0)
        | (first <= 0.0) & (second <= 0.0) & (third <= 0.0)
}

fn is_in_quad(corners: [Vec2; 4], point: Vec2) -> bool {
    halves(corners).iter().any(|half| half.contains(point))
}

/// Two triangles that make up a quad, as indices of its corners. Where the sides cross, index 4
/// is the crossing, which is returned too.
pub fn triangulate(corners: [Vec2; 4]) -> ([[usize; 3]; 2], Option<Vec2>) {
    let parts = |[from, to, one, other]: [usize; 4]| {
        let side = |corner: usize| side(corners[from], corners[to], corners[corner]);
        side(one) * side(other) <= 0.0
    };
    if parts([0, 2, 1, 3]) {
        return ([[0, 1, 2], [0, 2, 3]], None);
    }
    if parts([1, 3, 0, 2]) {
        return ([[0, 1, 3], [1, 2, 3]], None);
    }
    let [a, b, c, d] = if parts([0, 1, 2, 3]) && parts([2, 3, 0, 1]) {
        [0, 1, 2, 3]
    } else {
        [1, 2, 3, 0]
    };
    let (first, second) = (corners[b] - corners[a], corners[d] - corners[c]);
    let along = (corners[c] - corners[a]).cross(second) / first.cross(second);
    ([[b, c, 4], [d, a, 4]], Some(corners[a] + first * along))
}

pub(super) fn halves(corners: [Vec2; 4]) -> [Piece; 2] {
    let (triangles, crossing) = triangulate(corners);
    let corner = |index: usize| corners.get(index).copied().or(crossing).unwrap_or_default();
    triangles.map(|indices| Piece::Triangle(indices.map(corner)))
}

/// A union of pieces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape(pub SmallVec<[Piece; 1]>);

impl Shape {
    pub fn of(piece: Piece) -> Self {
        Self(SmallVec::from_buf([piece]))
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.0.iter().any(|piece| piece.contains(point))
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.0.iter().map(Piece::bounds).reduce(Bounds::union)
    }

    pub fn as_point(&self) -> Option<Vec2> {
        match self.0[..] {
            [Piece::Point(point)] => Some(point),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quad(corners: [(f64, f64); 4]) -> Piece {
        Piece::Quad(corners.map(|(x, y)| Vec2::new(x, y)))
    }

    #[test]
    fn a_concave_quad_keeps_its_notch_whichever_corner_is_first() {
        let mut corners = [(0.0, 0.0), (10.0, 5.0), (0.0, 10.0), (4.0, 5.0)];
        for _ in 0..4 {
            assert!(quad(corners).contains(Vec2::new(6.0, 5.0)));
            assert!(!quad(corners).contains(Vec2::new(2.0, 5.0)));
            corners.rotate_left(1);
        }
    }

    #[test]
    fn a_crossed_quad_is_a_bow_tie() {
        let mut corners = [(0.0, 0.0), (10.0, 10.0), (10.0, 0.0), (0.0, 10.0)];
        for _ in 0..4 {
            assert!(quad(corners).contains(Vec2::new(1.0, 5.0)));
            assert!(quad(corners).contains(Vec2::new(9.0, 5.0)));
            assert!(!quad(corners).contains(Vec2::new(5.0, 1.0)));
            corners.rotate_left(1);
        }
    }

    #[test]
    fn angles_run_from_x_toward_y() {
        let holds = |begin, span, x, y| {
            Sector::new(Vec2::default(), 1.0, 5.0, begin, span)
                .unwrap()
                .contains(Vec2::new(x, y))
        };
        assert!(holds(0.0, 90.0, 2.0, 2.0) && holds(0.0, 90.0, 0.0, 5.0));
        assert!(!holds(0.0, 90.0, 2.0, -2.0) && !holds(0.0, 90.0, 0.5, 0.5));
        assert!(holds(0.0, -90.0, 2.0, -2.0));
        assert!(holds(0.0, 270.0, -2.0, -2.0) && !holds(0.0, 270.0, 2.0, -2.0));
        assert!(holds(0.0, 0.0, 2.0, 0.0) && !holds(0.0, 0.0, -2.0, 0.0));
    }
}
