//! A situation as C states it.

use std::ffi::{c_char, c_int};

use coachlang_core::advisor::{Error, Owner, Positions, Situation, Team, Vec2};

use crate::texts;

/// It is not known who had the ball, or where a player is.
pub const COACHLANG_UNKNOWN: c_int = 0;
/// Our team.
pub const COACHLANG_OUR: c_int = 1;
/// The opponents.
pub const COACHLANG_OPP: c_int = 2;
/// Nobody has had the ball yet.
pub const COACHLANG_NOBODY: c_int = 3;
/// A player stands at a known point.
pub const COACHLANG_PLACED: c_int = 4;
/// A player is not in the match.
pub const COACHLANG_ABSENT: c_int = 5;

/// In metres, in the team's own coordinates: its goal is at x = -52.5.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CoachlangPoint {
    pub x: f64,
    pub y: f64,
}

#[repr(C)]
pub struct CoachlangPlayer {
    /// `COACHLANG_UNKNOWN`, `COACHLANG_PLACED` or `COACHLANG_ABSENT`.
    pub state: c_int,
    pub at: CoachlangPoint,
}

/// A moment in a match. In one that is all zeros, nothing is known.
#[repr(C)]
pub struct CoachlangSituation {
    pub has_ball: bool,
    pub ball: CoachlangPoint,
    /// A play mode of CLang such as "play_on", "other" for one that it cannot name, or NULL.
    pub mode: *const c_char,
    /// Who last had the ball: `COACHLANG_UNKNOWN`, `COACHLANG_NOBODY`, or else `COACHLANG_OUR` or
    /// `COACHLANG_OPP` with his number in `owner`.
    pub owner_team: c_int,
    pub owner: c_int,
    pub has_time: bool,
    pub time: u32,
    pub has_score: bool,
    pub our_goals: u32,
    pub opp_goals: u32,
    /// Player 1 comes first.
    pub our: [CoachlangPlayer; 11],
    pub opp: [CoachlangPlayer; 11],
}

impl From<CoachlangPoint> for Vec2 {
    fn from(CoachlangPoint { x, y }: CoachlangPoint) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for CoachlangPoint {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

pub fn player(team: c_int, number: c_int) -> Result<(Team, u8), String> {
    let team = match team {
        COACHLANG_OUR => Team::Our,
        COACHLANG_OPP => Team::Opp,
        _ => {
            return Err(format!(
                "{team} is no team; give COACHLANG_OUR or COACHLANG_OPP"
            ));
        }
    };
    match u8::try_from(number) {
        Ok(number @ 1..=11) => Ok((team, number)),
        _ => Err(Error::NoSuchPlayer(number.into()).to_string()),
    }
}

impl CoachlangSituation {
    /// # Safety
    ///
    /// `mode` must be null or a string.
    pub(crate) unsafe fn read(&self) -> Result<Situation, String> {
        // SAFETY: the caller's promise.
        let mode = unsafe { texts::read(self.mode) }.map(|text| {
            (text.parse()).map_err(|help| format!("cannot read the mode {text:?}; {help}"))
        });
        let owner = match self.owner_team {
            COACHLANG_UNKNOWN => None,
            COACHLANG_NOBODY => Some(Owner::Nobody),
            team => {
                Some(player(team, self.owner).map(|(team, number)| Owner::Player(team, number))?)
            }
        };
        let mut players = Positions::default();
        for (team, each) in [(Team::Our, &self.our), (Team::Opp, &self.opp)] {
            for (number, player) in (1..).zip(each) {
                match player.state {
                    COACHLANG_UNKNOWN => {}
                    COACHLANG_PLACED => players.set(team, number, Some(player.at.into())),
                    COACHLANG_ABSENT => players.set(team, number, None),
                    state => {
                        return Err(format!(
                            "{state} is no state of a player; give COACHLANG_UNKNOWN, COACHLANG_PLACED or COACHLANG_ABSENT"
                        ));
                    }
                }
            }
        }
        Ok(Situation {
            ball: self.has_ball.then(|| self.ball.into()),
            mode: mode.transpose()?,
            owner,
            time: self.has_time.then_some(self.time),
            score: self.has_score.then_some((self.our_goals, self.opp_goals)),
            players,
        })
    }
}
