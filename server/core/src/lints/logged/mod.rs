//! What only the log of a match can show. The module `logs` reports these.

use super::refused::refusal;
use super::{Group, Lint, Severity};

pub static LINTS: &[&Lint] = &[
    &UNKNOWN_COMMAND,
    &MALFORMED_COMMAND,
    &TOO_MANY_MESSAGES,
    &FREEFORM_IN_PLAY,
    &FREE_TEXT,
    &MISSED_DEFINITION,
    &LOG_CUT_SHORT,
];

const fn warning(group: Group, code: &'static str, what: &'static str, why: &'static str) -> Lint {
    Lint {
        group,
        severity: Severity::Warning,
        ..refusal(code, what, why, "", "")
    }
}

pub static UNKNOWN_COMMAND: Lint = refusal(
    "unknown-command",
    "In a log, a coach sent a message without `say`, or another command that the server does not know.",
    "The server answers `(error unknown_command)`. A file may leave `say` out, but a datagram may not; `coachlang build` adds it.",
    "",
    "",
);

pub static MALFORMED_COMMAND: Lint = refusal(
    "malformed-command",
    "In a log, a coach sent a datagram that does not start with `(` and a word, or a command with the wrong arguments.",
    "The server answers `(error illegal_command_form)`. A program that sends a script line by line gets this for each blank line and comment.",
    "",
    "",
);

pub static TOO_MANY_MESSAGES: Lint = refusal(
    "too-many-messages",
    "In a log, a coach said more messages of one kind than the server allows.",
    "By default, one message of each kind passes in each window of 300 cycles of `play_on`, and any number in a stoppage. \
     Only 128 `freeform` messages pass in normal time. The server answers `(error said_too_many_…)`, and no player hears the message.",
    "",
    "",
);

pub static FREEFORM_IN_PLAY: Lint = refusal(
    "freeform-in-play",
    "In a log, a coach said `freeform` during `play_on`, outside the periods for it.",
    "By default it passes only once that spell of play is more than 600 cycles old, and then for the first 20 cycles of each 600. \
     The server answers `(error cannot_say_freeform_while_playon)`.",
    "",
    "",
);

pub static FREE_TEXT: Lint = warning(
    Group::Garbled,
    "free-text",
    "In a log, a coach said CLang, but had connected with a protocol version below 7, or with none.",
    "The server does not parse what such a coach says. Both teams hear it as free text, up to its first quote or brace. Connect with `(init TEAM (version 18))`.",
);

pub static MISSED_DEFINITION: Lint = warning(
    Group::Names,
    "missed-definition",
    "In a log, some players heard a name, but not its definition.",
    "They joined or declared their version after it was relayed, or cannot read its version of CLang. The server repeats nothing, so the coach must.",
);

pub static LOG_CUT_SHORT: Lint = warning(
    Group::Settings,
    "log-cut-short",
    "A log ends in the middle of a record, or cannot be read to its end.",
    "A server that dies leaves such a file. All that comes before the cut is checked.",
);
