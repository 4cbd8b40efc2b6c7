//! The ways in which a condition with variables holds.
//!
//! A variable stands for a set, and is split into single players only under `not` and in a point.
//! It is forgotten as soon as nothing that follows has it, which keeps the ways few.

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::bindings::{Bindings, Mask, Selection, Variables, Way, Ways, merge, truth_of};
use super::code::{Condition, ConditionId, Part, RegionId, Set, Test, VariableId};
use super::conditions::is_between;
use super::conjuncts::{Conjunct, conjuncts};
use super::doubt::{Doubt, Truth};
use super::frame::Frame;
use crate::analysis::Players;

/// Roughly, in the steps of a frame, what it takes to copy and sort a way, apart from its slots.
const WAY_STEPS: usize = 12;

impl<'f> Frame<'f> {
    /// The ways in which a condition holds after `before`, with only the `needed` variables.
    pub fn satisfy(&mut self, condition: Part<ConditionId>, before: &[Way], needed: Mask) -> Ways {
        let mut after = Ways::new();
        let Some(id) = self
            .plan
            .links
            .follow(condition)
            .ok()
            .filter(|id| self.plan.conditions[*id].variables != Mask::NONE)
        else {
            let truth = self.truth(condition);
            for way in before {
                self.keep(way, truth, needed, &mut after);
            }
            return self.settle(after);
        };
        match &self.code.conditions[id].0 {
            _ if !self.spend(1) => {}
            Condition::And(_) => {
                let mut is_first = true;
                for &Conjunct { part, later } in self.conjuncts(id).iter() {
                    // Most parts have no variables, and leave the ways as they are.
                    let truth =
                        (self.plan.variables_in(part) == Mask::NONE).then(|| self.truth(part));
                    match truth {
                        Some(Truth::YES) => continue,
                        Some(Truth::NO) => return Ways::new(),
                        _ => {}
                    }
                    after = self.satisfy(
                        part,
                        if is_first { before } else { &after },
                        needed.or(later),
                    );
                    is_first = false;
                    if after.is_empty() {
                        break;
                    }
                }
            }
            Condition::Or(parts) => {
                for part in parts {
                    after.extend(self.satisfy(*part, before, needed));
                }
            }
            Condition::Not(inner) => {
                let mut variables = Variables::new();
                self.variables_in(*inner, &mut variables);
                self.for_each_choice(variables, before, &mut |frame, way| {
                    let alone = Way {
                        bindings: way.bindings.clone(),
                        doubt: Doubt::NONE,
                    };
                    let truth = truth_of(&frame.satisfy(*inner, &[alone], Mask::NONE)).not();
                    frame.keep(way, truth, needed, &mut after);
                });
            }
            Condition::BallIn(region) => {
                self.for_each_point(Some(*region), before, &mut |frame, way| {
                    let truth = frame.ball_in(*region, &way.bindings);
                    frame.keep(way, truth, needed, &mut after);
                })
            }
            Condition::Count(count) => {
                self.for_each_point(count.test.region(), before, &mut |frame, way| {
                    let found = frame.found(count, &way.bindings);
                    let truth = is_between(found, count.min, count.max);
                    if truth != Truth::NO {
                        let mut way = way.clone();
                        narrow(&mut way.bindings, &count.set, found, count.min);
                        frame.keep(&way, truth, needed, &mut after);
                    }
                })
            }
            Condition::Constant(_)
            | Condition::Mode(_)
            | Condition::Compare(..)
            | Condition::Owner(..) => {
                unreachable!("these have no variables")
            }
        }
        self.settle(after)
    }

    fn keep(&mut self, way: &Way, truth: Truth, needed: Mask, ways: &mut Ways) {
        if let Some(doubt) = truth.doubt()
            && self.spend(WAY_STEPS + way.bindings.count())
        {
            ways.push(Way {
                bindings: way.bindings.keeping(|id| needed.meets(Mask::of(&[id]))),
                doubt: way.doubt.and(doubt),
            });
        }
    }

    /// Once the steps have run out, there may be ways that were not found.
    fn settle(&self, mut ways: Ways) -> Ways {
        if self.is_exhausted() {
            return smallvec![Way {
                bindings: Bindings::default(),
                doubt: Doubt::PAST_LIMIT
            }];
        }
        merge(&mut ways);
        ways
    }

    /// With no parts if the steps run out.
    pub fn conjuncts(&mut self, id: ConditionId) -> Cow<'f, [Conjunct]> {
        let plan = self.plan;
        if let Some(planned) = &plan.conjuncts[id] {
            return Cow::Borrowed(planned);
        }
        let limit = self.steps_left() / WAY_STEPS;
        let found = conjuncts(self.code, &plan.links, &plan.conditions, id, limit);
        // A search that failed has used up all that there was.
        self.spend(WAY_STEPS * found.as_ref().map_or(limit / 2, Vec::len));
        if found.is_none() {
            self.spend(usize::MAX);
        }
        Cow::Owned(found.unwrap_or_default())
    }

    fn variables_in(&mut self, condition: Part<ConditionId>, found: &mut Variables) {
        let Ok(id) = self.plan.links.follow(condition) else {
            return;
        };
        match &self.code.conditions[id].0 {
            _ if self.plan.conditions[id].variables == Mask::NONE || !self.spend(2) => {}
            Condition::And(parts) | Condition::Or(parts) => parts
                .iter()
                .for_each(|part| self.variables_in(*part, found)),
            Condition::Not(inner) => self.variables_in(*inner, found),
            Condition::BallIn(region) => self.variables_at(*region, found),
            Condition::Count(count) => {
                found.extend_from_slice(&count.set.variables);
                match &count.test {
                    Test::Owns(_) => {}
                    Test::IsAmong(others) => found.extend_from_slice(&others.variables),
                    Test::StandsIn(_, region) => self.variables_at(*region, found),
                }
            }
            Condition::Constant(_)
            | Condition::Mode(_)
            | Condition::Compare(..)
            | Condition::Owner(..) => {}
        }
    }

    /// Visits each way once for each choice of a player for each variable in a region's points.
    #[inline]
    pub fn for_each_point(
        &mut self,
        region: Option<Part<RegionId>>,
        ways: &[Way],
        visit: &mut impl FnMut(&mut Self, &Way),
    ) {
        match region.filter(|region| self.plan.variables_at(*region) != Mask::NONE) {
            None => ways.iter().for_each(|way| visit(self, way)),
            Some(region) => {
                let mut variables = Variables::new();
                self.variables_at(region, &mut variables);
                self.for_each_choice(variables, ways, visit);
            }
        }
    }

    fn for_each_choice(
        &mut self,
        mut variables: Variables,
        ways: &[Way],
        visit: &mut impl FnMut(&mut Self, &Way),
    ) {
        variables.sort_unstable();
        variables.dedup();
        for way in ways {
            let has_choice = |(_, bound): &(VariableId, Selection)| {
                bound.possible.count() > 1 || bound.sure != bound.possible
            };
            let open: SmallVec<[_; 2]> = variables
                .iter()
                .filter_map(|&id| Some((id, way.bindings.get(id)?)))
                .filter(has_choice)
                .collect();
            // Counts through the choices like the digits of a number.
            let mut digits: SmallVec<[usize; 2]> = smallvec![0; open.len()];
            loop {
                if !self.spend(WAY_STEPS + variables.len() + way.bindings.count()) {
                    return;
                }
                let mut chosen = way.clone();
                for ((id, bound), digit) in open.iter().zip(&digits) {
                    let player = choice(*bound, *digit).unwrap_or_default();
                    chosen.bindings.bind(*id, Selection::exactly(player));
                    if player.and(bound.sure).is_empty() {
                        chosen.doubt = chosen.doubt.and(bound.doubt);
                    }
                }
                visit(self, &chosen);
                let Some(next) =
                    (0..open.len()).rfind(|&slot| choice(open[slot].1, digits[slot] + 1).is_some())
                else {
                    break;
                };
                digits[next] += 1;
                digits[next + 1..].fill(0);
            }
        }
    }
}

/// Each player in turn, and then nobody if the variable may stand for nobody.
fn choice(bound: Selection, index: usize) -> Option<Players> {
    let players = bound
        .possible
        .iter()
        .map(|number| Players::numbered(number.into()));
    players
        .chain((!bound.has_somebody).then_some(Players::NONE))
        .nth(index)
}

/// Binds the variables in a set to those of their players who were `found`, at least `min` in all.
fn narrow(bindings: &mut Bindings, set: &Set, found: Selection, min: i32) {
    let is_alone = set.numbers.is_empty() && set.variables.len() == 1;
    for &variable in &set.variables {
        let mut narrowed = bindings
            .get(variable)
            .map_or(found, |before| before.and(found));
        narrowed.has_somebody |= is_alone && min > 0;
        bindings.bind(variable, narrowed);
    }
}
