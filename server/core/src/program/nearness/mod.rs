//! How near a rule comes to holding, over many situations.

mod shortfall;

use std::cmp::Ordering;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::bindings::{Mask, Way, Ways};
use super::blame::Trial;
use super::code::{Code, Condition, RuleId};
use super::conjuncts::{Conjunct, conjuncts};
use super::doubt::Truth;
use super::evaluation::{Evaluation, RuleState};
use super::frame::{Frame, Memory};
use super::plan::Plan;
use crate::analysis::{NodeId, Situation};
use shortfall::Aim;
pub use shortfall::Shortfall;

/// What the parts of one rule's condition did, in the frames in which it was tried: those in which
/// the conditions around it held.
#[derive(Clone, Debug, Default)]
pub struct Misses {
    pub tried: u32,
    /// The frames in which no part was false.
    pub met: u32,
    parts: Vec<Miss>,
}

/// One part of an `and`, or a whole condition that is none.
#[derive(Clone, Debug)]
pub struct Miss {
    pub part: NodeId,
    pub true_frames: u32,
    /// Of the frames in which it was false.
    closest: Option<Closest>,
}

#[derive(Clone, Copy, Debug)]
pub struct Closest {
    /// Its number among the matches that were merged.
    pub game: usize,
    pub time: u32,
    /// How many parts were true then, and how many were not.
    pub true_parts: usize,
    pub other_parts: usize,
    pub shortfall: Option<Shortfall>,
}

impl Closest {
    fn is_closer_than(&self, other: &Self) -> bool {
        let by_size = Shortfall::compare(self.shortfall, other.shortfall);
        self.other_parts.cmp(&other.other_parts).then(by_size) == Ordering::Less
    }
}

impl Miss {
    /// `None` if no frame was closer than any other can be, as for a lone play mode.
    pub fn closest(&self) -> Option<Closest> {
        self.closest
            .filter(|closest| closest.shortfall.is_some() || closest.true_parts > 0)
    }

    fn offer(&mut self, closest: Closest) {
        if self.closest.is_none_or(|old| closest.is_closer_than(&old)) {
            self.closest = Some(closest);
        }
    }
}

impl Misses {
    /// The parts that were never true. Failing those, the part that was true least often, of those
    /// that were false when the fewest were.
    pub fn blamed(&self) -> Vec<&Miss> {
        let failed = self.parts.iter().filter(|miss| miss.closest.is_some());
        let mut never = Vec::from_iter(failed.clone().filter(|miss| miss.true_frames == 0));
        never.sort_by_key(|miss| miss.part);
        let rank = |miss: &&Miss| (miss.closest.map(|it| it.other_parts), miss.true_frames);
        match never.is_empty() {
            true => Vec::from_iter(failed.min_by_key(rank)),
            false => never,
        }
    }

    /// Adds those of the match with the number `game`.
    pub fn merge(&mut self, other: &Self, game: usize) {
        if other.tried == 0 {
            return;
        }
        self.follow(other.parts.iter().map(|miss| miss.part));
        (self.tried, self.met) = (self.tried + other.tried, self.met + other.met);
        for (miss, other) in self.parts.iter_mut().zip(&other.parts) {
            miss.true_frames += other.true_frames;
            if let Some(closest) = other.closest {
                miss.offer(Closest { game, ..closest });
            }
        }
    }

    /// Starts afresh if the rule has been given other parts.
    fn follow(&mut self, parts: impl Iterator<Item = NodeId> + Clone) {
        if !self.parts.iter().map(|miss| miss.part).eq(parts.clone()) {
            let fresh = |part| Miss {
                part,
                true_frames: 0,
                closest: None,
            };
            *self = Self {
                parts: parts.map(fresh).collect(),
                ..Self::default()
            };
        }
    }
}

/// Keep it for a run of situations, as with an `Evaluator`.
pub struct Nearness<'p> {
    code: &'p Code,
    plan: &'p Plan,
    memory: Memory,
    parts: IndexVec<RuleId, Option<Box<[Conjunct]>>>,
    /// In one frame, each with the ways in which it was tried if it has variables.
    false_parts: Vec<(usize, Option<Ways>)>,
}

impl<'p> Nearness<'p> {
    /// For the program that gave the `evaluation`.
    pub fn new(evaluation: &Evaluation<'p>) -> Self {
        let Evaluation { code, plan, .. } = *evaluation;
        Self {
            code,
            plan,
            memory: Memory::new(code),
            parts: index_vec![None; code.rules.len()],
            false_parts: Vec::new(),
        }
    }

    /// Adds a situation in which an active rule did not hold. Each rule has its own `misses`.
    pub fn observe(&mut self, rule: RuleState, situation: &Situation, misses: &mut Misses) {
        let (code, plan, id) = (self.code, self.plan, rule.id);
        let (written, outcomes) = (&code.rules[id], &rule.evaluation.rules);
        if outcomes[written.outermost].entered == Truth::NO
            || (written.parent).is_some_and(|outer| outcomes[outer].reached == Truth::NO)
        {
            return;
        }
        let parts = self.parts[id].get_or_insert_with(|| {
            let parts = parts_of(code, plan, id);
            let origin = |it: &Conjunct| Some(code.conditions[plan.links.follow(it.part).ok()?].1);
            misses.follow(parts.iter().filter_map(origin));
            parts
        });
        misses.tried += 1;
        if outcomes[id].reached != Truth::NO {
            misses.met += 1;
            return;
        }

        let mut frame = Frame::new(code, plan, situation, &mut self.memory);
        frame.start_rule(code.rules[written.outermost].size);
        let (unbound, has_variables) = ([Way::default()], plan.rules[id].own != Mask::NONE);
        let bound = (has_variables && written.parent.is_some()).then(|| ways_into(&mut frame, id));
        let before = bound.as_deref().unwrap_or(&unbound);
        let (false_parts, mut true_parts) = (&mut self.false_parts, 0);
        if parts.len() == 1 {
            false_parts.push((0, None));
        } else {
            frame.try_each(parts, before, &mut |_, index, trial| match trial {
                Trial::True => {
                    misses.parts[index].true_frames += 1;
                    true_parts += 1;
                }
                Trial::False(ways) => {
                    let is_needed = plan.variables_in(parts[index].part) != Mask::NONE;
                    false_parts.push((index, is_needed.then(|| ways.into())));
                }
                Trial::Open => {}
            });
        }
        misses.met += u32::from(false_parts.is_empty());
        let other_parts = parts.len() - true_parts;
        for (index, ways) in false_parts.drain(..) {
            let miss = &mut misses.parts[index];
            let to_beat = match miss.closest {
                Some(old) if old.other_parts < other_parts => continue,
                Some(old) if old.other_parts == other_parts => old.shortfall,
                _ => None,
            };
            let aim = Aim {
                wanted: true,
                to_beat,
            };
            miss.offer(Closest {
                game: 0,
                time: situation.time.unwrap_or_default(),
                true_parts,
                other_parts,
                shortfall: frame.shortfall(
                    parts[index].part,
                    aim,
                    ways.as_deref().unwrap_or(before),
                ),
            });
        }
    }
}

/// The ways in which the conditions around a rule hold.
fn ways_into(frame: &mut Frame, id: RuleId) -> Ways {
    let Some(outer) = frame.code.rules[id].parent else {
        return smallvec::smallvec![Way::default()];
    };
    let (before, plan) = (ways_into(frame, outer), frame.plan.rules[outer]);
    match frame.code.rules[outer].condition {
        Some(condition) if plan.own != Mask::NONE => frame.satisfy(condition, &before, plan.needed),
        _ => before,
    }
}

/// What must all hold for a rule's own condition, through any names and inner `and`s. A name that
/// stands for nothing is never false, so it is left out.
fn parts_of(code: &Code, plan: &Plan, id: RuleId) -> Box<[Conjunct]> {
    let whole = code.rules[id].condition.map(|part| Conjunct {
        part,
        later: Mask::NONE,
    });
    let (mut waiting, mut parts) = (Vec::from_iter(whole), Vec::new());
    let mut seen = FxHashSet::default();
    while let Some(next) = waiting.pop() {
        let Ok(id) = plan.links.follow(next.part) else {
            continue;
        };
        match code.conditions[id].0 {
            _ if plan.variables_in(next.part) == Mask::NONE && !seen.insert(id) => {}
            Condition::And(_) => {
                let inner = conjuncts(code, &plan.links, &plan.conditions, id, usize::MAX);
                waiting.extend(inner.into_iter().flatten().rev());
            }
            _ => parts.push(next),
        }
    }
    parts.into()
}
