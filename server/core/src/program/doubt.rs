//! Truth in a situation that may be partly unknown. Both types fit a register, since nearly all
//! that an evaluation does is to combine them.

use super::code::{Code, RegionId, VariableId};
use crate::analysis::{Players, Script, Unknown, UseId};
use crate::model::Team;

/// What an answer depends on: parts of the situation, and one of the gaps in the script.
/// The low half has a bit for each of `PARTS` and for each player, and the high half a `Gap`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Doubt(u64);

/// Something in the script that stands for nothing.
#[derive(Clone, Copy, Debug)]
pub enum Gap {
    NotFinite(RegionId),
    /// A point of player 0, or of one past 11.
    NoPlayer(RegionId),
    Variable(VariableId),
    Endless(UseId),
    Undefined(UseId),
}

const PARTS: [Unknown; 6] = [
    Unknown::Ball,
    Unknown::Mode,
    Unknown::Owner,
    Unknown::Time,
    Unknown::Score,
    Unknown::PastLimit,
];
const UNKNOWNS: u64 = u32::MAX as u64;
/// Above this a gap has its kind, and below it its number.
const GAP_KIND: u32 = 61;

impl Doubt {
    pub(super) const NONE: Self = Self(0);
    pub(super) const BALL: Self = Self::bit(0);
    pub(super) const MODE: Self = Self::bit(1);
    pub(super) const OWNER: Self = Self::bit(2);
    pub(super) const TIME: Self = Self::bit(3);
    pub(super) const SCORE: Self = Self::bit(4);
    pub(super) const PAST_LIMIT: Self = Self::bit(5);

    const fn bit(bit: usize) -> Self {
        Self(1 << bit)
    }

    pub(super) fn players(team: Team, players: Players) -> Self {
        Self(u64::from(players.bits()) << (PARTS.len() - 1 + 11 * team as usize))
    }

    pub fn is_none(self) -> bool {
        self == Self::NONE
    }

    /// Whether nothing is unknown, but a number is not finite.
    pub fn is_not_finite(self) -> bool {
        self.0 & UNKNOWNS == 0 && matches!(self.gap(), Some(Gap::NotFinite(_)))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0.max(other.0) | (self.0 | other.0) & UNKNOWNS)
    }

    fn gap(self) -> Option<Gap> {
        let index = ((self.0 % (1 << GAP_KIND)) >> 32) as usize;
        Some(match self.0 >> GAP_KIND {
            0 => return None,
            1 => Gap::NotFinite(index.into()),
            2 => Gap::NoPlayer(index.into()),
            3 => Gap::Variable(index.into()),
            4 => Gap::Endless(index.into()),
            _ => Gap::Undefined(index.into()),
        })
    }

    pub(super) fn unknowns<'s>(self, code: &Code, script: &'s Script) -> Vec<Unknown<'s>> {
        let gap = self.gap().map(|gap| match gap {
            Gap::NotFinite(id) => Unknown::NotFinite(script.node(code.regions[id].1)),
            Gap::NoPlayer(id) => Unknown::Variable(script.node(code.regions[id].1)),
            Gap::Variable(id) => Unknown::Variable(script.node(code.variables[id].1)),
            Gap::Endless(id) => Unknown::Endless(script.node(code.uses[id])),
            Gap::Undefined(id) => Unknown::Undefined(script.node(code.uses[id])),
        });
        let players = [Team::Our, Team::Opp]
            .into_iter()
            .flat_map(|team| (1..=11).map(move |number| Unknown::Player(team, number)));
        let unknown = PARTS
            .into_iter()
            .chain(players)
            .enumerate()
            .filter(|(bit, _)| self.0 & 1 << bit != 0);
        gap.into_iter()
            .chain(unknown.map(|(_, unknown)| unknown))
            .collect()
    }
}

impl From<Gap> for Doubt {
    fn from(gap: Gap) -> Self {
        let (kind, index) = match gap {
            Gap::NotFinite(id) => (1, id.raw()),
            Gap::NoPlayer(id) => (2, id.raw()),
            Gap::Variable(id) => (3, id.raw()),
            Gap::Endless(id) => (4, id.raw()),
            Gap::Undefined(id) => (5, id.raw()),
        };
        Self(kind << GAP_KIND | u64::from(index) << 32)
    }
}

/// Yes, no, or true but for a doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Truth(Doubt);

impl Truth {
    pub const YES: Self = Self(Doubt::NONE);
    /// The doubt that swallows every other.
    pub const NO: Self = Self(Doubt(u64::MAX));

    pub fn of(known: bool) -> Self {
        if known { Self::YES } else { Self::NO }
    }

    pub fn unless(doubt: Doubt) -> Self {
        Self(doubt)
    }

    /// `None` if it is false.
    pub fn doubt(self) -> Option<Doubt> {
        (self != Self::NO).then_some(self.0)
    }

    pub fn not(self) -> Self {
        match self {
            Self::NO => Self::YES,
            Self::YES => Self::NO,
            maybe => maybe,
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0.and(other.0))
    }

    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::NO, only) | (only, Self::NO) => only,
            (Self::YES, _) | (_, Self::YES) => Self::YES,
            _ => self.and(other),
        }
    }
}
