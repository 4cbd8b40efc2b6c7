//! Names and strings that are spelt wrongly.

use super::entry::refusal;
use crate::language::Sort;
use crate::lints::{Context, Lint, Safety};
use crate::model::{NameMistake, Node, forbidden_character};
use crate::syntax::{MessageEdit, MessageSpan};

pub static INVALID_NAME: Lint = refusal(
    "invalid-name",
    "A rule name or variable is a keyword, starts with `c`, `d`, `p` or `s`, or has a character other than letters, digits and `_`.",
    "The server reads those four letters as ball moves, so it refuses `defense` and `pos2a`, which its manual uses.",
    "(define (definerule defense direc ((true) (do our {2} (hold)))))",
    "(define (definerule Defense direc ((true) (do our {2} (hold)))))",
);

pub static INVALID_STRING: Lint = refusal(
    "invalid-string",
    "A string is empty, is not closed on its line, or has a character that strings cannot have.",
    "A string holds only letters, digits, spaces and `( ) . + - * / ? < > _`. There are no escapes.",
    "(freeform \"press, then drop\")",
    "(freeform \"press then drop\")",
);

pub fn bad_name<'a>(cx: &mut Context<'a>, name: Node<'a>, mistake: NameMistake) {
    let target = cx.dialect.target;
    cx.report(&INVALID_NAME, name, |draft| {
        let noun = if name.is_variable() {
            "a variable"
        } else {
            "a rule name"
        };
        let text = name.excerpt();
        let capital = || text[..1].to_ascii_uppercase() + &text[1..];
        let draft = match mistake {
            NameMistake::MoveLetter => draft
                .says(format!("{noun} cannot start with `{}`", &text[..1]))
                .label("the server reads `c`, `d`, `p` and `s` as ball moves")
                .help(format!("start it with a capital `{}`", &capital()[..1])),
            NameMistake::Keyword if name.is_all() && name.is_variable() => {
                return draft.says("`all` means all rules, not all players").write(
                    name.span(),
                    "0",
                    Safety::Guess,
                );
            }
            NameMistake::Keyword
                if name.is_all()
                    && name.reference_kind().is_none()
                    && name.sort() == Some(Sort::RuleId) =>
            {
                return draft
                    .says("`all` cannot stand in a list of rules")
                    .help("write `all` alone, without brackets");
            }
            NameMistake::Keyword => draft
                .says(format!("`{text}` is a keyword, so it cannot be {noun}"))
                .help(format!("choose another, such as `{}`", capital())),
            NameMistake::Character => draft
                .says(format!("`{text}` cannot be {noun}"))
                .help("use only the letters A to Z, digits and `_`"),
        };
        draft.fix_with(|whole| whole.renamer.fix(name, target))
    });
}

pub fn bad_text(cx: &mut Context, string: Node) {
    let (text, start) = (string.name(), string.name_span().start);
    let Some((offset, bad)) = forbidden_character(text) else {
        return cx.report(&INVALID_STRING, string, |draft| {
            draft
                .says("a string cannot be empty")
                .help("put at least one character between the quotes")
        });
    };
    let span = MessageSpan::new(start + offset, start + offset + bad.len_utf8());
    cx.report_at(&INVALID_STRING, string, span, |draft| {
        let clean: String = text
            .chars()
            .map(|c| if c.is_whitespace() { ' ' } else { c })
            .filter(|c| forbidden_character(c.encode_utf8(&mut [0; 4])).is_none())
            .collect();
        draft
            .says(format!(
                "a string cannot hold {}",
                super::characters::name(bad)
            ))
            .help("use only letters, digits, spaces and `( ) . + - * / ? < > _`")
            .guess(
                "Remove what a string cannot hold",
                [MessageEdit::replace(string.name_span(), clean)],
            )
    });
}

pub fn unclosed_string(cx: &mut Context, string: Node) {
    cx.report_at(&INVALID_STRING, string, string.span(), |draft| {
        let name = string.name();
        let length = name
            .find([' ', '(', ')'])
            .filter(|length| *length > 0)
            .unwrap_or(name.len());
        let is_text = string.sort() == Some(Sort::Text);
        let length = if is_text {
            name.trim_end_matches([')', ' ']).len()
        } else {
            length
        };
        draft
            .says("a quote on this line has no partner")
            .label("this string runs to the end of the line")
            .help("add the missing `\"`")
            .guess(
                "Close the string",
                [MessageEdit::insert(string.name_span().start + length, "\"")],
            )
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{expect, expect_fix};

    #[test]
    fn a_bad_name_is_renamed_everywhere() {
        expect_fix(
            &INVALID_NAME,
            "(define (definerule pos2a direc all))\n(rule (on pos2a))",
            "(define (definerule Pos2a direc all))\n(rule (on Pos2a))",
        );
    }

    #[test]
    fn a_new_name_is_shortened_only_for_server_19() {
        for (target, name) in [
            ("any", "PressHigh"),
            ("11", "PressHigh"),
            ("19", "PresHigh"),
        ] {
            let text =
                format!("# coachlang: target={target}\n(define (definerule pressHigh direc all))");
            expect_fix(&INVALID_NAME, &text, &text.replace("pressHigh", name));
        }
    }

    #[test]
    fn the_slip_of_2001_is_no_keyword() {
        expect(
            &INVALID_NAME,
            "(define (definerule ki_out direc all) (definerule ki_our direc all))\n#                                                 ^^^^^^",
        );
    }

    #[test]
    fn the_2001_keyword_is_no_rule_name_either() {
        expect(
            &INVALID_NAME,
            "(define (definerule R direc pmode))\n#                           ^^^^^",
        );
    }

    #[test]
    fn the_comma_itself_is_marked() {
        expect(&INVALID_STRING, "(freeform \"go, go\")\n#            ^");
        expect_fix(
            &INVALID_STRING,
            INVALID_STRING.example,
            INVALID_STRING.instead,
        );
    }

    #[test]
    fn an_unclosed_string_is_one_mistake() {
        expect_fix(
            &INVALID_STRING,
            "(define (definec \"a (true)))\n(freeform \"b\")",
            "(define (definec \"a\" (true)))\n(freeform \"b\")",
        );
    }
}
