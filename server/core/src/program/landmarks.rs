//! Programs laid open for a search: where each order comes from, and on what it depends.
//!
//! Names are written out, and what is the same gets the same id, in one program or in several.

mod areas;
mod marks;
mod reader;
mod terms;

use super::code::{ActionId, Code, RuleId};
use super::doubt::{Doubt, Truth};
use super::{Evaluation, Order, Program, RuleState, Verdict};
use crate::analysis::{NodeId, Players};
use crate::model::Team;
pub use areas::{AreaId, Areas};
pub use terms::{Bodies, Body, Members, Slot, Term, TermId, Terms, mode_bit, owner_bit, owners};

#[derive(Default)]
pub struct Landmarks<'p> {
    pub terms: Terms,
    pub areas: Areas<'p>,
    /// Some part may stay undecided, however much is given.
    pub has_gaps: bool,
}

/// One action that a rule or token gives, in a directive of its own.
#[derive(Clone)]
pub struct Source<'p> {
    /// The definition in which it is written, or `advice` or `info`.
    pub name: &'p str,
    /// The innermost rule, or the token.
    pub rule: NodeId,
    /// Where the action is written out.
    pub origin: NodeId,
    pub players: Members,
    /// It holds where the action is given.
    pub guard: TermId,
    /// The part of the guard that binds its variables, and the rest.
    pub scope: TermId,
    pub rest: TermId,
    pub says: Says<'p>,
}

/// An order, but for the player. Two that are equal and have no variables mean the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Says<'p> {
    pub is_model: bool,
    pub team: Team,
    pub negated: bool,
    /// The action's keyword.
    pub action: &'static str,
    pub others: Option<Members>,
    pub detail: Option<&'p str>,
    pub area: Option<AreaId>,
}

/// Tells the sources of one program apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SourceKey {
    /// The innermost rule, or the token.
    pub rule: NodeId,
    origin: NodeId,
    team: Team,
    negated: bool,
}

impl SourceKey {
    fn new(code: &Code, rule: RuleId, action: ActionId, team: Team, negated: bool) -> Self {
        Self {
            rule: code.rules[rule].origin,
            origin: code.actions[action].origin,
            team,
            negated,
        }
    }
}

impl Source<'_> {
    pub fn key(&self) -> SourceKey {
        SourceKey {
            rule: self.rule,
            origin: self.origin,
            team: self.says.team,
            negated: self.says.negated,
        }
    }

    pub fn is_token(&self) -> bool {
        matches!(self.name, "advice" | "info")
    }

    /// Those whom it may tell something.
    pub fn possible_players(&self) -> Players {
        match self.players.slots.is_empty() {
            true => self.players.numbers,
            false => Players::ALL,
        }
    }
}

/// The active rules and tokens of one program, in its order.
#[derive(Default)]
pub struct Outline<'p> {
    pub sources: Vec<Source<'p>>,
    /// Also the nested ones, each with where its condition and those around it hold.
    pub rules: Vec<(NodeId, TermId)>,
}

impl<'p> Landmarks<'p> {
    pub fn read(&mut self, program: &'p Program) -> Outline<'p> {
        program.evaluator();
        let plan = program.plan.get().expect("an evaluator makes the plan");
        reader::read(self, &program.code, plan)
    }

    /// Whether the action is the same whatever the variables stand for.
    pub fn is_plain(&self, says: &Says) -> bool {
        says.others.as_ref().is_none_or(|set| set.slots.is_empty())
            && says.area.is_none_or(|id| self.areas.slots(id).is_empty())
    }
}

/// What is certainly told, each order with its source.
pub fn sourced_orders<'e>(
    evaluation: &'e Evaluation,
) -> impl Iterator<Item = (SourceKey, Order<'e>)> {
    let (code, orders) = (evaluation.code, &evaluation.told);
    let applies = |rule: RuleId| evaluation.rules[code.rules[rule].outermost].entered == Truth::YES;
    let told = orders.list.iter().filter(move |told| applies(told.rule));
    told.flat_map(move |told| {
        let key = SourceKey::new(code, told.rule, told.action, told.team, told.negated);
        let bindings = orders.bindings_of(told);
        (told.players.iter()).map(move |player| {
            (
                key,
                Order::new(code, evaluation.plan, told, bindings, player),
            )
        })
    })
}

/// The rules and tokens, also nested ones, that may tell the players more than is certain.
pub fn open_rules<'e>(evaluation: &'e Evaluation) -> impl Iterator<Item = RuleState<'e>> {
    let all = evaluation.rules.indices();
    (all.map(|id| RuleState { evaluation, id })).filter(|rule| doubt_of(*rule).is_some())
}

/// Those of them whose search has run out of steps.
pub fn rules_past_limit(evaluation: &Evaluation) -> Vec<NodeId> {
    let is_past = |doubt: Doubt| doubt.and(Doubt::PAST_LIMIT) == doubt;
    let rules = open_rules(evaluation).filter(|rule| doubt_of(*rule).is_some_and(is_past));
    rules.map(RuleState::origin).collect()
}

/// What keeps the whole of a rule, or a part of it, from being decided.
pub fn doubt_of(rule: RuleState) -> Option<Doubt> {
    match rule.verdict() {
        Verdict::Undecided(doubt) => Some(doubt),
        Verdict::Holds => rule.loose_end(),
        Verdict::Fails | Verdict::Expired | Verdict::Off => None,
    }
}
