//! The result of running a program in a situation.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::blame::Failure;
use super::code::{Code, RuleId};
use super::doubt::{Doubt, Truth};
use super::order::Order;
use super::plan::Plan;
use super::told::Orders;
use crate::analysis::{NodeId, Script, Unknown};

pub struct Evaluation<'p> {
    pub(super) code: &'p Code,
    pub(super) plan: &'p Plan,
    time: Option<u32>,
    pub(super) rules: IndexVec<RuleId, Outcome>,
    /// These three take each outermost rule to apply.
    pub(super) told: Orders,
    pub(super) loose_ends: FxHashMap<RuleId, Doubt>,
    pub(super) failures: FxHashMap<RuleId, Vec<Failure>>,
}

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// Of an outermost rule: whether it applies, by being on or through a rule that names it.
    pub entered: Truth,
    /// Whether its condition holds, with those that it is written in.
    pub reached: Truth,
    /// Whether it, or a rule inside it, also has a directive then.
    pub directs: Truth,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It, or a rule inside it, gives a directive.
    Holds,
    Undecided(Doubt),
    Fails,
    Expired,
    Off,
}

impl<'p> Evaluation<'p> {
    pub(super) fn new(code: &'p Code, plan: &'p Plan) -> Self {
        let (rules, told, loose_ends, failures) = Default::default();
        Self {
            code,
            plan,
            time: None,
            rules,
            told,
            loose_ends,
            failures,
        }
    }

    pub(super) fn start(&mut self, time: Option<u32>) {
        self.time = time;
        self.rules.clear();
        self.rules
            .extend(self.plan.rules.iter().map(|rule| Outcome {
                entered: Truth::of(rule.is_on),
                reached: Truth::NO,
                directs: Truth::NO,
            }));
        self.told.clear();
        self.loose_ends.clear();
        self.failures.clear();
    }

    fn has_expired(&self, id: RuleId) -> bool {
        let times = self.time.zip(self.plan.rules[id].last_cycle);
        times.is_some_and(|(now, last)| i64::from(now) > last)
    }

    fn entered(&self, id: RuleId) -> Truth {
        self.rules[self.code.rules[id].outermost].entered
    }

    /// What is certainly told, in the order of the script.
    pub fn orders(&self) -> impl Iterator<Item = Order<'_>> {
        let told = self
            .told
            .list
            .iter()
            .filter(|told| self.entered(told.rule) == Truth::YES);
        told.flat_map(move |told| {
            told.players.iter().map(move |player| {
                Order::new(
                    self.code,
                    self.plan,
                    told,
                    self.told.bindings_of(told),
                    player,
                )
            })
        })
    }

    /// The same, for our players and then theirs, by their numbers.
    pub fn orders_by_player(&self) -> Vec<Order<'_>> {
        let mut orders: Vec<_> = self.orders().collect();
        orders.sort_by_key(|order| (order.team, order.player));
        orders
    }

    /// What a doubt is about. `script` is the one that the program was made of.
    pub fn unknowns<'s>(&self, doubt: Doubt, script: &'s Script) -> Vec<Unknown<'s>> {
        doubt.unknowns(self.code, script)
    }

    /// The rules that the players know, and then their advice and info.
    pub fn rules(&self) -> impl Iterator<Item = RuleState<'_>> {
        self.plan.listed.iter().map(|&id| RuleState {
            evaluation: self,
            id,
        })
    }
}

/// A rule or a token in one evaluation.
#[derive(Clone, Copy)]
pub struct RuleState<'e> {
    pub evaluation: &'e Evaluation<'e>,
    pub(super) id: RuleId,
}

impl<'e> RuleState<'e> {
    /// As in `Attack`, `Attack.2` for the second rule written inside it, `advice` or `info`.
    pub fn name(self) -> &'e str {
        &self.evaluation.code.rules[self.id].name
    }

    /// The definition, the nested rule or the token.
    pub fn origin(self) -> NodeId {
        self.evaluation.code.rules[self.id].origin
    }

    pub fn verdict(self) -> Verdict {
        let Self { evaluation, id } = self;
        let outermost = evaluation.code.rules[id].outermost;
        let plan = evaluation.plan.rules[outermost];
        match evaluation.entered(id).and(evaluation.rules[id].directs) {
            Truth::YES => Verdict::Holds,

            Truth::NO if evaluation.has_expired(outermost) => Verdict::Expired,
            Truth::NO if plan.is_on || plan.caller.is_some() => Verdict::Fails,
            Truth::NO => Verdict::Off,
            maybe => Verdict::Undecided(maybe.doubt().unwrap_or_default()),
        }
    }

    /// The rules that are written directly inside it.
    pub fn nested(self) -> impl Iterator<Item = RuleState<'e>> {
        self.evaluation.code.rules[self.id]
            .nested
            .iter()
            .map(move |&id| Self { id, ..self })
    }

    /// It and every rule that is written inside it, in the order of the script.
    pub fn with_nested(self) -> Vec<RuleState<'e>> {
        std::iter::once(self)
            .chain(self.nested().flat_map(Self::with_nested))
            .collect()
    }

    /// Every part of its own condition that is false. Only `Evaluator::explain` finds them.
    pub fn failures(self) -> &'e [Failure] {
        self.evaluation
            .failures
            .get(&self.id)
            .map_or(&[], |failures| failures)
    }

    /// The rules that keep it from applying, the nearest first: those that it is written in, and
    /// one that names it.
    pub fn blockers(self) -> impl Iterator<Item = RuleState<'e>> {
        let Evaluation {
            code, plan, rules, ..
        } = self.evaluation;
        let outer = |id: &RuleId| {
            code.rules[*id].parent.or(plan.rules[*id]
                .caller
                .filter(|_| rules[*id].entered == Truth::NO))
        };
        let around = std::iter::successors(Some(self.id), outer).skip(1);
        around
            .map(move |id| Self { id, ..self })
            .filter(|rule| !rule.failures().is_empty())
    }

    /// Of a rule that holds, the doubt about what more it says, or to whom.
    pub fn loose_end(self) -> Option<Doubt> {
        let own = self.evaluation.loose_ends.get(&self.id).copied();
        own.filter(|_| self.verdict() == Verdict::Holds)
    }
}
