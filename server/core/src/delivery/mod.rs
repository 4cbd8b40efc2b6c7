//! Gets a script to the players: what to say next, and when.
//!
//! A `Coach` is told each datagram and the time, and answers with datagrams and with lines for the
//! user. It asks `relay` when a message passes and who hears it.

mod coach;
mod connection;
mod contents;
mod datagram;
mod flight;
mod game;
mod ledger;
mod options;
mod outcome;
mod outgoing;
mod wording;

pub use coach::Coach;
pub use datagram::Datagram;
pub use ledger::{Ledger, Repeat};
pub use options::Options;
pub use outcome::{Ending, Outcome};
pub use outgoing::{Origin, Outgoing};
