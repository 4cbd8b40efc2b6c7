//! The rules that no test made hold.

use rustc_hash::FxHashSet;

use crate::analysis::{NodeId, Situation};
use crate::program::{Program, RuleState, Verdict};

pub struct Untested {
    pub name: String,
    pub origin: NodeId,
    pub is_off: bool,
}

/// `held` is from the runs on this program's script. A rule stands for those that are inside it.
pub fn untested(program: &Program, held: &FxHashSet<NodeId>) -> Vec<Untested> {
    fn visit(rule: RuleState, held: &FxHashSet<NodeId>, found: &mut Vec<Untested>) {
        if held.contains(&rule.origin()) {
            return rule.nested().for_each(|inner| visit(inner, held, found));
        }
        found.push(Untested {
            name: rule.name().into(),
            origin: rule.origin(),
            is_off: rule.verdict() == Verdict::Off,
        });
    }
    let (mut evaluator, mut found) = (program.evaluator(), Vec::new());
    for rule in evaluator.evaluate(&Situation::default()).rules() {
        visit(rule, held, &mut found);
    }
    found
}
