//! Regions with their names written out, each kept once.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::Slot;
use crate::analysis::{Anchor, Figure, Piece, PointExpression, Shape, Vec2, triangulate};
use crate::model::{Chain, Operator};
use crate::program::code::VariableId;

index_vec::define_index_type! {
    pub struct AreaId = u32;
    DISABLE_MAX_INDEX_CHECK = cfg!(not(debug_assertions));
}

/// The slot of each variable that a rule has shown so far.
pub type Slots = FxHashMap<VariableId, Slot>;

#[derive(Default)]
pub struct Area<'p> {
    fixed: Shape,
    moving: Vec<&'p Figure<VariableId>>,
    slots: Vec<(VariableId, Slot)>,
    /// A mark for each of its figures.
    marks: Vec<Mark>,
    /// It cannot be located in every situation.
    pub has_gap: bool,
}

/// Equal for figures, points and numbers that are the same.
type Mark = u64;

#[derive(Default)]
pub struct Areas<'p> {
    list: IndexVec<AreaId, Area<'p>>,
    ids: FxHashMap<Vec<Mark>, AreaId>,
    marks: FxHashMap<(&'static str, Vec<Mark>), Mark>,
}

fn bits(numbers: impl IntoIterator<Item = f64>) -> Vec<Mark> {
    Vec::from_iter(numbers.into_iter().map(|it| (it + 0.0).to_bits()))
}

impl<'p> Areas<'p> {
    /// The variables in its points.
    pub fn slots(&self, id: AreaId) -> Vec<Slot> {
        Vec::from_iter(self.list[id].slots.iter().map(|(_, slot)| *slot))
    }

    /// What it comes to, if it never moves.
    pub fn fixed(&self, id: AreaId) -> Option<&Shape> {
        let area = &self.list[id];
        area.moving.is_empty().then_some(&area.fixed)
    }

    /// Figures that are not finite are left out.
    pub fn locate(&self, id: AreaId, mut find: impl FnMut(Anchor<Slot>) -> Vec2) -> Shape {
        let area = &self.list[id];
        let mut find = |anchor: &Anchor<VariableId>| {
            find(match *anchor {
                Anchor::Ball => Anchor::Ball,
                Anchor::Player(team, number) => Anchor::Player(team, number),
                Anchor::Variable(team, variable) => {
                    let known = area.slots.iter().find(|(it, _)| *it == variable);
                    Anchor::Variable(team, known.expect("every variable has a slot").1)
                }
            })
        };
        let mut shape = area.fixed.clone();
        for figure in &area.moving {
            shape.0.extend(figure.locate(&mut find).ok().flatten());
        }
        shape
    }

    pub fn of_pieces(&mut self, pieces: impl IntoIterator<Item = Piece>) -> AreaId {
        let mut area = Area::default();
        for piece in pieces {
            self.add_piece(&mut area, piece);
        }
        self.finish(area)
    }

    pub(super) fn finish(&mut self, mut area: Area<'p>) -> AreaId {
        let mut marks = std::mem::take(&mut area.marks);
        marks.sort_unstable();
        marks.dedup();
        area.slots.sort_unstable();
        area.slots.dedup();
        *(self.ids.entry(marks)).or_insert_with(|| self.list.push(area))
    }

    pub(super) fn add_gap(&mut self, area: &mut Area) {
        area.has_gap = true;
        area.marks.push(self.mark("gap", Vec::new()));
    }

    pub(super) fn add_figure(
        &mut self,
        area: &mut Area<'p>,
        figure: &'p Figure<VariableId>,
        slots: &mut Slots,
    ) {
        if !figure.moves() {
            match figure.locate(&mut |_| Vec2::default()) {
                Ok(Some(piece)) => self.add_piece(area, piece),
                Ok(None) => {}
                Err(_) => self.add_gap(area),
            }
            return;
        }
        area.has_gap |= figure.locate(&mut |_| Vec2::default()).is_err();
        area.moving.push(figure);
        let mut points = Vec::new();
        for point in figure.points() {
            points.push(self.point(area, point, slots));
        }
        let mark = match (figure, &points[..]) {
            (Figure::Quad(_), _) => self.mark("quad", points),
            (Figure::Arc { numbers, .. }, _) => self.mark("arc", [points, bits(*numbers)].concat()),
            _ => self.unordered("corners", points),
        };
        area.marks.push(mark);
    }

    fn add_piece(&mut self, area: &mut Area, piece: Piece) {
        area.fixed.0.push(piece);
        let mut corners = |points: &[Vec2]| {
            let points = Vec::from_iter(points.iter().map(|at| self.fixed_point(*at)));
            self.unordered("corners", points)
        };
        match piece {
            Piece::Point(at) => area.marks.push(corners(&[at])),
            Piece::Rectangle(bounds) => area.marks.push(corners(&[bounds.min, bounds.max])),
            Piece::Triangle(points) => area.marks.push(corners(&points)),
            // As its two triangles, which is how `build` sends it.
            Piece::Quad(points) => {
                let (triangles, crossing) = triangulate(points);
                let points = Vec::from_iter(points.into_iter().chain(crossing));
                (area.marks).extend(triangles.map(|half| corners(&half.map(|it| points[it]))));
            }
            Piece::Sector(it) => {
                let begin = if it.span < 360.0 { it.begin } else { 0.0 };
                let numbers = bits([it.inner, it.outer, begin.rem_euclid(360.0), it.span]);
                let centre = vec![self.fixed_point(it.centre)];
                area.marks
                    .push(self.mark("arc", [centre, numbers].concat()));
            }
        }
    }

    fn mark(&mut self, kind: &'static str, parts: Vec<Mark>) -> Mark {
        let next = self.marks.len() as Mark;
        *self.marks.entry((kind, parts)).or_insert(next)
    }

    fn unordered(&mut self, kind: &'static str, mut parts: Vec<Mark>) -> Mark {
        parts.sort_unstable();
        self.mark(kind, parts)
    }

    fn fixed_point(&mut self, at: Vec2) -> Mark {
        self.mark("point", bits([at.x, at.y]))
    }

    fn point(
        &mut self,
        area: &mut Area,
        point: &PointExpression<VariableId>,
        slots: &mut Slots,
    ) -> Mark {
        match *point {
            PointExpression::Fixed(at) => self.fixed_point(at),
            PointExpression::At(Anchor::Ball) => self.mark("ball", Vec::new()),
            PointExpression::At(Anchor::Player(team, number)) => {
                area.has_gap |= !(1..=11).contains(&number);
                self.mark("player", vec![team as Mark, number as Mark])
            }
            PointExpression::At(Anchor::Variable(team, variable)) => {
                let slot = slot_of(slots, variable);
                area.slots.push((variable, slot));
                self.mark("variable", vec![team as Mark, slot as Mark])
            }
            PointExpression::Offset(by, ref origin) => {
                let operands = vec![self.fixed_point(by), self.point(area, origin, slots)];
                self.unordered(Operator::Add.text(), operands)
            }
            PointExpression::Sum(ref sum) => self.chain(sum, |areas, product| {
                areas.chain(product, |areas, point| areas.point(area, point, slots))
            }),
        }
    }

    fn chain<T>(&mut self, chain: &Chain<T>, mut mark: impl FnMut(&mut Self, &T) -> Mark) -> Mark {
        let mut result = mark(self, &chain.first);
        for (operator, operand) in &chain.rest {
            let operands = vec![result, mark(self, operand)];
            result = match operator {
                Operator::Add | Operator::Multiply => self.unordered(operator.text(), operands),
                Operator::Subtract | Operator::Divide => self.mark(operator.text(), operands),
            };
        }
        result
    }
}

pub fn slot_of(slots: &mut Slots, variable: VariableId) -> Slot {
    let next = slots.len();
    *slots.entry(variable).or_insert(next)
}
