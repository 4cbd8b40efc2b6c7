//! Finds the coach's message in what a player receives, and reads it.

use super::{Error, Target, check};
use crate::language::{Versions, limits};
use crate::model::{Document, Node};

/// How the server's datagrams to a player start, but for `hear`.
const OTHER_HEADS: &str = "change_player_type error fullstate init ok player_param player_type \
    reconnect score see sense_body server_param think warning";

pub enum Datagram<'t> {
    Coach { time: Option<u32>, message: &'t str },
    Other,
}

impl<'t> Datagram<'t> {
    pub fn of(text: &'t str) -> Result<Self, Error> {
        // What follows the NUL is left over in the caller's buffer.
        let message = text.split('\0').next().unwrap_or_default().trim_ascii();
        let (head, rest) = word(message.strip_prefix('(').unwrap_or_default());
        if head != "hear" {
            return Ok(match OTHER_HEADS.split(' ').any(|other| other == head) {
                true => Self::Other,
                false => Self::Coach {
                    time: None,
                    message,
                },
            });
        }
        let (time, rest) = word(rest);
        let (sender, mut rest) = word(rest);
        // A script may have the form that the server's parser reads, with a second number.
        if let (number, after) = word(rest)
            && number.parse::<i64>().is_ok()
        {
            rest = after;
        }
        match (time.parse(), sender, rest.strip_suffix(')')) {
            (Ok(time), "online_coach_left" | "online_coach_right", Some(message)) => {
                Ok(Self::Coach {
                    time: Some(time),
                    message,
                })
            }
            (Ok(_), _, Some(_)) if !sender.is_empty() => Ok(Self::Other),
            _ => Err(Error::Unreadable(
                "it is cut off, or lacks a part of `(hear TIME SENDER MESSAGE)`".into(),
            )),
        }
    }
}

fn word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii_start();
    let is_end = |letter: char| letter.is_ascii_whitespace() || "()".contains(letter);
    text.split_at(text.find(is_end).unwrap_or(text.len()))
}

/// The most that the brackets of a text can nest, told without recursion.
pub fn depth(text: &str) -> u32 {
    // In a comment, or in quotes of another kind, a `)` would close nothing.
    let is_odd = |letter: char| !letter.is_ascii() || "#;'\r".contains(letter);
    let is_plain = !text.contains(is_odd) && !text.contains("//") && !text.contains("/*");
    let (mut open, mut deepest, mut is_quoted) = (0_u32, 0, false);
    for byte in text.bytes() {
        match byte {
            b'(' => open = open.saturating_add(1),
            b')' if is_plain && !is_quoted => open = open.saturating_sub(1),
            b'"' => is_quoted = !is_quoted,
            b'\n' => is_quoted = false,
            _ => {}
        }
        deepest = deepest.max(open);
    }
    deepest
}

/// A document of one message that a server accepts.
pub fn read(text: &str) -> Result<Document, Error> {
    if text.len() > limits::FILE_BYTES {
        return Err(Error::Full);
    }
    let document = Document::new(text);
    let mut messages = document
        .messages()
        .iter()
        .filter(|message| !message.is_blank());
    let reason = match (messages.next(), messages.next()) {
        (None, _) => "it is empty".into(),
        (Some(first), None) if first.accepted.meets(Versions::SERVERS) => return Ok(document),
        (Some(first), Some(_)) if first.accepted.meets(Versions::SERVERS) => {
            "more follows its last bracket; give one message at a time".into()
        }
        _ => refusal(text)?,
    };
    Err(Error::Unreadable(reason))
}

fn refusal(text: &str) -> Result<String, Error> {
    if text.contains("\"\"") {
        return Ok(
            "it has `\"\"`, which is how server 19 relays a named condition; \
            the coach must send what `coachlang build` prints"
                .into(),
        );
    }
    let mut found = check(text, Target::V11)?.into_iter();
    let first = found.find(|row| row.group == "refused");
    Ok(first.map_or("no server accepts it".into(), |row| row.message))
}

/// Of a document that `read` gave.
pub fn root(document: &Document) -> Node<'_> {
    document.messages()[0]
        .root()
        .expect("`read` has found a message")
}
