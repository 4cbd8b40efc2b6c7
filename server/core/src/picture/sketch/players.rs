//! Players and arrows.

use super::{Actor, Sketch};
use crate::analysis::{Bounds, Vec2};
use crate::model::Team;
use crate::picture::scene::{Arrow, Look, Marker, Stroke, default_position};
use crate::print::verdict::point;

impl<'a> Sketch<'a> {
    /// Shows players at the place where they are told to be.
    pub(super) fn stand(&mut self, actor: &Actor, at: Vec2, is_home: bool, look: Look) {
        let mut numbers = actor.players.iter();
        let (Some(number), None) = (numbers.next(), numbers.next()) else {
            if !actor.label.is_empty() {
                self.marker(Marker {
                    at,
                    team: actor.team,
                    label: actor.label.clone(),
                    is_ghost: false,
                    look: Some(look),
                });
            }
            return;
        };
        let Some(&now) = self.placed.get(&(actor.team, number)) else {
            return self.place(actor.team, number, at, Some(look));
        };
        let label = number.to_string();
        let drawn =
            self.scene.markers.iter_mut().find(|marker| {
                marker.at == at && marker.label == label && marker.team == actor.team
            });
        match drawn {
            Some(marker) if look.is_focus => marker.look = Some(look),
            Some(_) => return,
            None => self.marker(Marker {
                at,
                team: actor.team,
                label,
                is_ghost: true,
                look: Some(look),
            }),
        }
        let is_given = self.given.players.get(actor.team, number).is_some();
        let (from, to) = if is_home && !is_given {
            (at, now)
        } else {
            (now, at)
        };
        self.arrow(from, to, Stroke::Move, "", look);
    }

    pub(super) fn place(&mut self, team: Team, number: u8, at: Vec2, look: Option<Look>) {
        if self.placed.insert((team, number), at).is_none() {
            self.marker(Marker {
                at,
                team,
                label: number.to_string(),
                is_ghost: false,
                look,
            });
        }
    }

    /// Where a player is drawn, which is a default place if nothing has given one.
    pub(super) fn position(&mut self, team: Team, number: u8) -> Vec2 {
        if let Some(at) = self.placed.get(&(team, number)) {
            return *at;
        }
        self.assume(team, number)
    }

    pub(super) fn assume(&mut self, team: Team, number: u8) -> Vec2 {
        let (at, label) = (default_position(team, number), number.to_string());
        if !self
            .scene
            .markers
            .iter()
            .any(|marker| marker.at == at && marker.label == label)
        {
            self.marker(Marker {
                at,
                team,
                label,
                is_ghost: true,
                look: None,
            });
            self.note("Players whose place is not given stand in a 4-3-3.".into());
        }
        at
    }

    pub(super) fn marker(&mut self, marker: Marker) {
        if !Bounds::ground().contains(marker.at) {
            self.note(format!(
                "Left out: {} {} at {}, off the pitch.",
                marker.team.name(),
                marker.label,
                point(marker.at)
            ));
        } else if self.has_room(self.scene.markers.len()) {
            self.scene.markers.push(marker);
        }
    }

    pub(super) fn arrow(&mut self, from: Vec2, to: Vec2, stroke: Stroke, label: &str, look: Look) {
        let ground = Bounds::ground();
        let key = (
            stroke,
            look.role,
            [from.x, from.y, to.x, to.y].map(f64::to_bits),
        );
        let is_visible = ground.contains(from) && ground.contains(to) && (to - from).length() > 3.0;
        if is_visible
            && self.has_room(self.scene.arrows.len())
            && (self.arrows.insert(key) || look.is_focus)
        {
            self.scene.arrows.retain(|arrow| {
                !look.is_focus || (arrow.from, arrow.to, arrow.stroke) != (from, to, stroke)
            });
            self.scene.arrows.push(Arrow {
                from,
                to,
                stroke,
                label: label.into(),
                look,
            });
        }
    }
}
