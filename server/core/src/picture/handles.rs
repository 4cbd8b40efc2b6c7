//! Dragging: which numbers in the source move a point, and to what.

use std::fmt;
use std::str::FromStr;

use crate::analysis::{Locator, MessageId, NodeId, Script, Vec2};
use crate::model::{ElementId, Node, Point, Region};
use crate::print::wire::number;

/// The points whose x and whose y a handle moves. They differ at two corners of a `rec`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grip {
    pub x: NodeId,
    pub y: NodeId,
}

impl fmt::Display for Grip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}.{}.{}",
            self.x.message.raw(),
            self.x.element.raw(),
            self.y.element.raw()
        )
    }
}

impl FromStr for Grip {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let numbers: Vec<u32> = text
            .split('.')
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map_err(drop)?;
        let [message, x, y] = numbers[..] else {
            return Err(());
        };
        let [x, y] = [x, y].map(|element| NodeId {
            message: MessageId::from_raw(message),
            element: ElementId::from_raw(element),
        });
        Ok(Self { x, y })
    }
}

/// The `pt` whose two numbers shift a point: itself, or the last one added or taken away in a sum.
/// Also the sign with which they count.
fn literal(point: Node) -> Option<(Node, f64)> {
    match Point::of(point)? {
        Point::Fixed { .. } | Point::Offset { .. } => Some((point, 1.0)),
        Point::Ball | Point::Player { .. } => None,
        Point::Sum(sum) => {
            let sum = sum.products();
            let later = sum
                .rest
                .iter()
                .rev()
                .map(|(operator, product)| (operator.apply(0.0, 1.0), product));
            later
                .chain([(1.0, &sum.first)])
                .find_map(|(sign, product)| {
                    let (literal, inner_sign) = literal(*product.alone()?)?;
                    Some((literal, sign * inner_sign))
                })
        }
    }
}

/// The handles of a region that is written out.
pub(super) fn grips<'a>(
    script: &Script,
    locator: &Locator<'_, 'a>,
    region: Node<'a>,
) -> Vec<(Vec2, Grip)> {
    let pairs = match Region::of(region) {
        Some(Region::Point(point) | Region::Arc { centre: point, .. }) => vec![(point, point)],
        Some(Region::Rectangle([a, b])) => vec![(a, a), (b, a), (b, b), (a, b)],
        Some(Region::Triangle(corners)) => corners.map(|corner| (corner, corner)).into(),
        Some(Region::Quad(corners)) => corners.map(|corner| (corner, corner)).into(),
        _ => Vec::new(),
    };
    let grip = |(x, y): (Node<'a>, Node<'a>)| {
        literal(x).and(literal(y))?;
        Some((
            Vec2::new(locator.point(x).ok()?.x, locator.point(y).ok()?.y),
            Grip {
                x: script.id(x),
                y: script.id(y),
            },
        ))
    };
    pairs.into_iter().filter_map(grip).collect()
}

impl Grip {
    /// `None` if it is no longer a handle, or its place is not known.
    pub fn place<'a>(self, script: &'a Script, locator: &Locator<'_, 'a>) -> Option<Vec2> {
        let locate = |id| locator.point(script.checked_node(id)?).ok();
        Some(Vec2::new(locate(self.x)?.x, locate(self.y)?.y))
    }

    /// The numbers that change if it is moved, each with its new text. `None` if it is no longer a
    /// handle.
    pub fn moved(self, script: &Script, by: Vec2) -> Option<Vec<(Node<'_>, String)>> {
        let mut numbers = Vec::new();
        for (axis, (id, way)) in [(self.x, by.x), (self.y, by.y)].into_iter().enumerate() {
            let (literal, sign) = literal(script.checked_node(id)?)?;
            let written = literal.arg(axis)?;
            let value = ((written.number() + sign * way) * 100.0).round() / 100.0 + 0.0;
            if !value.is_finite() {
                return None;
            }
            if way.abs() > 0.005 {
                numbers.push((written, number(value)));
            }
        }
        Some(numbers)
    }
}
