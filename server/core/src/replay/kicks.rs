//! Follows the ball from a player's last kick to where it ends up.

use super::conduct::{Chance, Conduct, Deed};
use super::places::{NEAR, is_at, our_orders, region};
use crate::analysis::{Owner, PlayMode, Players, Shape, Situation, Vec2};
use crate::language::pitch;
use crate::model::Team;
use crate::program::Evaluation;

/// A ball rolls this many times as far as in its first cycle, at the usual `ball_decay` of 0.94.
const ROLL: f64 = 1.0 / 0.06;
/// In metres: how far wide of a post a kick is still a shot.
const WIDE: f64 = 1.0;

enum Aim {
    Players(Players),
    Region(Shape),
    Goal,
}

struct Kick {
    player: u8,
    from: Vec2,
    is_shot: bool,
    /// His orders as he kicked, and whether each is a `dont`.
    aims: Vec<(Aim, bool)>,
}

#[derive(Default)]
pub struct Kicks {
    /// The frame before, and the owner's orders in it if he was by the ball.
    ball: Vec2,
    mode: Option<PlayMode>,
    owner: Option<u8>,
    aims: Vec<(Aim, bool)>,
    rolling: Option<Kick>,
}

impl Kicks {
    /// `kickers` are those of ours who have kicked since the frame before.
    pub fn watch(
        &mut self,
        team: &mut [Conduct; 11],
        evaluation: &Evaluation,
        situation: &Situation,
        kickers: Players,
        is_in_play: bool,
    ) {
        let ball = situation.ball.unwrap_or_default();
        let owner = match situation.owner {
            Some(Owner::Player(Team::Our, number)) => Some(number),
            _ => None,
        };
        if let Some(player) = self.owner.filter(|owner| kickers.has(*owner)) {
            self.rolling = Some(Kick {
                player,
                from: self.ball,
                is_shot: is_shot(self.ball, ball - self.ball),
                aims: std::mem::take(&mut self.aims),
            });
        }
        let has_stopped = !is_in_play && situation.mode != self.mode;
        if let Some(kick) = (self.rolling).take_if(|kick| has_stopped || owner != Some(kick.player))
        {
            // The referee has moved the ball by the time that a stoppage shows.
            let chance = match has_stopped {
                true => kick.chance(self.ball, None),
                false => kick.chance(ball, owner),
            };
            team[usize::from(kick.player) - 1].add(&chance);
        }

        (self.ball, self.mode, self.owner) = (ball, situation.mode, owner);
        self.aims.clear();
        let at = owner.and_then(|number| situation.players.get(Team::Our, number));
        if at.is_none_or(|at| (at - ball).length() > NEAR) {
            return;
        }
        let orders = our_orders(evaluation).filter(|order| Some(order.player) == owner);
        self.aims.extend(orders.filter_map(|order| {
            let aim = match order.action {
                "shoot" => Aim::Goal,
                "pass" if order.players.is_empty() => Aim::Region(region(&order, situation)?),
                "pass" => Aim::Players(order.players),
                _ => return None,
            };
            Some((aim, order.negated))
        }));
    }
}

impl Kick {
    fn chance(&self, end: Vec2, receiver: Option<u8>) -> Chance {
        let mut chance = Chance::default();
        // He was robbed, or only touched it.
        if (end - self.from).length() < NEAR && !self.is_shot {
            return chance;
        }
        for &(ref aim, negated) in &self.aims {
            let (deed, is_done) = match aim {
                Aim::Goal => (Deed::Shoot, self.is_shot),
                Aim::Players(named) => (Deed::Pass, receiver.is_some_and(|it| named.has(it))),
                Aim::Region(region) => (Deed::Pass, is_at(region, end, negated)),
            };
            chance.note(deed, negated, is_done);
        }
        chance
    }
}

fn is_shot(from: Vec2, step: Vec2) -> bool {
    let steps = (pitch::HALF_LENGTH - from.x) / step.x;
    (0.0..=ROLL).contains(&steps) && (from.y + step.y * steps).abs() <= pitch::GOAL.1 / 2.0 + WIDE
}
