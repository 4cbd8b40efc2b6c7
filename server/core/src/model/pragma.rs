//! The `# coachlang:` comments.

use std::str::FromStr;

use super::{Trivia, TriviaKind};
use crate::language::{Listeners, Target};
use crate::syntax::MessageSpan;

/// How the formatter treats a message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// A message on one line stays so; any other is laid out to the line width.
    #[default]
    Keep,
    Expand,
    Line,
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "keep" => Ok(Self::Keep),
            "expand" => Ok(Self::Expand),
            "line" => Ok(Self::Line),
            _ => Err(format!(
                "`{text}` is not a layout; use `keep`, `expand` or `line`"
            )),
        }
    }
}

pub fn line_width(text: &str) -> Result<usize, String> {
    let width = text
        .parse()
        .ok()
        .filter(|width| (20..=10_000).contains(width));
    width.ok_or_else(|| format!("`{text}` is not a line width; use a number from 20 to 10000"))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pragma {
    /// The value: the target, the path or one code.
    pub span: MessageSpan,
    pub kind: PragmaKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PragmaKind {
    Target(Target),
    Players(Listeners),
    Layout(Layout),
    LineWidth(usize),
    Uses,
    Allow,
    Invalid(String),
}

pub(super) fn read(text: &str, trivia: &[Trivia]) -> Vec<Pragma> {
    let mut pragmas = Vec::new();
    for comment in trivia
        .iter()
        .filter(|trivia| trivia.kind == TriviaKind::Comment)
    {
        let content = text[comment.span.range()]
            .trim_start_matches('#')
            .trim_start();
        let Some(rest) = content.strip_prefix("coachlang") else {
            continue;
        };
        let Some(rest) = rest.trim_start().strip_prefix(':') else {
            continue;
        };
        read_one(rest.trim(), |value, kind| {
            let start = value.as_ptr() as usize - text.as_ptr() as usize;
            pragmas.push(Pragma {
                span: MessageSpan::new(start, start + value.len()),
                kind,
            });
        });
    }
    pragmas
}

fn read_one(content: &str, mut add: impl FnMut(&str, PragmaKind)) {
    let invalid = |message: &str| PragmaKind::Invalid(message.to_owned());
    let key_length = content.find(|c: char| !c.is_ascii_alphabetic() && c != '-');
    let (key, rest) = content.split_at(key_length.unwrap_or(content.len()));
    let rest = rest.trim_start();
    match key {
        "uses" if rest.is_empty() => add(content, invalid("`uses` needs the path of a file")),
        "uses" => add(rest.trim_matches('"'), PragmaKind::Uses),
        "allow" => match rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
            Some((codes, _)) => {
                for code in codes.split(',') {
                    add(code.trim(), PragmaKind::Allow);
                }
            }
            None => add(
                content,
                invalid("`allow` needs codes in brackets, as in `allow(unused-name)`"),
            ),
        },
        "target" | "players" | "layout" | "line-width" => {
            let Some(value) = rest.strip_prefix('=') else {
                return add(content, invalid(&format!("`{key}` needs `=` and a value")));
            };
            let value = value.trim().trim_matches('"');
            let kind = match key {
                "target" => value.parse().map(PragmaKind::Target),
                "players" => value.parse().map(PragmaKind::Players),
                "layout" => value.parse().map(PragmaKind::Layout),
                _ => line_width(value).map(PragmaKind::LineWidth),
            };
            add(value, kind.unwrap_or_else(PragmaKind::Invalid));
        }
        _ => add(
            content,
            invalid(
                "a `coachlang:` comment takes `target=`, `players=`, `layout=`, `line-width=`, `uses` or `allow(…)`",
            ),
        ),
    }
}
