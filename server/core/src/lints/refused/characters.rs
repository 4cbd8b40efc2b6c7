//! Characters that word processors and other languages bring in.

use super::refusal;
use crate::lints::{Context, Lint};
use crate::model::{Kind, Node, TriviaKind};
use crate::syntax::{MessageEdit, MessageSpan};

pub static INVALID_CHARACTER: Lint = refusal(
    "invalid-character",
    "A character that CLang does not have, such as a comma, a curly quote or a no-break space.",
    "These often come with text copied from a paper or a web page, and some look just like the right ones.",
    "(freeform “plan B”)",
    "(freeform \"plan B\")",
);

pub static FOREIGN_COMMENT: Lint = refusal(
    "foreign-comment",
    "A comment starts with `;` or `//`.",
    "Coach programs strip only `#` comments, so the server would be sent the text.",
    "; Everything on\n(rule (on all))",
    "# Everything on\n(rule (on all))",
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

pub fn trivia(cx: &mut Context, root: Node) {
    let (message, text) = (root.message, &root.message.text);
    let of_kind = |kind| {
        message
            .trivia
            .iter()
            .filter(move |trivia| trivia.kind == kind)
            .map(|trivia| trivia.span)
    };
    if let Some(first) = of_kind(TriviaKind::ForeignComment).next() {
        let starts_file = cx.starts_file;
        let marker = |span: MessageSpan| {
            let comment = &text[span.range()];
            MessageSpan::new(
                span.start,
                span.end - comment.trim_start_matches(&comment[..1]).len(),
            )
        };
        cx.report_at(&FOREIGN_COMMENT, root, marker(first), |draft| {
            // After code on its line, and with brackets to follow, a `;` may have been meant to separate.
            let is_separator = |span: MessageSpan| {
                let starts_line = message.starts_line(span.start, starts_file);
                let rest = text[marker(span).end..span.end].trim();
                let is_code = rest.starts_with('(')
                    || rest.matches([')', '}']).count() > rest.matches(['(', '{']).count();
                !starts_line && is_code
            };
            let edits = of_kind(TriviaKind::ForeignComment).map(|span| match span.len() {
                1 => MessageEdit::replace(span, ""),
                _ => MessageEdit::replace(marker(span), if is_separator(span) { " " } else { "#" }),
            });
            let written = if text[first.range()].starts_with(';') {
                ";"
            } else {
                "//"
            };
            let draft = draft.says(format!("`{written}` does not start a comment in CLang"));
            match of_kind(TriviaKind::ForeignComment).any(is_separator) {
                true => draft
                    .help("start comments with `#`, and separate items with spaces")
                    .guess("Separate with a space", edits),
                false => draft
                    .help("start comments with `#`")
                    .fix("Start the comments with `#`", edits),
            }
        });
    }
    if let Some(first) = of_kind(TriviaKind::OddSpace).next() {
        cx.report_at(&INVALID_CHARACTER, root, first, |draft| {
            let what = text[first.range()]
                .chars()
                .next()
                .map(name)
                .unwrap_or_default();
            draft
                .says(format!(
                    "this is {what}, which the server does not take for a space"
                ))
                .help("use a plain space")
                .fix(
                    "Use plain spaces",
                    of_kind(TriviaKind::OddSpace).map(|span| MessageEdit::replace(span, " ")),
                )
        });
    }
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

/// What was evidently meant.
fn replacement(junk: Node) -> Option<&'static str> {
    let (before, after) = (
        &junk.message.text[..junk.span().start],
        &junk.message.text[junk.span().end..],
    );
    let follows_digit = before.ends_with(|c: char| c.is_ascii_digit());
    let in_set = junk
        .parent()
        .is_some_and(|parent| parent.kind() == Kind::Set);
    Some(match junk.text() {
        // Between digits, a comma may be a decimal point.
        "," if !in_set && follows_digit && after.starts_with(|c: char| c.is_ascii_digit()) => {
            return None;
        }
        "," if after.starts_with([' ', ')', '}', '\n', '\r']) => "",
        "," => " ",
        "." if follows_digit => ".0",
        "=" => "==",
        "=<" | "≤" => "<=",
        "=>" | "≥" => ">=",
        "<>" | "≠" => "!=",
        "[" => "{",
        "]" => "}",
        "\u{2212}" | "\u{2013}" | "\u{2014}" => "-",
        _ => return None,
    })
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
            (",", None) => "separate items with spaces, and write decimals with `.`".into(),
            (",", _) => "separate items with spaces".into(),
            (".", Some(_)) => "a number needs a digit after its dot".into(),
            ("[" | "]", _) => "sets go in `{` and `}`".into(),
            ("}", _) => "no `{` comes before it".into(),
            ("&&" | "||" | "!", _) => {
                "join conditions as in `(and a b)`, `(or a b)` and `(not a)`".into()
            }
            (_, Some(meant)) => format!("write `{meant}`"),
            _ => "remove it".into(),
        };
        let edits =
            all.filter_map(|junk| Some(MessageEdit::replace(junk.span(), replacement(junk)?)));
        draft
            .says(format!("{what} cannot stand here"))
            .help(help)
            .fix("Write what CLang has for it", edits)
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

    #[test]
    fn a_semicolon_before_code_never_comments_it_out() {
        for text in [
            "(delete all);(rule (on all))",
            "(define (definec \"a\" (bowner our {2;3})))",
        ] {
            let errors: Vec<_> = diagnostics(text)
                .into_iter()
                .filter(|d| d.is_error())
                .collect();
            assert!(
                errors.len() == 1 && !errors[0].fixes[0].is_safe,
                "{errors:#?}"
            );
            expect_fix(&FOREIGN_COMMENT, text, &text.replace(';', " "));
        }
    }

    #[test]
    fn foreign_comments_become_ours() {
        expect_fix(
            &FOREIGN_COMMENT,
            ";; a (b\n(rule // c\n (on all))",
            "# a (b\n(rule # c\n (on all))",
        );
        expect_fix(&FOREIGN_COMMENT, "(rule (on all));", "(rule (on all))");
    }
}
