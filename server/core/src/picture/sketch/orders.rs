//! A whole script, as evaluated.

use super::actions::moves_ball;
use super::{Actor, MAX_NOTES, Sketch};
use crate::analysis::{Owner, Players, Unknown};
use crate::language::NameKind;
use crate::picture::scene::Role;
use crate::print::verdict::{label, unknowns};
use crate::program::{Doubt, Evaluation, Order, RuleState, Verdict};

/// The undecided rules that a note names.
const MAX_NAMED: usize = 30;

impl Sketch<'_> {
    /// The named regions, and what the players are told.
    pub fn orders(&mut self, evaluation: &Evaluation) {
        let is_placing = |order: &Order| !order.negated && matches!(order.action, "pos" | "home");
        // Players first, so that arrows find them; and `pos` before `home`, as it decides where they are.
        let mut orders: Vec<_> = evaluation.orders_by_player();
        orders.sort_by_cached_key(|order| (!is_placing(order), order.action == "home"));
        for order in orders {
            crate::cancel::checkpoint();
            let actor = Actor {
                team: order.team,
                players: Players::numbered(order.player.into()),
                label: String::new(),
                negated: order.negated,
            };
            let action = self.script.node(order.origin);
            let has_ball = self
                .given
                .owner
                .is_none_or(|owner| owner == Owner::Player(order.team, order.player));
            if has_ball || !moves_ball(action) {
                self.action(action, &actor, order.players, &|variable| {
                    order.variable(variable)
                });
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
        for (_, doubt) in evaluation.rules().flat_map(undecided) {
            let gap = evaluation.unknowns(doubt, script).first().copied();
            if let Some(
                gap @ (Unknown::Variable(_) | Unknown::Undefined(_) | Unknown::Endless(_)),
            ) = gap
            {
                self.leave_out(gap);
            }
        }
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

    /// Says which rules the picture lacks for want of a fuller situation.
    pub fn name_undecided(&mut self, evaluation: &Evaluation) {
        let all: Vec<_> = evaluation.rules().flat_map(undecided).collect();
        let Some(doubt) = all.iter().map(|(_, doubt)| *doubt).reduce(Doubt::and) else {
            return;
        };
        let name = |(rule, _): &(RuleState, Doubt)| {
            let part = if rule.verdict() == Verdict::Holds {
                "part of "
            } else {
                ""
            };
            format!("{part}{}", label(self.script, *rule))
        };
        let mut names: Vec<_> = all.iter().take(MAX_NAMED).map(name).collect();
        if all.len() > MAX_NAMED {
            names.push(format!(
                "and {} more, which `coachlang eval` lists",
                all.len() - MAX_NAMED
            ));
        }
        let note = format!(
            "Left out as undecided: {}. That depends on {}.",
            names.join(", "),
            unknowns(self.script, evaluation, doubt)
        );
        self.scene.notes.insert(0, note);
    }
}

/// The outermost rules that are undecided, wholly or in part.
fn undecided(rule: RuleState) -> Vec<(RuleState, Doubt)> {
    match rule.verdict() {
        Verdict::Undecided(doubt) => vec![(rule, doubt)],
        Verdict::Holds => rule
            .loose_end()
            .map(|doubt| (rule, doubt))
            .into_iter()
            .chain(rule.nested().flat_map(undecided))
            .collect(),
        _ => Vec::new(),
    }
}
