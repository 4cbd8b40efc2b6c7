//! Brackets: too few, too many, too deep.

use super::entry::refusal;
use crate::language::{Form, Versions, limits};
use crate::lints::{Context, Lint};
use crate::model::{Dialect, Kind, Node};
use crate::syntax::{MessageEdit, MessageSpan};

pub static UNCLOSED_BRACKET: Lint = refusal(
    "unclosed-bracket",
    "A bracket or brace is opened and never closed.",
    "The server needs each message whole in one datagram.",
    "(rule (on all (off all))",
    "(rule (on all) (off all))",
);

pub static EXTRA_BRACKET: Lint = refusal(
    "extra-bracket",
    "A message has more closing brackets than opening ones.",
    "The server refuses anything after the end of a message.",
    "(rule (on all)) (off all))",
    "(rule (on all) (off all))",
);

pub static NESTING_LIMIT: Lint = refusal(
    "nesting-limit",
    "Brackets are nested more than 200 deep.",
    "The stack of the server's parser runs out before that, whatever the forms.",
    "",
    "",
);

pub fn unclosed(cx: &mut Context, list: Node, count: usize, at: Option<usize>) {
    let span = MessageSpan::new(list.span().start, list.head_span().end);
    let at = last_member(list, cx.dialect)
        .map(|member| member.span().end)
        .or(at);
    cx.report_at(&UNCLOSED_BRACKET, list, span, |draft| {
        let closers = if list.kind() == Kind::Set {
            "}".to_owned()
        } else {
            ")".repeat(count)
        };
        let opener = &list.message.text[span.range()];
        let opener = opener.split_whitespace().next().unwrap_or_default();
        let draft = draft
            .says(format!("this `{opener}` is never closed"))
            .label("opened here");
        let Some(at) = at else {
            let unfinished = list
                .ancestors()
                .find(|list| !list.is_sound())
                .and_then(Node::form);
            return draft.help(match unfinished {
                Some(form) => format!(
                    "finish it as `{}`, and close {count} in all",
                    form.info().signature()
                ),
                None => format!("finish the message, and close {count} in all"),
            });
        };
        if let Some(doubled) = doubled_bracket(list, at).filter(|_| count == 1) {
            let edit = MessageEdit::replace(doubled.head_span(), "");
            return draft
                .help("remove the `(` that is doubled")
                .guess("Remove the bracket", [edit]);
        }
        let rest = &list.message.text[at..];
        // `{1 2)`: the bracket was meant as the brace if the message has one too many.
        let is_swap = list.kind() == Kind::Set
            && rest.starts_with(')')
            && list.root().onward().any(|node| node.kind() == Kind::Stray);
        let next = list
            .whole_message()
            .find(|node| node.span().start >= at)
            .filter(|_| !rest.starts_with(')'));
        let position = next.map_or("at its end".into(), |next| {
            format!("before `{}`", next.excerpt())
        });
        let edit = MessageEdit::replace(MessageSpan::new(at, at + usize::from(is_swap)), &closers);
        draft
            .help(format!("add `{closers}` {position}"))
            .guess(&format!("Add `{closers}`"), [edit])
    });
}

/// Brackets around one point add nothing. If closing at `at` would make such, the `(` is the slip.
fn doubled_bracket(list: Node<'_>, at: usize) -> Option<Node<'_>> {
    let before = list.message.text[..at].trim_end_matches(')');
    let point = list.last_started(before.len().checked_sub(1)?)?.parent()?;
    let outer = point.parent()?;
    let is_arithmetic = matches!(outer.form(), Some(Form::Bracketed | Form::Sum));
    (is_arithmetic && outer.first() == Some(point) && list.contains(outer)).then_some(outer)
}

/// An open set takes in every token that follows, even those that the form around it needs.
fn last_member(set: Node<'_>, dialect: Dialect) -> Option<Node<'_>> {
    let list = set.parent().filter(|_| set.kind() == Kind::Set)?;
    let version = if dialect.means_2001(set.message) {
        Versions::V2001
    } else {
        Versions::SERVERS
    };
    let mut forms = list.head()?.forms().iter().map(|form| form.info());
    let form = forms.find(|form| form.versions.meets(version))?;
    let lacking = form.slots.len().checked_sub(list.args().count())?;
    let members: Vec<_> = set.children().collect();
    members.into_iter().nth_back(lacking)
}

pub fn extra(cx: &mut Context, stray: Node, at: usize) {
    let is_early = at != stray.span().start;
    let strays = stray.onward().take_while(|node| node.kind() == Kind::Stray);
    let span = match strays.last() {
        Some(last)
            if !is_early
                && stray
                    .message
                    .trivia_in(stray.span().through(last.span()))
                    .is_empty() =>
        {
            stray.span().through(last.span())
        }
        _ => MessageSpan::new(at, at + 1),
    };
    cx.report_at(&EXTRA_BRACKET, stray, span, |draft| {
        let draft = draft.help("remove it");
        let closed = stray
            .whole_message()
            .find(|list| list.kind() == Kind::List && list.span().end == at + 1);
        let title = closed
            .and_then(Node::form)
            .map_or("its list".into(), |form| form.info().title());
        let draft = match is_early {
            true => draft
                .says(format!("this `)` closes {title} too early"))
                .related(stray, "so this one closes nothing"),
            false => draft.says("this `)` closes nothing"),
        };
        draft
            .label("one too many")
            .guess("Remove the bracket", [MessageEdit::replace(span, "")])
    });
}

pub fn too_deep(cx: &mut Context, list: Node) {
    cx.report_at(&NESTING_LIMIT, list, list.head_span(), |draft| {
        draft
            .says(format!(
                "brackets are nested more than {} deep, which is past the limit",
                limits::MAX_DEPTH
            ))
            .help(format!(
                "the servers are safe to a depth of {}; give the inner parts names",
                limits::SAFE_DEPTH
            ))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{expect, expect_fix};

    #[test]
    fn a_missing_bracket_is_found_where_it_belongs() {
        let good = "(define (definerule R direc ((and (true) (time > 5)) (do our {1 2} (hold)))) (definec \"a\" (true)))";
        for (whole, cut) in [
            ("5))", "5)"),
            ("(true) (time", "(true (time"),
            ("(hold))))", "(hold)))"),
            ("2}", "2"),
            ("\"a\" (true)))", "\"a\" (true))"),
        ] {
            let bad = good.replace(whole, cut);
            assert_eq!(
                crate::lints::fixture::diagnostics(&bad)
                    .iter()
                    .filter(|d| d.is_error())
                    .count(),
                1,
                "{bad}"
            );
            expect_fix(&UNCLOSED_BRACKET, &bad, good);
        }
    }

    #[test]
    fn a_doubled_bracket_is_removed() {
        let good = "(define (definer \"a\" (rec (pt 1 1) (pt 2 2))))";
        for point in ["(pt 1", "(pt 2"] {
            expect_fix(
                &UNCLOSED_BRACKET,
                &good.replace(point, &format!("({point}")),
                good,
            );
        }
    }

    #[test]
    fn a_set_is_closed_before_the_counts_that_follow_it() {
        for rest in ["1 2 (null)", "1 2 \"r\""] {
            let good = format!(
                "(define (definer \"r\" (null)) (definec \"a\" (ppos our {{2 3}} {rest})))"
            );
            expect_fix(&UNCLOSED_BRACKET, &good.replace('}', ""), &good);
        }
    }

    #[test]
    fn an_extra_bracket_is_found_where_it_is() {
        expect(
            &EXTRA_BRACKET,
            r#"
            (define
              (definec "a" (true)))
            #                     ^
              (definec "b" (true)))
            (define (definerule R direc ((true)) (do our {1} (hold)))))
            #                                  ^
            (rule (on R))))
            #            ^^
            (rule (off R))"#,
        );
    }

    #[test]
    fn a_half_typed_message_is_one_mistake_and_still_defines() {
        expect(
            &UNCLOSED_BRACKET,
            r#"
            (say (define (definer "a" (rec (pt 1
            #                              ^^^
            (say (define (definec "b" (bpos "a"))))"#,
        );
    }
}
