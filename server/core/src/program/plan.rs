//! What follows from all the messages so far: what each name stands for, which rules apply, and
//! which variables each part has.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::bindings::Mask;
use super::code::{Code, Condition, ConditionId, DirectiveId, Part, RegionId, RuleId};
use super::conjuncts::{Conjunct, conjuncts};
use super::doubt::{Doubt, Gap};
use super::links::Links;
use super::ready::{Ready, ready};
use super::traits::{Survey, Traits};
use crate::analysis::{Activation, DefId, Names, UseId};
use crate::language::NameKind;

/// The definitions that every `all` inside a rule may look through, together.
const ALL_STEPS: usize = 2_000_000;

const PLANNED_CONJUNCTS: usize = 32;

pub struct Plan {
    pub links: Links,
    pub conditions: IndexVec<ConditionId, Traits>,
    pub regions: IndexVec<RegionId, Traits>,
    pub rules: IndexVec<RuleId, RulePlan>,
    pub ready: IndexVec<RuleId, Option<Ready>>,
    /// Of each `and` that has variables, unless names make it very long.
    pub conjuncts: IndexVec<ConditionId, Option<Box<[Conjunct]>>>,
    /// The outermost rules that are on or that such a rule names, and then the tokens.
    pub active: Vec<Active>,
    /// Those, and the rules that are merely off.
    pub listed: Vec<RuleId>,
    /// For each outermost rule that names others, from the rules in it to those that they name.
    pub calls_from: FxHashMap<RuleId, Vec<Call>>,
    /// For each rule that is named, the rules that name it.
    pub callers: FxHashMap<RuleId, Vec<RuleId>>,
}

#[derive(Clone, Copy)]
pub struct Active {
    pub id: RuleId,
    pub size: u32,
    pub last_cycle: i64,
    /// It may give one action twice: in several ways, or through names.
    pub may_repeat: bool,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub caller: RuleId,
    pub callee: RuleId,
}

#[derive(Clone, Copy, Default)]
pub struct RulePlan {
    pub is_on: bool,
    pub last_cycle: Option<i64>,
    /// For a rule that is off, the first active rule that names it.
    pub caller: Option<RuleId>,
    /// The variables of what follows its condition.
    pub needed: Mask,
    /// Those of its condition.
    pub own: Mask,
    /// It names a rule that is not known.
    pub gap: Option<Doubt>,
}

impl Plan {
    pub fn new(code: &Code, names: Names) -> Self {
        let links = Links::new(code, &names);
        let (conditions, regions) = Survey::all(code, &links);
        let mut plan = Self {
            ready: code
                .rules
                .indices()
                .map(|id| ready(code, &links, &regions, id))
                .collect(),
            links,
            conditions,
            regions,
            rules: index_vec![RulePlan::default(); code.rules.len()],
            conjuncts: IndexVec::new(),
            active: Vec::new(),
            listed: Vec::new(),
            calls_from: FxHashMap::default(),
            callers: FxHashMap::default(),
        };

        for id in code.rules.indices().rev() {
            plan.rules[id].own = code.rules[id]
                .condition
                .map_or(Mask::NONE, |part| plan.variables_in(part));
            plan.rules[id].needed = plan.needed_by(code, id);
        }
        plan.conjuncts = code
            .conditions
            .indices()
            .map(|id| plan.planned_conjuncts(code, id))
            .collect();
        plan.activate(code, &names);
        plan
    }

    pub fn variables_in(&self, condition: Part<ConditionId>) -> Mask {
        self.links
            .follow(condition)
            .map_or(Mask::NONE, |id| self.conditions[id].variables)
    }

    pub fn variables_at(&self, region: Part<RegionId>) -> Mask {
        self.links
            .follow(region)
            .map_or(Mask::NONE, |id| self.regions[id].variables)
    }

    fn planned_conjuncts(&self, code: &Code, id: ConditionId) -> Option<Box<[Conjunct]>> {
        let is_and = matches!(code.conditions[id].0, Condition::And(_));
        if !is_and || self.conditions[id].variables == Mask::NONE {
            return None;
        }
        conjuncts(code, &self.links, &self.conditions, id, PLANNED_CONJUNCTS).map(Box::from)
    }

    fn needed_by(&self, code: &Code, id: RuleId) -> Mask {
        let (rule, mut needed) = (&code.rules[id], Mask::NONE);
        for &inner in &rule.nested {
            needed = needed
                .or(self.rules[inner].needed)
                .or(self.rules[inner].own);
        }
        for directive in rule
            .directives
            .iter()
            .flat_map(|part| self.links.follow(*part))
        {
            let directive = &code.directives[directive];
            needed = needed.or(Mask::of(&directive.players.variables));
            for action in directive
                .actions
                .iter()
                .flat_map(|part| self.links.follow(*part))
            {
                let action = &code.actions[action];
                needed = needed.or(action
                    .region
                    .map_or(Mask::NONE, |part| self.variables_at(part)));
                needed = needed.or(action
                    .others
                    .as_ref()
                    .map_or(Mask::NONE, |set| Mask::of(&set.variables)));
            }
        }
        needed
    }

    fn activate(&mut self, code: &Code, names: &Names) {
        let activation = Activation::new(names);
        let rule_of = |id: DefId| match code.bodies[id] {
            Part::Written(number) => RuleId::new(number),
            Part::Named(_) => unreachable!("a rule that is only a name is still a rule"),
        };
        let mut active = Vec::new();
        for id in names
            .of_kind(NameKind::Rule)
            .filter(|&id| activation.ends_on(id))
        {
            self.rules[rule_of(id)].is_on = true;
            active.push(rule_of(id));
        }
        let (mut next, mut all_steps) = (0, ALL_STEPS);
        while let Some(&outermost) = active.get(next) {
            next += 1;
            for (caller, rule) in code.with_nested(outermost) {
                for &usage in &rule.named {
                    let callees = self.callees(names, usage, &mut all_steps);
                    if let Err(gap) = callees {
                        self.rules[caller].gap = Some(gap);
                    }
                    for id in callees
                        .into_iter()
                        .flatten()
                        .filter(|&id| activation.deleted_at(id).is_none())
                    {
                        let callee = rule_of(id);
                        self.call(&mut active, outermost, Call { caller, callee });
                    }
                }
            }
        }
        let is_listed =
            |&id: &DefId| activation.survives(id) || self.rules[rule_of(id)].caller.is_some();
        self.listed = names
            .of_kind(NameKind::Rule)
            .filter(is_listed)
            .map(rule_of)
            .collect();
        active.sort_unstable();
        for token in code.tokens.iter().flatten() {
            let plan = &mut self.rules[token.rule];
            (plan.is_on, plan.last_cycle) = (true, Some(token.last_cycle));
            active.push(token.rule);
            self.listed.push(token.rule);
        }
        self.active = active
            .into_iter()
            .map(|id| Active {
                id,
                size: code.rules[id].size,
                last_cycle: self.rules[id].last_cycle.unwrap_or(i64::MAX),
                may_repeat: self.may_repeat(code, id),
            })
            .collect();
    }

    fn may_repeat(&self, code: &Code, id: RuleId) -> bool {
        let has_name = |directive: &Part<DirectiveId>| match directive {
            Part::Named(_) => true,
            Part::Written(id) => code.directives[*id]
                .actions
                .iter()
                .any(|action| matches!(action, Part::Named(_))),
        };
        self.rules[id].needed != Mask::NONE
            || code
                .with_nested(id)
                .any(|(_, rule)| rule.directives.iter().any(has_name))
    }

    fn callees(
        &self,
        names: &Names,
        id: UseId,
        all_steps: &mut usize,
    ) -> Result<Vec<DefId>, Doubt> {
        if names.uses[id].reference.key.is_some() {
            return self
                .links
                .follow::<RuleId>(Part::Named(id))
                .map(|_| Vec::from_iter(names.uses[id].target));
        }
        *all_steps = all_steps
            .checked_sub(names.defs.len())
            .ok_or(Gap::Endless(id))?;
        Ok(names.all_rules_at(id).collect())
    }

    fn call(&mut self, active: &mut Vec<RuleId>, outermost: RuleId, call: Call) {
        let callee = &mut self.rules[call.callee];
        if !callee.is_on && callee.caller.is_none() {
            callee.caller = Some(call.caller);
            active.push(call.callee);
        }
        self.calls_from.entry(outermost).or_default().push(call);
        self.callers
            .entry(call.callee)
            .or_default()
            .push(call.caller);
    }
}
