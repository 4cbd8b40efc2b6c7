//! Regions, their handles, and what they move with.

use super::{MAX_ITEMS, STEPS_IN_REGION, Sketch, selected};
use crate::analysis::{Bounds, Locator, Shape, Variables};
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
        variables: Variables,
    ) -> Shape {
        let (mut pieces, mut handles) = (Vec::new(), Vec::new());
        let locator = Locator::new(self.script.definitions(), &self.situation, variables);
        let wants_handles = self.is_focus || self.scene.handles.len() < MAX_ITEMS;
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
            self.show_anchors(node, variables);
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
    fn show_anchors(&mut self, piece: Node<'a>, variables: Variables) {
        for node in piece.descendants() {
            match Point::of(node) {
                Some(Point::Ball) => self.uses_ball = true,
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
