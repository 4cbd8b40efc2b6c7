//! Who plays on which side.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }

    pub fn other(self) -> Self {
        [Self::Right, Self::Left][self as usize]
    }

    /// From the `l` or `r` of a recording.
    pub(super) fn of_letter(letter: u8) -> Option<Self> {
        match letter {
            b'l' => Some(Self::Left),
            b'r' => Some(Self::Right),
            _ => None,
        }
    }
}

impl std::str::FromStr for Side {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = Self::BOTH.into_iter().find(|side| side.name() == text);
        side.ok_or_else(|| "write `left` or `right`".into())
    }
}

/// The names of the left team and the right. A side that nobody has joined has an empty one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Teams(pub [String; 2]);

impl Teams {
    pub fn name(&self, side: Side) -> &str {
        &self.0[side as usize]
    }

    pub fn side_of(&self, name: &str) -> Option<Side> {
        let side = Side::BOTH.into_iter().find(|&side| self.name(side) == name);
        side.filter(|_| !name.is_empty())
    }
}

/// As in "`Red` (left) and `Blue` (right)".
impl std::fmt::Display for Teams {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [left, right] = Side::BOTH.map(|side| match self.name(side) {
            "" => format!("nobody ({})", side.name()),
            name => format!("`{name}` ({})", side.name()),
        });
        write!(f, "{left} and {right}")
    }
}
