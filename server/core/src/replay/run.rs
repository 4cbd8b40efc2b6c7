//! Takes a stream of frames through a program.

use super::conduct;
use super::held::each_rule;
use super::kicks::Kicks;
use super::report::Report;
use crate::analysis::{Script, Situation};
use crate::language::Sort;
use crate::print::verdict;
use crate::program::nearness::Nearness;
use crate::program::{Evaluation, Program, RuleState, Verdict};
use crate::recording::{Frame, Side};

#[derive(Clone, Copy)]
pub enum Advice<'a> {
    /// The script's program, from the start.
    Whole(&'a Program),
    /// Each file of the script from its own cycle and stoppage on.
    Heard(&'a [(u32, u32)]),
}

pub fn replay(
    script: &Script,
    advice: Advice,
    frames: impl Iterator<Item = Frame>,
    side: Side,
) -> Report {
    let mut run = Run {
        script,
        side,
        report: Report::default(),
        kicks: Kicks::default(),
    };
    run.report.matches = 1;
    match advice {
        Advice::Whole(program) => run.spell(program, frames),
        Advice::Heard(clocks) => {
            let (mut program, mut frames) = (Program::default(), frames.peekable());
            for (file, &clock) in script.files().iter().zip(clocks) {
                let is_before = |frame: &Frame| (frame.time, frame.stoppage) < clock;
                if frames.peek().is_some_and(is_before) {
                    run.spell(&program, std::iter::from_fn(|| frames.next_if(is_before)));
                }
                for message in file.messages() {
                    program.apply(message, file.dialect, clock.0);
                }
            }
            run.spell(&program, frames);
        }
    }
    run.report
}

struct Run<'s> {
    script: &'s Script,
    side: Side,
    report: Report,
    kicks: Kicks,
}

impl Run<'_> {
    /// Frames during which the program stays the same.
    fn spell(&mut self, program: &Program, frames: impl Iterator<Item = Frame>) {
        let mut evaluator = program.evaluator();
        let listing = evaluator.evaluate(&Situation::default());
        let (rows, mut nearness) = (self.rows(listing), Nearness::new(listing));
        // Two definitions of a name apply at once if a rule names the older. The row then has the
        // better verdict, and the later one is blamed.
        let mut verdicts = vec![Verdict::Off; self.report.rules.len()];
        let mut last_active = vec![0; verdicts.len()];
        each_rule(listing, |index, rule| {
            if rule.verdict() != Verdict::Off {
                last_active[rows[index]] = index;
            }
        });
        let play_on = "play_on".parse().ok();
        for frame in frames {
            let situation = frame.situation(self.side);
            let (evaluation, report) = (evaluator.evaluate(&situation), &mut self.report);
            each_rule(evaluation, |index, rule| {
                let (verdict, row) = (rule.verdict(), rows[index]);
                if rank(verdict) > rank(verdicts[row]) {
                    verdicts[row] = verdict;
                }
                let (is_last, row) = (last_active[row] == index, &mut report.rules[row]);
                if row.held == 0 && verdict == Verdict::Fails && is_last {
                    nearness.observe(rule, &situation, &mut row.misses);
                }
            });
            for &row in &rows {
                let verdict = std::mem::replace(&mut verdicts[row], Verdict::Off);
                let row = &mut report.rules[row];
                row.active += u64::from(rank(verdict) > 0);
                match verdict {
                    Verdict::Holds => {
                        (row.held, row.matches) = (row.held + 1, 1);
                        row.first.get_or_insert(frame.time);
                        row.timeline.add(frame.time, 1);
                    }
                    Verdict::Undecided(doubt) => {
                        row.undecided += 1;
                        let words = || verdict::unknowns(self.script, evaluation, doubt);
                        row.doubt.get_or_insert_with(words);
                    }
                    Verdict::Fails | Verdict::Expired | Verdict::Off => {}
                }
            }

            let (team, is_in_play) = (&mut report.players, situation.mode == play_on);
            if is_in_play {
                conduct::watch(team, evaluation, &situation);
            }
            let kickers = frame.kickers(self.side);
            (self.kicks).watch(team, evaluation, &situation, kickers, is_in_play);

            let (our, opp) = frame.score(self.side);
            (report.frames, report.score) = (report.frames + 1, (our.into(), opp.into()));
            report.timeline.add(frame.time, 1);
            report.cover(frame.time, frame.time);
        }
    }

    /// The row of each rule, in the order of `each_rule`.
    fn rows(&mut self, evaluation: &Evaluation) -> Vec<usize> {
        let mut rows = Vec::new();
        for outermost in evaluation.rules() {
            let is_token = |id: &_| self.script.node(*id).category() != Some(Sort::Definition);
            let token = Some(outermost.origin()).filter(is_token);
            for rule in RuleState::with_nested(outermost) {
                let depth = rule.name()[outermost.name().len()..].matches('.').count();
                rows.push(self.report.row(rule.name(), token, rule.origin(), depth));
            }
        }
        rows
    }
}

fn rank(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Off | Verdict::Expired => 0,
        Verdict::Fails => 1,
        Verdict::Undecided(_) => 2,
        Verdict::Holds => 3,
    }
}
