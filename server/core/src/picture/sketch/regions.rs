//! Regions, their handles, and what they move with.

use super::{MAX_ITEMS, Sketch};
use crate::analysis::{Bindings, Bounds, Locator, Shape};
use crate::model::{Kind, Node, Point};
use crate::picture::handles::grips;
use crate::picture::scene::{Area, Handle, Role};

impl<'a> Sketch<'a> {
    /// Draws a region and returns as much of it as could be located.
    pub(super) fn region(
        &mut self,
        region: Node<'a>,
        role: Role,
        label: &str,
        bindings: &Bindings<'a>,
    ) -> Shape {
        let (mut pieces, mut handles) = (Vec::new(), Vec::new());
        let locator = Locator::new(self.script.definitions(), &self.situation, bindings);
        let wants_handles = self.is_focus || self.scene.handles.len() < MAX_ITEMS;
        locator.pieces(region, &mut |node, piece| {
            if pieces.len() <= 2 * MAX_ITEMS {
                pieces.push((node, piece));
                handles.extend(
                    wants_handles
                        .then(|| grips(self.script, &locator, node))
                        .into_iter()
                        .flatten(),
                );
            }
        });
        let mut label = match region.kind() {
            Kind::Str if role != Role::Named => {
                format!("{label} {}", region.excerpt().trim_matches('"'))
                    .trim_start()
                    .to_owned()
            }
            _ if role == Role::Condition => format!("{label} here"),
            _ => label.to_owned(),
        };
        let mut shape = Shape::default();
        for (node, piece) in pieces {
            let Ok(piece) = piece.map_err(|why| self.leave_out(why)) else {
                continue;
            };
            shape.0.push(piece);
            self.show_anchors(node, bindings);
            if piece.bounds().intersection(Bounds::ground()).is_none() {
                self.note(format!(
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
                label: std::mem::take(&mut label),
                look,
            };
            match self.areas.get(&key).copied() {
                Some(known) if look.is_focus => self.scene.areas[known] = area,
                None if self.has_room(self.scene.areas.len()) => {
                    self.areas.insert(key, self.scene.areas.len());
                    self.scene.areas.push(area);
                }
                _ => {}
            }
        }
        for (at, grip) in handles
            .into_iter()
            .filter(|(at, _)| Bounds::ground().contains(*at))
        {
            match self
                .scene
                .handles
                .iter_mut()
                .find(|handle| handle.grip == grip)
            {
                Some(handle) => handle.is_focus |= self.is_focus,
                None => self.scene.handles.push(Handle {
                    at,
                    grip,
                    is_focus: self.is_focus,
                }),
            }
        }
        shape
    }

    /// Shows the ball and the players that a piece moves with.
    fn show_anchors(&mut self, piece: Node<'a>, bindings: &Bindings<'a>) {
        for node in piece.descendants() {
            match Point::of(node) {
                Some(Point::Ball) => self.uses_ball = true,
                Some(Point::Player { team, player }) => {
                    let unplaced = bindings
                        .read(player)
                        .sure
                        .filter(|number| self.given.player(team, number).is_none());
                    for number in unplaced.iter() {
                        self.assume(team, number);
                    }
                }
                _ => {}
            }
        }
    }
}
