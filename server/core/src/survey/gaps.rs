//! Situations in which a player whom the script places elsewhere has no place.
//!
//! Players with the same conditions go together, and so do modes in which the same rules can hold.
//! Within those, gaps are told apart by the parts of the situation that they depend on.

use super::finding::{players_of, who};
use super::modes::{self, Modes};
use super::surveyor::{SourceId, Surveyor, lawful};
use super::units::{Unit, placed, units};
use super::{Case, Finding, Kind};
use crate::analysis::laws::Law;
use crate::analysis::{Bounds, Players, Situation, Vec2};
use crate::explore::{Answer, Goal, is_lawful};
use crate::language::Sort;
use crate::lints::tactics::cite;
use crate::model::Counter;
use crate::program::landmarks::{Term, TermId, mode_bit};

/// The situations that are drawn for one question, where one does not settle it.
const DRAWS: u64 = 12;
/// The last of normal time. Advice for 6,000 cycles is meant for the whole match.
const LAST_CYCLE: i64 = 5_999;
/// How far past a corner the ball is tried, in metres.
const NUDGE: f64 = 0.02;
/// How many more situations a gap may be shown by.
const ALSO: usize = 4;

type Forget = fn(&mut Situation);

/// The parts that a gap may depend on, besides the mode.
const PARTS: [(&str, Forget); 5] = [
    ("where the players are", |it| {
        it.players = Default::default()
    }),
    ("the score", |it| it.score = None),
    ("the time", |it| it.time = None),
    ("who has the ball", |it| it.owner = None),
    ("where the ball is", |it| it.ball = None),
];

const BALL: usize = 4;
const FORWARD: [usize; PARTS.len()] = [0, 1, 2, 3, BALL];
const BACKWARD: [usize; PARTS.len()] = [0, BALL, 3, 2, 1];

type Needs = [bool; PARTS.len()];

struct Gap {
    needs: Needs,
    modes: Modes,
    situation: Situation,
    also: Vec<Situation>,
    /// Each player, with a source that places him at other times.
    placers: Vec<(u8, SourceId)>,
}

pub fn find(surveyor: &mut Surveyor) {
    let mut gaps: Vec<Gap> = Vec::new();
    let placed = placed(surveyor);
    for unit in units(surveyor, &placed) {
        let mut undecided = 0;
        for (guards, modes) in stages(surveyor, &unit) {
            for mut gap in search(surveyor, &unit, guards, modes, &mut undecided) {
                gap.placers = placers(surveyor, &unit, &placed, gap.modes);
                let mut alike = gaps
                    .iter_mut()
                    .filter(|it| (it.needs, it.modes) == (gap.needs, gap.modes));
                let is_same = |it: &&mut Gap| {
                    it.also.is_empty() && gap.also.is_empty() && unit.lacks(surveyor, &it.situation)
                };
                match alike.find(is_same) {
                    Some(same) => same.placers.extend(gap.placers),
                    None => gaps.push(gap),
                }
            }
        }
        if undecided != 0 {
            let (who, modes) = (
                who(unit.players, ["has", "have"]),
                modes::in_words(undecided),
            );
            let note = format!(
                "no gap was found, but it is not proved that {who} a place throughout {modes}"
            );
            surveyor.result.open.push(note);
        }
    }
    let findings = Vec::from_iter(gaps.into_iter().map(|gap| gap.finding(surveyor)));
    surveyor.result.findings.extend(findings);
}

/// The modes, grouped by the guards that can hold in them.
fn stages(surveyor: &mut Surveyor, unit: &Unit) -> Vec<(Vec<TermId>, Modes)> {
    let mut stages: Vec<(Vec<TermId>, Modes)> = Vec::new();
    let mut open = Vec::new();
    for &guard in &unit.guards {
        open.push((guard, surveyor.modes(guard)));
    }
    for mode in modes::each(Modes::MAX).into_iter().map(mode_bit) {
        let live = Vec::from_iter(open.iter().filter(|it| it.1 & mode != 0).map(|it| it.0));
        match stages.iter_mut().find(|(guards, _)| *guards == live) {
            Some((_, modes)) => *modes |= mode,
            None => stages.push((live, mode)),
        }
    }
    stages
}

/// Adds to `undecided` the modes in which it neither finds a gap nor rules one out.
fn search(
    surveyor: &mut Surveyor,
    unit: &Unit,
    guards: Vec<TermId>,
    modes: Modes,
    undecided: &mut Modes,
) -> Vec<Gap> {
    let mut gaps: Vec<Gap> = Vec::new();
    let in_time = Term::AtMost(Counter::Time as usize, LAST_CYCLE);
    let all = Goal {
        fails: guards,
        ..lawful(vec![surveyor.explorer.landmarks.terms.add(in_time)])
    };
    let mut probed = None;
    for mode in modes::each(modes) {
        let goal = Goal {
            mode: Some(mode),
            ..all.clone()
        };
        let Some(mut found) = solve(surveyor, unit, &goal) else {
            continue;
        };
        if found.is_empty() {
            let probed = probed.get_or_insert_with(|| probe(surveyor, unit, &goal));
            let moved = probed.iter().map(|it| Situation {
                mode: goal.mode,
                ..*it
            });
            found.extend(moved.filter(is_lawful).take(DRAWS as usize));
            found.retain(|it| unit.lacks(surveyor, it));
        }
        if found.is_empty() {
            *undecided |= mode_bit(mode);
        }
        for situation in found {
            record(surveyor, unit, situation, &mut gaps);
        }
    }
    let lets_ball_move = |mode| Law::of(mode).ball.iter().any(|it| it.min != it.max);
    for gap in &mut gaps {
        gap.needs[BALL] &= modes::each(gap.modes).into_iter().any(lets_ball_move);
        if gap.needs[BALL] {
            gap.also = elsewhere(
                surveyor,
                unit,
                &all,
                gap,
                probed.clone().unwrap_or_default(),
            );
        }
    }
    gaps
}

/// Situations that meet the goal and show a gap. `None` if it is proved that there are none.
fn solve(surveyor: &mut Surveyor, unit: &Unit, goal: &Goal) -> Option<Vec<Situation>> {
    let mut shown = Vec::new();
    for seed in 0..DRAWS {
        match (!surveyor.is_exhausted()).then(|| surveyor.find(goal, seed)) {
            Some(Answer::Found(found)) => {
                shown.extend(unit.lacks(surveyor, &found).then_some(found))
            }
            Some(Answer::Impossible) => return None,
            Some(Answer::GaveUp) | None => break,
        }
    }
    Some(shown)
}

/// For conditions that are too many to solve together. A hole borders on where some rule holds, so this
/// looks just past the corners of each.
fn probe(surveyor: &mut Surveyor, unit: &Unit, goal: &Goal) -> Vec<Situation> {
    let mut shown = Vec::new();
    for &guard in &goal.fails {
        if surveyor.is_exhausted() {
            break;
        }
        let own = Goal {
            mode: goal.mode,
            ..lawful([&goal.holds[..], &[guard]].concat())
        };
        let corners = surveyor.extremes(&own, 0);
        let balls = corners.iter().filter_map(|it| it.ball);
        let Some(around) = balls.map(|at| Bounds::new(at, at)).reduce(Bounds::union) else {
            continue;
        };
        for corner in corners {
            let ball = corner.ball.unwrap_or_default();
            let outward = (ball - around.centre()).zip(ball, |side, _| NUDGE.copysign(side));
            for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0)] {
                let ball = Some(ball + Vec2::new(outward.x * x, outward.y * y));
                let beside = Situation { ball, ..corner };
                if is_lawful(&beside) && unit.lacks(surveyor, &beside) {
                    shown.push(beside);
                    break;
                }
            }
        }
    }
    shown
}

/// Counts a situation toward each gap that it shows. Two may meet in it, and the order in which its
/// parts are dropped decides which is seen.
fn record(surveyor: &mut Surveyor, unit: &Unit, found: Situation, gaps: &mut Vec<Gap>) {
    let modes = found.mode.map_or(0, mode_bit);
    for order in [FORWARD, BACKWARD] {
        let (needs, mut least) = needs(surveyor, unit, found, order);
        least.ball = found.ball;
        match gaps.iter_mut().find(|it| it.needs == needs) {
            Some(known) => known.modes |= modes,
            None => gaps.push(Gap {
                needs,
                modes,
                situation: simplify(surveyor, unit, least),
                also: Vec::new(),
                placers: Vec::new(),
            }),
        }
    }
}

/// The parts that a gap depends on, and the situation without the others.
fn needs(
    surveyor: &mut Surveyor,
    unit: &Unit,
    mut least: Situation,
    order: [usize; PARTS.len()],
) -> (Needs, Situation) {
    let mut needs = Needs::default();
    for part in order {
        let (mut less, (_, forget)) = (least, PARTS[part]);
        forget(&mut less);
        needs[part] = !unit.lacks(surveyor, &less);
        least = if needs[part] { least } else { less };
    }
    (needs, least)
}

fn simplify(surveyor: &mut Surveyor, unit: &Unit, found: Situation) -> Situation {
    surveyor.simplify(found, |surveyor, it| {
        it.mode == found.mode && unit.lacks(surveyor, it)
    })
}

/// Situations with the same gap, in parts of the pitch that no straight way joins to the first.
/// It looks among those that are `drawn` already, and draws more. It stops at one more than is shown.
fn elsewhere(
    surveyor: &mut Surveyor,
    unit: &Unit,
    all: &Goal,
    gap: &Gap,
    mut drawn: Vec<Situation>,
) -> Vec<Situation> {
    let goal = Goal {
        mode: gap.situation.mode,
        ..all.clone()
    };
    for seed in 0..DRAWS {
        let Some(found) = surveyor.found(&goal, seed) else {
            break;
        };
        drawn.push(found);
    }
    drawn.extend(surveyor.extremes(&goal, 0));
    let mut known = vec![gap.situation];
    for found in drawn {
        let is_new = known.len() <= ALSO + 1
            && !surveyor.is_exhausted()
            && unit.lacks(surveyor, &found)
            && !is_joined(surveyor, unit, &known, &found);
        if is_new
            && let (needs, least) = needs(surveyor, unit, found, FORWARD)
            && needs == gap.needs
        {
            let simple = simplify_within_hole(surveyor, unit, least);
            if !is_joined(surveyor, unit, &known, &simple) {
                known.push(simple);
            }
        }
    }
    known.split_off(1)
}

fn is_joined(surveyor: &mut Surveyor, unit: &Unit, known: &[Situation], other: &Situation) -> bool {
    let ball = other.ball.unwrap_or_default();
    known.iter().any(|it| unit.lasts(surveyor, it, ball))
}

/// A rounder position of the ball may lie in another hole.
fn simplify_within_hole(surveyor: &mut Surveyor, unit: &Unit, found: Situation) -> Situation {
    let mut reached = found;
    surveyor.simplify(found, |surveyor, it| {
        let shows = it.mode == found.mode
            && unit.lacks(surveyor, it)
            && (it.ball == reached.ball || is_joined(surveyor, unit, &[reached], it));
        if shows {
            reached = *it;
        }
        shows
    })
}

/// It prefers a source that can hold in one of the gap's modes.
fn placers(
    surveyor: &mut Surveyor,
    unit: &Unit,
    placed: &[Option<SourceId>; 12],
    modes: Modes,
) -> Vec<(u8, SourceId)> {
    let (all, mut placers) = (surveyor.sources.clone(), Vec::new());
    for number in unit.players.iter() {
        let near = unit.sources.iter().copied().find(|&id| {
            all[id].players.numbers.has(number)
                && !surveyor.is_allowed[id]
                && surveyor.modes(all[id].guard) & modes != 0
        });
        placers.extend(
            near.or(placed[usize::from(number)])
                .map(|source| (number, source)),
        );
    }
    placers
}

/// One for each rule.
fn cases(surveyor: &Surveyor, placers: &[(u8, SourceId)]) -> Vec<Case> {
    let (all, mut groups) = (&surveyor.sources, Vec::<(SourceId, Players)>::new());
    for &(number, source) in placers {
        let player = Players::numbered(number.into());
        match groups
            .iter_mut()
            .find(|(id, _)| all[*id].rule == all[source].rule)
        {
            Some((_, players)) => *players = players.or(player),
            None => groups.push((source, player)),
        }
    }
    let script = surveyor.script;
    Vec::from_iter(groups.into_iter().map(|(id, players)| {
        let rule = script.node(all[id].rule);
        let body = rule
            .arg_of(Sort::Rule)
            .filter(|_| rule.category() == Some(Sort::Definition));
        let condition = script.id(body.unwrap_or(rule).arg_of(Sort::Condition).unwrap_or(rule));
        let by = cite(script, all[id].name, condition);
        Case {
            players,
            sources: vec![condition],
            message: format!(
                "{} placed at other times by {by}",
                who(players, ["is", "are"])
            ),
        }
    }))
}

impl Gap {
    fn finding(mut self, surveyor: &Surveyor) -> Finding {
        let cases = cases(surveyor, &self.placers);
        let needed = PARTS
            .iter()
            .zip(self.needs)
            .rev()
            .filter(|(_, is_needed)| *is_needed);
        let needed = Vec::from_iter(needed.map(|((words, _), _)| *words)).join(" and ");
        let (who, modes) = (
            who(players_of(&cases), ["has", "have"]),
            modes::in_words(self.modes),
        );
        let message = match needed.is_empty() {
            true => format!("{who} no place in {modes}"),
            false => format!("depending on {needed}, {who} no place in {modes}"),
        };
        let mut notes = Vec::new();
        if self.also.len() > ALSO {
            self.also.truncate(ALSO);
            notes.push(format!(
                "this happens in more parts of the pitch than the {} that are shown",
                ALSO + 1
            ));
        }
        Finding {
            kind: Kind::Gap,
            message,
            situation: self.situation,
            also: self.also,
            cases,
            notes,
        }
    }
}
