//! The frames in which each rule held. It is quick enough to follow keystrokes.

use std::ops::Range;

use crate::analysis::{NodeId, Situation};
use crate::program::{Evaluation, Program, RuleState, Verdict};
use crate::recording::{Match, Side};

#[derive(Clone, Debug, PartialEq)]
pub struct Held {
    /// As in `Attack`, `Attack.2` or `advice`.
    pub name: String,
    pub origin: NodeId,
    /// It is not switched on, and no active rule names it.
    pub is_off: bool,
    pub frames: u32,
    /// The same frames, by their indices.
    pub runs: Vec<Range<u32>>,
    /// The cycle of the first of them.
    pub first: Option<u32>,
    /// The number of frames in which it was undecided.
    pub undecided: u32,
}

/// Each rule and nested rule, in the order of the script.
pub fn held(program: &Program, game: &Match, side: Side) -> Vec<Held> {
    let (mut evaluator, mut rules) = (program.evaluator(), Vec::new());
    each_rule(evaluator.evaluate(&Situation::default()), |_, rule| {
        rules.push(Held {
            name: rule.name().into(),
            origin: rule.origin(),
            is_off: rule.verdict() == Verdict::Off,
            frames: 0,
            runs: Vec::new(),
            first: None,
            undecided: 0,
        })
    });
    for (frame, situation) in (0..).zip(game.situations(side)) {
        each_rule(evaluator.evaluate(&situation), |index, rule| {
            let held = &mut rules[index];
            match rule.verdict() {
                Verdict::Holds => held.add(frame, situation.time),
                Verdict::Undecided(_) => held.undecided += 1,
                Verdict::Fails | Verdict::Expired | Verdict::Off => {}
            }
        });
    }
    rules
}

impl Held {
    fn add(&mut self, frame: u32, time: Option<u32>) {
        self.frames += 1;
        self.first = self.first.or(time);
        match self.runs.last_mut() {
            Some(run) if run.end == frame => run.end += 1,
            _ => self.runs.push(frame..frame + 1),
        }
    }
}

/// As in `14%`. Neither end is reached by rounding.
pub fn percent(part: u64, whole: u64) -> String {
    match (100.0 * part as f64 / whole.max(1) as f64).round() {
        0.0 if part > 0 => "<1%".into(),
        100.0 if part < whole => ">99%".into(),
        rounded => format!("{rounded}%"),
    }
}

/// Numbers the rules and nested rules as it visits them, and allocates nothing.
pub(super) fn each_rule<'e>(
    evaluation: &'e Evaluation,
    mut visit: impl FnMut(usize, RuleState<'e>),
) {
    fn walk<'e>(
        rule: RuleState<'e>,
        next: &mut usize,
        visit: &mut impl FnMut(usize, RuleState<'e>),
    ) {
        visit(*next, rule);
        *next += 1;
        for inner in rule.nested() {
            walk(inner, next, visit);
        }
    }
    let mut next = 0;
    for rule in evaluation.rules() {
        walk(rule, &mut next, &mut visit);
    }
}
