//! A whole script, as evaluated.

use super::actions::moves_ball;
use super::{Actor, Sketch, Told};
use crate::analysis::{Owner, Players, Unknown};
use crate::language::NameKind;
use crate::picture::scene::Role;
use crate::print::verdict::{label, unknowns};
use crate::program::{Doubt, Evaluation, Order, RuleState, Verdict};

/// The rules or lines that a note names.
const MAX_NAMED: usize = 30;

impl<'a> Sketch<'a> {
    /// From now on, a part is drawn with the orders that it gives, or else as idle.
    pub fn heed(&mut self, evaluation: &'a Evaluation) {
        let holds = |rule: &RuleState| rule.verdict() == Verdict::Holds;
        let rules = evaluation
            .rules()
            .filter(holds)
            .flat_map(RuleState::with_nested);
        let holding = rules.filter(holds).map(RuleState::origin).collect();
        self.told = Some(Told {
            evaluation,
            holding,
        });
    }

    /// The named regions, and what the players are told.
    pub fn orders(&mut self, evaluation: &'a Evaluation) {
        // Players first, so that arrows find them; and `pos` before `home`, as it decides where they are.
        let mut orders: Vec<_> = evaluation.orders().collect();
        orders.sort_by_key(|order| match (order.negated, order.action) {
            (false, "pos") => 0,
            (false, "home") => 1,
            _ => 2,
        });
        self.give(&orders);
        self.heed(evaluation);
        let (script, names) = (self.script, &self.script.names);
        for id in names
            .defs
            .indices()
            .filter(|&id| names.def(id).kind == NameKind::Region && names.def(id).later.is_none())
        {
            if self.has_room(self.scene.areas.len()) {
                self.named_region(script.definition_node(id), Role::Named);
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
        for file in script.files() {
            let refused = file
                .roots()
                .filter(|root| file.dialect.refuses(root.message));
            let mut lines: Vec<_> = refused.map(|root| script.line(root).to_string()).collect();
            let s = if lines.len() > 1 { "s" } else { "" };
            if lines.len() > MAX_NAMED {
                let more = format!("and {} more", lines.len() - MAX_NAMED);
                lines.splice(MAX_NAMED.., [more]);
            }
            if !lines.is_empty() {
                let (lines, file) = (lines.join(", "), file.name());
                self.note(&format!(
                    "Left out: the refused message{s} on line{s} {lines} of {file}."
                ));
            }
        }
    }

    /// Leaves out orders about the ball to players who do not have it. Returns whether any are left.
    pub(super) fn give(&mut self, orders: &[Order]) -> bool {
        let (script, mut is_any_left) = (self.script, false);
        let is_alike = |a: &Order, b: &Order| {
            (a.origin, a.team, a.negated, a.players) == (b.origin, b.team, b.negated, b.players)
                && !script.definitions().has_variables(script.node(a.origin))
        };
        for alike in orders.chunk_by(is_alike) {
            crate::cancel::checkpoint();
            let (first, action) = (alike[0], script.node(alike[0].origin));
            let owner = self.given.owner.filter(|_| moves_ball(action));
            let able = alike.iter().filter(|order| {
                owner.is_none_or(|owner| owner == Owner::Player(order.team, order.player))
            });
            let players = able.map(|order| Players::numbered(order.player.into()));
            if let Some(players) = players.reduce(Players::or) {
                let actor = Actor {
                    team: first.team,
                    players,
                    label: String::new(),
                    negated: first.negated,
                };
                self.action(action, &actor, first.players, &|name| first.variable(name));
                is_any_left = true;
            }
        }
        is_any_left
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
