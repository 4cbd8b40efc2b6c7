//! Two orders that one player cannot both follow.

use rustc_hash::{FxHashMap, FxHashSet};

use super::finding::{players_of, who};
use super::surveyor::{Given, SourceId, Surveyor, is_place, lawful};
use super::{Case, Finding, Kind};
use crate::analysis::{Players, Shape, Situation, Vec2, laws};
use crate::explore::{Answer, Goal, is_lawful};
use crate::program::landmarks::{Source, TermId, owners};

/// Past so many for one player, no more are looked for.
const CLASHES: usize = 100;
/// The pairs that are tried together. Under one condition there may be millions.
const BATCH: usize = 4_096;
/// Places that are closer, in metres, agree.
const TOLERANCE: f64 = 0.01;
/// The situations that are drawn where the first shows nothing.
const DRAWS: u64 = 24;
const DRAWS_WITH_VARIABLES: u64 = 120;
/// The ball is tried this far apart, in metres, for a region that it could carry into a forbidden one.
const GRID: f64 = 2.0;
/// Roughly what it takes to compare two shapes, in the explorer's units.
const SHAPE_WORK: usize = 40;

type Pair = [SourceId; 2];

pub fn find(surveyor: &mut Surveyor) {
    let sources = surveyor.sources.clone();
    let forbidden: FxHashSet<_> = sources
        .iter()
        .filter(|it| it.says.negated)
        .map(|it| it.says.action)
        .collect();
    let matters = |id: &SourceId| {
        let source = &sources[*id];
        !surveyor.is_allowed[*id] && (is_place(source) || forbidden.contains(source.says.action))
    };
    let groups = surveyor.by_guard((0..sources.len()).filter(matters));
    let mut search = Search {
        surveyor,
        sources: &sources,
        counts: [0; 12],
        cut_short: Players::NONE,
    };
    for (index, (guard, own)) in groups.iter().enumerate() {
        for (other_guard, others) in &groups[index..] {
            search.between([*guard, *other_guard], own, others);
            if search.surveyor.is_exhausted() {
                let from = search.surveyor.cite(own[0]);
                let note =
                    format!("the search for clashes stopped at the limit on work, at {from}");
                return search.surveyor.result.open.push(note);
            }
        }
    }
    if !search.cut_short.is_empty() {
        let who = who(search.cut_short, ["has", "each have"]);
        let note = format!("{who} {CLASHES} clashes, past which no more were looked for");
        search.surveyor.result.open.push(note);
    }
}

struct Search<'s, 'p> {
    surveyor: &'s mut Surveyor<'p>,
    sources: &'s [Source<'p>],
    /// The clashes of each player so far.
    counts: [usize; 12],
    cut_short: Players,
}

impl Search<'_, '_> {
    /// The clashes between the sources of two guards, which may be the same.
    fn between(&mut self, guards: [TermId; 2], own: &[SourceId], others: &[SourceId]) {
        let pairs = own
            .iter()
            .flat_map(|&a| others.iter().map(move |&b| [a, b]));
        let mut pairs = pairs.filter(|[a, b]| guards[0] != guards[1] || a <= b);
        let [first] = self.suspects(&mut pairs, 1)[..] else {
            return;
        };
        let mut goal = lawful(guards.into());
        goal.holds.dedup();
        let found = match self.surveyor.persist(&goal) {
            Answer::Found(found) => found,
            Answer::Impossible => return,
            Answer::GaveUp => return self.leave_open(first),
        };
        let telling = self.surveyor.in_first_mode(&goal);
        let found = self.surveyor.found(&telling, 0).unwrap_or(found);
        let mut pairs = [first].into_iter().chain(pairs);
        loop {
            let waiting = self.suspects(&mut pairs, BATCH);
            if waiting.is_empty() {
                return;
            }
            self.settle([&telling, &goal], found, waiting);
        }
    }

    /// The next pairs that may clash.
    fn suspects(&mut self, pairs: &mut impl Iterator<Item = Pair>, most: usize) -> Vec<Pair> {
        let mut suspects = Vec::new();
        while suspects.len() < most
            && !self.surveyor.is_exhausted()
            && let Some(pair) = pairs.next()
        {
            suspects.extend(self.is_suspect(pair).then_some(pair));
        }
        suspects
    }

    /// `goals` are the same, in its most telling mode and in any. `found` meets it.
    fn settle(&mut self, goals: [&Goal; 2], found: Situation, mut waiting: Vec<Pair>) {
        self.try_out(found, &mut waiting);
        let terms = &self.surveyor.explorer.landmarks.terms;
        let has_variables = goals[0].holds.iter().any(|it| terms.has_variables(*it));
        // A variable most often stands for whoever has the ball.
        for owner in owners().filter(|_| has_variables).map(Some) {
            self.try_out(Situation { owner, ..found }, &mut waiting);
        }
        for seed in 0..if has_variables {
            DRAWS_WITH_VARIABLES
        } else {
            DRAWS
        } {
            if waiting.is_empty() || self.surveyor.is_exhausted() {
                break;
            }
            for situation in self.draw(goals[seed as usize % 2], seed) {
                self.try_out(situation, &mut waiting);
            }
        }
        for pair in waiting.clone() {
            self.sweep(found, pair, &mut waiting);
        }
        if let Some(pair) = waiting.first() {
            self.leave_open(*pair);
        }
    }

    /// Places that move with the ball are farthest apart where it is at an extreme.
    fn draw(&mut self, goal: &Goal, seed: u64) -> Vec<Situation> {
        match seed {
            0..4 => self.surveyor.extremes(goal, seed),
            _ => Vec::from_iter(self.surveyor.found(goal, seed)),
        }
    }

    /// A `do` may fall within a `dont` for only a few positions of the ball.
    fn sweep(&mut self, found: Situation, pair: Pair, waiting: &mut Vec<Pair>) {
        let [a, b] = pair.map(|id| &self.sources[id].says);
        let Some(areas) = a.area.zip(b.area).filter(|_| a.negated != b.negated) else {
            return;
        };
        let steps = |half: f64| {
            (-(half / GRID) as i32..=(half / GRID) as i32).map(|it| f64::from(it) * GRID)
        };
        let corner = laws::pitch().max;
        for ball in steps(corner.x).flat_map(|x| steps(corner.y).map(move |y| Vec2::new(x, y))) {
            if !waiting.contains(&pair) || self.surveyor.is_exhausted() {
                return;
            }
            self.surveyor.spend(SHAPE_WORK);
            let shapes = [areas.0, areas.1].map(|area| self.surveyor.locate(area, ball));
            let situation = Situation {
                ball: Some(ball),
                ..found
            };
            if regions_clash([a.negated, b.negated], a.action, shapes.each_ref())
                && is_lawful(&situation)
            {
                self.try_out(situation, waiting);
            }
        }
    }

    fn leave_open(&mut self, pair: Pair) {
        let [a, b] = pair.map(|id| self.surveyor.cite(id));
        let note = match pair[0] == pair[1] {
            true => {
                format!("no clash was found, but it is not proved that {a} gives only one place")
            }
            false => {
                format!("no clash was found, but it is not proved that {a} and {b} always agree")
            }
        };
        self.surveyor.result.open.push(note);
    }

    /// The players who have room for more clashes, of those whom both may speak to.
    fn room(&mut self, shared: Players) -> Players {
        let room = shared.filter(|it| self.counts[usize::from(it)] < CLASHES);
        self.cut_short = self.cut_short.or(shared.without(room));
        room
    }

    /// False if the text alone shows that the two never clash.
    fn is_suspect(&mut self, pair: Pair) -> bool {
        self.surveyor.spend(1);
        let [a, b] = pair.map(|id| &self.sources[id]);
        let (shared, negated) = (
            a.possible_players().and(b.possible_players()),
            [a.says.negated, b.says.negated],
        );
        let is_opposed = negated[0] != negated[1] || (is_place(a) && is_place(b));
        if shared.is_empty()
            || !is_opposed
            || a.says.action != b.says.action
            || self.room(shared).is_empty()
        {
            return false;
        }
        let (a, b, areas) = (&a.says, &b.says, &self.surveyor.explorer.landmarks.areas);
        let sets_may_clash = match (&a.others, &b.others) {
            (Some(a), Some(b)) if a.slots.is_empty() && b.slots.is_empty() => {
                sets_clash(negated, [a.numbers, b.numbers])
            }
            (a, b) => a.is_some() == b.is_some(),
        };
        let regions_may_clash = match (a.area, b.area) {
            (Some(one), Some(other)) => match areas.fixed(one).zip(areas.fixed(other)) {
                Some((one, other)) => regions_clash(negated, a.action, [one, other]),
                None => one != other || negated[0] != negated[1] || !areas.slots(one).is_empty(),
            },
            (one, other) => one == other,
        };
        sets_may_clash && regions_may_clash && details_clash(negated, [a.detail, b.detail])
    }

    /// Reports the pairs that clash in a situation, and takes them out.
    fn try_out(&mut self, found: Situation, waiting: &mut Vec<Pair>) {
        let clashes = shown(self.surveyor, &found, waiting);
        let settled: FxHashSet<_> = clashes.iter().map(|(pair, _)| *pair).collect();
        waiting.retain(|pair| !settled.contains(pair));
        let mut kept = Vec::new();
        for (pair, players) in clashes {
            let players = self.room(players);
            for player in players.iter() {
                self.counts[usize::from(player)] += 1;
            }
            kept.extend((!players.is_empty()).then_some((pair, players)));
        }
        if kept.is_empty() {
            return;
        }
        let pairs = Vec::from_iter(kept.iter().map(|(pair, _)| *pair));
        let situation = self.surveyor.simplify(found, |surveyor, simpler| {
            let still = shown(surveyor, simpler, &pairs);
            still.len() == kept.len()
                && (still.iter().zip(&kept)).all(|(now, then)| then.1.without(now.1).is_empty())
        });
        let finding = self.finding(situation, &kept);
        self.surveyor.result.findings.push(finding);
    }

    fn finding(&mut self, situation: Situation, kept: &[(Pair, Players)]) -> Finding {
        let (sources, sample) = (self.sources, self.surveyor.sample(&situation));
        let given = by_source(sample.given(|id| kept.iter().any(|(pair, _)| pair.contains(&id))));
        let cases = Vec::from_iter(kept.iter().map(|&(pair, players)| {
            let mut clashing = clashing(sources, &given, pair);
            let orders = clashing.find(|it| players.has(it[0].order.player));
            let [one, other] = orders
                .expect("the situation shows it")
                .map(|it| sample.words(it));
            Case {
                players,
                sources: pair.map(|id| sources[id].origin).into(),
                message: format!("{} told {one}, and {other}", who(players, ["is", "are"])),
            }
        }));
        let is_about_places = |(pair, _): &(Pair, _)| pair.iter().all(|id| is_place(&sources[*id]));
        let players = players_of(&cases);
        let message = match kept.iter().filter(|it| is_about_places(it)).count() {
            0 => format!(
                "{} told both to do and not to do something",
                who(players, ["is", "are"])
            ),
            count if count == kept.len() => {
                format!("{} two places at once", who(players, ["has", "have"]))
            }
            _ => format!(
                "{} orders that cannot both be followed",
                who(players, ["has", "have"])
            ),
        };
        let note = "the ball is on an edge between the two rules' regions, and each region holds its own edges";
        Finding {
            kind: Kind::Clash,
            message,
            situation,
            also: Vec::new(),
            cases,
            notes: Vec::from_iter(self.is_on_seam(situation, kept[0].0).then(|| note.into())),
        }
    }

    /// Whether a step of the ball to one side leaves only the first, and to the other only the second.
    fn is_on_seam(&mut self, situation: Situation, pair: Pair) -> bool {
        [Vec2::new(TOLERANCE, 0.0), Vec2::new(0.0, TOLERANCE)]
            .into_iter()
            .any(|step| {
                let [one, other] = [step, step * -1.0].map(|step| {
                    let ball = situation.ball.map(|ball| ball + step);
                    let moved = Situation { ball, ..situation };
                    let given = self.surveyor.sample(&moved).given(|id| pair.contains(&id));
                    pair.map(|id| given.iter().any(|it| it.source == id))
                });
                one[0] != one[1] && other == [one[1], one[0]]
            })
    }
}

type BySource<'e> = FxHashMap<SourceId, Vec<Given<'e>>>;

fn by_source(given: Vec<Given>) -> BySource {
    let mut map = BySource::default();
    for given in given {
        map.entry(given.source).or_default().push(given);
    }
    map
}

/// The pairs that clash in a situation, each with the players for whom it does.
fn shown(surveyor: &mut Surveyor, situation: &Situation, pairs: &[Pair]) -> Vec<(Pair, Players)> {
    if pairs.is_empty() {
        return Vec::new();
    }
    surveyor.spend(SHAPE_WORK * pairs.len());
    let (sources, wanted) = (
        surveyor.sources.clone(),
        FxHashSet::from_iter(pairs.iter().flatten()),
    );
    let given = by_source(surveyor.sample(situation).given(|id| wanted.contains(&id)));
    let each = pairs.iter().map(|&pair| {
        let players =
            clashing(&sources, &given, pair).map(|it| Players::numbered(it[0].order.player.into()));
        (pair, players.fold(Players::NONE, Players::or))
    });
    each.filter(|(_, players)| !players.is_empty()).collect()
}

/// The orders of a suspect pair that one player cannot both follow.
fn clashing<'g, 'e>(
    sources: &[Source],
    given: &'g BySource<'e>,
    pair: Pair,
) -> impl Iterator<Item = [&'g Given<'e>; 2]> {
    let negated = pair.map(|id| sources[id].says.negated);
    let has_set = sources[pair[0]].says.others.is_some();
    let [own, others] = pair.map(|id| given.get(&id).map_or(&[][..], Vec::as_slice));
    let both = own
        .iter()
        .flat_map(move |a| others.iter().map(move |b| [a, b]));
    both.filter(move |[a, b]| {
        a.order.player == b.order.player
            && match (&a.shape, &b.shape) {
                (Some(one), Some(other)) => regions_clash(negated, a.order.action, [one, other]),
                _ => !has_set || sets_clash(negated, [a.order.players, b.order.players]),
            }
    })
}

/// Puts the `do` before the `dont`.
fn wanted_first<T>(negated: [bool; 2], [a, b]: [T; 2]) -> [T; 2] {
    if negated[0] { [b, a] } else { [a, b] }
}

/// `(pass {3 4})` can be done as long as one of the two is not forbidden.
fn sets_clash(negated: [bool; 2], sets: [Players; 2]) -> bool {
    let [wanted, forbidden] = wanted_first(negated, sets);
    !wanted.is_empty() && wanted.without(forbidden).is_empty()
}

/// So can a `bto` as long as one of its moves is not.
fn details_clash(negated: [bool; 2], details: [Option<&str>; 2]) -> bool {
    match wanted_first(negated, details) {
        [Some(wanted), Some(forbidden)] if wanted.starts_with('{') => {
            wanted.chars().all(|it| it == ' ' || forbidden.contains(it))
        }
        [wanted, forbidden] => wanted == forbidden,
    }
}

fn regions_clash(negated: [bool; 2], action: &str, shapes: [&Shape; 2]) -> bool {
    let [wanted, other] = wanted_first(negated, shapes);
    let is_near = |a: &Shape, b: &Shape| {
        a.as_point()
            .and_then(|at| b.distance(at))
            .map(|it| it <= TOLERANCE + 1e-9)
    };
    match negated[0] != negated[1] {
        _ if wanted.0.is_empty() || other.0.is_empty() => false,
        // To clear one region is to keep the ball out of it, so a larger one forbids no more.
        true if action == "clear" => wanted.is_same(other, TOLERANCE),
        true => wanted.is_covered_by(other, TOLERANCE),
        false => !is_near(wanted, other)
            .or(is_near(other, wanted))
            .unwrap_or_else(|| wanted.overlaps(other)),
    }
}
