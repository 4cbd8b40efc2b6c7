//! The versions of CLang, and what a script may be written for.

use std::{fmt, str::FromStr};

/// A set of the three versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Versions(u8);

impl Versions {
    pub const NONE: Self = Self(0);
    pub const V2001: Self = Self(1);
    pub const V11: Self = Self(2);
    pub const V19: Self = Self(4);
    pub const SERVERS: Self = Self(6);
    pub const BEFORE_19: Self = Self(3);
    pub const ALL: Self = Self(7);

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn targets(self) -> impl Iterator<Item = Target> {
        let pinned = [Target::V2001, Target::V11, Target::V19];
        pinned.into_iter().filter(move |t| self.meets(t.versions()))
    }
}

/// The version that a script is written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Target {
    #[default]
    Any,
    V2001,
    V11,
    V19,
}

impl Target {
    pub const ALL: [Self; 4] = [Self::Any, Self::V2001, Self::V11, Self::V19];

    pub fn name(self) -> &'static str {
        match self {
            Self::Any => "any",
            Self::V2001 => "2001",
            Self::V11 => "11",
            Self::V19 => "19",
        }
    }

    pub fn versions(self) -> Versions {
        match self {
            Self::Any => Versions::ALL,
            Self::V2001 => Versions::V2001,
            Self::V11 => Versions::V11,
            Self::V19 => Versions::V19,
        }
    }

    /// The server that relays a script for this target: today's, unless it is pinned to 11.
    pub fn server(self) -> Self {
        if self == Self::V11 { self } else { Self::V19 }
    }

    pub fn is_server(self) -> bool {
        matches!(self, Self::V11 | Self::V19)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|target| target.name() == text);
        found.ok_or_else(|| format!("`{text}` is not a target; use `any`, `2001`, `11` or `19`"))
    }
}
