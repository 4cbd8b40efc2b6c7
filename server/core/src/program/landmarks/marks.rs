//! Numbers that are equal for figures which are the same, however each is written.

use rustc_hash::FxHashMap;

use super::Slot;
use crate::analysis::{Anchor, Bounds, Figure, PointExpression, Vec2, triangulate};
use crate::model::{Chain, Operator};
use crate::program::code::VariableId;

/// Past this, the order in which offsets are added can change their sum by more than rounding.
const LARGEST_OFFSET: f64 = 1e6;

pub type Mark = u64;

/// A point as an offset from something that moves, or else from the centre spot.
#[derive(Clone, Copy)]
struct Spot {
    origin: Option<Mark>,
    offset: Vec2,
}

impl Spot {
    fn fixed(offset: Vec2) -> Self {
        Self {
            origin: None,
            offset,
        }
    }
}

#[derive(Default)]
pub struct Marks {
    known: FxHashMap<(&'static str, Vec<Mark>), Mark>,
    /// Some point is divided by one that moves, and so may be zero.
    pub may_divide_by_zero: bool,
}

type SlotOf<'s> = &'s dyn Fn(VariableId) -> Slot;

fn bits<const N: usize>(numbers: [f64; N]) -> [Mark; N] {
    numbers.map(|number| (number + 0.0).to_bits())
}

/// `build` writes the numbers that it works out with the six digits that a server relays.
fn as_relayed(number: f64) -> f64 {
    format!("{number:.5e}").parse().unwrap_or(number)
}

impl Marks {
    pub fn of(&mut self, kind: &'static str, parts: Vec<Mark>) -> Mark {
        let next = self.known.len() as Mark;
        *self.known.entry((kind, parts)).or_insert(next)
    }

    pub fn rectangle(&mut self, Bounds { min, max }: Bounds) -> Mark {
        self.unordered("corners", &[min, max].map(Spot::fixed))
    }

    /// One for each piece that it is sent as.
    pub fn figure(&mut self, figure: &Figure<VariableId>, slot_of: SlotOf) -> Vec<Mark> {
        let mut spots = Vec::new();
        for point in figure.points() {
            spots.push(self.point(point, slot_of));
        }
        let origin = spots[0].origin;
        let is_rigid = spots.iter().all(|spot| spot.origin == origin);
        let at = |offset| Spot { origin, offset };
        match figure {
            Figure::Arc { sector: None, .. } => Vec::new(),
            Figure::Arc {
                sector: Some(it), ..
            } => {
                let begin = if it.span < 360.0 { it.begin } else { 0.0 };
                let numbers = [
                    it.inner,
                    it.outer,
                    begin.rem_euclid(360.0),
                    as_relayed(it.span),
                ];
                let parts = bits(numbers).into_iter().chain([self.spot(spots[0])]);
                vec![self.of("arc", parts.collect())]
            }
            Figure::Quad(_) if is_rigid => {
                let (halves, crossing) = triangulate(std::array::from_fn(|it| spots[it].offset));
                spots.extend(crossing.map(|it| at(Vec2::new(as_relayed(it.x), as_relayed(it.y)))));
                Vec::from(halves.map(|half| self.unordered("corners", &half.map(|it| spots[it]))))
            }
            Figure::Quad(_) => {
                let corners = self.spots(&spots);
                vec![self.of("quad", corners)]
            }
            Figure::Rectangle(_) if is_rigid => {
                let Bounds { min, max } = Bounds::new(spots[0].offset, spots[1].offset);
                vec![self.unordered("corners", &[min, max].map(at))]
            }
            _ => vec![self.unordered("corners", &spots)],
        }
    }

    fn spot(&mut self, Spot { origin, offset }: Spot) -> Mark {
        let parts = bits([offset.x, offset.y]).into_iter().chain(origin);
        self.of("point", parts.collect())
    }

    fn spots(&mut self, spots: &[Spot]) -> Vec<Mark> {
        let mut marks = Vec::new();
        for spot in spots {
            marks.push(self.spot(*spot));
        }
        marks
    }

    fn unordered(&mut self, kind: &'static str, spots: &[Spot]) -> Mark {
        let mut parts = self.spots(spots);
        parts.sort_unstable();
        self.of(kind, parts)
    }

    fn point(&mut self, point: &PointExpression<VariableId>, slot_of: SlotOf) -> Spot {
        let origin = match *point {
            PointExpression::Fixed(at) => return Spot::fixed(at),
            PointExpression::Offset(by, ref origin) => {
                let origin = self.point(origin, slot_of);
                return self.apply(Operator::Add, origin, Spot::fixed(by));
            }
            PointExpression::Sum(ref sum) => {
                return self.chain(sum, |marks, product| {
                    marks.chain(product, |marks, point| marks.point(point, slot_of))
                });
            }
            PointExpression::At(Anchor::Ball) => self.of("ball", Vec::new()),
            PointExpression::At(Anchor::Player(team, number)) => {
                self.of("player", vec![team as Mark, number as Mark])
            }
            PointExpression::At(Anchor::Variable(team, variable)) => {
                self.of("variable", vec![team as Mark, slot_of(variable) as Mark])
            }
        };
        Spot {
            origin: Some(origin),
            offset: Vec2::default(),
        }
    }

    fn chain<T>(&mut self, chain: &Chain<T>, mut spot: impl FnMut(&mut Self, &T) -> Spot) -> Spot {
        let mut result = spot(self, &chain.first);
        for (operator, operand) in &chain.rest {
            let right = spot(self, operand);
            result = self.apply(*operator, result, right);
        }
        result
    }

    fn apply(&mut self, operator: Operator, left: Spot, right: Spot) -> Spot {
        let offset = left.offset.zip(right.offset, |a, b| operator.apply(a, b));
        self.may_divide_by_zero |= operator == Operator::Divide && right.origin.is_some();
        let is_small = left.offset.length().max(right.offset.length()) < LARGEST_OFFSET;
        let mark = match (operator, left.origin, right.origin) {
            (_, None, None) => return Spot::fixed(offset),
            (Operator::Add | Operator::Subtract, origin, None) | (Operator::Add, None, origin)
                if is_small =>
            {
                return Spot { origin, offset };
            }
            (Operator::Add | Operator::Multiply, ..) => {
                self.unordered(operator.text(), &[left, right])
            }
            _ => {
                let operands = self.spots(&[left, right]);
                self.of(operator.text(), operands)
            }
        };
        Spot {
            origin: Some(mark),
            offset: Vec2::default(),
        }
    }
}
