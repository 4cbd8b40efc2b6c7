//! A moment in a match, of which any part may be unknown.

use std::fmt;

use super::Vec2;
use crate::language::{Mode, Sort, Versions, Word};
use crate::model::{Node, Team};

#[derive(Clone, Debug, Default)]
pub struct Situation {
    pub ball: Option<Vec2>,
    pub mode: Option<Mode>,
    pub owner: Option<(Team, u8)>,
    pub time: Option<u32>,
    /// Our goals, then theirs.
    pub score: Option<(u32, u32)>,
    pub players: Vec<((Team, u8), Vec2)>,
}

impl Situation {
    pub fn player(&self, team: Team, number: u8) -> Option<Vec2> {
        self.players
            .iter()
            .rfind(|(who, _)| *who == (team, number))
            .map(|(_, at)| *at)
    }

    pub fn parse_point(text: &str) -> Result<Vec2, String> {
        let point = text
            .split_once(',')
            .and_then(|(x, y)| Some(Vec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
        point
            .filter(|point| point.is_finite())
            .ok_or_else(|| "write two numbers, as in `-20,10`".into())
    }

    pub fn parse_mode(text: &str) -> Result<Mode, String> {
        Word::find(text).and_then(Word::mode).ok_or_else(|| {
            let guess = crate::language::suggest(text, Sort::Mode, Versions::SERVERS);
            format!(
                "write a play mode, such as `{}`",
                guess.map_or("play_on", Word::text)
            )
        })
    }

    pub fn parse_player(text: &str) -> Result<(Team, u8), String> {
        let player = text
            .split_once(':')
            .and_then(|(team, number)| Some((Team::named(team)?, number.parse().ok()?)));
        let player = player.filter(|(_, number)| (1..=11).contains(number));
        player.ok_or_else(|| "write a team and a number from 1 to 11, as in `our:5`".into())
    }

    pub fn parse_score(text: &str) -> Result<(u32, u32), String> {
        let score = text
            .split_once(':')
            .and_then(|(our, opp)| Some((our.parse().ok()?, opp.parse().ok()?)));
        score.ok_or_else(|| "write our goals and theirs, as in `2:1`".into())
    }

    pub fn parse_placed_player(text: &str) -> Result<((Team, u8), Vec2), String> {
        let (player, point) = text
            .split_once('=')
            .ok_or("write a player and a place, as in `our:7=-20,10`")?;
        Ok((Self::parse_player(player)?, Self::parse_point(point)?))
    }
}

/// Why something cannot be worked out.
#[derive(Clone, Copy, PartialEq)]
pub enum Unknown<'a> {
    Ball,
    Mode,
    Owner,
    Time,
    Score,
    Player(Team, u8),
    Variable(Node<'a>),
    Undefined(Node<'a>),
    /// A name in a cycle, or past the limits on expansion.
    Endless(Node<'a>),
    Broken(Node<'a>),
    NotFinite(Node<'a>),
}

impl Unknown<'_> {
    /// Whether the script is at fault, not the situation.
    pub fn is_fault(self) -> bool {
        !matches!(
            self,
            Self::Ball | Self::Mode | Self::Owner | Self::Time | Self::Score | Self::Player(..)
        )
    }
}

impl fmt::Display for Unknown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ball => f.write_str("the ball's position"),
            Self::Mode => f.write_str("the play mode"),
            Self::Owner => f.write_str("the ball owner"),
            Self::Time => f.write_str("the time"),
            Self::Score => f.write_str("the score"),
            Self::Player(team, number) => write!(f, "the position of {} {number}", team.name()),
            Self::Variable(node) => write!(f, "{}, which stands for no one player", node.excerpt()),
            Self::Undefined(node) => write!(f, "{}, which is not defined", node.excerpt()),
            Self::Endless(node) => write!(
                f,
                "{}, which is circular or past the limit on expansion",
                node.excerpt()
            ),
            Self::Broken(node) => write!(f, "{}, which has a mistake", node.excerpt()),
            Self::NotFinite(node) => write!(f, "{}, which is not finite", node.excerpt()),
        }
    }
}
