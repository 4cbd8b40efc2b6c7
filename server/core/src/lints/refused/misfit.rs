//! Something stands where another sort of thing belongs.

use super::entry::refusal;
use super::slips::{remedy, wrap};
use super::words::choices;
use crate::language::{Form, Sort, limits};
use crate::lints::{Context, Lint};
use crate::model::{Kind, Node, forbidden_character};
use crate::syntax::{MessageEdit, MessageSpan};

pub static WRONG_ARGUMENT: Lint = refusal(
    "wrong-argument",
    "Something stands where another sort of thing belongs.",
    "Each form takes fixed sorts of argument in a fixed order. Hover on its keyword to see them.",
    "(define (definerule Keep direc ((true) (hold))))",
    "(define (definerule Keep direc ((true) (do our {7} (hold)))))",
);

pub static MISSING_DEFINE: Lint = refusal(
    "missing-define",
    "A definition has no `(define …)` around it.",
    "Papers and the manual show definitions alone, but a definition is not a message.",
    "(definec \"Ours\" (bowner our {0}))",
    "(define (definec \"Ours\" (bowner our {0})))",
);

/// What a node is, in words.
pub fn describe(node: Node) -> String {
    match (node.kind(), node.category(), node.word()) {
        (Kind::List | Kind::Set, Some(category), _) => category.phrase().into(),
        (Kind::List, ..) if node.first().is_none() => "empty brackets".into(),
        (Kind::List, ..) => "a list in brackets".into(),
        (Kind::Set, ..) => "a set".into(),
        (Kind::Word, _, Some(word)) if word.role() != Sort::Move => {
            format!("the keyword `{}`", word.text())
        }
        (Kind::Word, ..) => "a word without quotes".into(),
        (Kind::Int, ..) => "a whole number".into(),
        (Kind::Real, ..) => "a decimal number".into(),
        (Kind::Str, ..) => "a quoted name".into(),
        (Kind::Operator | Kind::Comparison, ..) => "an operator".into(),
        (Kind::Stray | Kind::Junk, ..) => "a stray character".into(),
    }
}

/// How to write something of a sort.
pub fn advice(cx: &Context, sort: Sort) -> String {
    match sort {
        _ if sort.is_keyword() => format!("use one of {}", choices(sort, cx.dialect.versions())),
        Sort::Comparison => "use one of `<`, `<=`, `==`, `!=`, `>=`, `>`".into(),
        Sort::Operator => "put `+`, `-`, `*` or `/` between points".into(),
        _ => format!("write {}, such as `{}`", sort.phrase(), sort.sample()),
    }
}

pub fn mismatch(cx: &mut Context, node: Node, sort: Sort) {
    if sort.admits(Sort::Message) && node.category() == Some(Sort::Definition) {
        return missing_define(cx, node);
    }
    if let Some(text) = free_text(node) {
        return say_without_message(cx, node, &text);
    }
    let (advice, dialect) = (advice(cx, sort), cx.dialect);
    let span = if node.head().is_some() {
        node.head_span()
    } else {
        node.span()
    };
    let first_line = node.message.text[span.range()].find(['\n', '\r']);
    let span = first_line.map_or(span, |length| {
        MessageSpan::new(span.start, span.start + length)
    });
    cx.report_at(&WRONG_ARGUMENT, node, span, |draft| {
        let message = match node.parent().and_then(Node::form) {
            Some(form) => format!("{} takes {} here", form.info().title(), sort.phrase()),
            None if node.kind() == Kind::List => format!("{} is not a message", describe(node)),
            None => {
                let odd = node
                    .text()
                    .chars()
                    .next()
                    .filter(|_| node.kind() == Kind::Junk);
                let what = odd.map_or("this text".into(), super::characters::name);
                return draft
                    .says(format!("{what} is outside any message"))
                    .help("a message starts with `(`, and a comment with `#`");
            }
        };
        remedy(
            draft.says(message).label(describe(node)).help(advice),
            node,
            sort,
            dialect,
        )
    });
}

/// The text of a `say` that has only words, as a player or a coach from before CLang would send it.
fn free_text(first: Node) -> Option<String> {
    let is_said = first.parent()?.form() == Some(Form::Say);
    let is_keyword = first.word().is_some_and(|word| word.serves(Sort::Message));
    let is_text = is_said && !is_keyword && first.onward().all(|word| !word.is_bracketed());
    let last = first.onward().last().filter(|_| is_text)?;
    let text = &first.message.text[first.name_span().through(last.name_span()).range()];
    Some(text.to_owned())
}

fn say_without_message(cx: &mut Context, first: Node, text: &str) {
    let span = first
        .span()
        .through(first.onward().last().unwrap_or(first).span());
    cx.report_at(&WRONG_ARGUMENT, first, span, |draft| {
        let draft = draft
            .says("a coach's `say` takes a CLang message, not free text")
            .label("free text");
        if text.starts_with('(') {
            return draft
                .help("a message has no quotes around it")
                .guess("Remove the quotes", [MessageEdit::replace(span, text)]);
        }
        if text.is_empty()
            || text.len() > limits::FREEFORM_LENGTH
            || forbidden_character(text).is_some()
        {
            return draft.help("put it in `freeform`, as in `(say (freeform \"go left\"))`");
        }
        let message = format!("(freeform \"{text}\")");
        draft.help(format!("write `(say {message})`")).guess(
            &format!("Write `(say {message})`"),
            [MessageEdit::replace(span, &message)],
        )
    });
}

pub fn placeholder(cx: &mut Context, word: Node, sort: Sort) {
    let advice = advice(cx, sort);
    cx.report(&WRONG_ARGUMENT, word, |draft| {
        draft
            .says(format!("`{}` is still to be filled in", word.text()))
            .help(advice)
    });
}

fn missing_define(cx: &mut Context, node: Node) {
    cx.report_at(&MISSING_DEFINE, node, node.head_span(), |draft| {
        let last = node
            .onward()
            .take_while(|next| next.category() == Some(Sort::Definition))
            .last()
            .unwrap_or(node);
        draft
            .says("a definition must stand inside `define`")
            .label("not a message")
            .help("put `(define …)` around it")
            .fix(
                "Wrap in `define`",
                wrap(node.span().through(last.span()), "(define ", ")"),
            )
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{expect, expect_fix};

    #[test]
    fn a_bare_definition_still_defines() {
        expect(
            &MISSING_DEFINE,
            r#"
            (definec "a" (true))
            #^^^^^^^
            (define (definec "b" "a"))"#,
        );
        expect_fix(
            &MISSING_DEFINE,
            "(say (definec \"a\" (true)))",
            "(say (define (definec \"a\" (true))))",
        );
    }

    #[test]
    fn evident_slips_are_mended() {
        for (wrong, right) in [
            (
                "(definerule R direc (true) (do our {2} (hold)))",
                "(definerule R direc ((true) (do our {2} (hold))))",
            ),
            (
                "(definea \"a\" (pos 10 20))",
                "(definea \"a\" (pos (pt 10 20)))",
            ),
            (
                "(definer \"a\" ((pt ball) * 0.5))",
                "(definer \"a\" ((pt ball) * (pt 0.5 0.5)))",
            ),
            ("(definec \"a\" (> time 5))", "(definec \"a\" (time > 5))"),
            (
                "(definec \"a\" (playm \"bko\"))",
                "(definec \"a\" (playm bko))",
            ),
            ("(definec a (true))", "(definec \"a\" (true))"),
            ("(definec \"a\" true)", "(definec \"a\" (true))"),
            ("(definec \"a\" bko)", "(definec \"a\" (playm bko))"),
            ("(definec \"a\" (time > 5.0))", "(definec \"a\" (time > 5))"),
            ("(definer \"a\" (pt our {7}))", "(definer \"a\" (pt our 7))"),
            ("(definerule \"R\" direc all)", "(definerule R direc all)"),
        ] {
            expect_fix(
                &WRONG_ARGUMENT,
                &format!("(define {wrong})"),
                &format!("(define {right})"),
            );
        }
    }

    #[test]
    fn completions_placeholders_are_named_as_such() {
        let found = crate::lints::fixture::diagnostics(
            "(define (definerule R direc (condition (do our {players} (pos (pt x 1))))))",
        );
        let messages: Vec<_> = found.iter().map(|found| &found.message).collect();
        assert_eq!(
            messages,
            [
                "`condition` is still to be filled in",
                "`players` is still to be filled in",
                "`x` is still to be filled in"
            ]
        );
    }

    #[test]
    fn one_slip_is_one_diagnostic() {
        for text in [
            "(rule on A)",
            "(freeform hello there)",
            "(define (definer \"a\" (rec 0 0 10 10)))",
            "(define (definer \"a\" (pt 10m 5m)))",
            "(define (definerule R direc (true (do our {2} (hold)))))",
            "(define (defineregion \"M\" (null)) (definer \"a\" \"M\"))",
        ] {
            let found = crate::lints::fixture::diagnostics(text);
            assert_eq!(found.len(), 1, "{found:#?}");
        }
        expect_fix(
            &WRONG_ARGUMENT,
            "(freeform hello there)",
            "(freeform \"hello there\")",
        );
    }

    #[test]
    fn free_text_goes_into_freeform() {
        expect_fix(
            &WRONG_ARGUMENT,
            "(say \"(rule (on all))\")",
            "(say (rule (on all)))",
        );
        for said in ["(say \"go left\")", "(say go left)"] {
            assert_eq!(crate::lints::fixture::diagnostics(said).len(), 1);
            expect_fix(&WRONG_ARGUMENT, said, "(say (freeform \"go left\"))");
        }
    }

    #[test]
    fn prose_is_one_mistake_and_spoils_no_message() {
        expect(
            &WRONG_ARGUMENT,
            "(rule (on all))\n Our plan, in short:\n#^^^\nwin.\n(rule (off all))",
        );
    }
}
