//! What was evidently meant when something is of the wrong sort.

use crate::analysis::Script;
use crate::language::{Form, NameKind, Sort, Word};
use crate::lints::{Draft, Safety};
use crate::model::{Dialect, Kind, Node, takes_region};
use crate::syntax::{MessageEdit, MessageSpan};

pub fn wrap(span: MessageSpan, open: &str, close: &str) -> [MessageEdit; 2] {
    [
        MessageEdit::insert(span.start, open),
        MessageEdit::insert(span.end, close),
    ]
}

pub fn remedy<'a>(draft: Draft<'a>, node: Node, sort: Sort, dialect: Dialect) -> Draft<'a> {
    let span = node.span();
    let unless_named = |script: &Script| Safety::safe_if(!is_also_name(script, node, sort));
    let lone_form = node.word().and_then(|word| {
        word.forms()
            .iter()
            .find(|form| sort.admits(form.info().category))
    });
    let takes_string = matches!(sort, Sort::New(_)) || sort.name_kind().is_some();
    let takes_id = sort == Sort::New(NameKind::Rule) || sort.name_kind() == Some(NameKind::Rule);
    let inner = node.first().filter(|inner| {
        node.kind() == Kind::List && node.children().count() == 1 && (inner.kind() != Kind::Word)
    });
    match (node.kind(), node.category(), lone_form) {
        (Kind::Word, ..) if sort == Sort::Text => {
            let words = span.through(node.onward().last().unwrap_or(node).span());
            draft
                .help("put the text in double quotes")
                .fix("Put the text in quotes", wrap(words, "\"", "\""))
        }
        (_, _, Some(form)) if form.info().slots.is_empty() => {
            draft.write_graded(span, &format!("({})", node.text()), unless_named)
        }
        (_, _, Some(form)) => draft.help(format!(
            "`{}` needs brackets of its own: `{}`",
            node.text(),
            form.info().signature()
        )),
        (Kind::Word, ..)
            if sort == Sort::Condition
                && node.word().is_some_and(|word| word.role() == Sort::Mode) =>
        {
            draft.write_graded(span, &mode_condition(node, dialect), unless_named)
        }
        (Kind::Word, ..) if sort.admits(Sort::Point) && node.text() == "ball" => {
            draft.write_graded(span, "(pt ball)", unless_named)
        }
        (Kind::Word, ..) if takes_string && !takes_id => {
            draft.write(span, &format!("\"{}\"", node.text()), Safety::Safe)
        }
        (Kind::Word | Kind::Str, ..)
            if sort == Sort::Moves && node.name().bytes().all(|c| b"pdcs".contains(&c)) =>
        {
            draft.write(span, &format!("{{{}}}", node.name()), Safety::Safe)
        }
        (Kind::Str, ..) if takes_id && crate::model::name_mistake(node.name()).is_none() => {
            // Among rules, a quoted name may be a directive that is out of place.
            draft.write_graded(span, node.name(), |script| {
                Safety::safe_if(
                    sort != Sort::Rule
                        || !script.names.is_defined(NameKind::Directive, node.name()),
                )
            })
        }
        (Kind::Str, ..) if sort == Sort::Point => {
            draft.help("only regions have names; write the point out")
        }
        (Kind::Real, ..)
            if matches!(sort, Sort::Int | Sort::Player)
                && node.number().abs() < 1e9
                && node.number().fract() == 0.0 =>
        {
            // In much of the world, `6.000` is six thousand.
            let safety = Safety::safe_if(!node.text().ends_with(".000"));
            draft.write(span, &node.number().to_string(), safety)
        }
        (Kind::Set, ..) if sort == Sort::Player && node.size() == 2 => {
            draft.write(span, node.at(node.id + 1).text(), Safety::Safe)
        }
        (_, Some(Sort::Action), _) if sort == Sort::Directive => draft.help(format!(
            "say who should do it, as in `(do our {{7}} {})`",
            node.excerpt()
        )),
        (_, Some(Sort::Switch), _) if sort.admits(Sort::Message) => draft
            .help("put `(rule …)` around it")
            .fix("Wrap in `rule`", wrap(span, "(rule ", ")")),
        (_, Some(Sort::Directive), _)
            if sort == Sort::Rule && node.parent().and_then(Node::form) == Some(Form::Nested) =>
        {
            draft
                .help("a rule holds directives or rules, not both; put `((true) …)` around this")
                .fix("Make it a rule", wrap(span, "((true) ", ")"))
        }
        (Kind::List, None, _) if inner.is_some() => draft.help("remove the outer brackets").guess(
            "Remove the outer brackets",
            [
                MessageSpan::new(span.start, span.start + 1),
                MessageSpan::new(span.end - 1, span.end),
            ]
            .map(|span| MessageEdit::replace(span, "")),
        ),
        _ => in_context(draft, node, sort, dialect),
    }
}

/// Whether a word where `sort` belongs may be a defined name that has lost its quotes.
pub fn is_also_name(script: &Script, word: Node, sort: Sort) -> bool {
    sort.name_kind()
        .is_some_and(|kind| script.names.is_defined(kind, word.text()))
}

/// In the file's own version, as the other's keyword would change how the file is read.
fn mode_condition(mode: Node, dialect: Dialect) -> String {
    let keyword = if dialect.means_2001(mode.message) {
        "pmode"
    } else {
        "playm"
    };
    format!("({keyword} {})", mode.text())
}

/// Slips that only the node's neighbours or contents show.
fn in_context<'a>(draft: Draft<'a>, node: Node, sort: Sort, dialect: Dialect) -> Draft<'a> {
    let is_number = |node: &Node| matches!(node.kind(), Kind::Int | Kind::Real);
    let (span, next) = (node.span(), node.onward().nth(1));
    let last = node.onward().last().unwrap_or(node);
    let inside: Vec<_> = node.children().take(4).collect();
    let has_role = |text: &str, role| Word::find(text).is_some_and(|word| word.role() == role);
    match (sort, &inside[..]) {
        _ if node.kind() == Kind::Str && has_role(node.name(), sort) => {
            draft.write(span, node.name(), Safety::Safe)
        }
        (Sort::Point | Sort::Region, _) if is_number(&node) => match next.filter(is_number) {
            Some(y) => draft.write(
                span.through(y.span()),
                &format!("(pt {} {})", node.text(), y.text()),
                Safety::Guess,
            ),
            None => draft.write(span, &format!("(pt {0} {0})", node.text()), Safety::Guess),
        },
        (Sort::Point | Sort::Region, [x, y]) if is_number(x) && is_number(y) => draft.write(
            span,
            &format!("(pt {} {})", x.text(), y.text()),
            Safety::Safe,
        ),
        (Sort::Players, [x, y]) if takes_region(node) && is_number(x) && is_number(y) => draft
            .write(
                span,
                &format!("(pt {} {})", x.text(), y.text()),
                Safety::Guess,
            ),
        (Sort::Int, _) if has_role(node.text(), Sort::Counter) => {
            draft.help("compare with a number; `goal_diff` is our goals less theirs")
        }
        (Sort::Rule, _) if node.category() == Some(Sort::Condition) => match next {
            Some(_) => draft
                .help("put brackets around the condition and its directives")
                .fix(
                    "Add the rule's brackets",
                    wrap(span.through(last.span()), "(", ")"),
                ),
            None => draft.help(format!(
                "a rule and its condition each have brackets, as in `{}`",
                sort.sample()
            )),
        },
        (Sort::Condition, [mode]) if has_role(mode.text(), Sort::Mode) => {
            draft.write_graded(span, &mode_condition(*mode, dialect), |script| {
                Safety::safe_if(!is_also_name(script, *mode, sort))
            })
        }
        (Sort::Condition, [op, left, right])
            if op.kind() == Kind::Comparison && !left.is_bracketed() && !right.is_bracketed() =>
        {
            draft.write(
                span,
                &format!("({} {} {})", left.text(), op.text(), right.text()),
                Safety::Safe,
            )
        }
        (Sort::Condition, [_, joint, ..]) if matches!(joint.text(), "and" | "or") => draft.help(
            format!("`{0}` comes first, as in `({0} a b)`", joint.text()),
        ),
        _ => draft,
    }
}
