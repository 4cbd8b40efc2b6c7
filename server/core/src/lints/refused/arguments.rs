//! Too few arguments, too many, and players without their braces.

use super::misfit::{advice, describe};
use super::refusal;
use crate::language::Sort;
use crate::lints::{Context, Lint};
use crate::model::{Kind, Node};
use crate::syntax::{MessageEdit, MessageSpan};

pub static EXPECTED_SET: Lint = refusal(
    "expected-set",
    "Players are given without braces.",
    "The servers take a set even for one player, although the manual's examples leave the braces out.",
    "(define (definec \"Five\" (bowner our 5)))",
    "(define (definec \"Five\" (bowner our {5})))",
);

pub static MISSING_ARGUMENT: Lint = refusal(
    "missing-argument",
    "A form lacks one of its arguments.",
    "CLang has no optional arguments, and no list may be empty.",
    "(define (definer \"Near\" (arc (pt ball) 0 10)))",
    "(define (definer \"Near\" (arc (pt ball) 0 10 0 360)))",
);

pub static EXTRA_ARGUMENT: Lint = refusal(
    "extra-argument",
    "A form has more arguments than it takes, or text follows a message on its line.",
    "The server refuses the whole message.",
    "(define (definec \"Open\" (not (playm bko) (playm time_over))))",
    "(define (definec \"Open\" (not (or (playm bko) (playm time_over)))))",
);

pub static PLAYER_HEAR: Lint = refusal(
    "player-hear",
    "A `hear` has one number, as a player receives it.",
    "The server's parser reads only a `hear` with two numbers, so it refuses what the server itself sends.",
    "(hear 60 online_coach_left (rule (on all)))",
    "(say (rule (on all)))",
);

pub fn bare_set(cx: &mut Context, first: Node, last: Node, is_safe: bool) {
    let span = first.span().through(last.span());
    cx.report_at(&EXPECTED_SET, first, span, |draft| {
        let title = first
            .parent()
            .and_then(Node::form)
            .map_or("this".into(), |form| form.info().title());
        let written = &first.message.text[span.range()];
        let (label, members) = match first.kind() {
            Kind::List => (
                "round brackets",
                written[1..].strip_suffix(')').unwrap_or(&written[1..]),
            ),
            _ if first != last => ("players without braces", written),
            Kind::Int => ("a single number", written),
            _ => ("a single variable", written),
        };
        let is_plain = first.kind() == Kind::Int || !members.contains(char::is_lowercase);
        draft
            .says(format!("{title} takes a set of players"))
            .label(label)
            .help(format!("write `{{{members}}}`"))
            .local_fix(
                &format!("Write `{{{members}}}`"),
                is_safe && is_plain,
                [MessageEdit::replace(span, format!("{{{members}}}"))],
            )
    });
}

pub fn missing(cx: &mut Context, list: Node, slot: usize, before: Option<Node>) {
    let Some(form) = list.form() else { return };
    let (info, end) = (form.info(), list.span().end);
    let slot = info.slots[slot];
    let advice = advice(cx, slot.sort);
    let span = before.map_or(
        MessageSpan::new(end - usize::from(list.is_closed()), end),
        Node::head_span,
    );
    cx.report_at(&MISSING_ARGUMENT, list, span, |draft| {
        let label = if before.is_some() {
            "it belongs before this"
        } else {
            "it belongs here"
        };
        let is_number = matches!(slot.sort, Sort::Int | Sort::Number);
        let what = if is_number {
            format!("its `{}`, {}", slot.label, slot.sort.phrase())
        } else {
            slot.sort.phrase().to_owned()
        };
        let help = if is_number {
            String::new()
        } else {
            format!("; {advice}")
        };
        let draft = draft
            .says(format!("{} is missing {what}", info.title()))
            .label(label)
            .help(format!("the form is `{}`{help}", info.signature()));
        match (slot.sort, before) {
            (Sort::RuleKind | Sort::Team | Sort::Condition, Some(next)) => {
                let sample = slot.sort.sample();
                draft.guess(
                    &format!("Add `{sample}`"),
                    [MessageEdit::insert(next.span().start, format!("{sample} "))],
                )
            }
            _ => draft,
        }
    });
}

pub fn surplus(cx: &mut Context, node: Node) {
    cx.report_at(&EXTRA_ARGUMENT, node, node.head_span(), |draft| {
        let draft = draft.label(describe(node));
        let Some((list, form)) = node.parent().and_then(|list| Some((list, list.form()?))) else {
            return draft
                .says("this follows the end of the message")
                .help("move it inside the message, or put `#` before it");
        };
        let info = form.info();
        let complaint = if node.onward().any(|later| later.slot().is_some()) {
            "has no place for this"
        } else {
            "takes nothing more here"
        };
        let draft = draft
            .says(format!("{} {complaint}", info.title()))
            .help(format!("the form is `{}`", info.signature()));
        let (Some(first), Some(last)) = (
            list.args()
                .find(|arg| arg.slot().is_some_and(|slot| slot.sort.is_list())),
            list.args().last(),
        ) else {
            return draft;
        };
        let around = |open: &str| {
            [
                MessageEdit::insert(first.span().start, open),
                MessageEdit::insert(last.span().end, ")"),
            ]
        };
        match first.sort() {
            Some(Sort::Ids) if node.kind() == Kind::Word => draft
                .help("several rules go in brackets")
                .fix("Put the rules in brackets", around("(")),
            Some(Sort::Region) if info.slots.len() == 1 && node.kind() != Kind::Word => draft
                .help("join regions with `reg`")
                .guess("Join with `reg`", around("(reg ")),
            Some(Sort::Condition) if node.category() == Some(Sort::Condition) => {
                draft.help("join conditions with `and` or `or`")
            }
            Some(Sort::Message) => draft.help("each message needs a `say` of its own"),
            _ => draft,
        }
    });
}

pub fn player_hear(cx: &mut Context, list: Node) {
    cx.report_at(&PLAYER_HEAR, list, list.head_span(), |draft| {
        let draft = draft.says("this is `hear` as players receive it, with one number; the server's parser wants two").help("to send it again, write `(say …)`");
        let Some(side) = list.arg(1) else { return draft };
        let span = list.head_span().through(side.span());
        let is_plain = list.message.trivia_in(span).is_empty();
        draft.fix("Write `say`", is_plain.then(|| MessageEdit::replace(span, "say")))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{expect, expect_fix};

    #[test]
    fn the_manuals_bare_numbers_get_braces() {
        expect(
            &EXPECTED_SET,
            r#"
            (define (definerule R direc ((bowner our 5) (do our 5 (pass 11)))))
            #                                        ^
            #                                                   ^
            #                                                           ^^"#,
        );
        for players in ["2 3", "(2 3)"] {
            expect_fix(
                &EXPECTED_SET,
                &format!("(define (defined \"a\" (do our {players} (hold))))"),
                "(define (defined \"a\" (do our {2 3} (hold))))",
            );
        }
    }

    #[test]
    fn a_gap_is_one_mistake_wherever_it_is() {
        expect(
            &MISSING_ARGUMENT,
            r#"
            (define (defined "a" (do {2} (hold) (shoot))))
            #                        ^
            (define (definer "b" (arc (pt 0 0) 0 10)))
            #                                      ^
            (define (definec "c" (ppos our {2} 1 (null))))
            #                                     ^^^^"#,
        );
        expect_fix(
            &MISSING_ARGUMENT,
            "(define (definerule R ((true) all)))",
            "(define (definerule R direc ((true) all)))",
        );
    }

    #[test]
    fn several_rules_get_brackets() {
        let rules = "(define (definerule A direc all) (definerule B direc all))\n";
        expect_fix(
            &EXTRA_ARGUMENT,
            &format!("{rules}(rule (on A B))"),
            &format!("{rules}(rule (on (A B)))"),
        );
    }

    #[test]
    fn a_pasted_hear_becomes_say() {
        expect_fix(&PLAYER_HEAR, PLAYER_HEAR.example, PLAYER_HEAR.instead);
    }
}
