//! What an action looks like.

use super::{Actor, Sketch};
use crate::analysis::{Players, UNBOUND, Unknown, Variables, Vec2};
use crate::language::{Form, Sort, pitch};
use crate::model::{Node, Team};
use crate::picture::scene::{Role, Stroke};

impl<'a> Sketch<'a> {
    pub(super) fn told(&mut self, action: Node<'a>, actor: &Actor) {
        match self.script.definitions().written_out(action) {
            Ok(action) if action.is_sound() => {
                let set = action
                    .arg_of(Sort::Players)
                    .or(action.arg_of(Sort::Uniform));
                self.action(
                    action,
                    actor,
                    set.map_or(Players::NONE, |set| Players::written(set).0),
                    UNBOUND,
                );
            }
            other => self.leave_out(other.map_or_else(|why| why, Unknown::Broken)),
        }
    }

    /// `others` are the players whom it names.
    pub(super) fn action(
        &mut self,
        action: Node<'a>,
        actor: &Actor,
        others: Players,
        variables: Variables,
    ) {
        let Some(form) = action.form() else { return };
        let role = if actor.negated {
            Role::Forbidden
        } else {
            Role::Action
        };
        let label = format!(
            "{}{}",
            if actor.negated { "dont " } else { "" },
            form.info().head
        );
        let look = self.look(role, action);
        let is_placing = matches!(form, Form::Pos | Form::Home);
        let mut goals = Vec::new();
        if let Some(region) = action.arg_of(Sort::Region) {
            let is_marked = is_placing
                && !actor.negated
                && (!actor.players.is_empty() || !actor.label.is_empty());
            let label = if is_marked || form.info().head != "clear" && moves_ball(action) {
                ""
            } else {
                &label
            };
            goals.extend(
                self.region(region, role, label, variables)
                    .0
                    .first()
                    .map(|piece| piece.middle()),
            );
        }
        // Arrows to a whole team would say nothing.
        if others != Players::ALL {
            let team = if moves_ball(action) {
                actor.team
            } else {
                actor.team.other()
            };
            for number in others.iter() {
                goals.push(self.position(team, number));
            }
        }
        self.uses_ball |= moves_ball(action) || matches!(form.info().head, "markl" | "intercept");
        let (ball, forward) = (
            self.ball(),
            if actor.team == Team::Our { 1.0 } else { -1.0 },
        );
        match form {
            Form::Shoot => goals.push(Vec2::new(forward * pitch::HALF_LENGTH, 0.0)),
            Form::Intercept => goals.push(ball),
            Form::Clear | Form::OffsideLine => goals.clear(),
            Form::MarkLane | Form::MarkLaneTo | Form::MarkLane2001 => goals
                .iter_mut()
                .for_each(|goal| *goal = (*goal + ball) * 0.5),
            _ => {}
        }
        for goal in goals {
            if is_placing && !actor.negated {
                self.stand(actor, goal, form == Form::Home, look);
            } else if moves_ball(action) {
                let only_dribbles = action
                    .arg_of(Sort::Moves)
                    .is_some_and(|moves| moves.args().all(|kind| kind.text() == "d"));
                let stroke = if form == Form::Dribble || only_dribbles {
                    Stroke::Dribble
                } else {
                    Stroke::Pass
                };
                self.arrow(
                    ball,
                    goal,
                    stroke,
                    format!("{} {label}", actor.label).trim(),
                    look,
                );
            } else if !is_placing && actor.players != Players::ALL {
                for number in actor.players.iter() {
                    let from = self.position(actor.team, number);
                    self.arrow(from, goal, Stroke::Move, &label, look);
                }
            }
        }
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
