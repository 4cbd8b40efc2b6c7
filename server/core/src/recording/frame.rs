//! One moment of a recording.

use super::teams::Side;
use crate::analysis::{Owner, PlayMode, Players, Positions, Situation, Vec2};
use crate::model::Team;

/// Each pair has the left team first, and the coordinates are that team's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub time: u32,
    /// How many frames before it have the same time.
    pub stoppage: u32,
    pub(super) modes: [PlayMode; 2],
    pub(super) score: [u32; 2],
    pub(super) ball: Vec2,
    pub(super) owner: Option<(Side, u8)>,
    pub(super) at: [[Vec2; 11]; 2],
    pub(super) on_pitch: [Players; 2],
    pub(super) kickers: [Players; 2],
}

impl Frame {
    /// As the team on that side sees it, with its own goal at x = -52.5.
    pub fn situation(&self, side: Side) -> Situation {
        let team = |other: Side| if other == side { Team::Our } else { Team::Opp };
        let turned = |at: Vec2| match side {
            Side::Left => at,
            Side::Right => Vec2::default() - at,
        };
        let mut players = Positions::default();
        for other in Side::BOTH {
            for (number, at) in (1..=11).zip(&self.at[other as usize]) {
                let is_there = self.on_pitch[other as usize].has(number);
                players.set(team(other), number, is_there.then(|| turned(*at)));
            }
        }
        let owner = |(other, number)| Owner::Player(team(other), number);
        Situation {
            ball: Some(turned(self.ball)),
            mode: Some(self.modes[side as usize]),
            owner: Some(self.owner.map_or(Owner::Nobody, owner)),
            time: Some(self.time),
            score: Some(self.score(side)),
            players,
        }
    }

    /// That side's goals, then the other's.
    pub fn score(&self, side: Side) -> (u32, u32) {
        (self.score[side as usize], self.score[side.other() as usize])
    }

    /// Those who have kicked the ball since the frame before.
    pub fn kickers(&self, side: Side) -> Players {
        self.kickers[side as usize]
    }
}
