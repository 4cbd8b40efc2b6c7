//! What the server does with a coach's command.

use super::Kind;
use crate::language::Reply;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// `(ok say)`, and the message waits to be relayed.
    Queued,
    /// `(ok say)` from a server that is set to relay nothing.
    Withheld,
    /// `(ok say)` to a coach from before CLang. Both teams hear the text.
    FreeText,
    /// No answer, which is what `(unsupported_clang)` gets.
    Dropped,
    /// The command is not `say`, and its form is right.
    Obeyed,
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    UnknownCommand,
    IllegalForm,
    NotClang,
    /// The window is used up, or for freeform the count of the game.
    TooMany(Kind),
    FreeformInPlay,
    FreeTextInPlay,
    TooMuchFreeText,
}

impl Refusal {
    pub fn reply(self) -> &'static Reply {
        let name = match self {
            Self::UnknownCommand => "unknown_command",
            Self::IllegalForm => "illegal_command_form",
            Self::NotClang => "could_not_parse_say",
            Self::TooMany(kind) => &format!("said_too_many_{}_messages", kind.short_name()),
            Self::FreeformInPlay => "cannot_say_freeform_while_playon",
            Self::FreeTextInPlay => "cannot_say_while_playon",
            Self::TooMuchFreeText => "said_too_many_messages",
        };
        Reply::find(name).expect("each refusal has its entry")
    }
}
