//! What a coach is asked to do.

use std::time::Duration;

pub struct Options {
    pub team: String,
    /// The server's address, as it is shown.
    pub server: String,
    /// How many declarations to wait for.
    pub players: u8,
    /// Until the match is over, and not just until all is sent.
    pub stays: bool,
    /// How long the server may be silent.
    pub patience: Duration,
}
