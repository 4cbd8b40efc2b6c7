//! The players that a script is written for.

use std::str::FromStr;

/// What they read: the versions of CLang that they declare, or what one library parses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listeners {
    Seven,
    Eight,
    Both,
    Librcsc,
}

impl Listeners {
    pub fn declare_both(self) -> bool {
        matches!(self, Self::Both | Self::Librcsc)
    }
}

impl FromStr for Listeners {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "7" => Ok(Self::Seven),
            "8" => Ok(Self::Eight),
            "7-8" => Ok(Self::Both),
            "librcsc" => Ok(Self::Librcsc),
            _ => Err(format!(
                "`{text}` is not a kind of players; use `7`, `8`, `7-8` or `librcsc`"
            )),
        }
    }
}
