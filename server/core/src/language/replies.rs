//! What the server answers an online coach. The figures are its defaults.

/// One answer, as in `(error could_not_parse_say)`.
pub struct Reply {
    /// `error`, `warning` or `ok`.
    pub kind: &'static str,
    pub name: &'static str,
    pub meaning: &'static str,
    pub advice: &'static str,
}

const fn reply(
    kind: &'static str,
    name: &'static str,
    meaning: &'static str,
    advice: &'static str,
) -> Reply {
    Reply {
        kind,
        name,
        meaning,
        advice,
    }
}

macro_rules! too_many {
    ($name:literal, $keyword:literal) => {
        reply(
            "error",
            concat!("said_too_many_", $name, "_messages"),
            concat!("During `play_on`, one `", $keyword, "` message passes in each window of 300 cycles, and this window's is used up. No player hears the message."),
            concat!("Send it before kick-off or in a stoppage, when there is no limit, or put it all into one `", $keyword, "` message. `coachlang check` on the match's `.rcl` says when each would have passed."),
        )
    };
}

#[rustfmt::skip]
pub const REPLIES: &[Reply] = &[
    reply("error", "could_not_parse_say",
        "The server's parser refused the message. It gives this one answer for every mistake, and no player hears anything.",
        "Run `coachlang check --target 19` on the script, or `coachlang check` on the match's `.rcl`. Common reasons are free text in `say`, \
         a name of more than 8 characters, a rule name that starts with `c`, `d`, `p` or `s`, a definition outside `define`, and a comment or a carriage return that was not stripped."),
    too_many!("define", "define"),
    too_many!("rule", "rule"),
    too_many!("del", "delete"),
    too_many!("advice", "advice"),
    too_many!("info", "info"),
    too_many!("meta", "meta"),
    reply("error", "said_too_many_freeform_messages",
        "The coach has used up its 128 `freeform` messages for the game.",
        "Send fewer, or say it with rules."),
    reply("error", "cannot_say_freeform_while_playon",
        "During `play_on`, `freeform` passes only once that spell of play is more than 600 cycles old, and then for the first 20 cycles of each 600.",
        "Send it in a stoppage."),
    reply("error", "said_too_many_messages",
        "The coach connected with a protocol version below 7, so what it says is free text, which passes only while some of the team's 128 `freeform` messages are left.",
        "To speak CLang, connect with `(init TEAM (version 18))`."),
    reply("warning", "cannot_say_while_playon",
        "The coach connected with a protocol version below 7, so what it says is free text, which does not pass during `play_on`.",
        "To speak CLang, connect with `(init TEAM (version 18))`."),
    reply("error", "unknown_command",
        "The datagram starts with a word that is no command. A CLang message without `say` gets this answer.",
        "Wrap each message in `(say …)`, as `coachlang build` does."),
    reply("error", "illegal_command_form",
        "The datagram does not start with `(` and a word, or a command other than `say` has the wrong arguments. A blank line, a comment or a part of a message gets this answer.",
        "Send each message whole in one datagram, without comments. `coachlang build` prints one a line."),
    reply("warning", "message_not_null_terminated",
        "The datagram does not end with a NUL byte. The server reads it all the same.",
        "Send a NUL after each command."),
    reply("error", "only_init_allowed_on_init_port",
        "A coach who is connected sent a command to the port for `init`. The server neither obeys nor logs it.",
        "Send to the port from which the answer to `init` came."),
    reply("error", "no_such_team",
        "No player of the team that the coach named has joined yet.",
        "Connect after the players, and spell the team's name as they do."),
    reply("error", "already_have_coach",
        "The team has an online coach already.",
        "Start only one coach for a team."),
    reply("error", "connection_failed",
        "The team has had an online coach, who has left. Server 19 takes no other in that match.",
        "Start the server again, and keep the coach connected until the match ends."),
    reply("error", "illegal_client_version",
        "The server does not know the protocol version that `init` asked for.",
        "Ask for one from 7 up to the server's own."),
    reply("ok", "say",
        "The server took the message. That does not mean that the players understood it: the server looks up no names, garbles some forms, \
         and sends `(unsupported_clang)` to each player who has not declared the CLang version.",
        "Run `coachlang check --target 19` on the script, and have each player send `(clang (ver 7 8))`."),
];

impl Reply {
    /// Takes the name alone, or the reply as it is pasted. `say` alone is the keyword.
    pub fn find(text: &str) -> Option<&'static Self> {
        let inside = text.trim_matches(|c: char| c.is_whitespace() || "()\0".contains(c));
        REPLIES.iter().find(|reply| match inside.split_once(' ') {
            Some((kind, name)) => (kind, name.trim()) == (reply.kind, reply.name),
            None => inside == reply.name && reply.kind != "ok",
        })
    }
}
