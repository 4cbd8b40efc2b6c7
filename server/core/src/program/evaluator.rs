//! Runs the rules of a program in one situation after another.

use index_vec::{IndexVec, index_vec};

use super::bindings::{Mask, Way, truth_of};
use super::code::{ActionId, Code, RuleId};
use super::directives::drop_repeats;
use super::doubt::{Doubt, Truth};
use super::evaluation::Evaluation;
use super::frame::{Frame, Memory};
use super::plan::{Call, Plan};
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
        let mut frame = Frame::new(code, plan, situation, &mut self.memory);
        // A variable does not reach into a rule that is only named, so each is run by itself, once.
        for &id in &plan.active {
            crate::cancel::checkpoint();
            if self.result.has_expired(id) {
                continue;
            }
            let first = self.result.told.len();
            frame.metered(code.rules[id].size, |frame| {
                Run {
                    frame,
                    result: &mut self.result,
                    explains,
                }
                .rule(id, &[Way::default()], Mask::NONE);
            });
            let (stamp, told) = (frame.memory.new_stamp(), &mut self.result.told[first..]);
            let mut has_repeats = false;
            for order in &*told {
                has_repeats |= std::mem::replace(&mut self.given[order.action], stamp) == stamp;
            }
            if has_repeats {
                drop_repeats(told);
            }
        }
        if !plan.calls.is_empty() {
            self.enter_named_rules();
            self.credit_callers();
        }
        &self.result
    }

    /// A named rule applies where the rule that names it does.
    fn enter_named_rules(&mut self) {
        let (
            Evaluation {
                code, plan, rules, ..
            },
            waiting,
        ) = (&mut self.result, &mut self.waiting);
        let outermost = |call: &Call| code.rules[call.caller].outermost;
        waiting.extend(plan.active.iter().filter(|id| plan.rules[**id].is_on));
        while let Some(id) = waiting.pop() {
            let later = &plan.calls[plan.calls.partition_point(|call| outermost(call) < id)..];
            for call in later.iter().take_while(|call| outermost(call) == id) {
                let entered = rules[id].entered.and(rules[call.caller].reached);
                if raise(&mut rules[call.callee].entered, entered) {
                    waiting.push(call.callee);
                }
            }
        }
    }

    /// A rule gives directives if one that it names does.
    fn credit_callers(&mut self) {
        let (
            Evaluation {
                code, plan, rules, ..
            },
            waiting,
        ) = (&mut self.result, &mut self.waiting);
        let calls = &plan.calls_by_callee;
        waiting.extend(&plan.active);
        while let Some(id) = waiting.pop() {
            let later = &calls[calls.partition_point(|call| call.callee < id)..];
            for call in later.iter().take_while(|call| call.callee == id) {
                let directs = rules[id].directs.and(rules[call.caller].reached);
                for outer in
                    std::iter::successors(Some(call.caller), |inner| code.rules[*inner].parent)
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

struct Run<'r, 'f, 'p> {
    frame: &'r mut Frame<'f>,
    result: &'r mut Evaluation<'p>,
    explains: bool,
}

impl Run<'_, '_, '_> {
    /// Returns whether it gives a directive. `outer` has the variables of the conditions around it.
    fn rule(&mut self, id: RuleId, before: &[Way], outer: Mask) -> Truth {
        let (rule, plan) = (&self.frame.code.rules[id], self.frame.plan);
        let own = rule
            .condition
            .map_or(Mask::NONE, |condition| plan.variables_in(condition));
        let narrowed;
        let ways = match rule.condition.filter(|_| !before.is_empty()) {
            None => before,
            Some(condition) => match (own == Mask::NONE).then(|| self.frame.truth(condition)) {
                Some(Truth::Yes) => before,
                Some(Truth::No) => &[],
                _ => {
                    narrowed = self.frame.satisfy(condition, before, plan.rules[id].needed);
                    &narrowed[..]
                }
            },
        };
        if ways.is_empty() && !self.explains {
            return Truth::No;
        }
        if let Some(condition) = rule.condition.filter(|_| ways.is_empty()) {
            let unbound = [Way::default()];
            let before = if before.is_empty() && !own.meets(outer) {
                &unbound
            } else {
                before
            };
            let failures = self
                .frame
                .metered(rule.size, |frame| frame.failures(condition, before));
            self.result.failures.insert(id, failures);
        }
        let reached = truth_of(ways);
        let mut directs = if rule.directives.is_empty() {
            Truth::No
        } else {
            reached
        };
        if reached == Truth::Yes && !rule.directives.is_empty() {
            self.directives(id, ways);
        }
        for &inner in &rule.nested {
            directs = directs.or(self.rule(inner, ways, outer.or(own)));
        }
        if let Some(gap) = plan.rules[id].gap.filter(|_| reached != Truth::No) {
            directs = directs.or(reached.and(Truth::Maybe(gap.into())));
            self.result.loose_ends.insert(id, gap.into());
        }
        (self.result.rules[id].reached, self.result.rules[id].directs) = (reached, directs);
        directs
    }

    fn directives(&mut self, id: RuleId, ways: &[Way]) {
        let mut doubt = Doubt::NONE;
        for directive in &self.frame.code.rules[id].directives {
            doubt = doubt.and(
                self.frame
                    .direct(id, *directive, ways, &mut self.result.told),
            );
        }
        if self.frame.is_exhausted() {
            doubt = doubt.and(Doubt::PAST_LIMIT);
        }
        if !doubt.is_none() {
            self.result.loose_ends.insert(id, doubt);
        }
    }
}
