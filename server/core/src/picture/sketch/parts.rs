//! One part of a script, whether or not it holds.

use super::{Actor, BUDGET, Sketch};
use crate::analysis::{Bounds, Locator, Players, Script, Situation, UNBOUND, Unknown, Vec2};
use crate::language::{NameKind, Sort};
use crate::model::{Condition, Directive, Kind, Node, Team};
use crate::picture::scene::{Role, Scene};

impl<'a> Sketch<'a> {
    /// Some parts alone. If no ball is given, it lies where their conditions want it.
    pub fn of_parts(script: &'a Script, parts: &[Node<'a>], given: &Situation) -> Scene {
        let mut sketch = Self::new(script, given);
        if given.ball.is_none() {
            sketch.situation.ball = Some(
                parts
                    .iter()
                    .find_map(|part| wanted_ball(script, *part))
                    .unwrap_or_default(),
            );
        }
        parts.iter().for_each(|part| sketch.focus(*part));
        sketch.finish()
    }

    /// Draws a part whether or not it holds, and sets it off from the rest.
    pub fn focus(&mut self, node: Node<'a>) {
        self.is_focus = true;
        match node
            .parent()
            .and_then(Directive::of)
            .filter(|_| node.sort() == Some(Sort::Action))
        {
            Some(directive) => self.told(node, &actor(&directive)),
            None => self.part(node),
        }
        self.is_focus = false;
    }

    pub(super) fn definition(&mut self, definition: Node<'a>, role: Role) {
        let (Some(name), Some(body)) = (definition.arg(0), definition.body()) else {
            return self.leave_out(Unknown::Broken(definition));
        };
        let def = self
            .script
            .names
            .defined_by(name)
            .map(|id| self.script.names.def(id));
        match def.map(|def| (def.kind, def.can_expand())) {
            Some((NameKind::Region, true)) => {
                self.region(body, role, name.excerpt().trim_matches('"'), UNBOUND);
            }
            Some((NameKind::Region, false)) => self.leave_out(Unknown::Endless(name)),
            _ => self.part(body),
        }
    }

    fn part(&mut self, node: Node<'a>) {
        let Some(left) = self.budget.checked_sub(1) else {
            return self.leave_out_the_rest();
        };
        self.budget = left;

        if node.sort() == Some(Sort::Region) {
            self.region(node, Role::Action, "", UNBOUND);
            return;
        }
        if node.reference_kind().is_some() {
            return self
                .script
                .definitions()
                .follow(node)
                .map(|body| self.part(body))
                .unwrap_or_else(|why| self.leave_out(why));
        }
        if node.category() == Some(Sort::Definition) {
            return self.definition(node, Role::Action);
        }
        if node.kind() == Kind::List && !node.is_sound() {
            self.leave_out(Unknown::Broken(node));
        }
        if let Some(directive) = Directive::of(node) {
            return directive
                .actions
                .into_iter()
                .for_each(|action| self.told(action, &actor(&directive)));
        }
        match (node.category(), Condition::of(node)) {
            (Some(Sort::Action), _) => self.told(
                node,
                &Actor {
                    team: Team::Our,
                    players: Players::NONE,
                    label: String::new(),
                    negated: false,
                },
            ),
            (_, Some(Condition::BallIn(region))) => {
                self.region(region, Role::Condition, "ball in", UNBOUND);
            }
            (
                _,
                Some(Condition::Count {
                    team,
                    players,
                    region,
                    ..
                }),
            ) => {
                self.region(
                    region,
                    Role::Condition,
                    &format!("{} {} in", team.name(), players.excerpt()),
                    UNBOUND,
                );
            }
            _ => node
                .args()
                .filter(|arg| arg.kind() == Kind::List || arg.reference_kind().is_some())
                .for_each(|arg| self.part(arg)),
        }
    }
}

fn actor(directive: &Directive) -> Actor {
    let players = Players::written(directive.players).0;
    let label = if players == Players::ALL {
        "all".into()
    } else {
        directive.players.excerpt().replace(['{', '}', '"'], "")
    };
    Actor {
        team: directive.team,
        players,
        label,
        negated: directive.negated,
    }
}

/// The middle of the first fixed region in which the rule around a node needs the ball.
fn wanted_ball<'a>(script: &'a Script, node: Node<'a>) -> Option<Vec2> {
    fn search<'a>(script: &'a Script, condition: Node<'a>) -> Option<Vec2> {
        match Condition::of(script.definitions().written_out(condition).ok()?)? {
            Condition::And(parts) | Condition::Or(parts) => {
                parts.into_iter().find_map(|part| search(script, part))
            }
            Condition::BallIn(region) => Some(
                Locator::fixed(script.definitions())
                    .region(region)
                    .ok()?
                    .0
                    .first()?
                    .middle(),
            ),
            _ => None,
        }
    }
    let node = if node.reference_kind() == Some(NameKind::Rule) {
        script.definitions().follow(node).ok()?
    } else {
        node
    };
    let start = if node.category() == Some(Sort::Definition) {
        node.body()?
    } else {
        node
    };
    let conditions = start
        .ancestors()
        .filter(|outer| outer.category() != Some(Sort::Condition))
        .filter_map(|rule| rule.arg_of(Sort::Condition));
    let mut small =
        conditions.filter(|condition| script.definitions().expanded_size(*condition) <= BUDGET);
    let middle = small
        .find_map(|condition| search(script, condition))
        .filter(|middle| Bounds::ground().contains(*middle))?;
    Some(middle.zip(middle, |value, _| value.round() + 0.0))
}
