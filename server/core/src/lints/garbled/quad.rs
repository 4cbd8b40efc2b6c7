use super::heard::garbled_under;
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Node, QuirkKind};

pub static LINT: Lint = Lint {
    code: "quad",
    group: Group::Garbled,
    severity: Severity::Error,
    what: "A `quad` is used under target `11` or `19`.",
    why: "The servers relay only its first three corners, which no player can parse.",
    example: "# coachlang: target=19\n(define (definer \"Wedge\" (quad (pt 0 -5) (pt 30 -20) (pt 30 20) (pt 0 5))))",
    instead: "# coachlang: target=19\n(define (definer \"Wedge\" (reg (tri (pt 0 -5) (pt 30 -20) (pt 30 20)) (tri (pt 0 -5) (pt 30 20) (pt 0 5)))))",
};

pub const CHECK: Check = Check::Message(check);

fn check<'a>(cx: &mut Context<'a>, root: Node<'a>) {
    for quad in garbled_under(cx.dialect.target, root, QuirkKind::Quad) {
        cx.report_at(&LINT, quad, quad.head_span(), |draft| {
            draft
                .says("the server relays only three corners of a `quad`")
                .label("players cannot parse what they hear")
                .help("write two triangles, or let `coachlang build` do so")
                .fix_with(|whole| whole.converter.triangles(quad))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{diagnostics, expect_fix};

    fn region(text: &str) -> String {
        format!("# coachlang: target=11\n(define (definer \"a\" {text}))")
    }

    #[test]
    fn cuts_along_the_inner_diagonal() {
        expect_fix(&LINT, LINT.example, LINT.instead);
        expect_fix(
            &LINT,
            &region("(quad (pt 0 0) (pt 9 5) (pt 0 9) (pt 4 5))"),
            &region("(reg (tri (pt 0 0) (pt 9 5) (pt 4 5)) (tri (pt 9 5) (pt 0 9) (pt 4 5)))"),
        );
    }

    #[test]
    fn a_message_that_outgrows_the_limit_is_split() {
        let quads: String = (0..200)
            .map(|n| format!(" (definer \"R{n}\" (quad (pt 0 0) (pt 9 0) (pt 9 9) (pt 0 9)))"))
            .collect();
        let script =
            crate::lints::fixture::script(&format!("# coachlang: target=19\n(define{quads})"));
        let outcome = crate::lints::fixing::fix(&script, &Default::default(), false);
        let fixed = outcome.fixed.unwrap().script;
        assert!(
            !crate::lints::check(&fixed, &Default::default())
                .iter()
                .any(|d| d.is_error())
        );
    }

    #[test]
    fn corners_may_move_together_but_not_apart() {
        let fixes = |text| {
            diagnostics(&region(text))
                .into_iter()
                .find(|d| *d.lint == LINT)
                .unwrap()
                .fixes
                .len()
        };
        assert_eq!(
            fixes("(quad (pt ball) (pt 5 0 (pt ball)) ((pt ball) + (pt 5 5)) (pt 0 5 (pt ball)))"),
            1
        );
        assert_eq!(fixes("(quad (pt ball) (pt 5 0) (pt 5 5) (pt 0 5))"), 0);
    }
}
