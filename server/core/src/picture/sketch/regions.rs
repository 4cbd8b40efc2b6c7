//! Regions, their handles, and what they move with.

use super::{MAX_ITEMS, STEPS_IN_REGION, Sketch, selected};
use crate::analysis::{Bounds, Locator, Piece, Shape, Variables, Vec2};
use crate::model::{Kind, Node, Point};
use crate::picture::handles::{Grip, grips};
use crate::picture::scene::{Area, Handle, Role};

pub(super) struct Located<'a> {
    region: Node<'a>,
    pieces: Vec<(Node<'a>, Piece)>,
    handles: Vec<(Vec2, Grip)>,
}

impl Located<'_> {
    pub fn shape(&self) -> Shape {
        Shape(self.pieces.iter().map(|(_, piece)| *piece).collect())
    }

    /// The one point that it is, with the grip that moves it.
    pub fn point(&self) -> Option<(Vec2, Option<Grip>)> {
        match self.pieces[..] {
            [(_, Piece::Point(at))] => Some((at, self.handles.first().map(|(_, grip)| *grip))),
            _ => None,
        }
    }
}

impl<'a> Sketch<'a> {
    /// As much of a region as can be located.
    pub(super) fn locate(&mut self, region: Node<'a>, variables: Variables) -> Located<'a> {
        let (mut pieces, mut handles) = (Vec::new(), Vec::new());
        let locator = Locator::new(self.script.definitions(), &self.stage.situation, variables);
        let wants_handles = self.is_focus
            || self.scene.handles.len() < MAX_ITEMS
            || self.scene.markers.len() < MAX_ITEMS;
        let mut parts = locator.parts(region);
        for (node, piece) in parts.by_ref().take(self.region_steps.min(STEPS_IN_REGION)) {
            self.region_steps -= 1;
            let Some(piece) = piece.transpose() else {
                continue;
            };
            pieces.push((node, piece));
            if wants_handles {
                handles.extend(grips(self.script, &locator, node));
            }
            if pieces.len() > 2 * MAX_ITEMS {
                break;
            }
        }
        let is_cut = parts.next().is_some();
        drop(parts);
        if is_cut {
            self.leave_out_the_rest();
        }
        let mut located = Located {
            region,
            pieces: Vec::new(),
            handles,
        };
        for (node, piece) in pieces {
            match piece {
                Ok(piece) => {
                    self.show_anchors(node, variables);
                    located.pieces.push((node, piece));
                }
                Err(why) => self.leave_out(why),
            }
        }
        located
    }

    /// Draws a region. Its name, if it has one, follows the label.
    pub(super) fn region(&mut self, located: &Located<'a>, role: Role, label: &str) {
        let name = match located.region.kind() {
            Kind::Str if role != Role::Named => located.region.excerpt(),
            _ if matches!(role, Role::Ball | Role::Condition) => "here".into(),
            _ => String::new(),
        };
        let label = format!("{label} {}", name.trim_matches('"'));
        let mut first_label = label.trim().to_owned();
        let mut is_drawn = true;
        for &(node, piece) in &located.pieces {
            if piece.bounds().intersection(Bounds::ground()).is_none() {
                self.note(&format!(
                    "Left out: {}, which is off the pitch.",
                    node.excerpt()
                ));
                continue;
            }
            let middle = piece.middle();
            let (key, look) = (
                (self.script.id(node), [middle.x, middle.y].map(f64::to_bits)),
                self.look(role, node),
            );
            let area = Area {
                piece,
                label: std::mem::take(&mut first_label),
                look,
            };
            match self.areas.get(&key).copied() {
                // Two parts say different things of one region.
                Some(known) if self.scene.areas[known].look.is_focus => {
                    let is_said = |other: &Area| other.piece == piece && other.label == area.label;
                    if !self.scene.areas.iter().any(is_said)
                        && self.has_room(self.scene.areas.len())
                    {
                        self.scene.areas.push(area);
                    }
                }
                Some(known) if look.is_focus && !look.is_idle => self.scene.areas[known] = area,
                Some(known)
                    if look.is_focus && self.scene.areas[known].look.role == Role::Named =>
                {
                    self.scene.areas[known] = area;
                }
                None if self.has_room(self.scene.areas.len()) => {
                    self.areas.insert(key, self.scene.areas.len());
                    self.scene.areas.push(area);
                }
                Some(_) => {}
                None => is_drawn = false,
            }
        }
        for &(at, grip) in (located.handles.iter()).filter(|(at, _)| Bounds::ground().contains(*at))
        {
            match self
                .scene
                .handles
                .iter_mut()
                .find(|handle| handle.grip == grip)
            {
                Some(handle) => handle.is_focus |= self.is_focus,
                // A handle without its shape would be a riddle.
                None if !is_drawn => {}
                None => self.scene.handles.push(Handle {
                    at,
                    grip,
                    label: label.trim().to_owned(),
                    is_focus: self.is_focus,
                }),
            }
        }
    }

    /// Shows the ball and the players that a piece moves with.
    fn show_anchors(&mut self, piece: Node<'a>, variables: Variables) {
        for node in piece.descendants() {
            match Point::of(node) {
                Some(Point::Ball) => _ = self.ball(),
                Some(Point::Player { team, player }) => {
                    let unplaced =
                        selected(player, variables).and(self.given.players.missing(team));
                    for number in unplaced.iter() {
                        self.assume(team, number);
                    }
                }
                _ => {}
            }
        }
    }
}
