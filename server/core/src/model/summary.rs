//! What a pass over a whole file asks of each message, kept side by side. Such passes run on each
//! keystroke, and reaching into every message would cost more than all their work.

use super::{Message, QuirkKind, TriviaKind};
use crate::language::Versions;

#[derive(Clone, Copy)]
pub enum Flag {
    /// It has a quirk other than being newer than 2001.
    Quirky,
    HasPragmas,
    HasMistakes,
    /// No line ends between it and whatever comes before.
    SharesLine,
    /// It needs CLang 8, and some version accepts it.
    Clang8,
    HasMark,
    HasServerForm,
    /// It has a `/*` that nothing closes, though an edit far below might.
    OpenComment,
}

#[derive(Clone, Copy)]
pub struct Summary {
    pub serial: u64,
    /// How many names it defines, and how many it uses.
    pub definitions: u32,
    pub references: u32,
    flags: u8,
}

impl Summary {
    pub(super) fn of(message: &Message) -> Self {
        let comments = message
            .trivia
            .iter()
            .filter(|trivia| trivia.kind == TriviaKind::ForeignComment);
        let mut comments =
            comments.map(|comment| message.text[comment.span.range()].strip_prefix("/*"));
        let facts = [
            (
                Flag::Quirky,
                message
                    .quirks
                    .iter()
                    .any(|quirk| quirk.kind != QuirkKind::NotIn2001),
            ),
            (Flag::HasPragmas, !message.pragmas.is_empty()),
            (Flag::HasMistakes, !message.mistakes.is_empty()),
            (
                Flag::SharesLine,
                !message.is_blank() && !message.lead().contains(['\n', '\r']),
            ),
            (
                Flag::Clang8,
                message.clang8.is_some() && message.accepted != Versions::NONE,
            ),
            (Flag::HasMark, message.evidence.has_mark),
            (Flag::HasServerForm, message.evidence.has_server_form),
            (
                Flag::OpenComment,
                comments.any(|rest| rest.is_some_and(|rest| !rest.ends_with("*/"))),
            ),
        ];
        let bits = facts
            .into_iter()
            .map(|(flag, holds)| u8::from(holds) << flag as u8);
        Self {
            serial: message.serial,
            definitions: message.definitions.len() as u32,
            references: message.references.len() as u32,
            flags: bits.sum(),
        }
    }

    pub fn has(self, flag: Flag) -> bool {
        self.flags & (1 << flag as u8) != 0
    }
}
