//! Points and the regions made of them, with their numbers parsed. `V` is how a variable is held.

use super::{Bounds, Piece, Sector, Vec2};
use crate::model::{Chain, Node, Player, Point, Region, Team};

/// What a point moves with.
pub enum Anchor<V> {
    Ball,
    Player(Team, i32),
    Variable(Team, V),
}

pub enum PointExpression<V> {
    Fixed(Vec2),
    At(Anchor<V>),
    Offset(Vec2, Box<Self>),
    Sum(Box<Chain<Chain<Self>>>),
}

/// A region that is neither a name nor a union.
pub enum Figure<V> {
    Point(PointExpression<V>),
    Rectangle([PointExpression<V>; 2]),
    Triangle([PointExpression<V>; 3]),
    Quad([PointExpression<V>; 4]),
    Arc {
        centre: PointExpression<V>,
        /// The radii, the beginning and the span, whichever version wrote them.
        numbers: [f64; 4],
        /// Around the centre spot. `None` if the radii leave nothing.
        sector: Option<Sector>,
    },
}

pub struct NotFinite;

impl<V> PointExpression<V> {
    /// The error is the part that is broken.
    pub fn lower<'a>(
        node: Node<'a>,
        variable: &mut impl FnMut(Node<'a>) -> V,
    ) -> Result<Self, Node<'a>> {
        let numbers = |x: Node, y: Node| Vec2::new(x.number(), y.number());
        Ok(match Point::of(node).ok_or(node)? {
            Point::Fixed { x, y } => Self::Fixed(numbers(x, y)),
            Point::Offset { x, y, origin } => {
                Self::Offset(numbers(x, y), Box::new(Self::lower(origin, variable)?))
            }
            Point::Ball => Self::At(Anchor::Ball),
            Point::Player { team, player } => Self::At(match Player::of(player) {
                Player::Number(number) => Anchor::Player(team, number),
                Player::Variable(_) => Anchor::Variable(team, variable(player)),
            }),
            Point::Sum(sum) => {
                let products = sum.products();
                if let Some(only) = products.alone().and_then(Chain::alone) {
                    return Self::lower(*only, variable);
                }
                let mut sum = map(products, |product| {
                    map(product, |point| Self::lower(point, variable))
                })?;
                let later = sum.rest.iter_mut().map(|(_, product)| product);
                std::iter::once(&mut sum.first)
                    .chain(later)
                    .for_each(unbracket);
                Self::Sum(Box::new(sum))
            }
        })
    }

    /// The result is not finite if any step on the way is not.
    #[inline]
    pub fn locate(&self, find: &mut impl FnMut(&Anchor<V>) -> Vec2) -> Vec2 {
        match self {
            Self::Fixed(point) => *point,
            Self::At(anchor) => find(anchor),
            _ => self.locate_compound(find),
        }
    }

    fn locate_compound(&self, find: &mut impl FnMut(&Anchor<V>) -> Vec2) -> Vec2 {
        match self {
            Self::Offset(offset, origin) => origin.locate(find) + *offset,
            Self::Sum(sum) => {
                work_out(sum, |product| work_out(product, |point| point.locate(find)))
            }
            _ => self.locate(find),
        }
    }
}

/// Drops the brackets around a product that starts another, as the server puts them there.
fn unbracket<V>(product: &mut Chain<PointExpression<V>>) {
    if let PointExpression::Sum(inner) = &mut product.first
        && inner.rest.is_empty()
    {
        let first = std::mem::replace(
            &mut inner.first.first,
            PointExpression::Fixed(Vec2::default()),
        );
        product
            .rest
            .splice(..0, std::mem::take(&mut inner.first.rest));
        product.first = first;
    }
}

fn map<T, U, E>(chain: Chain<T>, mut each: impl FnMut(T) -> Result<U, E>) -> Result<Chain<U>, E> {
    let (first, mut rest) = (each(chain.first)?, Vec::with_capacity(chain.rest.len()));
    for (operator, operand) in chain.rest {
        rest.push((operator, each(operand)?));
    }
    Ok(Chain { first, rest })
}

#[inline]
fn work_out<T>(chain: &Chain<T>, mut value: impl FnMut(&T) -> Vec2) -> Vec2 {
    let mut result = value(&chain.first);
    for (operator, operand) in &chain.rest {
        let right = value(operand);
        // Dividing by infinity would hide it.
        result = if right.is_finite() {
            result.zip(right, |a, b| operator.apply(a, b))
        } else {
            right
        };
    }
    result
}

impl<V> Figure<V> {
    /// The error is the part that is broken, or the node itself if it is no figure.
    pub fn lower<'a>(
        node: Node<'a>,
        means_2001: bool,
        variable: &mut impl FnMut(Node<'a>) -> V,
    ) -> Result<Self, Node<'a>> {
        let mut point = |node| PointExpression::lower(node, variable);
        Ok(match Region::of(node).ok_or(node)? {
            Region::Named(_) | Region::Union(_) => return Err(node),
            Region::Point(only) => Self::Point(point(only)?),
            Region::Rectangle([a, b]) => Self::Rectangle([point(a)?, point(b)?]),
            Region::Triangle([a, b, c]) => Self::Triangle([point(a)?, point(b)?, point(c)?]),
            Region::Quad([a, b, c, d]) => Self::Quad([point(a)?, point(b)?, point(c)?, point(d)?]),
            Region::Arc {
                centre,
                numbers: [inner, outer, begin, last],
            } => {
                let span = if means_2001 {
                    Sector::span_between(begin, last)
                } else {
                    last
                };
                Self::Arc {
                    centre: point(centre)?,
                    numbers: [inner, outer, begin, span],
                    sector: Sector::new(Vec2::default(), inner, outer, begin, span),
                }
            }
        })
    }

    /// `None` is an arc that holds no point. It asks `find` for every anchor that matters.
    #[inline]
    pub fn locate(
        &self,
        find: &mut impl FnMut(&Anchor<V>) -> Vec2,
    ) -> Result<Option<Piece>, NotFinite> {
        Ok(Some(match self {
            Self::Point(point) => Piece::Point(locate_all(std::array::from_ref(point), find)?[0]),
            Self::Rectangle(corners) => {
                let [a, b] = locate_all(corners, find)?;
                Piece::Rectangle(Bounds::new(a, b))
            }
            Self::Triangle(corners) => Piece::Triangle(locate_all(corners, find)?),
            Self::Quad(corners) => Piece::Quad(locate_all(corners, find)?),
            Self::Arc { numbers, .. } if !numbers.iter().all(|number| number.is_finite()) => {
                return Err(NotFinite);
            }
            Self::Arc { sector: None, .. } => return Ok(None),
            Self::Arc {
                centre,
                sector: Some(sector),
                ..
            } => Piece::Sector(sector.around(locate_all(std::array::from_ref(centre), find)?[0])),
        }))
    }

    pub fn moves(&self) -> bool {
        let mut moves = false;
        self.anchors(|_| moves = true);
        moves
    }

    pub fn anchors(&self, mut visit: impl FnMut(&Anchor<V>)) {
        let mut find = |anchor: &Anchor<V>| {
            visit(anchor);
            Vec2::default()
        };
        for point in self.points() {
            point.locate(&mut find);
        }
    }

    pub fn points(&self) -> &[PointExpression<V>] {
        match self {
            Self::Point(point) | Self::Arc { centre: point, .. } => std::slice::from_ref(point),
            Self::Rectangle(corners) => corners,
            Self::Triangle(corners) => corners,
            Self::Quad(corners) => corners,
        }
    }
}

fn locate_all<V, const N: usize>(
    points: &[PointExpression<V>; N],
    find: &mut impl FnMut(&Anchor<V>) -> Vec2,
) -> Result<[Vec2; N], NotFinite> {
    let mut located = [Vec2::default(); N];
    for (at, point) in located.iter_mut().zip(points) {
        *at = point.locate(find);
    }
    located
        .iter()
        .all(|at| at.is_finite())
        .then_some(located)
        .ok_or(NotFinite)
}
