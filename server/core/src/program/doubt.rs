//! Truth in a situation that may be partly unknown.

use crate::analysis::{NodeId, Script, Unknown};
use crate::model::Team;

/// What an answer depends on: parts of the situation, and the first gap in the script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Doubt {
    /// A bit for each of `PARTS`, and then for each player.
    unknown: u32,
    gap: Option<Gap>,
}

/// Something in the script that stands for nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Gap {
    Undefined(NodeId),
    Endless(NodeId),
    Variable(NodeId),
    NotFinite(NodeId),
}

const PARTS: [Unknown; 6] = [
    Unknown::Ball,
    Unknown::Mode,
    Unknown::Owner,
    Unknown::Time,
    Unknown::Score,
    Unknown::PastLimit,
];

impl Doubt {
    pub(super) const NONE: Self = Self {
        unknown: 0,
        gap: None,
    };
    pub(super) const BALL: Self = Self::bit(0);
    pub(super) const MODE: Self = Self::bit(1);
    pub(super) const OWNER: Self = Self::bit(2);
    pub(super) const TIME: Self = Self::bit(3);
    pub(super) const SCORE: Self = Self::bit(4);
    pub(super) const PAST_LIMIT: Self = Self::bit(5);

    const fn bit(bit: usize) -> Self {
        Self {
            unknown: 1 << bit,
            gap: None,
        }
    }

    pub(super) fn player(team: Team, number: u8) -> Self {
        Self::bit(PARTS.len() + 11 * team as usize + usize::from(number) - 1)
    }

    pub fn is_none(self) -> bool {
        self.unknown == 0 && self.gap.is_none()
    }

    /// Whether a fuller situation could never settle it, since a number is not finite.
    pub fn is_not_finite(self) -> bool {
        self.unknown == 0 && matches!(self.gap, Some(Gap::NotFinite(_)))
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            unknown: self.unknown | other.unknown,
            gap: self.gap.or(other.gap),
        }
    }

    /// `script` is the one that the program was made of.
    pub fn unknowns(self, script: &Script) -> impl Iterator<Item = Unknown<'_>> {
        let gap = self.gap.map(|gap| match gap {
            Gap::Undefined(id) => Unknown::Undefined(script.node(id)),
            Gap::Endless(id) => Unknown::Endless(script.node(id)),
            Gap::Variable(id) => Unknown::Variable(script.node(id)),
            Gap::NotFinite(id) => Unknown::NotFinite(script.node(id)),
        });
        let players = [Team::Our, Team::Opp]
            .into_iter()
            .flat_map(|team| (1..=11).map(move |number| Unknown::Player(team, number)));
        let all = PARTS.into_iter().chain(players).enumerate();
        gap.into_iter().chain(
            all.filter(move |(bit, _)| self.unknown & 1 << bit != 0)
                .map(|(_, unknown)| unknown),
        )
    }
}

impl From<Gap> for Doubt {
    fn from(gap: Gap) -> Self {
        Self {
            unknown: 0,
            gap: Some(gap),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Truth {
    No,
    Maybe(Doubt),
    Yes,
}

impl Truth {
    pub fn of(known: bool) -> Self {
        if known { Self::Yes } else { Self::No }
    }

    /// True, but for the doubt.
    pub fn unless(doubt: Doubt) -> Self {
        if doubt.is_none() {
            Self::Yes
        } else {
            Self::Maybe(doubt)
        }
    }

    /// `None` if it is false.
    pub fn doubt(self) -> Option<Doubt> {
        match self {
            Self::No => None,
            Self::Maybe(doubt) => Some(doubt),
            Self::Yes => Some(Doubt::NONE),
        }
    }

    pub fn not(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Yes => Self::No,
            maybe => maybe,
        }
    }

    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Yes, only) | (only, Self::Yes) => only,
            (Self::Maybe(one), Self::Maybe(other)) => Self::Maybe(one.and(other)),
            _ => Self::No,
        }
    }

    pub fn or(self, other: Self) -> Self {
        self.not().and(other.not()).not()
    }
}
