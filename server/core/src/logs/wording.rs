//! Puts what the server did with a message into words.

use std::rc::Rc;

use super::follow::Chance;
use super::sent::Sent;
use crate::analysis::Players;
use crate::language::{Form, Sort};
use crate::lints::garbled::dropped_message;
use crate::lints::{Diagnostic, Lint, logged};
use crate::relay::{Command, Kind, Parameters, Refusal, Relayed, Speech};

const CONNECT_FOR_CLANG: &str = "to speak CLang, connect with `(init TEAM (version 18))`";

/// As in "players 2, 3 and 5".
pub fn players(players: Players) -> String {
    let mut numbers: Vec<_> = players.iter().map(|number| number.to_string()).collect();
    let last = numbers.pop().unwrap_or_default();
    match numbers.is_empty() {
        true => format!("player {last}"),
        false => format!("players {} and {last}", numbers.join(", ")),
    }
}

pub fn lint_of(refusal: Refusal) -> &'static Lint {
    match refusal {
        Refusal::UnknownCommand => &logged::UNKNOWN_COMMAND,
        Refusal::IllegalForm | Refusal::NotClang => &logged::MALFORMED_COMMAND,
        Refusal::TooMany(_) | Refusal::TooMuchFreeText => &logged::TOO_MANY_MESSAGES,
        Refusal::FreeformInPlay => &logged::FREEFORM_IN_PLAY,
        Refusal::FreeTextInPlay => &dropped_message::LINT,
    }
}

pub fn with_reply(refusal: Refusal, found: Diagnostic) -> Diagnostic {
    let reply = refusal.reply();
    let message = format!(
        "the server answered `({} {})`: {}",
        reply.kind, reply.name, found.message
    );
    Diagnostic { message, ..found }
}

/// `stoppage` is the time of the next one, if there was any.
pub fn refused(
    sent: &Sent,
    refusal: Refusal,
    chance: Chance,
    stoppage: Option<u32>,
    parameters: &Parameters,
) -> Diagnostic {
    let when = |kind| {
        let caveat = match parameters.are_given_for(kind) {
            true => "",
            false => " (by the default limits, as no `.rcg` beside the log gives them)",
        };
        when_it_passes(sent, chance, stoppage) + caveat
    };
    let (message, help) = match refusal {
        Refusal::UnknownCommand => unknown_command(sent),
        Refusal::IllegalForm | Refusal::NotClang => malformed(sent),
        Refusal::TooMany(Kind::Freeform) | Refusal::TooMuchFreeText => {
            let count = parameters.freeform_count.unwrap_or_default();
            (
                format!("the team's `freeform` messages, {count} for normal time, were used up"),
                when(Kind::Freeform),
            )
        }
        Refusal::TooMany(kind) => {
            let (keyword, window) = (kind.keyword(), parameters.window);
            let passing = match parameters.per_window(kind).unwrap_or_default() {
                0 => format!("no `{keyword}` message passes"),
                1 => format!("one `{keyword}` message passes in each window of {window} cycles"),
                count => {
                    format!("{count} `{keyword}` messages pass in each window of {window} cycles")
                }
            };
            (format!("during play, {passing}"), when(kind))
        }
        Refusal::FreeformInPlay => {
            let Parameters {
                freeform_wait: wait,
                freeform_period: period,
                ..
            } = parameters;
            (
                format!(
                    "`freeform` passes only for {period} cycles after each {wait} of unbroken play"
                ),
                when(Kind::Freeform),
            )
        }
        Refusal::FreeTextInPlay => (
            "a coach below version 7 is not heard during play".into(),
            when_it_passes(sent, chance, stoppage),
        ),
    };
    with_reply(
        refusal,
        Diagnostic {
            help,
            ..Diagnostic::new(lint_of(refusal), sent.head, message)
        },
    )
}

fn when_it_passes(sent: &Sent, chance: Chance, stoppage: Option<u32>) -> String {
    let is_freeform = matches!(sent.speech, Speech::Message(Kind::Freeform, _));
    match (chance.time, stoppage.filter(|_| chance.in_stoppage)) {
        (Some(time), None) if !chance.in_stoppage => format!("no more pass before cycle {time}"),
        (Some(time), Some(stop)) if stop < time && !is_freeform => {
            format!(
                "it would have passed at cycle {stop}, when play stopped, or in the next window, from cycle {time}"
            )
        }
        (time, Some(stop)) if time.is_none_or(|time| stop < time) => {
            format!("it would have passed at cycle {stop}, when play stopped")
        }
        (Some(time), _) => format!("it would have passed at cycle {time}"),
        (None, _) if chance.in_stoppage => "it would have passed in a stoppage".into(),
        (None, _) => "no more pass until more are granted".into(),
    }
}

fn unknown_command(sent: &Sent) -> (String, String) {
    let (word, _) = Command::split(sent.record.said()).unwrap_or_default();
    let mut forms = Form::ALL.iter().map(|form| form.info());
    match forms
        .find(|info| info.head == word)
        .map(|info| info.category)
    {
        Some(Sort::Message) => (
            "this message lacks its `say`".into(),
            "wrap it in `(say …)`, as `coachlang build` does".into(),
        ),
        Some(_) => (
            format!("`{word}` is no command, but a part of CLang"),
            "send each message whole in one datagram, inside `(say …)`".into(),
        ),
        None if word == "init" => ("the coach was connected already".into(), String::new()),
        None => (
            format!("a coach has no command `{word:.40}`"),
            String::new(),
        ),
    }
}

fn malformed(sent: &Sent) -> (String, String) {
    match Command::split(sent.record.said()) {
        None => (
            "a datagram must start with `(` and a word".into(),
            "send each message whole, and no blank line or comment".into(),
        ),
        Some(("say", _)) => (
            "a coach below version 7 says free text, with no quotes".into(),
            CONNECT_FOR_CLANG.into(),
        ),
        Some((word, _)) => (
            format!("`{word}` does not take these arguments"),
            String::new(),
        ),
    }
}

pub fn free_text(sent: &Sent) -> Diagnostic {
    let message =
        "the coach connected below version 7, so both teams heard this as free text, not as CLang";
    Diagnostic {
        help: CONNECT_FOR_CLANG.into(),
        ..Diagnostic::new(&logged::FREE_TEXT, sent.head, message)
    }
}

pub fn withheld(sent: &Sent) -> Diagnostic {
    let message = "the server relayed nothing, as its `clang_mess_per_cycle` was 0";
    Diagnostic::new(&dropped_message::LINT, sent.head, message)
}

/// Says in `found` who heard `(unsupported_clang)`, and why.
pub fn unsupported(relayed: &Relayed<Rc<Sent>>, found: Diagnostic) -> Diagnostic {
    let (hearing, time) = (relayed.hearing, relayed.at.time);
    let mut reasons = Vec::new();
    if let Speech::Message(_, needs) = relayed.message.speech
        && !hearing.other_version.is_empty()
    {
        reasons.push(format!(
            "it needs {}, which {} had not declared",
            needs.phrase(),
            players(hearing.other_version)
        ));
    }
    if !hearing.undeclared.is_empty() {
        reasons.push(format!(
            "{} had not sent `(clang (ver 7 8))`",
            players(hearing.undeclared)
        ));
    }
    Diagnostic {
        message: format!(
            "{} heard this as `(unsupported_clang)`, at cycle {time}",
            players(hearing.unsupported())
        ),
        help: reasons.join(", and "),
        ..found
    }
}
