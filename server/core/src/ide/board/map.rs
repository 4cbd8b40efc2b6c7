//! The places of the ball at which a rule holds, with the rest of a situation as it is.

use rustc_hash::FxHashSet;

use super::focus::rule_at;
use crate::analysis::{Locator, NodeId, Piece, Script, Situation, UNBOUND};
use crate::host::Loaded;
use crate::language::{NameKind, Sort};
use crate::model::{Condition, Node};
use crate::picture::{Shade, Zone};
use crate::program::Verdict;

/// `None` unless a rule is written at `origin`.
pub fn map(loaded: &Loaded, origin: NodeId, situation: &Situation) -> Option<Zone> {
    let (script, mut evaluator) = (&loaded.script, loaded.program().evaluator());
    let no_ball = Situation {
        ball: None,
        ..*situation
    };
    rule_at(evaluator.evaluate(&no_ball), origin)?;
    let pieces = borders(script, script.node(origin), &no_ball);
    Some(Zone::of(pieces.as_deref(), |ball| {
        let ball = Some(ball);
        match rule_at(evaluator.evaluate(&Situation { ball, ..no_ball }), origin)?.verdict() {
            Verdict::Holds => Some(Shade::Holds),
            Verdict::Undecided(_) => Some(Shade::Undecided),
            Verdict::Fails | Verdict::Expired | Verdict::Off => None,
        }
    }))
}

/// The pieces at whose edges a rule's verdict may change. `None` if one moves with the ball, or
/// cannot be located for another reason.
fn borders<'a>(script: &'a Script, rule: Node<'a>, no_ball: &Situation) -> Option<Vec<Piece>> {
    let locator = Locator::new(script.definitions(), no_ball, UNBOUND);
    let mut pieces = Vec::new();
    for node in bearing_on(script, rule)
        .into_iter()
        .flat_map(Node::descendants)
    {
        let is_condition = node.category() == Some(Sort::Condition);
        match Condition::of(node).filter(|_| is_condition) {
            Some(Condition::BallIn(region)) => pieces.extend(locator.region(region).ok()?.0),
            Some(Condition::Count { region, .. }) if locator.region(region).is_err() => {
                return None;
            }
            _ => {}
        }
    }
    Some(pieces)
}

/// The outermost rule around one, those that name it, and the rules and conditions that all these name.
fn bearing_on<'a>(script: &'a Script, rule: Node<'a>) -> Vec<Node<'a>> {
    let names = &script.names;
    let whole = |node: Node<'a>| {
        let mut around = node.ancestors();
        around.find(|outer| outer.category() == Some(Sort::Definition))
    };
    let mut found = vec![whole(rule).unwrap_or(rule)];
    let mut seen = FxHashSet::from_iter([script.id(found[0])]);
    let mut grow = |more: &dyn Fn(Node<'a>) -> Vec<Node<'a>>| {
        let mut next = 0;
        while let Some(&node) = found.get(next) {
            crate::cancel::checkpoint();
            next += 1;
            for other in more(node) {
                if seen.insert(script.id(other)) {
                    found.push(other);
                }
            }
        }
    };
    grow(&|callee| {
        let id = callee.arg(0).and_then(|name| names.defined_by(name));
        let uses = names
            .uses
            .iter()
            .filter(|usage| id.is_some() && usage.target == id);
        uses.filter_map(|usage| whole(script.use_node(usage)))
            .collect()
    });
    grow(&|user| {
        let targets = names
            .uses_within(user)
            .iter()
            .filter_map(|usage| usage.target);
        let bears = |id: &_| matches!(names.def(*id).kind, NameKind::Rule | NameKind::Condition);
        targets
            .filter(bears)
            .map(|id| script.definition_node(id))
            .collect()
    });
    found
}
