//! Characters that word processors and other languages bring in.

use super::entry::refusal;
use crate::lints::{Context, Lint, Safety};
use crate::model::{Kind, Node, TriviaKind, takes_region};
use crate::syntax::{MessageEdit, MessageSpan};

pub static INVALID_CHARACTER: Lint = refusal(
    "invalid-character",
    "A character that CLang does not have, such as a comma, a curly quote or a no-break space.",
    "These often come with text copied from a paper or a web page, and some look just like the right ones.",
    "(freeform “plan B”)",
    "(freeform \"plan B\")",
);

pub fn name(c: char) -> String {
    match c {
        ',' => "a comma".into(),
        '\t' => "a tab".into(),
        '`' => "a backtick".into(),
        '\u{A0}' | '\u{202F}' => "a no-break space".into(),
        '\u{FEFF}' => "a byte order mark".into(),
        '\u{2212}' | '\u{2013}' | '\u{2014}' => "a typographic dash".into(),
        '\u{FFFD}' => "a byte that is not UTF-8".into(),
        _ if c.is_ascii_graphic() || c.is_alphanumeric() => format!("`{c}`"),
        _ if c.is_whitespace()
            || ('\u{200B}'..='\u{2060}').contains(&c)
                && !('\u{2010}'..='\u{205E}').contains(&c) =>
        {
            format!("the unusual space U+{:04X}", u32::from(c))
        }
        _ => format!("the character U+{:04X}", u32::from(c)),
    }
}

pub fn odd_spaces(cx: &mut Context, root: Node) {
    let text = &root.message.text;
    let odd = root
        .message
        .trivia
        .iter()
        .filter(|trivia| trivia.kind == TriviaKind::OddSpace);
    let spans = odd.map(|trivia| trivia.span);
    let Some(first) = spans.clone().next() else {
        return;
    };
    // One that cannot be seen may part two tokens, or lie in the middle of one.
    let is_in_token = |span: MessageSpan| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_.+-".contains(c);
        !text[span.range()].contains(char::is_whitespace)
            && text[..span.start].ends_with(is_plain)
            && text[span.end..].starts_with(is_plain)
    };
    cx.report_at(&INVALID_CHARACTER, root, first, |draft| {
        let what = text[first.range()]
            .chars()
            .next()
            .map(name)
            .unwrap_or_default();
        let safety = Safety::safe_if(!spans.clone().any(is_in_token));
        let edits =
            spans.map(|span| MessageEdit::replace(span, if is_in_token(span) { "" } else { " " }));
        draft
            .says(format!(
                "this is {what}, which the server does not take for a space"
            ))
            .help("use a plain space")
            .offer("Use plain spaces", safety, edits)
    });
}

pub fn foreign_quotes<'a>(cx: &mut Context, first: Node, all: impl Iterator<Item = Node<'a>>) {
    cx.report(&INVALID_CHARACTER, first, |draft| {
        let kind = if first.text().starts_with('\'') {
            "single"
        } else {
            "curly"
        };
        draft
            .says(format!(
                "these are {kind} quotes, which the server does not know"
            ))
            .help("use straight double quotes")
            .fix(
                "Use straight quotes",
                all.map(|string| {
                    MessageEdit::replace(string.span(), format!("\"{}\"", string.name()))
                }),
            )
    });
}

pub fn are_alike(one: Node, other: Node) -> bool {
    one.text() == other.text()
        || ["[", "]"].contains(&one.text()) && ["[", "]"].contains(&other.text())
}

/// What was meant, and how evident that is.
fn replacement(junk: Node) -> Option<(&'static str, Safety)> {
    const HALVES: [char; 4] = ['!', '<', '>', '='];
    let text = &junk.message.text;
    let (before, after) = (&text[..junk.span().start], &text[junk.span().end..]);
    let follows_digit = before.ends_with(|c: char| c.is_ascii_digit());
    let precedes_digit = after.starts_with(|c: char| c.is_ascii_digit());
    let parent = junk.parent();
    let in_set = parent.is_some_and(|parent| parent.kind() == Kind::Set);
    let may_be_point = || {
        let numbers = parent
            .into_iter()
            .flat_map(Node::args)
            .filter(|arg| arg.kind() == Kind::Int);
        takes_region(junk) && numbers.count() == 2
    };
    let (meant, is_evident) = match junk.text() {
        "," if after.starts_with([' ', ')', '}', '\n', '\r']) => ("", true),
        // Before a digit, a comma may be a decimal point.
        "," => (" ", in_set || !precedes_digit),
        "." if follows_digit && !after.starts_with('.') => (".0", true),
        // Beside one of these, it is half of another comparison.
        "=" if !before.trim_end().ends_with(HALVES) && !after.trim_start().starts_with(HALVES) => {
            ("==", true)
        }
        "=<" | "≤" => ("<=", true),
        "=>" | "≥" => (">=", true),
        "<>" | "≠" => ("!=", true),
        "[" => ("{", !may_be_point()),
        "]" => ("}", !may_be_point()),
        // Between numbers, a dash may be a range.
        "\u{2212}" => ("-", true),
        "\u{2013}" | "\u{2014}" => ("-", !follows_digit),
        _ => return None,
    };
    Some((meant, Safety::safe_if(is_evident)))
}

pub fn bad_character<'a>(cx: &mut Context, first: Node, all: impl Iterator<Item = Node<'a>>) {
    cx.report(&INVALID_CHARACTER, first, |draft| {
        let text = first.text();
        let what = if text.chars().count() == 1 {
            text.chars().map(name).collect()
        } else {
            format!("`{text}`")
        };
        let help = match (text, replacement(first)) {
            ("\0", _) => {
                "the file may be UTF-16 without a byte order mark; save it as UTF-8".into()
            }
            (",", Some((_, Safety::Guess))) => {
                "separate items with spaces, and write decimals with `.`".into()
            }
            (",", _) => "separate items with spaces".into(),
            (".", Some(_)) => "a number needs a digit after its dot".into(),
            ("[" | "]", _) => "sets go in `{` and `}`".into(),
            ("}", _) => "no `{` comes before it".into(),
            ("&&" | "||" | "!", _) => {
                "join conditions as in `(and a b)`, `(or a b)` and `(not a)`".into()
            }
            (_, Some((meant, _))) => format!("write `{meant}`"),
            _ => "remove it".into(),
        };
        let meant: Vec<_> = all
            .filter_map(|junk| Some((junk, replacement(junk)?)))
            .collect();
        // The evident ones go first, so that one doubtful comma does not hold up the rest.
        let safety = meant
            .iter()
            .map(|(_, (_, safety))| *safety)
            .min()
            .unwrap_or(Safety::Safe);
        let surest = meant.iter().filter(|(_, (_, own))| *own == safety);
        let edits = surest.map(|(junk, (text, _))| MessageEdit::replace(junk.span(), *text));
        draft
            .says(format!("{what} cannot stand here"))
            .help(help)
            .offer("Write what CLang has for it", safety, edits)
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{diagnostics, expect_fix};

    #[test]
    fn each_habit_is_one_mistake_with_a_fix() {
        let clean = "(define (definec \"a\" (ppos our {1 2 3} 1 2 (pt -1.0 2))) (definec \"b\" (time == 5)))";
        for wrong in [
            clean.replace("\"a\"", "“a”").replace("\"b\"", "“b”"),
            clean.replace("\"a\"", "\"a”"),
            clean.replace("\"a\"", "'a'"),
            clean.replace(' ', "\u{A0}"),
            clean.replace("1 2 3", "1, 2,3"),
            clean.replace("{1 2 3}", "[1 2 3]"),
            clean.replace("1.0", "1."),
            clean.replace('-', "\u{2212}"),
            clean.replace("==", "="),
        ] {
            assert_eq!(
                diagnostics(&wrong).iter().filter(|d| d.is_error()).count(),
                1,
                "{wrong}"
            );
            expect_fix(&INVALID_CHARACTER, &wrong, clean);
        }
    }
}
