//! Places that leave the pitch.
//!
//! Point arithmetic works on x and y apart. So the positions of the ball that take a place past a goal
//! line are bands across the pitch, those for a touch line run along it, and a scan of each axis finds them.

use super::finding::{players_of, who};
use super::surveyor::{Given, SourceId, Surveyor, is_place, lawful};
use super::{Case, Finding, Kind};
use crate::analysis::laws::{self, Law};
use crate::analysis::{Bounds, Piece, PlayMode, Players, Shape, Situation, Vec2};
use crate::explore::Answer;
use crate::program::landmarks::{AreaId, Bodies, Term, TermId, mode_bit};

/// A place counts as off once it is this far out, in metres.
const SLACK: f64 = 0.01;
/// The stretches in which an axis is scanned, of about a metre each.
const STRETCHES: u32 = 116;
const FAR: f64 = 1e9;
/// The situations that are drawn for a rule with variables, at which a search can only aim.
const DRAWS: u64 = 24;
/// Roughly what a scan takes, in the explorer's units.
const SCAN_WORK: usize = 5_000;

pub fn find(surveyor: &mut Surveyor) {
    let (sources, mut followers) = (surveyor.sources.clone(), Vec::new());
    let matters = |id: &SourceId| is_place(&sources[*id]) && !surveyor.is_allowed[*id];
    for (guard, mut waiting) in surveyor.by_guard((0..sources.len()).filter(matters)) {
        let follows = |id: &SourceId| {
            sources[*id]
                .says
                .area
                .is_some_and(|it| surveyor.moves_with_players(it))
        };
        followers.extend(waiting.iter().copied().filter(follows));
        waiting.retain(|id| !follows(id));
        while let Some(&id) = waiting.first() {
            if surveyor.is_exhausted() {
                let at = surveyor.cite(id);
                let note = format!(
                    "the search for places off the pitch stopped at the limit on work, at {at}"
                );
                return surveyor.result.open.push(note);
            }
            let reported =
                search(surveyor, guard, id).map(|found| report(surveyor, found, &waiting));
            waiting
                .retain(|it| *it != id && !reported.as_ref().is_some_and(|ids| ids.contains(it)));
        }
    }
    for id in followers {
        let at = surveyor.cite(id);
        let note =
            format!("the place of {at} moves with a player, so it was not tried against the lines");
        surveyor.result.open.push(note);
    }
}

/// Whether the ball is on the lines or past them, so that a player has reason to stand outside.
fn is_restart_outside(mode: PlayMode) -> bool {
    let inside = laws::pitch().grown(-2.0);
    Law::of(mode)
        .ball
        .iter()
        .all(|it| it.intersection(inside).is_none())
}

/// Where a place may be. One that never moves was put there on purpose, and has the margin too.
fn limits(is_fixed: bool, mode: Option<PlayMode>) -> Bounds {
    match is_fixed || mode.is_none_or(is_restart_outside) {
        true => Bounds::ground().grown(SLACK),
        false => laws::pitch().grown(SLACK),
    }
}

fn is_outside(shape: &Shape, limits: Bounds) -> bool {
    match shape.as_point() {
        Some(at) => !limits.contains(at),
        None => {
            let is_plainly_on = shape.0.iter().any(|it| limits.contains(it.middle()));
            !is_plainly_on && !shape.overlaps(&Shape::of(Piece::Rectangle(limits)))
        }
    }
}

/// The situation in which a source is farthest off the pitch, if it ever is.
fn search(surveyor: &mut Surveyor, guard: TermId, id: SourceId) -> Option<Situation> {
    let mut goal = lawful(vec![guard]);
    goal.holds
        .push(takes_out(surveyor, surveyor.sources[id].says.area?)?);
    let mut drawn = match surveyor.persist(&goal) {
        Answer::Found(found) => vec![found],
        Answer::Impossible => return None,
        Answer::GaveUp => Vec::new(),
    };
    let telling = surveyor.in_first_mode(&goal);
    let extremes = surveyor.extremes(&telling, 0);
    drawn = if extremes.is_empty() {
        [drawn, surveyor.extremes(&goal, 0)].concat()
    } else {
        extremes
    };
    for seed in 1..=DRAWS {
        let mut best: Option<(f64, Situation)> = None;
        for situation in drawn {
            let out = strays(surveyor, &situation, &[id])
                .first()
                .map(|it| it.metres);
            if let Some(metres) = out.filter(|metres| best.is_none_or(|(most, _)| *metres > most)) {
                best = Some((metres, situation));
            }
        }
        if best.is_some() {
            return best.map(|(_, situation)| situation);
        }
        let Some(found) = surveyor.found(&goal, seed) else {
            break;
        };
        drawn = vec![found];
    }
    let note = format!(
        "it is not proved that the place of {} stays on the pitch",
        surveyor.cite(id)
    );
    surveyor.result.open.push(note);
    None
}

/// The term that holds where an area is off the pitch. `None` if it never is.
fn takes_out(surveyor: &mut Surveyor, area: AreaId) -> Option<TermId> {
    if let Some(shape) = surveyor.explorer.landmarks.areas.fixed(area) {
        let is_off = !shape.0.is_empty() && is_outside(shape, limits(true, None));
        return is_off.then(|| surveyor.explorer.landmarks.terms.constant(true));
    }
    surveyor.spend(SCAN_WORK);
    let past_lines = bands(surveyor, area, laws::pitch().grown(SLACK));
    if past_lines.is_empty() {
        return None;
    }
    let past_margin = bands(surveyor, area, limits(true, None));
    let landmarks = &mut surveyor.explorer.landmarks;
    let [past_lines, past_margin] = [past_lines, past_margin].map(|bands| {
        let area = landmarks.areas.of_rectangles(&bands);
        landmarks.terms.at_least(Bodies::BALL, area, 1)
    });
    let inside = laws::modes().filter(|mode| !is_restart_outside(*mode));
    let inside = landmarks.terms.add(Term::Modes(inside.map(mode_bit).sum()));
    let past_lines = landmarks.terms.all([inside, past_lines]);
    Some(landmarks.terms.any([past_lines, past_margin]))
}

/// The positions of the ball that take an area past the limits.
fn bands(surveyor: &Surveyor, area: AreaId, limits: Bounds) -> Vec<Bounds> {
    let mut bands = Vec::new();
    let axes: [fn(f64, f64) -> Vec2; 2] = [Vec2::new, |along, across| Vec2::new(across, along)];
    for point in axes {
        let along = |at: Vec2| at.dot(point(1.0, 0.0));
        let band = |from, to| Bounds::new(point(from, -FAR), point(to, FAR));
        let within = band(along(limits.min), along(limits.max));
        // Any value of the other coordinate will do, but one by which the script may divide.
        let is_off = |at: f64| is_outside(&surveyor.locate(area, point(at, 1.2345)), within);
        let end = along(Bounds::ground().max);
        let stops =
            (0..=STRETCHES).map(|step| end * (f64::from(2 * step) / f64::from(STRETCHES) - 1.0));
        let (mut start, mut last) = (None, -end);
        for at in stops {
            match (start, is_off(at)) {
                (None, true) => start = Some(edge(last, at, is_off)),
                (Some(from), false) => {
                    bands.push(band(from, edge(at, last, is_off)));
                    start = None;
                }
                _ => {}
            }
            last = at;
        }
        bands.extend(start.map(|from| band(from, end)));
    }
    bands
}

/// The nearest value to `on` that is still off.
fn edge(mut on: f64, mut off: f64, is_off: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..20 {
        let middle = (on + off) / 2.0;
        *(if is_off(middle) { &mut off } else { &mut on }) = middle;
    }
    off
}

/// A source whose place is off the pitch in some situation.
struct Stray {
    source: SourceId,
    players: Players,
    /// From the lines to the place's nearest point, roughly.
    metres: f64,
    words: String,
}

fn strays(surveyor: &mut Surveyor, situation: &Situation, among: &[SourceId]) -> Vec<Stray> {
    let areas = &surveyor.explorer.landmarks.areas;
    let is_fixed = |id: &&SourceId| {
        surveyor.sources[**id]
            .says
            .area
            .and_then(|it| areas.fixed(it))
            .is_some()
    };
    let fixed = Vec::from_iter(among.iter().filter(is_fixed));
    let (sample, mut strays) = (surveyor.sample(situation), Vec::<Stray>::new());
    for given in sample.given(|id| among.binary_search(&id).is_ok()) {
        let Given {
            source,
            order,
            shape: Some(shape),
        } = &given
        else {
            continue;
        };
        if shape.0.is_empty()
            || !is_outside(
                shape,
                limits(fixed.binary_search(&source).is_ok(), situation.mode),
            )
        {
            continue;
        }
        let player = Players::numbered(order.player.into());
        match strays.iter_mut().find(|it| it.source == *source) {
            Some(known) => known.players = known.players.or(player),
            None => strays.push(Stray {
                source: *source,
                players: player,
                metres: shape
                    .distance(laws::pitch().nearest(shape.0[0].middle()))
                    .unwrap_or_default(),
                words: sample.words(&given),
            }),
        }
    }
    strays
}

/// Reports every source that a situation takes off the pitch, and returns them.
fn report(surveyor: &mut Surveyor, found: Situation, waiting: &[SourceId]) -> Vec<SourceId> {
    let before = strays(surveyor, &found, waiting);
    let mut ids = Vec::from_iter(before.iter().map(|it| it.source));
    ids.sort_unstable();
    // Rounding the ball must not make it look less bad than it is.
    let situation = surveyor.simplify(found, |surveyor, simpler| {
        let now = strays(surveyor, simpler, &ids);
        let is_as_bad = |(now, then): (&Stray, &Stray)| {
            now.players == then.players && now.metres >= then.metres - SLACK
        };
        now.len() == before.len() && now.iter().zip(&before).all(is_as_bad)
    });
    let cases = Vec::from_iter(
        strays(surveyor, &situation, &ids)
            .into_iter()
            .map(|it| Case {
                players: it.players,
                sources: vec![surveyor.sources[it.source].origin],
                message: format!(
                    "{} told {}, {:.1} m outside",
                    who(it.players, ["is", "are"]),
                    it.words,
                    it.metres
                ),
            }),
    );
    surveyor.result.findings.push(Finding {
        kind: Kind::OffPitch,
        message: format!(
            "{} placed off the pitch",
            who(players_of(&cases), ["is", "are"])
        ),
        situation,
        also: Vec::new(),
        cases,
        notes: Vec::new(),
    });
    ids
}
