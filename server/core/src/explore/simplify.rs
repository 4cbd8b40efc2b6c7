//! Makes a situation easy to read: only the parts that matter, in round numbers.

use super::points::on_grid;
use crate::analysis::laws::{self, Law};
use crate::analysis::{PlayMode, Situation, Vec2};
use crate::model::Team;

/// The grids that a coordinate is tried on, in lines to the metre.
const GRIDS: [f64; 9] = [0.1, 0.2, 1.0, 2.0, 10.0, 100.0, 1e3, 1e6, 1e10];

/// Whether the referee allows it, for some choice of the parts that are left out.
pub fn is_lawful(situation: &Situation) -> bool {
    let allows = |mode: PlayMode| {
        let law = Law::of(mode);
        let has_room = |ball| law.ball.iter().any(|area| area.contains(ball));
        let mut players = situation.players.iter();
        let goals = law.scorer.zip(situation.score);
        situation.ball.is_none_or(has_room)
            && players.all(|((team, _), at)| law.players[team as usize].contains(at))
            && goals.is_none_or(|(team, (our, opp))| [our, opp][team as usize] > 0)
    };
    match situation.mode {
        Some(mode) => allows(mode),
        None => laws::modes().any(allows),
    }
}

/// `shows` says whether a situation still shows what this one does, and for certain.
pub fn simplify(
    situation: Situation,
    stays_lawful: bool,
    mut shows: impl FnMut(&Situation) -> bool,
) -> Situation {
    let mut simplifier = Simplifier {
        best: situation,
        shows: &mut |simpler| (!stays_lawful || is_lawful(simpler)) && shows(simpler),
    };
    simplifier.drop_players(&Vec::from_iter(
        situation.players.stated().map(|(it, _)| it),
    ));
    simplifier.drop_parts();
    simplifier.round();
    simplifier.best
}

/// Takes each part of `present` with which a situation still shows the same.
pub fn bring_near(
    situation: Situation,
    present: &Situation,
    mut shows: impl FnMut(&Situation) -> bool,
) -> Situation {
    let stays_lawful = is_lawful(&situation) && is_lawful(present);
    let mut simplifier = Simplifier {
        best: situation,
        shows: &mut |nearer| (!stays_lawful || is_lawful(nearer)) && shows(nearer),
    };
    simplifier.attempt(|it| it.mode = present.mode.or(it.mode));
    simplifier.attempt(|it| it.ball = present.ball.or(it.ball));
    simplifier.attempt(|it| it.owner = present.owner.or(it.owner));
    simplifier.attempt(|it| it.time = present.time.or(it.time));
    simplifier.attempt(|it| it.score = present.score.or(it.score));
    for ((team, number), at) in present.players.stated() {
        simplifier.attempt(|it| it.players.set(team, number, at));
    }
    simplifier.best
}

struct Simplifier<'s> {
    best: Situation,
    shows: &'s mut dyn FnMut(&Situation) -> bool,
}

impl Simplifier<'_> {
    /// Keeps a change if the situation still shows the same, and returns whether it does.
    fn attempt(&mut self, change: impl FnOnce(&mut Situation)) -> bool {
        let mut simpler = self.best;
        change(&mut simpler);
        let is_kept = simpler == self.best || (self.shows)(&simpler);
        if is_kept {
            self.best = simpler;
        }
        is_kept
    }

    /// Keeps the first of the values that will do.
    fn settle<T>(&mut self, values: impl IntoIterator<Item = T>, set: impl Fn(&mut Situation, T)) {
        for value in values {
            if self.attempt(|situation| set(situation, value)) {
                return;
            }
        }
    }

    /// All at once, or else by halves.
    fn drop_players(&mut self, players: &[(Team, u8)]) {
        let drop = |situation: &mut Situation| {
            let kept = (situation.players.stated()).filter(|(it, _)| !players.contains(it));
            situation.players = kept.collect();
        };
        if !self.attempt(drop) && players.len() > 1 {
            let (first, second) = players.split_at(players.len() / 2);
            self.drop_players(second);
            self.drop_players(first);
        }
    }

    fn drop_parts(&mut self) {
        let scores = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2)].map(Some);
        self.settle([None].into_iter().chain(scores), |it, score| {
            it.score = score
        });
        let times = [1000, 100, 10].map(|step| self.best.time.map(|time| time / step * step));
        self.settle([None].into_iter().chain(times), |it, time| it.time = time);
        self.attempt(|it| it.owner = None);
        self.settle([None, "play_on".parse().ok()], |it, mode| it.mode = mode);
        self.attempt(|it| it.ball = None);
    }

    fn round(&mut self) {
        self.attempt(|it| it.ball = it.ball.map(|_| Vec2::default()));
        if let Some(at) = self.best.ball {
            self.round_point(at, |it, at| it.ball = Some(at));
        }
        // Most players can stand almost anywhere, so a team at a time saves most of the attempts.
        let players = self.best.players;
        for side in [Team::Our, Team::Opp] {
            self.attempt(|it| {
                for ((team, number), at) in players.iter().filter(|((team, _), _)| *team == side) {
                    let rounded = Vec2::new(on_grid(at.x, GRIDS[0]), on_grid(at.y, GRIDS[0]));
                    it.players.set(team, number, Some(rounded));
                }
            });
        }
        let players = self.best.players;
        for ((team, number), at) in players.iter() {
            self.round_point(at, |it, at| it.players.set(team, number, Some(at)));
        }
    }

    fn round_point(&mut self, mut at: Vec2, set: impl Fn(&mut Situation, Vec2)) {
        let axes: [fn(&mut Vec2) -> &mut f64; 2] = [|at| &mut at.x, |at| &mut at.y];
        let is_on_pitch = laws::pitch().contains(at);
        for axis in axes {
            let (exact, mut moved) = (*axis(&mut at), at);
            for grid in GRIDS {
                *axis(&mut moved) = on_grid(exact, grid);
                let is_fit = moved.is_finite() && laws::pitch().contains(moved) >= is_on_pitch;
                if is_fit && self.attempt(|situation| set(situation, moved)) {
                    at = moved;
                    break;
                }
            }
        }
    }
}
