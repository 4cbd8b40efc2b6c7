//! Runs the rules of a program in one situation after another.

use index_vec::{IndexVec, index_vec};

use super::bindings::{Mask, Way, truth_of};
use super::code::{ActionId, Code, RuleId};

use super::doubt::{Doubt, Truth};
use super::evaluation::Evaluation;
use super::frame::{Frame, Memory};
use super::plan::Plan;
use crate::analysis::Situation;

pub struct Evaluator<'p> {
    result: Evaluation<'p>,
    memory: Memory,
    /// The stamp of the last outermost rule that gave each action.
    given: IndexVec<ActionId, u64>,
    waiting: Vec<RuleId>,
}

impl<'p> Evaluator<'p> {
    pub(super) fn new(code: &'p Code, plan: &'p Plan) -> Self {
        Self {
            result: Evaluation::new(code, plan),
            memory: Memory::new(code),
            given: index_vec![0; code.actions.len()],
            waiting: Vec::new(),
        }
    }

    /// The orders, and a verdict for each rule.
    pub fn evaluate(&mut self, situation: &Situation) -> &Evaluation<'p> {
        self.run(situation, false)
    }

    /// The same, and also the parts that fail.
    pub fn explain(&mut self, situation: &Situation) -> &Evaluation<'p> {
        self.run(situation, true)
    }

    fn run(&mut self, situation: &Situation, explains: bool) -> &Evaluation<'p> {
        let (code, plan) = (self.result.code, self.result.plan);
        self.result.start(situation.time);
        crate::cancel::checkpoint();
        let frame = Frame::new(code, plan, situation, &mut self.memory);
        let mut run = Run {
            frame,
            result: &mut self.result,
            explains,
        };
        let unbound = [Way::default()];
        let now = situation.time.map_or(i64::MIN, i64::from);
        // A variable does not reach into a rule that is only named, so each is run by itself, once.
        for rule in plan.active.iter().filter(|rule| now <= rule.last_cycle) {
            let first = run.result.told.list.len();
            run.frame.start_rule(rule.size);
            run.rule(rule.id, &unbound, Mask::NONE);
            if rule.may_repeat {
                let stamp = run.frame.memory.new_stamp();
                let mut has_repeats = false;
                for told in &run.result.told.list[first..] {
                    has_repeats |= std::mem::replace(&mut self.given[told.action], stamp) == stamp;
                }
                if has_repeats {
                    run.result.told.drop_repeats(first);
                }
            }
        }
        self.enter_named_rules();
        self.credit_callers();
        &self.result
    }

    /// A named rule applies where the rule that names it does.
    fn enter_named_rules(&mut self) {
        let (Evaluation { plan, rules, .. }, waiting) = (&mut self.result, &mut self.waiting);
        waiting.extend(plan.calls_from.keys());
        while let Some(id) = waiting.pop() {
            for call in plan.calls_from.get(&id).into_iter().flatten() {
                let entered = rules[id].entered.and(rules[call.caller].reached);
                if raise(&mut rules[call.callee].entered, entered) {
                    waiting.push(call.callee);
                }
            }
        }
    }

    /// A rule gives directives if one that it names does.
    fn credit_callers(&mut self) {
        let (code, plan) = (self.result.code, self.result.plan);
        let (rules, waiting) = (&mut self.result.rules, &mut self.waiting);
        waiting.extend(plan.callers.keys());
        while let Some(id) = waiting.pop() {
            for &caller in plan.callers.get(&id).into_iter().flatten() {
                let directs = rules[id].directs.and(rules[caller].reached);
                for outer in std::iter::successors(Some(caller), |inner| code.rules[*inner].parent)
                {
                    if raise(&mut rules[outer].directs, directs)
                        && code.rules[outer].parent.is_none()
                    {
                        waiting.push(outer);
                    }
                }
            }
        }
    }
}

/// Returns whether that changed it, which can happen only so often.
fn raise(truth: &mut Truth, by: Truth) -> bool {
    let before = *truth;
    *truth = before.or(by);
    *truth != before
}

struct Run<'r, 'p> {
    frame: Frame<'r>,
    result: &'r mut Evaluation<'p>,
    explains: bool,
}

impl Run<'_, '_> {
    /// Returns whether it gives a directive. `outer` has the variables of the conditions around it.
    #[inline(always)]
    fn rule(&mut self, id: RuleId, before: &[Way], outer: Mask) -> Truth {
        let (rule, plan) = (&self.frame.code.rules[id], &self.frame.plan.rules[id]);
        let Some(condition) = rule.condition.filter(|_| !before.is_empty()) else {
            return self.inside(id, before, before, outer);
        };
        match (plan.own == Mask::NONE).then(|| self.frame.truth(condition)) {
            Some(Truth::YES) => self.inside(id, before, before, outer),
            Some(Truth::NO) if !self.explains => Truth::NO,
            _ => {
                let ways = self.frame.satisfy(condition, before, plan.needed);
                self.inside(id, before, &ways, outer)
            }
        }
    }

    /// What follows a rule's condition, which holds in the `ways`.
    fn inside(&mut self, id: RuleId, before: &[Way], ways: &[Way], outer: Mask) -> Truth {
        let reached = truth_of(ways);
        if reached == Truth::NO {
            if !self.explains {
                return Truth::NO;
            }
            self.explain(id, before, outer);
        }
        let (rule, plan) = (&self.frame.code.rules[id], &self.frame.plan.rules[id]);
        let (mut directs, mut doubt) = (Truth::NO, Doubt::NONE);
        if !rule.directives.is_empty() {
            directs = reached;
        }
        if directs == Truth::YES {
            doubt = self.frame.direct(id, ways, &mut self.result.told);
        }
        for &inner in &rule.nested {
            directs = directs.or(self.rule(inner, ways, outer.or(plan.own)));
        }
        if let Some(gap) = plan.gap {
            (directs, doubt) = (directs.or(reached.and(Truth::unless(gap))), gap);
        }
        if !doubt.is_none() {
            self.result.loose_ends.insert(id, doubt);
        }
        let outcome = &mut self.result.rules[id];
        (outcome.reached, outcome.directs) = (reached, directs);
        directs
    }

    #[cold]
    fn explain(&mut self, id: RuleId, before: &[Way], outer: Mask) {
        let rule = &self.frame.code.rules[id];
        let Some(condition) = rule.condition else {
            return;
        };
        let is_independent = !self.frame.plan.rules[id].own.meets(outer);
        let failures = self.frame.aside(rule.size, |frame| match before {
            [] => frame.failures_if_tried(condition, is_independent),
            _ => frame.failures(condition, before),
        });
        self.result.failures.insert(id, failures);
    }
}
