use super::heard::players_hear;
use crate::lints::refused::reported_quirks;
use crate::lints::{Check, Context, Group, Lint, Safety, Severity};
use crate::model::{Kind, Node, QuirkKind};

pub static LINT: Lint = Lint {
    code: "unum-range",
    group: Group::Garbled,
    severity: Severity::Error,
    what: "A uniform number is not from 0 to 11.",
    why: "The server accepts it, then relays 12 as `(null)`, which is not CLang. Other such numbers name nobody.",
    example: "(define (defined \"Back\" (do our {12} (pos (pt -40 0)))))",
    instead: "(define (defined \"Back\" (do our {11} (pos (pt -40 0)))))",
};

pub const CHECK: Check = Check::Message(check);

fn check(cx: &mut Context, root: Node) {
    // Under 2001 one of them may be the very reason for a refusal.
    let refusal =
        reported_quirks(cx.dialect, root.message).find(|quirk| quirk.kind == QuirkKind::NotIn2001);
    for number in root.message.nodes_with(QuirkKind::NoSuchPlayer) {
        if refusal.is_none_or(|quirk| quirk.element != number.id) {
            report(cx, number);
        }
    }
}

fn report(cx: &mut Context, number: Node) {
    let target = cx.dialect.target;
    cx.report(&LINT, number, |draft| {
        let draft = draft
            .says(format!("there is no player {}", number.int()))
            .label(players_hear(number, target));
        let before = number.at(number.id - 1);
        let is_glued = before.kind() == Kind::Int && before.span().end == number.span().start;
        match (before.int(), number.int().saturating_neg()) {
            (from @ 1..=11, to @ 1..=11) if is_glued && from < to => {
                let all: Vec<_> = (from..=to).map(|player| player.to_string()).collect();
                let draft = draft.says("a set has no ranges: this is read as a negative number");
                draft.write(
                    before.span().through(number.span()),
                    &all.join(" "),
                    Safety::Guess,
                )
            }
            _ => draft.help("use 1 to 11, or 0 for the whole team"),
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{expect, expect_fix};

    #[test]
    fn marks_numbers_outside_the_team() {
        expect(
            &LINT,
            r#"
            (define (definec "a" (ppos our {0 11 12 -1} 1 20 (pt opp 99))))
            #                                    ^^
            #                                       ^^
            #                                                        ^^"#,
        );
    }

    #[test]
    fn spells_out_a_range() {
        expect_fix(
            &LINT,
            r#"(define (definec "a" (bowner our {2-4})))"#,
            r#"(define (definec "a" (bowner our {2 3 4})))"#,
        );
    }
}
