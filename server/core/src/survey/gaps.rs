//! Situations in which a player whom the script places elsewhere has no place.
//!
//! Players with the same conditions go together, and so do modes in which the same rules can hold.
//! Within those, gaps are told apart by the parts of the situation that they depend on.

use rustc_hash::FxHashSet;

use super::finding::{players_of, who};
use super::modes::{self, Modes};
use super::surveyor::{SourceId, Surveyor, is_place, lawful, places};
use super::{Case, Finding, Kind};
use crate::analysis::laws::Law;
use crate::analysis::{NodeId, Owner, Players, Situation, Vec2};
use crate::explore::{Answer, Goal};
use crate::language::Sort;
use crate::lints::tactics::cite;
use crate::model::{Counter, Team};
use crate::program::landmarks::{Term, TermId, mode_bit};
use crate::program::{RuleState, Verdict};

/// The situations that are drawn for one question, where one does not settle it.
const DRAWS: u64 = 12;
/// The last of normal time. Advice for 6,000 cycles is meant for the whole match.
const LAST_CYCLE: i64 = 5_999;
/// The points at which the way between two situations is looked at.
const STEPS: u32 = 64;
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

/// Players who have a place under the same conditions.
struct Unit {
    players: Players,
    /// The guards of the sources that name them.
    guards: Vec<TermId>,
    /// Every source that may place them, and the rules of those.
    sources: Vec<SourceId>,
    rules: FxHashSet<NodeId>,
}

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

/// For each number, a source that has been seen to place that player, and that no comment excuses.
fn placed(surveyor: &mut Surveyor) -> [Option<SourceId>; 12] {
    let (sources, mut placed) = (surveyor.sources.clone(), [None; 12]);
    let counts = Vec::from_iter(
        (sources.iter().zip(&surveyor.is_allowed))
            .map(|(it, is_allowed)| is_place(it) && !is_allowed),
    );
    for id in (0..sources.len()).filter(|id| counts[*id]) {
        let source = &sources[id];
        let (goal, has_variables) = (lawful(vec![source.guard]), !source.players.slots.is_empty());
        for seed in 0..DRAWS {
            let mut players = source.possible_players().iter();
            if players.all(|it| placed[usize::from(it)].is_some()) || surveyor.is_exhausted() {
                break;
            }
            let found = match surveyor.find(&goal, seed) {
                Answer::Found(found) => found,
                Answer::GaveUp
                    if surveyor
                        .explorer
                        .landmarks
                        .terms
                        .has_variables(source.guard) =>
                {
                    continue;
                }
                Answer::GaveUp | Answer::Impossible => break,
            };
            // A variable most often stands for whoever has the ball.
            let owners = (1..=11).filter(|_| has_variables);
            let owners = owners.map(|number| Some(Owner::Player(Team::Our, number)));
            for owner in owners.chain([found.owner]) {
                let situation = Situation { owner, ..found };
                for given in surveyor.sample(&situation).given(|id| counts[id]) {
                    if given.shape.is_some_and(|shape| !shape.0.is_empty()) {
                        placed[usize::from(given.order.player)].get_or_insert(given.source);
                    }
                }
            }
        }
    }
    if surveyor.is_exhausted() {
        let note = "the search for the players who have places stopped at the limit on work";
        surveyor.result.open.push(note.into());
    }
    placed
}

fn units(surveyor: &Surveyor, placed: &[Option<SourceId>; 12]) -> Vec<Unit> {
    let (all, mut units) = (&surveyor.sources, Vec::<Unit>::new());
    for number in (1..=11).filter(|it| placed[usize::from(*it)].is_some()) {
        let may_place =
            |id: &SourceId| is_place(&all[*id]) && all[*id].possible_players().has(number);
        let sources = Vec::from_iter((0..all.len()).filter(may_place));
        let naming = sources
            .iter()
            .map(|id| &all[*id])
            .filter(|it| it.players.numbers.has(number));
        let mut guards = Vec::from_iter(naming.map(|it| it.guard));
        guards.sort_unstable();
        guards.dedup();
        // A variable may stand for one of two players and not for the other.
        let is_plain = sources.iter().all(|id| all[*id].players.slots.is_empty());
        let known = units.iter().position(|it| is_plain && it.guards == guards);
        let index = known.unwrap_or(units.len());
        units.extend(known.is_none().then(|| Unit {
            players: Players::NONE,
            guards,
            sources: Vec::new(),
            rules: FxHashSet::default(),
        }));
        let unit = &mut units[index];
        unit.players = unit.players.or(Players::numbered(number.into()));
        unit.rules.extend(sources.iter().map(|id| all[*id].rule));
        unit.sources.extend(sources);
    }
    for unit in &mut units {
        unit.sources.sort_unstable();
        unit.sources.dedup();
    }
    units
}

impl Unit {
    /// Whether all of them certainly have no place.
    fn lacks(&self, surveyor: &mut Surveyor, situation: &Situation) -> bool {
        let evaluation = surveyor.sample(situation).evaluation;
        let mut orders = evaluation.orders().filter(|it| self.players.has(it.player));
        !orders.any(|it| it.team == Team::Our && !it.is_model && places(it.action, it.negated))
            && !evaluation.rules().any(|rule| self.is_open(rule))
    }

    fn is_open(&self, rule: RuleState) -> bool {
        let is_in_doubt = match rule.verdict() {
            Verdict::Undecided(_) => true,
            Verdict::Holds => rule.loose_end().is_some(),
            Verdict::Fails | Verdict::Expired | Verdict::Off => return false,
        };
        (is_in_doubt && self.rules.contains(&rule.origin()))
            || rule.nested().any(|it| self.is_open(it))
    }

    /// Whether the gap lasts while the ball goes straight from where it is to another point.
    fn lasts(&self, surveyor: &mut Surveyor, from: &Situation, to: Vec2) -> bool {
        let start = from.ball.unwrap_or(to);
        (1..=STEPS).all(|step| {
            let ball = Some(to + (start - to) * (f64::from(step - 1) / f64::from(STEPS)));
            self.lacks(surveyor, &Situation { ball, ..*from })
        })
    }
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
    for mode in modes::each(modes) {
        let goal = Goal {
            mode: Some(mode),
            ..all.clone()
        };
        let mut is_settled = false;
        for seed in 0..DRAWS {
            let found = match (!surveyor.is_exhausted()).then(|| surveyor.find(&goal, seed)) {
                Some(Answer::Found(found)) => found,
                answer => {
                    is_settled |= matches!(answer, Some(Answer::Impossible));
                    break;
                }
            };
            if unit.lacks(surveyor, &found) {
                is_settled = true;
                // Two gaps may meet in one situation, and the order decides which is seen.
                for order in [FORWARD, BACKWARD] {
                    let (needs, least) = needs(surveyor, unit, found, order);
                    match gaps.iter_mut().find(|it| it.needs == needs) {
                        Some(known) => known.modes |= mode_bit(mode),
                        None => gaps.push(Gap {
                            needs,
                            modes: mode_bit(mode),
                            situation: simplify(
                                surveyor,
                                unit,
                                Situation {
                                    ball: found.ball,
                                    ..least
                                },
                            ),
                            also: Vec::new(),
                            placers: Vec::new(),
                        }),
                    }
                }
            }
        }
        if !is_settled {
            *undecided |= mode_bit(mode);
        }
    }
    let lets_ball_move = |mode| Law::of(mode).ball.iter().any(|it| it.min != it.max);
    for gap in &mut gaps {
        gap.needs[BALL] &= modes::each(gap.modes).into_iter().any(lets_ball_move);
        if gap.needs[BALL] {
            gap.also = elsewhere(surveyor, unit, &all, gap);
        }
    }
    gaps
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
fn elsewhere(surveyor: &mut Surveyor, unit: &Unit, all: &Goal, gap: &Gap) -> Vec<Situation> {
    let goal = Goal {
        mode: gap.situation.mode,
        ..all.clone()
    };
    let mut drawn = Vec::new();
    for seed in 0..DRAWS {
        drawn.extend(surveyor.found(&goal, seed));
    }
    drawn.extend(surveyor.extremes(&goal, 0));
    let mut known = vec![gap.situation];
    for found in drawn {
        let ball = found.ball.unwrap_or_default();
        let is_new = known.len() <= ALSO
            && unit.lacks(surveyor, &found)
            && !known.iter().any(|it| unit.lasts(surveyor, it, ball));
        if is_new
            && let (needs, least) = needs(surveyor, unit, found, FORWARD)
            && needs == gap.needs
        {
            known.push(simplify(surveyor, unit, least));
        }
    }
    known.split_off(1)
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
    fn finding(self, surveyor: &Surveyor) -> Finding {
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
        let (message, notes) = match needed.is_empty() {
            true => (format!("{who} no place in {modes}"), Vec::new()),
            false => (
                format!("{who} no place, depending on {needed}"),
                vec![format!("it was seen in {modes}")],
            ),
        };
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
