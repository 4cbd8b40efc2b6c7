//! What an action looks like. Each leaves a shape, a call or a note.

use super::regions::Located;
use super::{Actor, Sketch};
use crate::analysis::{Players, Variables, Vec2};
use crate::language::{Form, Sort, pitch};
use crate::model::{Node, Team};
use crate::picture::scene::{Look, Role, Stance, Stroke};

impl<'a> Sketch<'a> {
    /// `others` are the players whom it names.
    pub(super) fn action(
        &mut self,
        action: Node<'a>,
        actor: &Actor,
        others: Players,
        variables: Variables,
    ) {
        let Some(form) = action.form() else { return };
        let (role, dont) = match actor.negated {
            true => (Role::Forbidden, "dont "),
            false => (Role::Action, ""),
        };
        let (look, verb) = (
            self.look(role, action),
            format!("{dont}{}", form.info().head),
        );
        let region = (action.arg_of(Sort::Region)).map(|region| self.locate(region, variables));
        let said = format!("{} {verb}", actor.label);
        let said = said.trim_start();
        match (form, &region) {
            (Form::Pos | Form::Home, Some(region)) if !actor.negated && actor.is_somebody() => {
                let stance = if form == Form::Home {
                    Stance::Home
                } else {
                    Stance::Told
                };
                return self.send(actor, region, stance, look);
            }
            (Form::Pos | Form::Home | Form::Clear | Form::OffsideLine, Some(region)) => {
                return self.region(region, role, said);
            }
            (Form::MarkLaneTo, Some(region)) => self.region(region, role, "lane to"),
            (_, Some(region)) => self.region(region, role, ""),
            (_, None) => {}
        }

        let goals = self.goals(action, actor, region.as_ref(), others);
        let words = || match (form, others) {
            (Form::Hold, _) => said.to_owned(),
            (_, Players::ALL) if moves_ball(action) => format!("{said} to anyone"),
            (_, Players::ALL) => format!("{said} anyone"),
            _ => action.args().fold(said.to_owned(), |words, arg| {
                format!("{words} {}", arg.excerpt())
            }),
        };
        if moves_ball(action) {
            let only_dribbles = (action.arg_of(Sort::Moves))
                .is_some_and(|moves| moves.args().all(|kind| kind.text() == "d"));
            let is_dribble = form == Form::Dribble || only_dribbles;
            let stroke = if is_dribble {
                Stroke::Dribble
            } else {
                Stroke::Pass
            };
            let ball = self.ball();
            if goals.is_empty() && region.is_none() {
                self.call(ball, &words(), look);
            }
            for goal in goals {
                self.arrow(ball, goal, stroke, said, look);
            }
        } else if actor.players.is_empty() || actor.label == "all" {
            // Arrows from a whole team would say nothing.
            if goals.is_empty() && actor.is_somebody() {
                self.note(&format!("Left out: {}, which has no place.", words()));
            }
            for goal in goals {
                self.call(goal, said, look);
            }
        } else {
            for number in actor.players.iter() {
                let Some(from) = self.position(actor.team, number) else {
                    continue;
                };
                if goals.is_empty() && region.is_none() {
                    self.call(from, &words(), look);
                }
                for goal in &goals {
                    self.arrow(from, *goal, Stroke::Move, &verb, look);
                }
            }
        }
    }

    /// A player whose place is given goes to the nearest point of a region, any other to its middle.
    fn send(&mut self, actor: &Actor, region: &Located<'a>, stance: Stance, look: Look) {
        if region.point().is_none() {
            self.region(region, look.role, "");
        }
        // Players who are written as a set share a marker.
        let numbers = match actor.label.is_empty() {
            true => actor.players.iter().map(Some).collect(),
            false => vec![actor.players.only()],
        };
        let shape = region.shape();
        for number in numbers {
            let goal = match number.and_then(|number| self.given.players.get(actor.team, number)) {
                Some(now) => shape.nearest(now).filter(|goal| *goal != now),
                None => shape.0.first().map(|piece| piece.middle()),
            };
            if let Some(place) = region.point().or(goal.map(|at| (at, None))) {
                self.stand(actor, number, place, stance, look);
            }
        }
    }

    /// Where an action leads.
    fn goals(
        &mut self,
        action: Node,
        actor: &Actor,
        region: Option<&Located>,
        others: Players,
    ) -> Vec<Vec2> {
        let middle = region.and_then(|region| Some(region.shape().0.first()?.middle()));
        let mut goals = Vec::from_iter(middle);
        let team = if moves_ball(action) {
            actor.team
        } else {
            actor.team.other()
        };
        // Arrows to a whole team would say nothing.
        for number in others.iter().filter(|_| others != Players::ALL) {
            goals.extend(self.position(team, number));
        }
        let forward = if actor.team == Team::Our { 1.0 } else { -1.0 };
        match action.form() {
            Some(Form::Shoot) => goals.push(Vec2::new(forward * pitch::HALF_LENGTH, 0.0)),
            Some(Form::Intercept) => goals.push(self.ball()),
            Some(Form::MarkLane | Form::MarkLaneTo | Form::MarkLane2001) => {
                for goal in &mut goals {
                    *goal = (*goal + self.ball()) * 0.5;
                }
            }
            _ => {}
        }
        goals
    }
}

impl Actor {
    /// False for an action that is drawn without a directive.
    fn is_somebody(&self) -> bool {
        !self.players.is_empty() || !self.label.is_empty()
    }
}

pub(super) fn moves_ball(action: Node) -> bool {
    action.head().is_some_and(|head| {
        matches!(
            head.text(),
            "pass" | "dribble" | "bto" | "shoot" | "clear" | "hold"
        )
    })
}
