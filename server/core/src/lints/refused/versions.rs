//! Forms that some version has, but not the target.

use super::entry::refusal;
use super::lengths;
use super::sets::{EXPECTED_SET, needs_set};
use crate::language::{Form, Sort, Target, Versions};
use crate::lints::{Context, Lint};
use crate::model::{Dialect, Kind, Message, Node, Quirk, QuirkKind};

pub static WRONG_VERSION: Lint = refusal(
    "wrong-version",
    "A form belongs to another version of CLang than the target, or a message mixes versions that no parser takes together.",
    "The 2001 grammar and the servers' each have forms that the other refuses. Under the target `any`, a file that uses CLang 8 is judged by the servers'.",
    "(define (definerule Wall direc ((pmode fk_opp) (do our {4} (pos (pt -40 0))))))",
    "(define (definerule Wall direc ((playm fk_opp) (do our {4} (pos (pt -40 0))))))",
);

/// The quirks for which the file's target refuses a message.
pub fn reported_quirks<'a>(
    dialect: Dialect,
    message: &'a Message,
) -> impl Iterator<Item = &'a Quirk> + use<'a> {
    let mut judges = dialect.versions();
    if judges == Versions::ALL {
        let count = |kind| {
            message
                .quirks
                .iter()
                .filter(|quirk| quirk.kind == kind)
                .count()
        };
        let is_mixed = count(QuirkKind::NotIn2001) > 0
            && count(QuirkKind::Only2001) + count(QuirkKind::LongFreeform) > 0;
        // Blame the smaller part of the mixture.
        let is_mostly_2001 = dialect.is_2001() && !dialect.is_contested();
        let leans_2001 = message.clang8.is_none()
            && message.evidence.has_mark
            && (is_mostly_2001 || count(QuirkKind::Only2001) > 1);
        judges = match (is_mixed, leans_2001) {
            (false, _) => Versions::ALL,
            (true, true) => Versions::V2001,
            (true, false) => Versions::SERVERS,
        };
    }
    message
        .quirks
        .iter()
        .filter(move |quirk| !quirk.kind.accepted_by().meets(judges))
}

pub fn check<'a>(cx: &mut Context<'a>, root: Node<'a>) {
    if !cx.dialect.refuses(root.message) {
        return;
    }
    for quirk in reported_quirks(cx.dialect, root.message) {
        let node = root.at(quirk.element);
        // The form of a broken list is only a guess.
        let is_open_set = |part: Node| part.kind() == Kind::Set && !part.is_closed();
        if !node.is_sound() || is_open_set(node) || node.children().any(is_open_set) {
            continue;
        }
        match quirk.kind {
            QuirkKind::LongName => lengths::long_name(cx, node),
            QuirkKind::LongFreeform => lengths::long_freeform(cx, node),
            QuirkKind::Only2001 if node.sort() == Some(Sort::UntimedToken) => {}
            QuirkKind::Only2001 => only_2001(cx, node),
            _ => not_in_2001(cx, node),
        }
    }
}

fn only_2001<'a>(cx: &mut Context<'a>, node: Node<'a>) {
    let dialect = cx.dialect;
    if let (Some(Form::Mark2001 | Form::MarkLane2001), Some(player)) = (node.form(), node.arg(0)) {
        return cx.report(&EXPECTED_SET, player, |draft| {
            needs_set(draft, player, "a single number", player.text())
                .fix_with(|whole| whole.converter.refused(node))
        });
    }
    let span = if node.kind() == Kind::Set {
        node.span()
    } else {
        node.head_span()
    };
    cx.report_at(&WRONG_VERSION, node, span, |draft| {
        let (message, help) = match node.form() {
            Some(Form::Count2001) => (
                "the servers' `ppos` takes a minimum and a maximum count",
                "write `(ppos team {players} min max region)`; with no counts, 2001 means all of them",
            ),
            Some(Form::PlayMode2001) => ("the servers call this `playm`", "write `playm`"),
            Some(Form::EmptySet) => (
                "the servers refuse an empty set",
                "name at least one player",
            ),
            Some(_) => (
                "the servers want the time inside each token",
                "write `(cycles condition directive…)` for each token",
            ),
            None => ("the servers call this mode `ki_our`", "write `ki_our`"),
        };
        let label = if dialect.target == Target::Any {
            "a 2001 form, among forms that 2001 does not have"
        } else {
            "a 2001 form"
        };
        draft
            .says(message)
            .label(label)
            .help(help)
            .fix_with(|whole| whole.converter.refused(node))
    });
}

fn not_in_2001<'a>(cx: &mut Context<'a>, node: Node<'a>) {
    let is_pinned = cx.dialect.target == Target::V2001;
    cx.report_at(&WRONG_VERSION, node, node.head_span(), |draft| {
        let is_second_action = node.sort() == Some(Sort::Action)
            && node.parent().and_then(|list| list.arg(3)) == Some(node);
        let older = node.head().and_then(|head| {
            head.forms()
                .iter()
                .find(|form| form.info().versions.meets(Versions::V2001))
        });
        let message = match (node.form(), older) {
            _ if is_second_action => "2001 allows one action in a directive".into(),
            (Some(form), Some(older)) => format!(
                "in 2001, {} is written `{}`",
                form.info().title(),
                older.info().signature()
            ),
            (Some(form), None) => format!("2001 does not have `{}`", form.info().signature()),
            _ if node.kind() == Kind::Int => "2001 takes uniform numbers from 0 to 11".into(),
            _ if node.is_variable() => "2001 has no variables".into(),
            _ => "2001 has no named actions".into(),
        };
        let help = if is_pinned {
            "leave it out, or set the target to `11` or `19`"
        } else {
            "the rest of the message is 2001 CLang; use one version throughout"
        };
        draft
            .says(message)
            .label("the servers' CLang")
            .help(help)
            .fix_with(|whole| (!is_pinned).then(|| whole.converter.file()).flatten())
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{expect, expect_fix};

    #[test]
    fn clang_8_anywhere_rules_out_2001() {
        expect(&WRONG_VERSION, "(define (definec \"a\" (pmode bko)))");
        expect(
            &WRONG_VERSION,
            "(define (definec \"a\" (pmode bko)))\n#                     ^^^^^\n(rule (on all))",
        );
    }

    #[test]
    fn a_mixture_blames_its_smaller_part() {
        expect(
            &WRONG_VERSION,
            r#"
            (advice 9 ((pmode bko) (do our {1} (pos (pt ball)))))
            #                                        ^^
            (advice (9 (pmode bko) (do our {1} (pos (pt ball)))))
            #           ^^^^^"#,
        );
    }

    #[test]
    fn converting_only_the_forms_around_an_arc_is_not_safe() {
        let is_safe = |region: &str| {
            let found = crate::lints::fixture::diagnostics(&format!(
                "(advice 9 ((bpos {region}) (do our {{2}} (pos (null)))))\n(rule (on all))"
            ));
            found
                .iter()
                .find(|d| *d.lint == WRONG_VERSION)
                .unwrap()
                .fixes[0]
                .is_safe()
        };
        assert_eq!(
            ["(pt 0 0)", "(arc (pt 0 0) 0 9 90 180)"].map(is_safe),
            [true, false]
        );
    }

    #[test]
    fn ppos_gets_its_counts() {
        expect_fix(
            &WRONG_VERSION,
            "# coachlang: target=11\n(define (definec \"a\" (ppos our {2 3 3} (null))))",
            "# coachlang: target=11\n(define (definec \"a\" (ppos our {2 3 3} 2 2 (null))))",
        );
    }
}
