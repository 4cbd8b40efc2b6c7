//! Why an `Advisor` could not do something.

use std::fmt;

use crate::language::limits;

/// Why a datagram changed nothing, or a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// It is not one message of the servers' CLang, for this reason.
    Unreadable(String),
    /// The server sent `(unsupported_clang)` in place of a message.
    Unsupported,
    /// The definitions and advice in force would be more than a script may hold.
    Full,
    /// The number is not from 1 to 11.
    NoSuchPlayer(i64),
    /// A coordinate of the situation is infinite, or no number.
    NotFinite,
    /// A panic, or a thread that could not be started.
    Internal(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable(reason) => write!(f, "cannot read the message: {reason}"),
            Self::Unsupported => f.write_str(
                "the server held back a message from the coach; to hear all, send it `(clang (ver 7 8))`",
            ),
            Self::Full => write!(
                f,
                "the definitions and advice in force would pass {} MiB; the coach must first delete or clear some",
                limits::FILE_BYTES >> 20
            ),
            Self::NoSuchPlayer(number) => {
                write!(f, "there is no player {number}; give a number from 1 to 11")
            }
            Self::NotFinite => f.write_str(
                "a coordinate of the situation is not a finite number; leave out what is unknown",
            ),
            Self::Internal(reason) => write!(f, "coachlang failed: {reason}"),
        }
    }
}

impl std::error::Error for Error {}
