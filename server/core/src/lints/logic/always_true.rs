use super::constant;
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::Node;

pub static LINT: Lint = Lint {
    code: "always-true",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "A condition always holds, though it is not a plain `(true)`.",
    why: "It decides nothing, which is seldom what was meant. It is proved in the same way as `never-true`.",
    example: "(define (definec \"Open\" (or (not (playm bko)) (not (playm time_over)))))",
    instead: "(define (definec \"Open\" (and (not (playm bko)) (not (playm time_over)))))",
};

pub const CHECK: Check = Check::Elsewhere;

pub(super) fn report<'a>(cx: &mut Context<'a>, cover: &[Node<'a>]) {
    constant::report(cx, &LINT, true, cover, |draft| {
        draft
            .says("this condition is always true")
            .help("write `(true)` if that is what you mean")
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn marks_only_the_innermost_and_spares_binders() {
        expect(
            &LINT,
            r#"
            (define (definec "a" (not (or (time >= 0) (playm bko)))))
            #                             ^^^^^^^^^^^
            (define (definec "b" (or (time < 10) (time > 9))))
            #                                    ^^^^^^^^^^
            (define (definec "c" (and (true) (ppos our {X} 0 11 (pt 1 1)))))
            (define (definec "d" (or (bowner our {0}) (bowner opp {0}))))"#,
        );
    }
}
