//! What one line of a search has settled so far.

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::placing::{Demand, Layout};
use crate::analysis::{Bounds, Piece, Players, Shape, Situation, Vec2, laws};
use crate::model::{Counter, Team};
use crate::program::landmarks::{
    Areas, Bodies, Body, Slot, Term, TermId, Terms, mode_bit, owner_bit, owners,
};

/// Past this many rectangles, the ball's room is narrowed no further, which only costs proofs.
const ROOM_PIECES: usize = 256;
const NORMAL_TIME: i64 = 6000;
const USUAL_GOALS: i64 = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wish {
    pub term: TermId,
    pub is_true: bool,
    /// There a variable stands for one player at a time.
    pub is_under_not: bool,
}

impl Wish {
    pub fn new(term: TermId, is_true: bool) -> Self {
        Self {
            term,
            is_true,
            is_under_not: false,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Variable {
    /// Those whom the search means it to stand for.
    pub chosen: Players,
    /// Those whom `unum` and `bowner` leave it.
    pub range: Players,
    /// A `ppos` has narrowed it.
    pub is_placed: bool,
}

#[derive(Clone)]
pub struct Branch {
    pub modes: u32,
    pub owners: u32,
    /// The least and the greatest value of each `Counter`.
    counters: [[i64; 2]; 4],
    /// The ball is in one of these, if anywhere.
    room: Vec<Bounds>,
    /// Of terms without variables.
    pub taken: FxHashMap<TermId, bool>,
    /// Of the others, since names can bring one up again and again.
    pub entered: FxHashSet<Wish>,
    /// Each can be met in more ways than one.
    pub open: Vec<Wish>,
    pub variables: FxHashMap<Slot, Variable>,
    pub demands: Vec<Demand>,
    pub layout: Layout,
}

impl Branch {
    pub fn new(layout: Layout) -> Self {
        let (most, far) = (i64::from(u32::MAX), Vec2::new(f64::MAX, f64::MAX));
        Self {
            modes: laws::modes().map(mode_bit).sum(),
            owners: owners().map(owner_bit).sum(),
            counters: [[0, most], [0, most], [0, most], [-most, most]],
            room: vec![Bounds::new(far * -1.0, far)],
            taken: FxHashMap::default(),
            entered: FxHashSet::default(),
            open: Vec::new(),
            variables: FxHashMap::default(),
            demands: Vec::new(),
            layout,
        }
    }

    /// The truth of a term, if it follows at a glance, through so many levels of brackets.
    pub fn knows(&self, terms: &Terms, id: TermId, levels: u8) -> Option<bool> {
        let among = |left: u32, set: u32| match (left & set, left & !set) {
            (0, _) => Some(false),
            (_, 0) => Some(true),
            _ => None,
        };
        let has = |parts: &[TermId], truth| {
            let mut known = parts.iter().map(|it| self.knows(terms, *it, levels - 1));
            (levels > 0 && known.any(|known| known == Some(truth))).then_some(truth)
        };
        match *terms.get(id) {
            _ if self.taken.contains_key(&id) => Some(self.taken[&id]),
            Term::Not(inner) => self.knows(terms, inner, levels).map(|truth| !truth),
            Term::And(ref parts) => has(parts, false),
            Term::Or(ref parts) => has(parts, true),
            Term::Modes(set) => among(self.modes, set),
            Term::Owners(set) => among(self.owners, set),
            Term::AtMost(counter, value) => {
                let [least, most] = self.counters[counter];
                (value < least || value >= most).then_some(value >= most)
            }
            _ => None,
        }
    }

    /// Returns whether that is still possible, as do the methods below.
    pub fn limit(&mut self, counter: usize, value: i64, is_at_most: bool) -> bool {
        let [least, most] = &mut self.counters[counter];
        match is_at_most {
            true => *most = value.min(*most),
            false => *least = (value + 1).max(*least),
        }
        let mut ranges = self.counters.into_iter().chain([self.leads()]);
        ranges.all(|[least, most]| least <= most)
    }

    /// The goal differences that the three counters of goals leave.
    fn leads(&self) -> [i64; 2] {
        let [_, our, opp, lead] = self.counters;
        [lead[0].max(our[0] - opp[1]), lead[1].min(our[1] - opp[0])]
    }

    pub fn demand(&mut self, areas: &Areas, demand: Demand) -> bool {
        self.demands.push(demand);
        let clashes = |other: &Demand| {
            other.area == demand.area && (demand.outnumbers(other) || other.outnumbers(&demand))
        };
        if self.demands.iter().any(clashes) {
            return false;
        }
        match areas.fixed(demand.area) {
            Some(shape) if demand.bodies == Bodies::BALL && demand.least > 0 => self.keep_in(shape),
            Some(shape) if demand.bodies == Bodies::BALL => self.keep_out(shape),
            _ => {}
        }
        !self.room.is_empty()
    }

    fn keep_in(&mut self, shape: &Shape) {
        let mut around = Vec::from_iter(shape.0.iter().map(Piece::bounds));
        if self.room.len() * around.len() > ROOM_PIECES {
            around = Vec::from_iter(shape.bounds());
        }
        let common =
            |room: &Bounds| Vec::from_iter(around.iter().filter_map(|it| it.intersection(*room)));
        self.room = self.room.iter().flat_map(common).collect();
    }

    fn keep_out(&mut self, shape: &Shape) {
        for piece in &shape.0 {
            if matches!(piece, Piece::Point(_) | Piece::Rectangle(_))
                && self.room.len() < ROOM_PIECES
            {
                let rest = self.room.iter().flat_map(|it| without(*it, piece.bounds()));
                self.room = rest.collect();
            }
        }
    }

    /// Draws what is still open.
    pub fn situation(&self, random: &mut Rng) -> Situation {
        let modes = Vec::from_iter(laws::modes().filter(|it| self.modes & mode_bit(*it) != 0));
        let owners = Vec::from_iter(owners().filter(|it| self.owners & owner_bit(*it) != 0));
        let [our, opp] =
            [Counter::OurGoals, Counter::OppGoals].map(|it| self.counters[it as usize]);
        let time = draw(
            self.counters[Counter::Time as usize],
            [0, NORMAL_TIME],
            random,
        );
        let lead = draw(self.leads(), [-USUAL_GOALS, USUAL_GOALS], random);
        let goals = [our[0].max(opp[0] + lead), our[1].min(opp[1] + lead)];
        let goals = draw(goals, [0, USUAL_GOALS], random);
        let team = |team| (1..=11).map(move |number| (team, number));
        let players = team(Team::Our).chain(team(Team::Opp));
        Situation {
            ball: Some(self.layout[Body::BALL.0]),
            mode: random.choice(modes),
            owner: random.choice(owners),
            time: Some(time as u32),
            score: Some((goals as u32, (goals - lead) as u32)),
            players: players.zip(self.layout).collect(),
        }
    }
}

/// A number that is allowed, and usual if that can be. It is often the first or the last.
fn draw([least, most]: [i64; 2], usual: [i64; 2], random: &mut Rng) -> i64 {
    let [least, most] = usual.map(|end| end.clamp(least, most));
    match random.u8(..4) {
        0 => least,
        1 => most,
        _ => random.i64(least..=most),
    }
}

/// Exactly those pairs of floating-point numbers that are in one rectangle and not in another.
fn without(whole: Bounds, hole: Bounds) -> Vec<Bounds> {
    let Some(Bounds { min, max }) = whole.intersection(hole) else {
        return vec![whole];
    };
    let (from, to) = (whole.min, whole.max);
    let sides = [
        [from.x, from.y, min.x.next_down(), to.y],
        [max.x.next_up(), from.y, to.x, to.y],
        [min.x, from.y, max.x, min.y.next_down()],
        [min.x, max.y.next_up(), max.x, to.y],
    ];
    let sides = (sides.into_iter()).filter(|[x, y, to_x, to_y]| x <= to_x && y <= to_y);
    Vec::from_iter(
        sides.map(|[x, y, to_x, to_y]| Bounds::new(Vec2::new(x, y), Vec2::new(to_x, to_y))),
    )
}
