//! Turns points and regions into geometry, for the lints, the evaluator and the pictures.

use super::{Bindings, Bounds, Definitions, Piece, Sector, Shape, Situation, Unknown, Vec2};
use crate::model::{Chain, Node, Point, Region};

#[derive(Clone, Copy)]
pub struct Locator<'s, 'a> {
    pub definitions: Definitions<'a>,
    /// Without these, only what never moves can be located.
    pub situation: Option<&'s Situation>,
    pub bindings: Option<&'s Bindings<'a>>,
}

impl<'s, 'a> Locator<'s, 'a> {
    pub fn fixed(definitions: Definitions<'a>) -> Self {
        Self {
            definitions,
            situation: None,
            bindings: None,
        }
    }

    pub fn new(
        definitions: Definitions<'a>,
        situation: &'s Situation,
        bindings: &'s Bindings<'a>,
    ) -> Self {
        Self {
            definitions,
            situation: Some(situation),
            bindings: Some(bindings),
        }
    }

    pub fn point(&self, node: Node<'a>) -> Result<Vec2, Unknown<'a>> {
        self.point_with(node, None)
    }

    /// Where a point is if the two numbers of one `pt` inside it are replaced.
    pub fn point_with(
        &self,
        node: Node<'a>,
        replaced: Option<(Node<'a>, Vec2)>,
    ) -> Result<Vec2, Unknown<'a>> {
        let numbers = |x: Node, y: Node| match replaced {
            Some((literal, value)) if literal == node => value,
            _ => Vec2::new(x.number(), y.number()),
        };
        let point = match Point::of(node).ok_or(Unknown::Broken(node))? {
            Point::Fixed { x, y } => numbers(x, y),
            Point::Offset { x, y, origin } => self.point_with(origin, replaced)? + numbers(x, y),
            Point::Ball => self
                .situation
                .and_then(|situation| situation.ball)
                .ok_or(Unknown::Ball)?,
            Point::Player { team, player } => {
                let chosen = self.bindings.unwrap_or(&Bindings::default()).read(player);
                let number = chosen
                    .sure
                    .iter()
                    .next()
                    .filter(|_| chosen.possible().count() == 1);
                let number = number.ok_or(chosen.doubt.unwrap_or(Unknown::Variable(player)))?;
                let position = self
                    .situation
                    .and_then(|situation| situation.player(team, number));
                position.ok_or(Unknown::Player(team, number))?
            }
            Point::Sum(sum) => work_out(&sum.products(), |product| {
                work_out(product, |point| self.point_with(*point, replaced))
            })?,
        };
        if point.is_finite() {
            Ok(point)
        } else {
            Err(Unknown::NotFinite(node))
        }
    }

    pub fn region(&self, node: Node<'a>) -> Result<Shape, Unknown<'a>> {
        let (mut shape, mut unknown) = (Shape::default(), None);
        self.pieces(node, &mut |_, piece| match piece {
            Ok(piece) => shape.0.push(piece),
            Err(why) => unknown = unknown.or(Some(why)),
        });
        unknown.map_or(Ok(shape), Err)
    }

    /// Calls `visit` with each piece of a region and the node where it is written.
    pub fn pieces(
        &self,
        node: Node<'a>,
        visit: &mut dyn FnMut(Node<'a>, Result<Piece, Unknown<'a>>),
    ) {
        let piece = match Region::of(node) {
            Some(Region::Union(parts)) => {
                return parts.into_iter().for_each(|part| self.pieces(part, visit));
            }
            Some(Region::Named(name)) => match self.definitions.follow(name) {
                Ok(body) => return self.pieces(body, visit),
                Err(why) => Err(why),
            },
            Some(Region::Point(point)) => self.point(point).map(Piece::Point),
            Some(Region::Rectangle(corners)) => self
                .points(corners)
                .map(|[a, b]| Piece::Rectangle(Bounds::new(a, b))),
            Some(Region::Triangle(corners)) => self.points(corners).map(Piece::Triangle),
            Some(Region::Quad(corners)) => self.points(corners).map(Piece::Quad),
            Some(Region::Arc { numbers, .. }) if !numbers.iter().all(|n| n.is_finite()) => {
                Err(Unknown::NotFinite(node))
            }
            Some(Region::Arc {
                centre,
                numbers: [inner, outer, begin, last],
            }) => {
                let span = if self.definitions.means_2001(node) {
                    Sector::span_between(begin, last)
                } else {
                    last
                };
                let Some(sector) = Sector::new(Vec2::default(), inner, outer, begin, span) else {
                    return;
                };
                self.point(centre)
                    .map(|centre| Piece::Sector(Sector { centre, ..sector }))
            }
            None => Err(Unknown::Broken(node)),
        };
        visit(node, piece);
    }

    fn points<const N: usize>(&self, nodes: [Node<'a>; N]) -> Result<[Vec2; N], Unknown<'a>> {
        let mut points = [Vec2::default(); N];
        for (point, node) in points.iter_mut().zip(nodes) {
            *point = self.point(node)?;
        }
        Ok(points)
    }
}

fn work_out<T, E>(chain: &Chain<T>, value: impl Fn(&T) -> Result<Vec2, E>) -> Result<Vec2, E> {
    chain
        .rest
        .iter()
        .try_fold(value(&chain.first)?, |left, (operator, right)| {
            Ok(left.zip(value(right)?, |a, b| operator.apply(a, b)))
        })
}
