use crate::language::{Sort, Target, limits};
use crate::lints::remedies;
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Kind, Node};

pub static LINT: Lint = Lint {
    code: "named-condition",
    group: Group::Garbled,
    severity: Severity::Error,
    check: Check::Sorts(&[Sort::Condition], check),
    what: "A condition is used by its name under target `19`.",
    why: "Server 19 relays the name with doubled quotes, which no player can parse. To keep the name, leave the target at `any` and send what `coachlang build` prints.",
    example: "# coachlang: target=19\n(define (definec \"Ours\" (bowner our {0})) (definec \"Lost\" (not \"Ours\")))",
    instead: "# coachlang: target=19\n(define (definec \"Lost\" (not (bowner our {0}))))",
};

fn check(cx: &mut Context, name: Node) {
    // A name that is too long is refused, and so never relayed.
    if cx.dialect.target != Target::V19
        || name.kind() != Kind::Str
        || name.counted_length() > limits::NAME_LENGTH
    {
        return;
    }

    cx.report(&LINT, name, |draft| {
        draft
            .says("server 19 garbles each use of a named condition")
            .label(format!("players hear `\"{}\"`", name.text()))
            .help("write the condition out, or let `coachlang build` do so")
            .fix_with(|whole| remedies::write_out(whole.script, name))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{diagnostics, expect, expect_fix};

    #[test]
    fn writes_the_condition_out() {
        expect_fix(
            &LINT,
            LINT.example,
            &LINT
                .example
                .replace("(not \"Ours\")", "(not (bowner our {0}))"),
        );
    }

    #[test]
    fn server_11_relays_it_well() {
        expect(&LINT, &LINT.example.replace("=19", "=11"));
    }

    #[test]
    fn has_no_fix_where_a_copy_would_mean_another_region() {
        let found = diagnostics(
            r#"
            # coachlang: target=19
            (define (definer "r" (pt 1 1)) (definec "c" (bpos "r")) (definer "r" (pt 2 2)) (definec "d" "c"))"#,
        );
        assert_eq!(found.iter().find(|d| *d.lint == LINT).unwrap().fixes, []);
    }
}
