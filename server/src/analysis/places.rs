//! Turns points and regions into geometry, for the lints, the evaluator and the pictures.

use super::{Bindings, Bounds, Piece, Script, Sector, Shape, Situation, Unknown, Vec2};
use crate::model::{Node, Point, Region};

#[derive(Clone, Copy)]
pub struct Locator<'s, 'a> {
    pub script: &'a Script,
    /// Without these, only what never moves can be located.
    pub situation: Option<&'s Situation>,
    pub bindings: Option<&'s Bindings<'a>>,
}

pub fn apply_operator(operator: &str, left: Vec2, right: Vec2) -> Vec2 {
    left.zip(right, |a, b| match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        _ => a / b,
    })
}

impl<'s, 'a> Locator<'s, 'a> {
    pub fn fixed(script: &'a Script) -> Self {
        Self {
            script,
            situation: None,
            bindings: None,
        }
    }

    pub fn new(script: &'a Script, situation: &'s Situation, bindings: &'s Bindings<'a>) -> Self {
        Self {
            script,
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
            Point::Sum(terms) => {
                let (mut sum, mut sign, mut product) = (Vec2::default(), "+", Vec2::new(1.0, 1.0));
                let mut operator = "*";
                for (position, term) in terms.into_iter().enumerate() {
                    if position % 2 == 0 {
                        product =
                            apply_operator(operator, product, self.point_with(term, replaced)?);
                    } else if matches!(term.text(), "*" | "/") {
                        operator = term.text();
                    } else {
                        sum = apply_operator(sign, sum, product);
                        (sign, operator, product) = (term.text(), "*", Vec2::new(1.0, 1.0));
                    }
                }
                apply_operator(sign, sum, product)
            }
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
            Err(why) => drop(unknown.get_or_insert(why)),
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
            Some(Region::Named(name)) => match self.script.follow(name) {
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
                let span = if self.script.means_2001(node) {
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
