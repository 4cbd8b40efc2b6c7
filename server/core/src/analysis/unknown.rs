//! Why something cannot be worked out.

use std::fmt;

use crate::model::{Node, Team};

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
    /// The evaluation has taken all the steps that it may.
    PastLimit,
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
            Self::PastLimit => f.write_str("a search that is past the limit on steps"),
            Self::NotFinite(node) => write!(f, "{}, which is not finite", node.excerpt()),
        }
    }
}
