//! A quad as two triangles.

use super::{Part, Rewrite};
use crate::analysis::{Locator, Script, Vec2, canonical, triangulate};
use crate::model::{Node, Operator, Point, Region};
use crate::print::wire::number;

/// `None` if the corners move against each other, since then no one diagonal is always right.
pub fn to_triangles<'a>(script: &'a Script, quad: Node<'a>) -> Option<Rewrite<'a>> {
    let Region::Quad(corners) = Region::of(quad)? else {
        return None;
    };
    let mut offsets = [Vec2::default(); 4];
    let mut origins = Vec::new();
    for (corner, offset) in corners.into_iter().zip(&mut offsets) {
        let origin;
        (origin, *offset) = anchored(script, corner);
        origins.push(origin);
    }
    let identity =
        |origin: Option<Node>| origin.map(|origin| canonical(script.definitions(), origin));
    if origins
        .iter()
        .any(|origin| identity(*origin) != identity(origins[0]))
    {
        return None;
    }

    let (triangles, crossing) = triangulate(offsets);
    let text = |text: &str| Part::Text(text.to_owned());
    let mut parts = vec![text("(reg")];
    for triangle in triangles {
        parts.push(text(" (tri"));
        for index in triangle {
            parts.push(text(" "));
            match corners.get(index) {
                Some(corner) => parts.push(Part::Copy(*corner)),
                None => {
                    let at = crossing.filter(|at| at.is_finite())?;
                    parts.push(Part::Text(format!("(pt {} {}", number(at.x), number(at.y))));
                    parts.extend(
                        origins[0]
                            .into_iter()
                            .flat_map(|origin| [text(" "), Part::Copy(origin)]),
                    );
                    parts.push(text(")"));
                }
            }
        }
        parts.push(text(")"));
    }
    parts.push(text(")"));
    Some(Rewrite::parts(quad, parts))
}

/// A point as a fixed offset from something that moves, or from the centre spot.
fn anchored<'a>(script: &'a Script, point: Node<'a>) -> (Option<Node<'a>>, Vec2) {
    let fixed = |point| Locator::fixed(script.definitions()).point(point).ok();
    if let Some(place) = fixed(point) {
        return (None, place);
    }
    let (origin, shift) = match Point::of(point) {
        Some(Point::Offset { x, y, origin }) => (origin, Some(Vec2::new(x.number(), y.number()))),
        Some(Point::Sum(sum)) => {
            let sum = sum.products();
            let points: Option<Vec<_>> = sum
                .operands()
                .map(|product| product.alone().copied())
                .collect();
            match (
                points.as_deref(),
                sum.rest.first().map(|(operator, _)| operator),
            ) {
                (Some(&[only]), _) => (only, Some(Vec2::default())),
                (Some(&[left, right]), Some(Operator::Add)) if fixed(left).is_some() => {
                    (right, fixed(left))
                }
                (Some(&[left, right]), Some(Operator::Add)) => (left, fixed(right)),
                (Some(&[left, right]), _) => (left, fixed(right).map(|shift| shift * -1.0)),
                _ => (point, None),
            }
        }
        _ => (point, None),
    };
    let Some(shift) = shift else {
        return (Some(point), Vec2::default());
    };
    let (origin, offset) = anchored(script, origin);
    (origin, offset + shift)
}
