//! Too few arguments, and too many.

use super::entry::refusal;
use super::misfit::{advice, describe};
use super::words::MISSING_SPACE;
use crate::analysis::Script;
use crate::language::{Form, NameKind, Sort, Word};
use crate::lints::{Context, Draft, Lint, Safety};
use crate::model::{Fit, Kind, Node, fit};
use crate::syntax::{MessageEdit, MessageSpan};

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

pub fn missing(cx: &mut Context, list: Node, slot: usize, before: Option<Node>) {
    let Some(form) = list.form() else { return };
    let (info, end) = (form.info(), list.span().end);
    let slot = info.slots[slot];
    if slot.sort == Sort::RuleKind
        && let Some(name) = list.arg(0)
        && let Some(kind) = kind_at_end(name)
    {
        return kind_run_into_name(cx, name, kind);
    }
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
            (Sort::Team, Some(next)) => {
                // Orders are nearly always for our players, but a condition is as often about theirs.
                let safety = match form {
                    Form::Do | Form::Dont => Safety::Guess,
                    _ => Safety::Choice,
                };
                add(add(draft, "our", safety, next), "opp", Safety::Choice, next)
            }
            (Sort::RuleKind | Sort::Condition, Some(next)) => {
                add(draft, slot.sort.sample(), Safety::Guess, next)
            }
            _ => draft,
        }
    });
}

fn add<'a>(draft: Draft<'a>, text: &str, safety: Safety, before: Node) -> Draft<'a> {
    let edit = MessageEdit::insert(before.span().start, format!("{text} "));
    draft.offer(&format!("Add `{text}`"), safety, [edit])
}

fn kind_at_end(name: Node) -> Option<&'static str> {
    let mut kinds = Word::of_sort(Sort::RuleKind).map(Word::text);
    kinds.find(|kind| name.text().len() > kind.len() && name.text().ends_with(kind))
}

fn kind_run_into_name(cx: &mut Context, name: Node, kind: &str) {
    cx.report(&MISSING_SPACE, name, |draft| {
        let stem = &name.text()[..name.text().len() - kind.len()];
        let text = format!("{stem} {kind}");
        // A name may well end in `model`.
        let grade = |script: &Script| {
            let defined = script.names.defined_by(name);
            match defined.is_some_and(|id| script.names.def(id).is_used) {
                true => Safety::Choice,
                false => Safety::safe_if(
                    kind == "direc" && !script.names.is_defined(NameKind::Rule, stem),
                ),
            }
        };
        draft
            .says(format!("the rule's name is run into `{kind}`"))
            .write_graded(name.span(), &text, grade)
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
        let is_region = |node| fit(node, Sort::Region) == Fit::Yes;
        match first.sort() {
            Some(Sort::Ids) if node.kind() == Kind::Word => draft
                .help("several rules go in brackets")
                .fix("Put the rules in brackets", around("(")),
            Some(Sort::Region) if info.slots.len() == 1 && node.onward().all(is_region) => draft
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
    use crate::lints::fixture::{diagnostics, expect, expect_fix};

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
    fn only_regions_are_joined() {
        let help = |extra: &str| {
            let found = diagnostics(&format!("(define (definea \"a\" (pos (null) {extra})))"));
            found
                .into_iter()
                .find(|found| found.is_error())
                .unwrap()
                .help
        };
        assert_eq!(
            ["50", "(pt 1 1)"].map(help),
            ["the form is `(pos region)`", "join regions with `reg`"]
        );
    }

    #[test]
    fn a_name_is_parted_from_its_kind() {
        let right = "(define (definerule Press direc all))\n(rule (on Press))";
        expect_fix(&MISSING_SPACE, &right.replace(" direc", "direc"), right);
    }

    #[test]
    fn a_pasted_hear_becomes_say() {
        expect_fix(&PLAYER_HEAR, PLAYER_HEAR.example, PLAYER_HEAR.instead);
    }
}
