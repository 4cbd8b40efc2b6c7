//! What follows from all the messages so far: what each name stands for, which rules apply, and
//! which variables each part has.

use index_vec::{IndexVec, index_vec};

use super::bindings::Mask;
use super::code::{Code, ConditionId, Part, RegionId, RuleId};
use super::doubt::Gap;
use super::links::{Links, origin};
use super::traits::{Survey, Traits};
use crate::analysis::{Activation, DefId, Names, UseId};
use crate::language::NameKind;

/// The definitions that every `all` inside a rule may look through, together.
const ALL_STEPS: usize = 2_000_000;

pub struct Plan {
    pub links: Links,
    pub conditions: IndexVec<ConditionId, Traits>,
    pub regions: IndexVec<RegionId, Traits>,
    pub rules: IndexVec<RuleId, RulePlan>,
    /// The outermost rules that are on or that such a rule names, and then the tokens.
    pub active: Vec<RuleId>,
    /// Those, and the rules that are merely off.
    pub listed: Vec<RuleId>,
    /// From a rule to one that it names, in the order of the former's outermost rule.
    pub calls: Vec<Call>,
    /// The same, in the order of the rule that is named.
    pub calls_by_callee: Vec<Call>,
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
    /// It names a rule that is not known.
    pub gap: Option<Gap>,
}

impl Plan {
    pub fn new(code: &Code, names: Names) -> Self {
        let links = Links::new(code, &names);
        let (conditions, regions) = Survey::all(code, &links);
        let mut plan = Self {
            links,
            conditions,
            regions,
            rules: index_vec![RulePlan::default(); code.rules.len()],
            active: Vec::new(),
            listed: Vec::new(),
            calls: Vec::new(),
            calls_by_callee: Vec::new(),
        };

        for id in code.rules.indices().rev() {
            plan.rules[id].needed = plan.needed_by(code, id);
        }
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

    fn needed_by(&self, code: &Code, id: RuleId) -> Mask {
        let (rule, mut needed) = (&code.rules[id], Mask::NONE);
        for &inner in &rule.nested {
            let condition = code.rules[inner].condition;
            needed = needed
                .or(self.rules[inner].needed)
                .or(condition.map_or(Mask::NONE, |part| self.variables_in(part)));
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
        for id in names
            .of_kind(NameKind::Rule)
            .filter(|&id| activation.ends_on(id))
        {
            self.rules[rule_of(id)].is_on = true;
            self.active.push(rule_of(id));
        }
        let (mut next, mut all_steps) = (0, ALL_STEPS);
        while let Some(&outermost) = self.active.get(next) {
            next += 1;
            let inside = code.rules.raw[outermost.index()..]
                .iter()
                .take_while(|rule| rule.outermost == outermost);
            for (caller, rule) in (outermost.index()..).map(RuleId::new).zip(inside) {
                for &usage in &rule.named {
                    match self.callees(names, usage, &mut all_steps) {
                        Ok(ids) => {
                            let alive = ids
                                .into_iter()
                                .filter(|&id| activation.deleted_at(id).is_none());
                            alive.for_each(|id| {
                                self.call(Call {
                                    caller,
                                    callee: rule_of(id),
                                })
                            });
                        }
                        Err(gap) => self.rules[caller].gap = Some(gap),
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
        self.active.sort_unstable();
        for token in code.tokens.iter().flatten() {
            (
                self.rules[token.rule].is_on,
                self.rules[token.rule].last_cycle,
            ) = (true, Some(token.last_cycle));
            self.active.push(token.rule);
            self.listed.push(token.rule);
        }
        self.calls.sort_by_key(|call| call.caller);
        self.calls_by_callee = self.calls.clone();
        self.calls_by_callee.sort_by_key(|call| call.callee);
    }

    fn callees(&self, names: &Names, id: UseId, all_steps: &mut usize) -> Result<Vec<DefId>, Gap> {
        if names.uses[id].reference.key.is_some() {
            return self
                .links
                .follow::<RuleId>(Part::Named(id))
                .map(|_| Vec::from_iter(names.uses[id].target));
        }
        *all_steps = all_steps
            .checked_sub(names.defs.len())
            .ok_or(Gap::Endless(origin(names, id)))?;
        Ok(names.all_rules_at(id).collect())
    }

    fn call(&mut self, call: Call) {
        let callee = &mut self.rules[call.callee];
        if !callee.is_on && callee.caller.is_none() {
            callee.caller = Some(call.caller);
            self.active.push(call.callee);
        }
        self.calls.push(call);
    }
}
