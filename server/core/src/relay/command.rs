//! A coach's datagram, as the server sorts it.

use crate::language::Form;
use crate::model::Node;

/// The protocol of a coach who names none, and the first in which `say` takes CLang.
const DEFAULT_VERSION: f64 = 5.0;
const CLANG_VERSION: f64 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Init {
        speaks_clang: bool,
    },
    /// `has_free_text` matters only for a coach from before CLang.
    Say {
        has_free_text: bool,
    },
    Bye,
    /// Any other that the server knows. None changes what is relayed.
    Other,
    Unknown,
    Malformed,
}

impl Command {
    pub fn of(datagram: &str) -> Self {
        let Some((word, rest)) = Self::split(datagram) else {
            return Self::Malformed;
        };
        let other_if = |is_right| {
            if is_right {
                Self::Other
            } else {
                Self::Malformed
            }
        };
        match word {
            "say" => {
                let text = rest.trim_start_matches(|c: char| !c.is_ascii_whitespace());
                let is_text = |c: char| is_in_word(c) || "()".contains(c);
                Self::Say {
                    has_free_text: text.trim_ascii_start().starts_with(is_text),
                }
            }
            "init" => {
                let version = rest
                    .split_once("(version")
                    .and_then(|(_, version)| version.split(')').next()?.trim().parse().ok());
                Self::Init {
                    speaks_clang: version.unwrap_or(DEFAULT_VERSION) >= CLANG_VERSION,
                }
            }
            "bye" => Self::Bye,
            "done" | "look" | "check_ball" | "team_names" | "team_graphic" => Self::Other,
            "eye" => other_if(matches!(
                rest.trim_ascii_start().split([' ', '(', ')']).next(),
                Some("on" | "off")
            )),
            "compression" => other_if(integer(rest).is_some_and(|(level, _)| level <= 9)),
            "change_player_type" => other_if(integer(rest).is_some_and(|(_, rest)| {
                integer(rest).is_some() || rest.trim_ascii_start().starts_with("goalie")
            })),
            _ => Self::Unknown,
        }
    }

    /// The word after the opening bracket, and all that follows it.
    pub fn split(datagram: &str) -> Option<(&str, &str)> {
        let inside = datagram
            .trim_ascii_start()
            .strip_prefix('(')?
            .trim_ascii_start();
        let length = inside.find(|c| !is_in_word(c)).unwrap_or(inside.len());
        (length > 0).then(|| inside.split_at(length))
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-.+*/?<>_".contains(c)
}

/// The integer that starts a text after any blanks, and the rest.
pub(super) fn integer(text: &str) -> Option<(i32, &str)> {
    let text = text.trim_ascii_start();
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let number: i64 = text[..text.len() - rest.len()].parse().ok()?;
    Some((number as i32, rest))
}

/// What the server's parser makes of a `say`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speech {
    NotClang,
    Unsupported,
    Message(Kind, Needs),
}

impl Speech {
    /// Of a message that the parser accepts.
    pub fn of(root: Node) -> Self {
        let kind = match root.unwrapped().form() {
            Some(Form::Define) => Kind::Define,
            Some(Form::Switches) => Kind::Rule,
            Some(Form::Delete) => Kind::Delete,
            Some(Form::Advice | Form::Advice2001) => Kind::Advice,
            Some(Form::Info | Form::Info2001) => Kind::Info,
            Some(Form::Meta) => Kind::Meta,
            Some(Form::Freeform) => Kind::Freeform,
            Some(Form::Unsupported) => return Self::Unsupported,
            _ => return Self::NotClang,
        };
        let needs = match (root.message.clang7, root.message.clang8) {
            (None, None) => Needs::Either,
            (Some(_), None) => Needs::Seven,
            (None, Some(_)) => Needs::Eight,
            (Some(_), Some(_)) => Needs::Both,
        };
        Self::Message(kind, needs)
    }
}

/// The server counts each kind of message by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Define,
    Rule,
    Delete,
    Advice,
    Info,
    Meta,
    Freeform,
}

impl Kind {
    /// All but freeform pass a number of times in each window.
    pub(super) const WINDOWED: [Self; 6] = [
        Self::Define,
        Self::Rule,
        Self::Delete,
        Self::Advice,
        Self::Info,
        Self::Meta,
    ];

    pub fn keyword(self) -> &'static str {
        [
            "define", "rule", "delete", "advice", "info", "meta", "freeform",
        ][self as usize]
    }

    /// As it stands in the server's replies and parameters.
    pub(super) fn short_name(self) -> &'static str {
        if self == Self::Delete {
            "del"
        } else {
            self.keyword()
        }
    }
}

/// The versions of CLang that a player must have declared to hear a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Either,
    Seven,
    Eight,
    Both,
}

impl Needs {
    pub fn phrase(self) -> &'static str {
        ["CLang 7 or 8", "CLang 7", "CLang 8", "both CLang 7 and 8"][self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_sorted_as_the_server_does() {
        let say = |has_free_text| Command::Say { has_free_text };
        let init = |speaks_clang| Command::Init { speaks_clang };
        for (datagram, command) in [
            (" ( say go on)", say(true)),
            ("(say \"go\")", say(false)),
            ("(say)", say(false)),
            ("(init A)", init(false)),
            ("(init A Boss (version 6.9))", init(false)),
            ("(init A (version 7))", init(true)),
            ("(eye on)", Command::Other),
            ("(eye open)", Command::Malformed),
            ("(compression 10)", Command::Malformed),
            ("(change_player_type 2 goalie)", Command::Other),
            ("(change_player_type 2)", Command::Malformed),
            ("(rule (on all))", Command::Unknown),
            ("(SAY (rule (on all)))", Command::Unknown),
            ("# a comment", Command::Malformed),
            ("((true))", Command::Malformed),
            ("", Command::Malformed),
        ] {
            assert_eq!(Command::of(datagram), command, "{datagram}");
        }
    }
}
