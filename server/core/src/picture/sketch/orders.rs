//! A whole script, as evaluated.

use super::actions::moves_ball;
use super::{Actor, MAX_NOTES, Sketch};
use crate::analysis::{Evaluation, Order, Players, Verdict};
use crate::language::{Form, NameKind};
use crate::picture::scene::Role;

impl<'a> Sketch<'a> {
    /// The named regions, and what the players are told.
    pub fn orders(&mut self, evaluation: &Evaluation<'a>) {
        let is_placing = |order: &&Order| {
            !order.negated && matches!(order.action.form(), Some(Form::Pos | Form::Home))
        };
        // Players first, so that arrows find them; and `pos` before `home`, as it decides where they are.
        let mut orders: Vec<_> = evaluation.orders.iter().collect();
        orders.sort_by_key(|order| (!is_placing(order), order.action.form() == Some(Form::Home)));
        for order in orders {
            let actor = Actor {
                team: order.team,
                players: Players::numbered(order.player.into()),
                label: String::new(),
                negated: order.negated,
            };
            let has_ball = self
                .given
                .owner
                .is_none_or(|owner| owner == (order.team, order.player));
            if has_ball || !moves_ball(order.action) {
                self.action(order.action, &actor, &order.bindings);
            }
        }
        let (script, names) = (self.script, &self.script.names);
        for id in names
            .defs
            .indices()
            .filter(|&id| names.def(id).kind == NameKind::Region && names.def(id).later.is_none())
        {
            if self.has_room(self.scene.areas.len()) {
                self.definition(script.definition_node(id), Role::Named);
            }
        }
        let undecided = evaluation
            .rules
            .iter()
            .flat_map(|rule| match &rule.verdict {
                Verdict::Undecided(needs) => &needs[..],
                _ => &[],
            });
        let loose_ends = evaluation.loose_ends.iter().map(|(_, why)| why);
        undecided
            .chain(loose_ends)
            .filter(|why| why.is_fault())
            .for_each(|why| self.leave_out(*why));
        for root in script
            .roots()
            .filter(|root| script.file_of(root.message).dialect.refuses(root.message))
            .take(MAX_NOTES)
        {
            self.note(format!(
                "Left out: the refused message on line {} of {}.",
                script.line(root),
                script.file_of(root.message).name()
            ));
        }
    }
}
