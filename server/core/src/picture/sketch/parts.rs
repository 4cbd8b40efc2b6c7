//! One part of a script. Alone it is drawn as if it held; beside an evaluation, as that found it.

use super::staging::stand_in;
use super::wants::{Want, conditions_around};
use super::{Actor, Sketch};
use crate::analysis::variables::is_scope;
use crate::analysis::{Players, Script, Situation, Unknown};
use crate::language::{Form, Sort};
use crate::model::{Condition, Directive, Kind, Node, Team};
use crate::picture::scene::{Role, Scene};

/// What a node lies in.
#[derive(Clone, Copy)]
struct Context<'c, 'a> {
    conditions: &'c [Node<'a>],
    /// It is under an odd number of `not`.
    is_negated: bool,
}

impl<'a> Sketch<'a> {
    /// Some parts alone. If no ball is given, it lies where their conditions want it.
    pub fn of_parts(script: &'a Script, parts: &[Node<'a>], given: &Situation) -> Scene {
        let mut sketch = Self::new(script, given);
        for part in parts {
            sketch.alone(*part);
        }
        sketch.finish()
    }

    /// Draws a part, and shades where the ball lets it hold.
    pub fn alone(&mut self, part: Node<'a>) {
        self.focus(part);
        let outer = conditions_around(part);
        let outer = Want::of_all(self.script, if is_scope(part) { &outer } else { &[] });
        let want = Want::All(vec![outer, Want::of_part(self.script, part)]);
        let zone = want.zone();
        if zone.is_empty() {
            self.note("The condition holds for the ball in no area of the pitch.");
        } else if !want.pieces().is_empty() {
            self.scene.zone = zone;
        }
    }

    /// Draws a part, and sets it off from the rest.
    pub fn focus(&mut self, node: Node<'a>) {
        let (before, outer) = (self.stage.clone(), node.parent().map(conditions_around));
        let context = Context {
            conditions: &outer.unwrap_or_default(),
            is_negated: false,
        };
        self.is_focus = true;
        if matches!(
            node.sort(),
            Some(Sort::Directive | Sort::Action | Sort::Region)
        ) {
            self.enter(node, context.conditions);
        }
        if is_scope(node) {
            for condition in context.conditions {
                self.part(*condition, context);
            }
        }
        let directive = node.parent().and_then(Directive::of);
        match directive.filter(|_| node.sort() == Some(Sort::Action)) {
            Some(directive) => self.written_action(node, &self.actor(&directive)),
            None => self.part(node, context),
        }
        (self.stage, self.is_focus) = (before, false);
    }

    /// Beside an evaluation, a rule that holds has the real players and needs no stand-ins.
    fn enter(&mut self, rule: Node<'a>, conditions: &[Node<'a>]) {
        if self.told.is_none() || self.stage.is_idle {
            self.set_stage(rule, conditions);
        }
    }

    pub(super) fn named_region(&mut self, definition: Node<'a>, role: Role) {
        let (Some(name), Some(body)) = (definition.arg(0), definition.body()) else {
            return self.leave_out(Unknown::Broken(definition));
        };
        let names = &self.script.names;
        match names.defined_by(name).map(|id| names.def(id).can_expand()) {
            Some(false) => self.leave_out(Unknown::Endless(name)),
            _ => self.written_region(body, role, name.excerpt().trim_matches('"')),
        }
    }

    fn written_region(&mut self, region: Node<'a>, role: Role, label: &str) {
        let cast = self.stage.cast.clone();
        let located = self.locate(region, &|variable| stand_in(&cast, variable));
        self.region(&located, role, label);
    }

    fn part(&mut self, node: Node<'a>, context: Context<'_, 'a>) {
        let Some(left) = self.budget.checked_sub(1) else {
            return self.leave_out_the_rest();
        };
        self.budget = left;

        // A region is no order, so it looks the same whether or not one is given.
        if node.sort() == Some(Sort::Region) {
            self.stage.is_idle = false;
            return self.written_region(node, Role::Action, "");
        }
        if node.reference_kind().is_some() {
            return match self.script.definitions().follow(node) {
                Ok(body) => self.part(body, context),
                Err(why) => self.leave_out(why),
            };
        }
        if node.form() == Some(Form::DefineRegion) {
            return self.named_region(node, Role::Action);
        }
        if node.category() == Some(Sort::Definition) {
            return match node.body() {
                Some(body) => self.part(body, context),
                None => self.leave_out(Unknown::Broken(node)),
            };
        }
        if node.kind() == Kind::List && !node.is_sound() {
            self.leave_out(Unknown::Broken(node));
        }
        if let Some(directive) = Directive::of(node) {
            for action in directive.actions {
                self.written_action(action, &self.actor(&directive));
            }
        } else if is_scope(node) {
            self.rule(node, context);
        } else if node.category() == Some(Sort::Action) {
            let nobody = Actor {
                team: Team::Our,
                players: Players::NONE,
                label: String::new(),
                negated: false,
            };
            self.written_action(node, &nobody);
        } else if let Some((region, role, label)) = tested_region(node, context.is_negated) {
            self.written_region(region, role, &label);
        } else {
            let is_negated = context.is_negated != (node.form() == Some(Form::Not));
            self.inner_parts(
                node,
                Context {
                    is_negated,
                    ..context
                },
            );
        }
    }

    fn inner_parts(&mut self, node: Node<'a>, context: Context<'_, 'a>) {
        for arg in node.args() {
            if arg.kind() == Kind::List || arg.reference_kind().is_some() {
                self.part(arg, context);
            }
        }
    }

    fn rule(&mut self, rule: Node<'a>, outer: Context<'_, 'a>) {
        let before = self.stage.clone();
        if let Some(told) = &self.told {
            let written = rule
                .parent()
                .filter(|parent| parent.form() == Some(Form::DefineRule));
            self.stage.is_idle |= !told
                .holding
                .contains(&self.script.id(written.unwrap_or(rule)));
        }
        let conditions = [outer.conditions, rule.arg_of(Sort::Condition).as_slice()].concat();
        if rule.form() != Some(Form::Nested) {
            self.enter(rule, &conditions);
        }
        let context = Context {
            conditions: &conditions,
            is_negated: false,
        };
        self.inner_parts(rule, context);
        self.stage = before;
    }

    fn written_action(&mut self, action: Node<'a>, actor: &Actor) {
        let action = match self.script.definitions().written_out(action) {
            Ok(action) if action.is_sound() => action,
            other => return self.leave_out(other.map_or_else(|why| why, Unknown::Broken)),
        };
        let was_idle = self.stage.is_idle;
        if !was_idle && self.told.is_some() {
            if self.set_off_orders(action) {
                return;
            }
            self.stage.is_idle = true;
        }
        let set = action
            .arg_of(Sort::Players)
            .or(action.arg_of(Sort::Uniform));
        let others = set.map_or(Players::NONE, |set| self.staged(set));
        let cast = self.stage.cast.clone();
        self.action(action, actor, others, &|variable| stand_in(&cast, variable));
        self.stage.is_idle = was_idle;
    }

    /// Draws the orders that come from an action again, in focus. Returns whether there are any.
    fn set_off_orders(&mut self, action: Node<'a>) -> bool {
        let (id, all) = (
            self.script.id(action),
            self.told.iter().flat_map(|it| it.evaluation.orders()),
        );
        let orders: Vec<_> = all.filter(|order| order.origin == id).collect();
        if !orders.is_empty() && !self.give(&orders) {
            let action = action.excerpt();
            self.note(&format!(
                "Left out: {action}, as nobody who is told it has the ball."
            ));
        }
        !orders.is_empty()
    }

    fn actor(&self, directive: &Directive) -> Actor {
        let players = self.staged(directive.players);
        let label = match players {
            Players::ALL => "all".into(),
            _ => directive.players.excerpt().replace(['{', '}', '"'], ""),
        };
        Actor {
            team: directive.team,
            players,
            label,
            negated: directive.negated,
        }
    }
}

/// The region of a `bpos` or `ppos`, with what must be so of it.
fn tested_region(condition: Node, is_negated: bool) -> Option<(Node, Role, String)> {
    match Condition::of(condition)? {
        Condition::BallIn(region) => {
            let label = if is_negated { "ball not in" } else { "ball in" };
            Some((region, Role::Ball, label.into()))
        }
        Condition::Count {
            team,
            players,
            range,
            region,
        } => {
            let count = match (range, is_negated) {
                (Some((1, 11..)), true) | (Some((..=0, 0)), false) => "none of".into(),
                (Some((1, 11..)), false) | (Some((..=0, 0)), true) => "any of".into(),
                (Some((min, max)), false) => format!("{min} to {max} of"),
                (Some((min, max)), true) => format!("not {min} to {max} of"),
                (None, false) => "all of".to_owned(),
                (None, true) => "not all of".into(),
            };
            let label = format!("{count} {} {} in", team.name(), players.excerpt());
            Some((region, Role::Condition, label))
        }
        _ => None,
    }
}
