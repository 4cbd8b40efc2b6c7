//! Which players of a team are there, and what each has declared.

use super::Needs;
use super::command::{Command, integer};
use crate::analysis::Players;

/// A player's commands that change what he hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerCommand {
    Join,
    /// The least and the greatest version of CLang that he reads.
    Declare(u32, u32),
    Leave,
}

impl PlayerCommand {
    /// False for most datagrams that hold none, at a glance: each has one of these letters.
    pub fn may_be_in(datagram: &[u8]) -> bool {
        datagram.starts_with(b"(init")
            || datagram.starts_with(b"(rec")
            || memchr::memchr2(b'b', b'l', datagram).is_some()
    }

    /// Those among the commands of a datagram.
    pub fn all_in(mut datagram: &str) -> Vec<Self> {
        let mut commands = Vec::new();
        while let Some((word, rest)) = Command::split(datagram) {
            commands.extend(match word {
                "init" | "reconnect" => Some(Self::Join),
                "bye" => Some(Self::Leave),
                "clang" => declaration(rest),
                _ => None,
            });
            // Text with no quotes takes the rest of the datagram with it.
            if word == "say" && !rest.trim_ascii_start().starts_with('"') {
                break;
            }
            datagram = after_list(rest);
        }
        commands
    }
}

fn declaration(text: &str) -> Option<PlayerCommand> {
    let (_, text) = Command::split(text).filter(|(word, _)| *word == "ver")?;
    let (least, text) = integer(text)?;
    let (greatest, text) = integer(text)?;
    let text = text.trim_ascii_start().strip_prefix(')')?;
    let is_closed = text.trim_ascii_start().starts_with(')');
    is_closed.then_some(PlayerCommand::Declare(
        least.cast_unsigned(),
        greatest.cast_unsigned(),
    ))
}

/// What follows the bracket that closes the list which `text` is inside.
fn after_list(text: &str) -> &str {
    let (mut depth, mut is_quoted) = (1, false);
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'(' if !is_quoted => depth += 1,
            b')' if !is_quoted && depth == 1 => return &text[offset + 1..],
            b')' if !is_quoted => depth -= 1,
            _ => {}
        }
    }
    ""
}

/// Who was there when a message was relayed. All but the first hear `(unsupported_clang)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hearing {
    pub understood: Players,
    pub other_version: Players,
    pub undeclared: Players,
}

impl Hearing {
    pub fn unsupported(self) -> Players {
        self.other_version.or(self.undeclared)
    }
}

#[derive(Default)]
pub(super) struct Squad {
    present: Players,
    declared: Players,
    seven: Players,
    eight: Players,
}

impl Squad {
    pub fn apply(&mut self, number: u8, command: PlayerCommand) {
        let player = Players::ALL.filter(|other| other == number);
        let set = |players: &mut Players, is_in| {
            *players = if is_in {
                players.or(player)
            } else {
                players.without(player)
            }
        };
        set(&mut self.present, command != PlayerCommand::Leave);
        if let PlayerCommand::Declare(least, greatest) = command {
            set(&mut self.declared, true);
            set(&mut self.seven, (least..=greatest).contains(&7));
            set(&mut self.eight, (least..=greatest).contains(&8));
        }
    }

    pub fn hearing(&self, needs: Needs) -> Hearing {
        let able = match needs {
            Needs::Either => self.seven.or(self.eight),
            Needs::Seven => self.seven,
            Needs::Eight => self.eight,
            Needs::Both => self.seven.and(self.eight),
        };
        Hearing {
            understood: self.present.and(able),
            other_version: self.present.and(self.declared).without(able),
            undeclared: self.present.without(self.declared),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PlayerCommand::*;
    use super::*;

    #[test]
    fn a_datagram_may_hold_several_commands() {
        for (datagram, commands) in [
            ("(ear (off opp))(clang (ver 7 8))", &[Declare(7, 8)][..]),
            ("( clang ( ver 8 8 ) ) (bye)", &[Declare(8, 8), Leave]),
            ("(say \"(bye)\")(clang (ver 7 7))", &[Declare(7, 7)]),
            ("(say hello)(clang (ver 7 7))", &[]),
            ("(clang (ver 7.0 8))", &[]),
            ("(clang (ver 7 8)", &[]),
            ("(reconnect A 3)", &[Join]),
            ("(init A)", &[Join]),
        ] {
            assert_eq!(PlayerCommand::all_in(datagram), commands, "{datagram}");
            assert!(PlayerCommand::may_be_in(datagram.as_bytes()));
        }
    }
}
