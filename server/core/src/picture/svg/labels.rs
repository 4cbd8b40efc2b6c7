//! Where each label goes.

use rustc_hash::FxHashSet;

use super::layout::{CALL_RADIUS, Layout};
use crate::analysis::{Bounds, Edge, Piece, Vec2};
use crate::picture::scene::{Area, Arrow, Look, Role, Scene, Stroke};

/// Among more arrows, there is no keeping clear of them.
const FEW_ARROWS: usize = 24;
/// From where a label belongs, in its own half widths and in lines.
const SHIFTS: [(f64, f64); 11] = [
    (0.0, 0.0),
    (0.0, 1.0),
    (0.0, -1.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, 2.0),
    (0.0, -2.0),
    (1.2, -1.5),
    (-1.2, -1.5),
    (0.0, 3.0),
    (0.0, -3.0),
];

pub struct Label {
    pub text: String,
    /// `None` if it has no room, or would only repeat another.
    pub at: Option<Vec2>,
    look: Look,
    /// Half of its width and of its height.
    reach: Vec2,
    wanted: Vec2,
}

impl Label {
    /// `place` says where it belongs, given its reach.
    fn new(text: &str, look: Look, zoom: f64, place: impl FnOnce(Vec2) -> Vec2) -> Self {
        let text = match look.is_idle && !text.is_empty() {
            true => format!("not now: {text}"),
            false => text.to_owned(),
        };
        let reach = Vec2::new(half_width(&text) + 0.3, 1.2) * zoom;
        Self {
            wanted: place(reach),
            at: None,
            text,
            look,
            reach,
        }
    }
}

/// The label of each area, arrow and call. Those in focus get their room first.
pub fn labels(scene: &Scene, layout: &mut Layout, zoom: f64) -> Vec<Label> {
    let areas = (scene.areas.iter()).map(|area| {
        Label::new(&area.label, area.look, zoom, |reach| {
            in_area(area, reach, zoom)
        })
    });
    let arrows = (scene.arrows.iter())
        .map(|arrow| Label::new(&arrow.label, arrow.look, zoom, |reach| beside(arrow, reach)));
    let below = Vec2::new(0.0, (CALL_RADIUS + 1.5) * zoom);
    let calls = (scene.calls.iter())
        .map(|call| Label::new(&call.label, call.look, zoom, |_| call.at + below));
    let mut labels: Vec<_> = areas.chain(arrows).chain(calls).collect();

    let lines = scene
        .arrows
        .iter()
        .filter(|arrow| arrow.stroke != Stroke::Tie);
    let mut lines = Vec::from_iter(lines.map(|arrow| Edge::Straight(arrow.from, arrow.to)));
    if lines.len() > FEW_ARROWS {
        lines.clear();
    }
    let mut waiting = Vec::from_iter(labels.iter_mut().filter(|label| !label.text.is_empty()));
    waiting.sort_by_key(|label| (!label.look.is_focus, label.look.role == Role::Named));
    let mut said = FxHashSet::default();
    for label in waiting {
        let (key, reach) = ((label.look.source, label.text.clone()), label.reach);
        if said.contains(&key) {
            continue;
        }
        // The name of a region must not stray to another.
        let shifts = &SHIFTS[..if label.look.role == Role::Named {
            3
        } else {
            SHIFTS.len()
        }];
        let shifted = |(x, y): &(f64, f64)| Vec2::new(x * reach.x, y * 2.1 * reach.y);
        let mut places = Vec::from_iter(shifts.iter().map(|shift| label.wanted + shifted(shift)));
        places.sort_by_cached_key(|at| lines.iter().any(|line| crosses(*line, *at, reach)));
        label.at = layout.first_free(places.into_iter(), reach);
        if label.at.is_some() {
            said.insert(key);
        }
    }
    labels
}

fn in_area(area: &Area, reach: Vec2, zoom: f64) -> Vec2 {
    let Bounds { min, max } = area.piece.bounds();
    let [min, max] = [min, max].map(|corner| Bounds::ground().nearest(corner));
    match area.piece {
        _ if max.y - min.y < 6.0 * reach.y => {
            let gap = 1.5 * reach.y + 0.5 * zoom;
            let y = if min.y < -20.0 {
                max.y + gap
            } else {
                min.y - gap
            };
            Vec2::new(min.x.midpoint(max.x), y)
        }
        Piece::Rectangle(_) => {
            let x = (min.x + reach.x + 1.2 * zoom).min(min.x.midpoint(max.x));
            Vec2::new(x, min.y + 2.2 * zoom)
        }
        piece => piece.middle(),
    }
}

/// Far enough from the line for the label's own size.
fn beside(arrow: &Arrow, reach: Vec2) -> Vec2 {
    let (_, aside) = arrow.directions();
    let side = if aside.y > 0.0 { aside * -1.0 } else { aside };
    (arrow.from + arrow.to) * 0.5 + side * (1.7 * reach.y + side.x.abs() * reach.x)
}

fn crosses(line: Edge, at: Vec2, reach: Vec2) -> bool {
    let [a, b, c, d] = Bounds::new(at - reach, at + reach).corners();
    let diagonals = [Edge::Straight(a, c), Edge::Straight(b, d)];
    (diagonals.into_iter()).any(|diagonal| diagonal.crossings(line).next().is_some())
}

/// Roughly, of a text before the zoom.
pub fn half_width(text: &str) -> f64 {
    let width = |c: char| if c.is_ascii_uppercase() { 0.74 } else { 0.6 };
    text.chars().map(width).sum()
}
