//! What the user is told.

use super::game::Held;
use super::{Ending, Options, Origin, Outcome, Outgoing};
use crate::analysis::Players;
use crate::language::Reply;
use crate::relay::{Hearing, Kind, Parameters};

pub fn error(origin: Option<&Origin>, text: &str) -> String {
    match origin {
        Some(origin) => format!("{origin}: error: {text}"),
        None => format!("error: {text}"),
    }
}

pub fn messages(count: usize) -> String {
    format!("{count} message{}", if count == 1 { "" } else { "s" })
}

/// "player 3", "players 3, 5 and 9", "all 11 players".
pub fn players(players: Players) -> String {
    let numbers: Vec<_> = players.iter().map(|number| number.to_string()).collect();
    match &numbers[..] {
        _ if players == Players::ALL => "all 11 players".into(),
        [] => "no player".into(),
        [only] => format!("player {only}"),
        [most @ .., last] => format!("players {} and {last}", most.join(", ")),
    }
}

pub fn awaited_players(hearing: Hearing, wanted: u8) -> String {
    let declared = hearing.understood.or(hearing.other_version).count();
    let start =
        format!("Waiting for the players, or the kick-off: {declared} of {wanted} are ready");
    match hearing.undeclared {
        Players::NONE => format!("{start}."),
        silent => format!(
            "{start}; no `(clang (ver 7 8))` yet from {}.",
            players(silent)
        ),
    }
}

pub fn awaited_window(next: &Outgoing, time: Option<u32>, parameters: &Parameters) -> String {
    let until = time.map_or(String::new(), |time| format!("cycle {time} or "));
    let from = (next.origin.as_ref()).map_or(String::new(), |origin| format!(" of {origin}"));
    let limit = match parameters.per_window(next.kind) {
        Some(count) => format!("{count} in {} cycles", parameters.window),
        None => format!(
            "it for only {} cycles in {}",
            parameters.freeform_period, parameters.freeform_wait
        ),
    };
    format!(
        "Waiting for {until}a stoppage, to send the `{}`{from}: during play the server passes {limit}.",
        next.kind.keyword()
    )
}

pub fn refusal(message: &Outgoing, name: &str) -> String {
    let meaning = match Reply::find(name) {
        _ if name == "could_not_parse_say" && message.kind == Kind::Freeform => {
            " Its `say_coach_msg_size` may be less than the text's length.".into()
        }
        _ if name == "could_not_parse_say" => {
            " It may be of another version than `--server` names.".into()
        }
        Some(reply) => format!(" {}", reply.meaning),
        None => String::new(),
    };
    let keyword = message.kind.keyword();
    error(
        message.origin.as_ref(),
        &format!("the server answered this `{keyword}` with `(error {name})`.{meaning}"),
    )
}

/// A line for each reason why some did not hear a message.
pub fn deafness(held: &Held, hearing: Hearing) -> Vec<String> {
    let mut lines = Vec::new();
    let needs = format!("it needs {}", held.needs.phrase());
    for (deaf, why) in [
        (hearing.undeclared, "no `(clang (ver 7 8))` was declared"),
        (hearing.other_version, &needs),
    ] {
        if !deaf.is_empty() {
            let deaf = players(deaf);
            lines.push(format!(
                "{deaf} cannot hear this message, or others like it: {why}"
            ));
        }
    }
    if hearing == Hearing::default() {
        lines.push("no player is there to hear this message".into());
    }
    let located = lines.iter().map(|line| error(held.origin.as_ref(), line));
    located.collect()
}

impl Outcome {
    /// What was and was not delivered, without a full stop.
    pub fn summary(&self) -> String {
        let total = self.delivered + self.undelivered();
        let mut parts = vec![match self.delivered {
            0 => "Delivered nothing".into(),
            all if all == total => {
                format!("Delivered {} to {}", messages(all), players(self.hearers))
            }
            some => format!(
                "Delivered {some} of {} to {}",
                messages(total),
                players(self.hearers)
            ),
        }];
        let unheard = match self.deaf {
            Players::NONE => "heard by nobody".into(),
            deaf => format!("not heard by {}", players(deaf)),
        };
        let unsent = match &self.next {
            Some(origin) => format!("not sent, from {origin} on"),
            None => "not sent".into(),
        };
        for (count, state) in [
            (self.unheard, unheard.as_str()),
            (self.held, "taken by the server but not yet relayed"),
            (self.unconfirmed, "sent but not confirmed"),
            (self.refused, "refused"),
            (self.unsent, &unsent),
        ] {
            let verb = if count == 1 { "was" } else { "were" };
            parts.extend((count > 0).then(|| format!("{} {verb} {state}", messages(count))));
        }
        if !self.undeclared.is_empty() {
            let late = players(self.undeclared);
            parts.push(format!("{late} came later, with no `(clang (ver 7 8))`"));
        }
        parts.extend(
            self.is_behind
                .then(|| "the last change could not be sent".into()),
        );
        parts.join("; ")
    }

    /// The last line.
    pub fn report(&self, ending: &Ending, options: &Options) -> String {
        let Options { team, server, .. } = options;
        let seconds = options.patience.as_secs();
        let reason = match ending {
            Ending::Finished => String::new(),
            Ending::MatchOver => "The match is over. ".into(),
            Ending::Interrupted => "Interrupted. ".into(),
            Ending::TurnedAway(name) => match name.as_str() {
                "already_have_coach" => format!(
                    "{team} already has a coach; start the server and the team again, without that coach. "
                ),
                "connection_failed" => format!(
                    "A coach of {team} has left, and the server takes no second one; start it again, and stay with `--watch`. "
                ),
                _ => format!(
                    "{server} answered `init` with `(error {name})`; is that its port for online coaches? "
                ),
            },
            Ending::WrongPort => {
                format!("{server} is not the port for online coaches, which is 6002 by default. ")
            }
            Ending::NoServer => format!("No server answered at {server} in {seconds} s. "),
            Ending::ServerSilent => format!("The server has been silent for {seconds} s. "),
            Ending::NoReplies => "The server runs, but answers no message. ".into(),
        };
        format!("{reason}{}.", self.summary())
    }
}
