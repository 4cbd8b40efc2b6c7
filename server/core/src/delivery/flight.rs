//! The one message that awaits its reply.
//!
//! Replies carry no number. So nothing new is said while the reply to any copy may still come, or
//! it would pass for that of the next message.

use std::time::Duration;

use super::Outgoing;

/// When a message that is safe to repeat is sent again.
const RETRY: Duration = Duration::from_secs(1);
/// After this, a reply is taken to be lost.
const LIFETIME: Duration = Duration::from_secs(2);
/// And only after so many cycles, since a server that stands still has lost nothing.
const LEAST_CYCLES: u64 = 5;

/// Both clocks: that on the wall, and the count of cycles seen.
#[derive(Clone, Copy)]
pub struct Moment {
    pub wall: Duration,
    pub cycles: u64,
}

pub struct Flight {
    /// `None` once a reply has settled it.
    pub message: Option<Outgoing>,
    /// The copies that have had no reply.
    pub unanswered: u32,
    last_sent: Moment,
    can_repeat: Option<bool>,
}

pub enum Next {
    Wait,
    SendAgain(String),
    /// Nobody can tell whether the players heard it.
    Lost(Outgoing),
    Finished,
}

impl Flight {
    pub fn new(message: Outgoing, now: Moment) -> Self {
        Self {
            message: Some(message),
            unanswered: 1,
            last_sent: now,
            can_repeat: None,
        }
    }

    /// Takes a reply, and gives the message if this is its first.
    pub fn answer(&mut self) -> Option<Outgoing> {
        self.unanswered = self.unanswered.saturating_sub(1);
        self.message.take()
    }

    pub fn next(&mut self, now: Moment) -> Next {
        let sent = self.last_sent;
        let is_past =
            |wait| now.wall >= sent.wall + wait && now.cycles >= sent.cycles + LEAST_CYCLES;
        if self.unanswered > 0 && !is_past(RETRY) {
            return Next::Wait;
        }
        if let Some(message) = &self.message
            && *self.can_repeat.get_or_insert_with(|| message.can_repeat())
        {
            (self.unanswered, self.last_sent) = (self.unanswered + 1, now);
            return Next::SendAgain(message.text.clone());
        }
        if self.unanswered > 0 && !is_past(LIFETIME) {
            return Next::Wait;
        }
        self.message.take().map_or(Next::Finished, Next::Lost)
    }
}
