//! Sets of players.

use crate::model::{Node, Player};

/// Uniform numbers from 1 to 11.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Players(u16);

impl Players {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111_1111_1110);

    /// 0 is everybody; a number past 11 is nobody.
    pub fn numbered(number: i32) -> Self {
        match number {
            0 => Self::ALL,
            1..=11 => Self(1 << number),
            _ => Self::NONE,
        }
    }

    /// Those whose entry passes a test. It tries all eleven, which spares the branches.
    pub fn passing<T>(entries: &[T; 11], test: impl Fn(&T) -> bool) -> Self {
        Self(
            entries
                .iter()
                .rfold(0, |bits, entry| (bits | u16::from(test(entry))) << 1),
        )
    }

    /// The numbers in a set, and whether it has variables too.
    pub fn written(set: Node) -> (Self, bool) {
        members(set).fold(
            (Self::NONE, false),
            |(players, variables), member| match Player::of(member) {
                Player::Number(number) => (players.or(Self::numbered(number)), variables),
                Player::Variable(_) => (players, true),
            },
        )
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn count(self) -> i32 {
        self.0.count_ones() as i32
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, number: u8) -> bool {
        self.0 & 1 << number != 0
    }

    /// The player, if there is just one.
    pub fn only(self) -> Option<u8> {
        self.0
            .is_power_of_two()
            .then(|| self.0.trailing_zeros() as u8)
    }

    pub fn bits(self) -> u32 {
        self.0.into()
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let number = (rest != 0).then(|| rest.trailing_zeros() as u8)?;
            rest &= rest - 1;
            Some(number)
        })
    }

    pub fn filter(self, keep: impl Fn(u8) -> bool) -> Self {
        Self(
            self.iter()
                .filter(|&number| keep(number))
                .map(|number| 1 << number)
                .sum(),
        )
    }
}

/// The numbers with spaces between, as in a set.
impl std::fmt::Display for Players {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        for (position, number) in self.iter().enumerate() {
            write!(f, "{}{number}", if position == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

/// The members of a set; a bare number of 2001 is a set of one.
pub fn members(set: Node) -> impl Iterator<Item = Node> + Clone {
    set.descendants()
        .filter(|node| !node.is_bracketed() && node.sort().is_some())
}
