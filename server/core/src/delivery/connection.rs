//! Getting in, seeing each cycle, and never keeping a server waiting.

use std::time::Duration;

use super::datagram::{Datagram, parameter};

/// It has all that is needed, and a server takes none that is newer than itself.
const VERSION: u32 = 9;
/// How soon `init`, `eye` and `done` are said again. Saying one twice does no harm.
const RETRY: Duration = Duration::from_millis(250);
/// How long a synchronous server is kept in a cycle while messages go back and forth.
const LONGEST_TURN: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct Connection {
    pub is_admitted: bool,
    pub last_heard: Option<Duration>,
    is_synchronous: bool,
    next_retry: Duration,
    /// When the `(think)` came that is not answered yet.
    turn_since: Option<Duration>,
}

impl Connection {
    pub fn hear(&mut self, datagram: Datagram, now: Duration) {
        // A server that answers but shows no cycles would be waited for without end.
        if !self.is_admitted || matches!(datagram, Datagram::Sight(..)) {
            self.last_heard = Some(now);
        }
        // If the answer to `init` is lost, a second `init` gets this.
        let admits =
            !matches!(datagram, Datagram::Error(name) if name != "only_init_allowed_on_init_port");
        if admits && !self.is_admitted {
            (self.is_admitted, self.next_retry) = (true, now);
        }
        match datagram {
            Datagram::Parameters(pairs) => {
                self.is_synchronous = parameter(pairs, "synch_mode") == Some(1.0);
            }
            Datagram::Think => (self.is_synchronous, self.turn_since) = (true, Some(now)),
            Datagram::Sight(..) => self.next_retry = now + RETRY,
            _ => {}
        }
    }

    /// `is_talking` while the reply to a message is awaited.
    pub fn step(&mut self, team: &str, is_talking: bool, now: Duration, out: &mut Vec<String>) {
        let is_over = |since: &mut Duration| !is_talking || now >= *since + LONGEST_TURN;
        let mut is_done = self.turn_since.take_if(is_over).is_some();
        if now >= self.next_retry {
            self.next_retry = now + RETRY;
            out.push(match self.is_admitted {
                true => "(eye on)".into(),
                false => format!("(init {team} (version {VERSION}))"),
            });
            is_done |= self.is_synchronous;
        }
        out.extend(is_done.then(|| "(done)".into()));
    }
}
