//! How sending ended, and what is known of each message.

use super::Origin;
use crate::analysis::Players;

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// There was nothing more to send.
    Finished,
    MatchOver,
    Interrupted,
    /// The server did not let the coach in, with this error.
    TurnedAway(String),
    WrongPort,
    NoServer,
    ServerSilent,
    /// Cycles go by, but messages get no reply.
    NoReplies,
}

/// Each message is in one of the counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// Relayed, and every player who was there could hear it.
    pub delivered: usize,
    /// Relayed, but to nobody, or to players who could not hear it.
    pub unheard: usize,
    /// Taken by the server, which has not relayed it yet.
    pub held: usize,
    /// Sent, with no reply.
    pub unconfirmed: usize,
    pub refused: usize,
    pub unsent: usize,
    /// Where the first that is unsent comes from.
    pub next: Option<Origin>,
    /// Who has heard something, and who has missed something.
    pub hearers: Players,
    pub deaf: Players,
    /// Who came after the last message, and has declared no version.
    pub undeclared: Players,
    /// The players lack something that no message could be made for.
    pub is_behind: bool,
}

impl Outcome {
    pub fn is_complete(&self) -> bool {
        self.undelivered() == 0 && self.undeclared.is_empty() && !self.is_behind
    }

    pub(super) fn undelivered(&self) -> usize {
        self.unheard + self.held + self.unconfirmed + self.refused + self.unsent
    }
}
