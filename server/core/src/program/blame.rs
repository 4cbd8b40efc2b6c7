//! Why a condition fails.

use rustc_hash::FxHashSet;

use super::bindings::{Mask, Way, Ways, truth_of};
use super::code::{Condition, ConditionId, Part};
use super::conjuncts::Conjunct;
use super::doubt::Truth;
use super::frame::Frame;
use crate::analysis::NodeId;

/// A part of a condition that is false.
#[derive(Clone, Debug)]
pub struct Failure {
    pub part: NodeId,
    /// For `ppos`, how many of its players are in the region, in rising order. There are several
    /// numbers if positions are unknown, or if it was tried in several ways.
    pub counts: Vec<u8>,
}

/// What became of one part of an `and`.
pub(super) enum Trial<'w> {
    True,
    /// It fails after these ways.
    False(&'w [Way]),
    /// It is undecided, or has a variable that a false part should have bound.
    Open,
}

/// Roughly, in the steps of a frame, what it takes to blame a part and to put that into words.
const BLAME_STEPS: usize = 40;

#[derive(Default)]
struct Blame {
    failures: Vec<Failure>,
    seen: FxHashSet<ConditionId>,
}

impl Blame {
    fn in_order(mut self) -> Vec<Failure> {
        self.failures.sort_by_key(|failure| failure.part);
        self.failures
    }
}

impl Frame<'_> {
    /// Every part that fails, of a condition that fails after `before`.
    pub fn failures(&mut self, condition: Part<ConditionId>, before: &[Way]) -> Vec<Failure> {
        let mut blame = Blame::default();
        self.blame(condition, before, &mut blame);
        blame.in_order()
    }

    /// The same for a condition that was never tried, as one around it failed. If that left its
    /// variables unknown, only parts that have none are blamed.
    pub fn failures_if_tried(
        &mut self,
        condition: Part<ConditionId>,
        knows_variables: bool,
    ) -> Vec<Failure> {
        let (mut blame, before) = (
            Blame::default(),
            Vec::from_iter(knows_variables.then(Way::default)),
        );
        if let Ok(id) = self.plan.links.follow(condition) {
            self.blame_conjuncts(id, &before, &mut blame);
        }
        blame.in_order()
    }

    fn blame_conjuncts(&mut self, id: ConditionId, before: &[Way], blame: &mut Blame) {
        let parts = self.conjuncts(id);
        self.try_each(&parts, before, &mut |frame, index, trial| {
            if let Trial::False(ways) = trial {
                frame.blame(parts[index].part, ways, blame);
            }
        });
    }

    /// Each part is tried after those that hold, so that one failure hides no other.
    pub(super) fn try_each(
        &mut self,
        parts: &[Conjunct],
        before: &[Way],
        visit: &mut impl FnMut(&mut Self, usize, Trial),
    ) {
        let (mut narrowed, mut unsettled) = (None::<Ways>, Mask::NONE);
        for (index, &Conjunct { part, later }) in parts.iter().enumerate() {
            let variables = self.plan.variables_in(part);
            if variables == Mask::NONE {
                match self.truth(part) {
                    Truth::NO => visit(self, index, Trial::False(&[Way::default()])),
                    Truth::YES => visit(self, index, Trial::True),
                    _ => visit(self, index, Trial::Open),
                }
                continue;
            }
            let ways = narrowed.as_deref().unwrap_or(before);
            let is_judged = !ways.is_empty() && !self.depends_on(part, unsettled);
            match is_judged.then(|| self.satisfy(part, ways, later)) {
                Some(after) if !after.is_empty() => {
                    let is_sure = truth_of(&after) == Truth::YES;
                    visit(self, index, if is_sure { Trial::True } else { Trial::Open });
                    narrowed = Some(after);
                }
                failed => {
                    unsettled = unsettled.or(variables);
                    let trial = failed.map_or(Trial::Open, |_| Trial::False(ways));
                    visit(self, index, trial);
                }
            }
        }
    }

    /// A variable that a failed part did not narrow stands for too many, which only a count with no
    /// maximum is sure to forgive.
    fn depends_on(&self, part: Part<ConditionId>, unsettled: Mask) -> bool {
        let is_count = |id: ConditionId| matches!(&self.code.conditions[id].0, Condition::Count(count) if count.max >= 11);
        self.plan.variables_in(part).meets(unsettled)
            && !self.plan.links.follow(part).is_ok_and(is_count)
    }

    fn blame(&mut self, condition: Part<ConditionId>, before: &[Way], blame: &mut Blame) {
        let Ok(id) = self.plan.links.follow(condition) else {
            return;
        };
        if !blame.seen.insert(id) {
            return;
        }
        let ((condition, part), mut counts) = (&self.code.conditions[id], 0u16);
        match condition {
            // Where the steps do not reach for the parts, the whole is blamed.
            Condition::And(parts) if self.spend(BLAME_STEPS * parts.len()) => {
                self.blame_conjuncts(id, before, blame);
                if !self.is_exhausted() {
                    return;
                }
            }
            Condition::Or(parts) if self.spend(BLAME_STEPS * parts.len()) => {
                for part in parts {
                    self.blame(*part, before, blame);
                }
                return;
            }
            Condition::Count(ppos) if ppos.test.region().is_some() => {
                self.for_each_point(ppos.test.region(), before, &mut |frame, way| {
                    let found = frame.found(ppos, &way.bindings);
                    for count in found.sure.count()..=found.possible.count() {
                        counts |= 1 << count;
                    }
                })
            }
            _ => {}
        }
        let is_counted = |count: &u8| counts & 1 << count != 0 && !self.is_exhausted();
        blame.failures.push(Failure {
            part: *part,
            counts: (0..=11).filter(is_counted).collect(),
        });
    }
}
