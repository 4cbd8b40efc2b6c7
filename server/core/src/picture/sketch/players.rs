//! Players, arrows and calls.

use super::{Actor, Sketch};
use crate::analysis::{Bounds, Vec2};
use crate::model::Team;
use crate::picture::handles::Grip;
use crate::picture::scene::{Arrow, Call, Look, Marker, Stance, Stroke};
use crate::print::verdict::point;

/// An arrow that is shorter has no room for its head.
const SHORTEST_ARROW: f64 = 3.0;

/// A player where he stands.
pub(super) fn standing(team: Team, number: u8, at: Vec2, stance: Stance) -> Marker {
    Marker {
        at,
        team,
        number: Some(number),
        label: number.to_string(),
        stance,
        is_second: false,
        look: None,
        grip: None,
    }
}

impl Sketch<'_> {
    /// Shows players at the place where they are told to be.
    pub(super) fn stand(
        &mut self,
        actor: &Actor,
        number: Option<u8>,
        (at, grip): (Vec2, Option<Grip>),
        stance: Stance,
        look: Look,
    ) {
        let now = number.and_then(|number| self.stage.placed.get(&(actor.team, number)).copied());
        let label = match number {
            Some(number) if actor.label.is_empty() => number.to_string(),
            _ => actor.label.clone(),
        };
        self.marker(Marker {
            at,
            team: actor.team,
            number,
            label,
            stance,
            is_second: now.is_some(),
            look: Some(look),
            grip,
        });
        match (now, number) {
            (Some(now), _) => self.arrow(now, at, Stroke::Tie, "", look),
            (None, Some(number)) => _ = self.stage.placed.insert((actor.team, number), at),
            (None, None) => {}
        }
    }

    pub(super) fn put(&mut self, team: Team, number: u8, at: Vec2, stance: Stance) {
        self.stage.placed.insert((team, number), at);
        self.stage.situation.players.set(team, number, Some(at));
        self.marker(standing(team, number, at, stance));
    }

    /// Where a player is drawn, which is a default place if nothing has given one. `None` if he is absent.
    pub(super) fn position(&mut self, team: Team, number: u8) -> Option<Vec2> {
        let placed = self.stage.placed.get(&(team, number)).copied();
        placed.or_else(|| self.assume(team, number))
    }

    /// Shows a player where the points that follow him take him to be.
    pub(super) fn assume(&mut self, team: Team, number: u8) -> Option<Vec2> {
        let at = self.stage.situation.players.get(team, number)?;
        if self.stage.placed.get(&(team, number)) != Some(&at) {
            self.marker(standing(team, number, at, Stance::Assumed));
            self.note("Players whose place is not given stand in a 4-3-3.");
        }
        Some(at)
    }

    pub(super) fn marker(&mut self, marker: Marker) {
        let is_same = |other: &&mut Marker| {
            (other.at, other.team, other.stance) == (marker.at, marker.team, marker.stance)
                && other.label == marker.label
        };
        if let Some(drawn) = self.scene.markers.iter_mut().find(is_same) {
            if marker
                .look
                .is_some_and(|look| look.is_focus && !look.is_idle)
            {
                (drawn.look, drawn.grip) = (marker.look, marker.grip);
            }
        } else if !Bounds::ground().contains(marker.at) {
            self.note(&format!(
                "Left out: {} {} at {}, off the pitch.",
                marker.team.name(),
                marker.label,
                point(marker.at)
            ));
        } else if self.has_room(self.scene.markers.len()) {
            self.scene.markers.push(marker);
        }
    }

    /// One that cannot be seen becomes a call.
    pub(super) fn arrow(&mut self, from: Vec2, to: Vec2, stroke: Stroke, label: &str, look: Look) {
        let ground = Bounds::ground();
        let shortest = if stroke == Stroke::Tie {
            0.0
        } else {
            SHORTEST_ARROW
        };
        if !(ground.contains(from) && ground.contains(to) && (to - from).length() > shortest) {
            return self.call(from, label, look);
        }
        let ends = [from.x, from.y, to.x, to.y].map(f64::to_bits);
        let (key, count) = ((stroke, look.role, ends), self.scene.arrows.len());
        let arrow = || Arrow {
            from,
            to,
            stroke,
            label: label.into(),
            look,
        };
        match self.arrows.get(&key).copied() {
            Some(known) if look.is_focus && !look.is_idle => self.scene.arrows[known] = arrow(),
            None if self.has_room(count) => {
                self.arrows.insert(key, count);
                self.scene.arrows.push(arrow());
            }
            _ => {}
        }
    }

    pub(super) fn call(&mut self, at: Vec2, label: &str, look: Look) {
        if label.is_empty() || !Bounds::ground().contains(at) {
            return;
        }
        let is_same = |call: &&mut Call| call.at == at && call.label == label;
        if let Some(drawn) = self.scene.calls.iter_mut().find(is_same) {
            if look.is_focus && !look.is_idle {
                drawn.look = look;
            }
        } else if self.has_room(self.scene.calls.len()) {
            let label = label.into();
            self.scene.calls.push(Call { at, label, look });
        }
    }
}
