//! A moment in a match, of which any part may be unknown.

use std::str::FromStr;

use serde::Deserialize;

use super::{Piece, Players, Vec2};
use crate::language::{Mode, Sort, Versions, Word, suggest};
use crate::model::Team;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "Written")]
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

/// A team and a uniform number from 1 to 11, with where that player stands.
pub type PlacedPlayer = ((Team, u8), Vec2);

#[derive(Clone, Copy, Debug, Default)]
pub struct Positions {
    at: [[Vec2; 11]; 2],
    known: [Players; 2],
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

    pub fn missing(&self, team: Team) -> Players {
        Players::ALL.without(self.known[team as usize])
    }

    /// Ours, then theirs.
    pub fn iter(&self) -> impl Iterator<Item = PlacedPlayer> {
        let everyone = [Team::Our, Team::Opp]
            .into_iter()
            .flat_map(|team| (1..=11).map(move |number| (team, number)));
        everyone.filter_map(|(team, number)| Some(((team, number), self.get(team, number)?)))
    }
}

/// Of two positions for one player, the later counts.
impl FromIterator<PlacedPlayer> for Positions {
    fn from_iter<I: IntoIterator<Item = PlacedPlayer>>(players: I) -> Self {
        let mut positions = Self::default();
        for ((team, number), at) in players {
            let known = &mut positions.known[team as usize];
            *known = known.or(Players::numbered(number.into()));
            positions.at[team as usize][usize::from(number) - 1] = at;
        }
        positions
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
        Ok((parse_player(player)?, Self::parse_point(point)?))
    }
}

/// A situation as data. The mode, the owner and the players are spelt as on the command line.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    ball: Option<[f64; 2]>,
    mode: Option<String>,
    owner: Option<String>,
    time: Option<u32>,
    score: Option<(u32, u32)>,
    players: Vec<String>,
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
