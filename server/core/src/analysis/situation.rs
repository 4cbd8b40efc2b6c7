//! A moment in a match, of which any part may be unknown.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Piece, Players, Vec2};
use crate::language::{Mode, Sort, Versions, Word, suggest};
use crate::model::Team;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Situation {
    pub ball: Option<Vec2>,
    pub mode: Option<PlayMode>,
    pub owner: Option<Owner>,
    pub time: Option<u32>,
    /// Our goals, then theirs.
    pub score: Option<(u32, u32)>,
    pub players: Positions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayMode {
    Named(Mode),
    /// One that CLang cannot name, such as an offside or a penalty.
    Other,
}

/// The last player who had the ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Player(Team, u8),
    Nobody,
}

/// A team and a uniform number from 1 to 11, with where that player stands, unless he is absent.
pub type PlacedPlayer = ((Team, u8), Option<Vec2>);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Positions {
    at: [[Vec2; 11]; 2],
    known: [Players; 2],
    /// Not in the match, and so in no region.
    absent: [Players; 2],
}

impl Positions {
    pub fn get(&self, team: Team, number: u8) -> Option<Vec2> {
        self.known[team as usize]
            .has(number)
            .then(|| self.at[team as usize][usize::from(number) - 1])
    }

    /// Those of the `candidates` who are known to stand in a piece.
    pub fn within(&self, piece: &Piece, team: Team, candidates: Players) -> Players {
        let (at, bounds) = (&self.at[team as usize], piece.bounds());

        let near = Players::passing(at, |at| bounds.contains(*at))
            .and(candidates)
            .and(self.known[team as usize]);
        match piece {
            Piece::Rectangle(_) => near,
            _ => near.filter(|number| piece.contains(at[usize::from(number) - 1])),
        }
    }

    /// Those of whom nothing is known.
    pub fn missing(&self, team: Team) -> Players {
        Players::ALL.without(self.known[team as usize].or(self.absent[team as usize]))
    }

    /// Puts a player somewhere, or with `None` makes him absent.
    #[inline]
    pub fn set(&mut self, team: Team, number: u8, at: Option<Vec2>) {
        let (team, player) = (team as usize, Players::numbered(number.into()));
        let (joins, leaves) = match at {
            Some(_) => (&mut self.known[team], &mut self.absent[team]),
            None => (&mut self.absent[team], &mut self.known[team]),
        };
        (*joins, *leaves) = (joins.or(player), leaves.without(player));
        self.at[team][usize::from(number) - 1] = at.unwrap_or_default();
    }

    /// Those who stand somewhere: ours, then theirs.
    pub fn iter(&self) -> impl Iterator<Item = ((Team, u8), Vec2)> {
        self.stated().filter_map(|(player, at)| Some((player, at?)))
    }

    /// The same, with those who are absent.
    pub fn stated(&self) -> impl Iterator<Item = PlacedPlayer> {
        [Team::Our, Team::Opp].into_iter().flat_map(move |team| {
            let numbers = Players::ALL.without(self.missing(team)).iter();
            numbers.map(move |number| ((team, number), self.get(team, number)))
        })
    }
}

/// Of two positions for one player, the later counts.
impl<At: Into<Option<Vec2>>> FromIterator<((Team, u8), At)> for Positions {
    fn from_iter<I: IntoIterator<Item = ((Team, u8), At)>>(players: I) -> Self {
        let mut positions = Self::default();
        for ((team, number), at) in players {
            positions.set(team, number, at.into());
        }
        positions
    }
}

impl fmt::Display for PlayMode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Named(mode) => mode.word().text(),
            Self::Other => "other",
        })
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Player(team, number) => write!(f, "{}:{number}", team.name()),
            Self::Nobody => f.write_str("none"),
        }
    }
}

impl FromStr for PlayMode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match Word::find(text).and_then(Word::mode) {
            Some(mode) => Ok(Self::Named(mode)),
            None if text == "other" => Ok(Self::Other),
            None => {
                let guess =
                    suggest(text, Sort::Mode, Versions::SERVERS).map_or("play_on", Word::text);
                Err(format!(
                    "write a play mode, such as `{guess}`, or `other` for one that CLang cannot name"
                ))
            }
        }
    }
}

impl FromStr for Owner {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match parse_player(text) {
            Ok((team, number)) => Ok(Self::Player(team, number)),
            Err(_) if text == "none" => Ok(Self::Nobody),
            Err(help) => Err(format!("{help}, or `none`")),
        }
    }
}

fn parse_player(text: &str) -> Result<(Team, u8), String> {
    let player = text
        .split_once(':')
        .and_then(|(team, number)| Some((Team::named(team)?, number.parse().ok()?)));
    let player = player.filter(|(_, number)| (1..=11).contains(number));
    player.ok_or_else(|| "write a team and a number from 1 to 11, as in `our:5`".into())
}

impl Situation {
    /// With the parts that it leaves out taken from another.
    pub fn or(&self, other: &Self) -> Self {
        let players = other.players.stated().chain(self.players.stated());
        Self {
            ball: self.ball.or(other.ball),
            mode: self.mode.or(other.mode),
            owner: self.owner.or(other.owner),
            time: self.time.or(other.time),
            score: self.score.or(other.score),
            players: players.collect(),
        }
    }

    pub fn parse_point(text: &str) -> Result<Vec2, String> {
        let point = text
            .split_once(',')
            .and_then(|(x, y)| Some(Vec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
        point
            .filter(|point| point.is_finite())
            .ok_or_else(|| "write two numbers, as in `-20,10`".into())
    }

    pub fn parse_score(text: &str) -> Result<(u32, u32), String> {
        let score = text
            .split_once(':')
            .and_then(|(our, opp)| Some((our.parse().ok()?, opp.parse().ok()?)));
        score.ok_or_else(|| "write our goals and theirs, as in `2:1`".into())
    }

    pub fn parse_placed_player(text: &str) -> Result<PlacedPlayer, String> {
        let (player, point) = text
            .split_once('=')
            .ok_or("write a player and a place, as in `our:7=-20,10`")?;
        let at = (point != "absent").then(|| Self::parse_point(point));
        Ok((parse_player(player)?, at.transpose()?))
    }

    /// The flags that state it exactly, for `eval` and `draw`.
    pub fn flags(&self) -> String {
        let written = Written::from(*self);
        let parts = [
            ("ball", self.ball.map(spell_point)),
            ("mode", written.mode),
            ("owner", written.owner),
            ("time", self.time.map(|time| time.to_string())),
            ("score", self.score.map(|(our, opp)| format!("{our}:{opp}"))),
        ];
        let players = (written.players.into_iter()).map(|player| ("player", Some(player)));
        let flags = parts.into_iter().chain(players);
        Vec::from_iter(flags.filter_map(|(flag, value)| Some(format!("--{flag} {}", value?))))
            .join(" ")
    }
}

fn spell_point(Vec2 { x, y }: Vec2) -> String {
    format!("{},{}", x + 0.0, y + 0.0)
}

/// A situation as data. The mode, the owner and the players are spelt as on the command line.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Written {
    #[serde(skip_serializing_if = "Option::is_none")]
    ball: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    players: Vec<String>,
}

impl From<Situation> for Written {
    fn from(situation: Situation) -> Self {
        let spell = |((team, number), at): PlacedPlayer| {
            let at = at.map_or("absent".into(), spell_point);
            format!("{}:{number}={at}", team.name())
        };
        Self {
            ball: situation.ball.map(|at| [at.x + 0.0, at.y + 0.0]),
            mode: situation.mode.map(|mode| mode.to_string()),
            owner: situation.owner.map(|owner| owner.to_string()),
            time: situation.time,
            score: situation.score,
            players: situation.players.stated().map(spell).collect(),
        }
    }
}

impl TryFrom<Written> for Situation {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let players = written
            .players
            .iter()
            .map(|text| Self::parse_placed_player(text));
        Ok(Self {
            ball: written.ball.map(|[x, y]| Vec2::new(x, y)),
            mode: written.mode.as_deref().map(str::parse).transpose()?,
            owner: written.owner.as_deref().map(str::parse).transpose()?,
            time: written.time,
            score: written.score,
            players: players.collect::<Result<_, _>>()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn is_written_as_it_is_read() {
        let whole = json!({"ball": [-0.1, 2.0], "mode": "ck_our", "owner": "none", "time": 7,
            "score": [2, 1], "players": ["our:3=absent", "opp:9=-40,5.25"]});
        let flags = "--ball -0.1,2 --mode ck_our --owner none --time 7 --score 2:1 \
            --player our:3=absent --player opp:9=-40,5.25";
        for (written, flags) in [(whole, flags), (json!({}), "")] {
            let situation: Situation = serde_json::from_value(written.clone()).unwrap();
            assert_eq!(
                (json!(situation), situation.flags()),
                (written, flags.into())
            );
        }
    }
}
