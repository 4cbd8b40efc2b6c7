//! The one model of what the server lets through from a coach, when, and to whom.
//!
//! A `Server` is told what happens, in order: the clock moves, the referee calls, a player or a
//! coach sends a datagram. It gives the answer to each command, and the messages that it relays.

mod answer;
mod command;
mod parameters;
mod server;
mod squad;

pub use answer::{Answer, Refusal};
pub use command::{Command, Kind, Needs, Speech};
pub use parameters::Parameters;
pub use server::{Clock, Relayed, Server, TeamId};
pub use squad::{Hearing, PlayerCommand};
