//! Players without their braces, and sets that hold something else.

use super::entry::refusal;
use super::misfit::WRONG_ARGUMENT;
use crate::analysis::Script;
use crate::language::{Form, NameKind, Versions};
use crate::lints::{Context, Draft, Fix, Lint, Safety};
use crate::model::{Dialect, Kind, Node, takes_region};
use crate::syntax::MessageEdit;

pub static EXPECTED_SET: Lint = refusal(
    "expected-set",
    "Players are given without braces.",
    "The servers take a set even for one player, although the manual's examples leave the braces out.",
    "(define (definec \"Five\" (bowner our 5)))",
    "(define (definec \"Five\" (bowner our {5})))",
);

pub fn needs_set<'a>(draft: Draft<'a>, first: Node, label: &str, members: &str) -> Draft<'a> {
    let form = first.parent().and_then(Node::form);
    let title = form.map_or("this".into(), |form| form.info().title());
    draft
        .says(format!("{title} takes a set of players"))
        .label(label)
        .help(format!("write `{{{members}}}`"))
}

pub fn bare_set(cx: &mut Context, first: Node, last: Node) {
    let (span, dialect) = (first.span().through(last.span()), cx.dialect);
    cx.report_at(&EXPECTED_SET, first, span, |draft| {
        let written = &first.message.text[span.range()];
        let (label, text) = match first.kind() {
            Kind::List => (
                "round brackets",
                written[1..].strip_suffix(')').unwrap_or(&written[1..]),
            ),
            _ if first != last => ("players without braces", written),
            Kind::Int => ("a single number", written),
            _ => ("a single variable", written),
        };
        let members: Vec<_> = match first.kind() {
            Kind::List => first.children().collect(),
            _ => first
                .onward()
                .take_while(|node| node.id <= last.id)
                .collect(),
        };
        let draft = needs_set(draft, first, label, text);
        let set = format!("{{{text}}}");
        match members[..] {
            [x, y] if takes_region(first) && x.kind() == Kind::Int && y.kind() == Kind::Int => {
                let point = format!("(pt {} {})", x.text(), y.text());
                let are_players = [x, y].iter().all(|number| (1..=11).contains(&number.int()));
                let readings = if are_players {
                    [&*set, &point]
                } else {
                    [&*point, &set]
                };
                draft.write_one_of(span, &readings, Safety::Guess)
            }
            [name] if takes_region(first) && name.kind() == Kind::Word => {
                let is_region =
                    |script: &Script| script.names.is_defined(NameKind::Region, name.text());
                let quoted = format!("\"{}\"", name.text());
                let as_region = draft.fix_with(|whole| {
                    let edit = MessageEdit::replace(span, &quoted)
                        .in_file(whole.script.base(name.message));
                    let safety = Safety::safe_if(!is_repeated(name));
                    is_region(whole.script)
                        .then(|| Fix::new(format!("Write `{quoted}`"), safety, vec![edit]))
                });
                as_region.write_graded(span, &set, |script| {
                    Safety::safe_if(is_repeated(name) && !is_region(script))
                })
            }
            _ => draft.write(
                span,
                &set,
                Safety::safe_if(has_one_reading(dialect, first, &members)),
            ),
        }
    });
}

/// A word that stands only once in its message is no variable, but something like `ALL` or `GK`.
fn is_repeated(word: Node) -> bool {
    word.whole_message()
        .any(|other| other != word && other.text() == word.text())
}

fn has_one_reading(dialect: Dialect, first: Node, members: &[Node]) -> bool {
    // The numbers after the players of `ppos` are counts, unless it is 2001's.
    let may_be_2001 = dialect.versions().meets(Versions::V2001)
        && (dialect.means_2001(first.message) || !dialect.has_server_message);
    let end_is_plain = first.kind() == Kind::List
        || match first.parent().and_then(Node::form) {
            Some(Form::Count) => !may_be_2001 && first.onward().count() == members.len() + 3,
            Some(Form::Count2001) => dialect.means_2001(first.message),
            _ => true,
        };
    end_is_plain
        && members
            .iter()
            .all(|member| member.kind() == Kind::Int || is_repeated(*member))
}

pub fn list_in_set(cx: &mut Context, list: Node) {
    cx.report(&WRONG_ARGUMENT, list, |draft| {
        draft
            .says("a set holds only uniform numbers and variables")
            .label("a list in brackets")
            .help("to choose players by a condition, bind a variable in it, as in `(bowner our {X})`, and write `{X}`")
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
    fn a_list_in_a_set_is_one_mistake() {
        expect(
            &WRONG_ARGUMENT,
            r#"
            (define (definerule R direc ((true) (do our {(nearest our)} (hold)))))
            #                                            ^^^^^^^^^^^^^"#,
        );
    }
}
