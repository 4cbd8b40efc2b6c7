//! The ways in which a condition with variables holds.
//!
//! A variable stands for a set, and is split into single players only under `not` and in a point.
//! It is forgotten as soon as nothing that follows has it, which keeps the ways few.

use smallvec::{SmallVec, smallvec};

use super::bindings::{Bindings, Mask, Selection, Way, Ways, merge, truth_of};
use super::code::{Condition, ConditionId, Part, RegionId, Set, Test, VariableId};
use super::conditions::is_between;
use super::doubt::{Doubt, Truth};
use super::frame::Frame;
use crate::analysis::Players;

/// Roughly, in the steps of a frame, what it takes to copy and sort a way, apart from its slots.
const WAY_STEPS: usize = 12;

/// The parts of an `and`, in the order in which they are tried, each with what is needed after it.
pub type Conjuncts = SmallVec<[(Part<ConditionId>, Mask); 4]>;

impl Frame<'_> {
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
                for (position, (part, needed)) in
                    self.conjuncts(condition, needed).into_iter().enumerate()
                {
                    after = self.satisfy(part, if position == 0 { before } else { &after }, needed);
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
                let mut variables = Vec::new();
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
            Condition::Count {
                set,
                test,
                min,
                max,
            } => self.for_each_point(test.region(), before, &mut |frame, way| {
                let found = frame.found(set, test, &way.bindings);
                let mut way = way.clone();
                narrow(&mut way.bindings, set, found, *min);
                frame.keep(&way, is_between(found, *min, *max), needed, &mut after);
            }),
            Condition::Constant(_) | Condition::Mode(_) | Condition::Compare(..) => {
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

    /// What picks players goes before what counts them, and what only reads them goes last, so that
    /// the written order does not matter.
    pub fn conjuncts(&mut self, condition: Part<ConditionId>, mut needed: Mask) -> Conjuncts {
        let (code, plan, mut parts) = (self.code, self.plan, Conjuncts::new());
        self.flatten(condition, true, &mut parts);
        parts.sort_by_key(|(part, variables)| {
            match plan
                .links
                .follow(*part)
                .map(|id| (&code.conditions[id].0, plan.conditions[id].reads))
            {
                _ if *variables == Mask::NONE => 0,
                Ok((Condition::Not(_), _)) => 4,
                Ok((_, true)) => 3,
                Ok((
                    Condition::Count {
                        test: Test::Owns(_) | Test::IsAmong(_),
                        ..
                    },
                    _,
                )) => 1,
                _ => 2,
            }
        });
        for (_, variables) in parts.iter_mut().rev() {
            (*variables, needed) = (needed, needed.or(*variables));
        }
        parts
    }

    fn flatten(&mut self, condition: Part<ConditionId>, is_whole: bool, parts: &mut Conjuncts) {
        let variables = self.plan.variables_in(condition);
        match self
            .plan
            .links
            .follow(condition)
            .map(|id| &self.code.conditions[id].0)
        {
            _ if !self.spend(2) => {}
            Ok(Condition::And(inner)) if is_whole || variables != Mask::NONE => inner
                .iter()
                .for_each(|part| self.flatten(*part, false, parts)),
            _ => parts.push((condition, variables)),
        }
    }

    fn variables_in(&mut self, condition: Part<ConditionId>, found: &mut Vec<VariableId>) {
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
            Condition::Count { set, test, .. } => {
                found.extend(&set.variables);
                match test {
                    Test::Owns(_) => {}
                    Test::IsAmong(others) => found.extend(&others.variables),
                    Test::StandsIn(_, region) => self.variables_at(*region, found),
                }
            }
            Condition::Constant(_) | Condition::Mode(_) | Condition::Compare(..) => {}
        }
    }

    /// Visits each way once for each choice of a player for each variable in a region's points.
    pub fn for_each_point(
        &mut self,
        region: Option<Part<RegionId>>,
        ways: &[Way],
        visit: &mut impl FnMut(&mut Self, &Way),
    ) {
        match region.filter(|region| self.plan.variables_at(*region) != Mask::NONE) {
            None => ways.iter().for_each(|way| visit(self, way)),
            Some(region) => {
                let mut variables = Vec::new();
                self.variables_at(region, &mut variables);
                self.for_each_choice(variables, ways, visit);
            }
        }
    }

    fn for_each_choice(
        &mut self,
        mut variables: Vec<VariableId>,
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
