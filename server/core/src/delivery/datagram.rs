//! What the server sends a coach. None of it is trusted.

use crate::analysis::Players;
use crate::relay::Command;

/// The longest name of a reply or a call that is read.
const LONGEST_NAME: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Datagram<'a> {
    /// `(ok say)`.
    Accepted,
    /// The name in `(error NAME)`.
    Error(&'a str),
    /// The `(name value)` pairs of `server_param`.
    Parameters(&'a str),
    /// One of our players, with the least and the greatest version of CLang that he reads.
    Declared(u8, u32, u32),
    /// A cycle has begun, with these of our players on the pitch.
    Sight(u32, Players),
    Referee(u32, &'a str),
    /// A server in synchronous mode waits for `(done)`.
    Think,
    /// The answer to the `init` of a player or a trainer.
    WrongWelcome,
    /// Anything else that only a coach who is connected is sent.
    Other,
}

impl<'a> Datagram<'a> {
    /// `None` for what is not the server's.
    pub fn read(text: &'a str, team: &str) -> Option<Self> {
        let (word, rest) = Command::split(text)?;
        let mut words = words(rest);
        Some(match word {
            "ok" if words.next() == Some("say") => Self::Accepted,
            "error" => Self::Error(name(words.next()?)?),
            "server_param" => Self::Parameters(rest),
            "clang" => declaration(rest, team).unwrap_or(Self::Other),
            "see_global" => {
                let players = rest.split("(p ").filter_map(|text| player(text, team));
                let players = players.map(|(number, _)| Players::numbered(number.into()));
                Self::Sight(
                    words.next()?.parse().ok()?,
                    players.fold(Players::NONE, Players::or),
                )
            }
            "hear" => match (words.next()?.parse().ok()?, words.next()?) {
                (time, "referee") => Self::Referee(time, name(words.next()?)?),
                _ => Self::Other,
            },
            "think" => Self::Think,
            "init" if words.nth(1) != Some("ok") => Self::WrongWelcome,
            "init" | "ok" | "warning" | "player_param" | "player_type" | "change_player_type" => {
                Self::Other
            }
            _ => return None,
        })
    }
}

pub fn parameter(pairs: &str, wanted: &str) -> Option<f64> {
    pairs.split('(').find_map(|pair| {
        let mut words = words(pair);
        words.next().filter(|name| *name == wanted)?;
        words.next()?.parse().ok()
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_ascii_whitespace() || "()\0".contains(c))
        .filter(|word| !word.is_empty())
}

/// A word that is safe to show.
fn name(word: &str) -> Option<&str> {
    let is_plain = word.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_');
    (is_plain && word.len() <= LONGEST_NAME).then_some(word)
}

/// From what follows `(p `: the number of one of ours, and what follows his bracket.
fn player<'a>(text: &'a str, team: &str) -> Option<(u8, &'a str)> {
    let text = text.strip_prefix('"')?.strip_prefix(team)?;
    let (inside, rest) = text.strip_prefix('"')?.split_once(')')?;
    let number = words(inside).next()?.parse().ok()?;
    (1..=11).contains(&number).then_some((number, rest))
}

fn declaration(text: &str, team: &str) -> Option<Datagram<'static>> {
    let (number, rest) = player(text.split_once("(p ")?.1, team)?;
    let mut versions = words(rest).map(|word| word.parse().ok());
    let (least, greatest) = (versions.next()??, versions.next()??);
    Some(Datagram::Declared(number, least, greatest))
}

#[cfg(test)]
mod tests {
    use super::Datagram::*;
    use super::*;

    #[test]
    fn only_our_team_and_the_referee_count() {
        let sight = r#"(see_global 7 ((b) 0 0 0 0) ((p "Red" 1 goalie) -49 0) ((p "Red2" 2) 0 0) ((p "Red" 0) 0 0))"#;
        for (text, read) in [
            (sight, Some(Sight(7, Players::numbered(1)))),
            (
                r#"(clang (ver (p "Red" 1 goalie) 7 8))"#,
                Some(Declared(1, 7, 8)),
            ),
            (r#"(clang (ver (p "Blue" 2) 7 8))"#, Some(Other)),
            ("(hear 33 referee play_on)\0", Some(Referee(33, "play_on"))),
            (r#"(hear 33 (p "Red" 2) "referee play_on")"#, Some(Other)),
            ("(ok say)\0", Some(Accepted)),
            ("(ok eye on)", Some(Other)),
            ("(error no_such_team)", Some(Error("no_such_team"))),
            ("(error \x1b[2J)", None),
            ("(see_global -1)", None),
            ("HTTP/1.1 400", None),
        ] {
            assert_eq!(Datagram::read(text, "Red"), read, "{text}");
        }
    }

    #[test]
    fn a_parameter_is_found_by_its_whole_name() {
        let pairs = r#" (extra_half_time 100)(log_dir "./")(half_time -1))"#;
        assert_eq!(parameter(pairs, "half_time"), Some(-1.0));
        assert_eq!(parameter(pairs, "log_dir"), None);
    }
}
