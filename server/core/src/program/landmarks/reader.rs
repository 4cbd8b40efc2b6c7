//! From the code of a program to terms and sources.

use rustc_hash::FxHashMap;

use super::areas::{Area, Slots, slot_of};
use super::{
    AreaId, Bodies, Landmarks, Members, Outline, Says, Source, SourceKey, Term, TermId, mode_bit,
};
use crate::analysis::PlayMode;
use crate::model::{Comparison, Counter};
use crate::program::bindings::Mask;
use crate::program::code::{
    Code, Condition, ConditionId, Count, Directive, Part, RegionId, RuleId, Set, Test,
};
use crate::program::plan::Plan;

pub fn read<'p>(landmarks: &mut Landmarks<'p>, code: &'p Code, plan: &'p Plan) -> Outline<'p> {
    let mut reader = Reader {
        landmarks,
        code,
        plan,
        outermost: RuleId::new(0),
        slots: Slots::default(),
        conditions: FxHashMap::default(),
        regions: FxHashMap::default(),
        reached: FxHashMap::default(),
        sources: Vec::new(),
    };
    for active in &plan.active {
        crate::cancel::checkpoint();
        reader.outermost = active.id;
        reader.slots.clear();
        let last_cycle = plan.rules[active.id].last_cycle;
        let lasts = last_cycle.map(|last| reader.at_most(Counter::Time, last));
        reader.rule(active.id, Vec::from_iter(lasts), Vec::new());
    }
    reader.outline()
}

struct Reader<'r, 'p> {
    landmarks: &'r mut Landmarks<'p>,
    code: &'p Code,
    plan: &'p Plan,
    outermost: RuleId,
    slots: Slots,
    /// What has variables is read again for each outermost rule, as the slots are that rule's.
    conditions: FxHashMap<(ConditionId, Option<RuleId>), TermId>,
    regions: FxHashMap<(RegionId, Option<RuleId>), AreaId>,
    /// Where a rule's conditions hold, if its outermost rule applies.
    reached: FxHashMap<RuleId, TermId>,
    sources: Vec<(RuleId, Source<'p>)>,
}

impl<'p> Reader<'_, 'p> {
    /// `plain` and `binding` are the conditions around it, without variables and with them.
    fn rule(&mut self, id: RuleId, mut plain: Vec<TermId>, mut binding: Vec<TermId>) {
        let rule = &self.code.rules[id];
        self.landmarks.has_gaps |= self.plan.rules[id].gap.is_some();
        if let Some(condition) = rule.condition {
            let term = self.condition(condition);
            let terms = &mut self.landmarks.terms;
            let parts = match terms.get(term) {
                Term::And(parts) => parts.to_vec(),
                _ => vec![term],
            };
            let (own, others): (Vec<_>, Vec<_>) =
                parts.into_iter().partition(|it| terms.has_variables(*it));
            plain.extend(others);
            if !own.is_empty() {
                binding.push(terms.all(own));
            }
        }
        let terms = &mut self.landmarks.terms;
        let scope = match binding.is_empty() {
            true => terms.constant(true),
            false => terms.add(Term::Scope(binding.clone().into())),
        };
        let rest = terms.all(plain.iter().copied());
        self.reached.insert(id, terms.all([rest, scope]));
        let mut known = FxHashMap::default();
        for directive in &rule.directives {
            match self.plan.links.follow(*directive) {
                Ok(it) => self.directive(id, &self.code.directives[it], [scope, rest], &mut known),
                Err(_) => self.landmarks.has_gaps = true,
            }
        }
        for &inner in &rule.nested {
            self.rule(inner, plain.clone(), binding.clone());
        }
    }

    /// `known` has the index of each source of the rule so far.
    fn directive(
        &mut self,
        rule: RuleId,
        directive: &Directive,
        [scope, rest]: [TermId; 2],
        known: &mut FxHashMap<SourceKey, usize>,
    ) {
        let (code, players) = (self.code, self.members(&directive.players));
        for action in &directive.actions {
            let Ok(id) = self.plan.links.follow(*action) else {
                self.landmarks.has_gaps = true;
                continue;
            };
            let key = SourceKey::new(code, rule, id, directive.team, directive.negated);
            if let Some(&index) = known.get(&key) {
                let earlier = &mut self.sources[index].1.players;
                earlier.numbers = earlier.numbers.or(players.numbers);
                earlier.slots.extend_from_slice(&players.slots);
                continue;
            }
            known.insert(key, self.sources.len());
            let action = &code.actions[id];
            let source = Source {
                name: &code.rules[self.outermost].name,
                rule: code.rules[rule].origin,
                origin: action.origin,
                players: players.clone(),
                guard: self.reached[&rule],
                scope,
                rest,
                says: Says {
                    is_model: code.rules[rule].is_model,
                    team: directive.team,
                    negated: directive.negated,
                    action: action.keyword,
                    others: action.others.as_ref().map(|set| self.members(set)),
                    detail: action.detail.as_deref(),
                    area: action.region.map(|region| self.area(region)),
                },
            };
            self.sources.push((self.outermost, source));
        }
    }

    fn outline(mut self) -> Outline<'p> {
        let (entries, mut outline) = (self.entries(), Outline::default());
        let terms = &mut self.landmarks.terms;
        for (outermost, mut source) in self.sources {
            source.guard = terms.all([entries[&outermost], source.guard]);
            source.rest = terms.all([entries[&outermost], source.rest]);
            outline.sources.push(source);
        }
        for active in &self.plan.active {
            for (id, rule) in self.code.with_nested(active.id) {
                let guard = terms.all([entries[&active.id], self.reached[&id]]);
                outline.rules.push((rule.origin, guard));
            }
        }
        outline
    }

    /// Where each outermost rule applies: always if it is on, or else where one that names it does.
    fn entries(&mut self) -> FxHashMap<RuleId, TermId> {
        let (plan, terms) = (self.plan, &mut self.landmarks.terms);
        let (mut entries, mut ways) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        let active = plan.active.iter().map(|active| active.id);
        let mut settled = Vec::from_iter(active.clone().filter(|id| plan.rules[*id].is_on));
        while let Some(id) = settled.pop() {
            let entry = match ways.remove(&id) {
                Some(ways) => terms.any(ways),
                None => terms.constant(true),
            };
            entries.insert(id, entry);
            let calls = plan.calls_from.get(&id).into_iter().flatten();
            for call in calls.filter(|call| !plan.rules[call.callee].is_on) {
                let ways = ways.entry(call.callee).or_default();
                ways.push(terms.all([entry, self.reached[&call.caller]]));
                if ways.len() == plan.callers[&call.callee].len() {
                    settled.push(call.callee);
                }
            }
        }
        // What is left is named in a circle, through `all`. It applies in the known ways at least.
        for id in active {
            entries.entry(id).or_insert_with(|| {
                self.landmarks.has_gaps = true;
                match ways.remove(&id) {
                    Some(ways) => terms.any(ways),
                    None => terms.add(Term::Gap),
                }
            });
        }
        entries
    }

    fn owner_of(&self, variables: Mask) -> Option<RuleId> {
        (variables != Mask::NONE).then_some(self.outermost)
    }

    fn condition(&mut self, part: Part<ConditionId>) -> TermId {
        let Ok(id) = self.plan.links.follow(part) else {
            self.landmarks.has_gaps = true;
            return self.landmarks.terms.add(Term::Gap);
        };
        let key = (id, self.owner_of(self.plan.conditions[id].variables));
        if let Some(known) = self.conditions.get(&key) {
            return *known;
        }
        let term = self.new_condition(&self.code.conditions[id].0, key.1.is_some());
        self.conditions.insert(key, term);
        term
    }

    fn new_condition(&mut self, condition: &Condition, has_variables: bool) -> TermId {
        let term = match *condition {
            Condition::Constant(truth) => return self.landmarks.terms.constant(truth),
            Condition::And(ref parts) | Condition::Or(ref parts) => {
                let mut terms = Vec::new();
                for part in parts {
                    terms.push(self.condition(*part));
                }
                return match condition {
                    Condition::And(_) => self.landmarks.terms.all(terms),
                    _ => self.landmarks.terms.any(terms),
                };
            }
            Condition::Not(inner) => {
                let inner = self.condition(inner);
                return self.landmarks.terms.not(inner);
            }
            Condition::Compare(counter, comparison, value) => {
                return self.compare(counter, comparison, value.into());
            }
            Condition::Count(ref count) => return self.count(count, has_variables),
            Condition::Mode(mode) => Term::Modes(mode_bit(PlayMode::Named(mode))),
            Condition::Owner(team, players) => Term::Owners(Bodies::players(team, players).0),
            Condition::BallIn(region) if has_variables => Term::BallIn(self.area(region)),
            Condition::BallIn(region) => Term::AtLeast(Bodies::BALL, self.area(region), 1),
        };
        self.landmarks.terms.add(term)
    }

    fn at_most(&mut self, counter: Counter, value: i64) -> TermId {
        (self.landmarks.terms).add(Term::AtMost(counter as usize, value))
    }

    fn compare(&mut self, counter: Counter, comparison: Comparison, value: i64) -> TermId {
        let [below, up_to] = [value - 1, value].map(|value| self.at_most(counter, value));
        let terms = &mut self.landmarks.terms;
        let [from, above] = [below, up_to].map(|term| terms.not(term));
        match (comparison.less, comparison.equal, comparison.greater) {
            (true, true, _) => up_to,
            (_, true, true) => from,
            (_, true, _) => terms.all([from, up_to]),
            (true, _, true) => terms.any([below, above]),
            (true, ..) => below,
            _ => above,
        }
    }

    fn count(&mut self, count: &Count, has_variables: bool) -> TermId {
        let members = self.members(&count.set);
        let term = match count.test {
            Test::Owns(team) => Term::Owns(team, members),
            Test::IsAmong(ref others) if has_variables => {
                Term::IsAmong(members, self.members(others))
            }
            Test::IsAmong(ref others) => {
                let is_among = !members.numbers.and(others.numbers).is_empty();
                return self.landmarks.terms.constant(is_among);
            }
            Test::StandsIn(team, region) if has_variables => Term::StandsIn(
                team,
                members,
                self.area(region),
                [count.min.clamp(0, 12), count.max.clamp(-1, 11)],
            ),
            Test::StandsIn(team, region) => {
                let (bodies, area) = (Bodies::players(team, members.numbers), self.area(region));
                let terms = &mut self.landmarks.terms;
                let enough = terms.at_least(bodies, area, count.min.into());
                let too_many = terms.at_least(bodies, area, i64::from(count.max) + 1);
                let few_enough = terms.not(too_many);
                return terms.all([enough, few_enough]);
            }
        };
        self.landmarks.terms.add(term)
    }

    fn members(&mut self, set: &Set) -> Members {
        let mut members = Members {
            numbers: set.numbers,
            ..Members::default()
        };
        for variable in &set.variables {
            members.slots.push(slot_of(&mut self.slots, *variable));
        }
        members.slots.sort_unstable();
        members
    }

    fn area(&mut self, part: Part<RegionId>) -> AreaId {
        let id = self.plan.links.follow(part).ok();
        let key = id.map(|id| (id, self.owner_of(self.plan.regions[id].variables)));
        if let Some(known) = key.and_then(|key| self.regions.get(&key)) {
            return *known;
        }
        let (areas, mut area) = (&mut self.landmarks.areas, Area::default());
        for figure in self.plan.links.figures(self.code, part) {
            match figure {
                Ok((_, figure)) => areas.add_figure(&mut area, figure, &mut self.slots),
                Err(_) => areas.add_gap(&mut area),
            }
        }
        self.landmarks.has_gaps |= area.has_gap;
        let id = areas.finish(area);
        self.regions.extend(key.map(|key| (key, id)));
        id
    }
}
