use super::heard::{garbled_under, players_hear};
use crate::language::limits;
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Node, QuirkKind};

pub static LINT: Lint = Lint {
    code: "named-condition",
    group: Group::Garbled,
    severity: Severity::Error,
    what: "A condition is used by its name under target `19`.",
    why: "Server 19 relays the name with doubled quotes, which no player can parse. To keep the name, leave the target at `any` and send what `coachlang build` prints.",
    example: "# coachlang: target=19\n(define (definec \"Ours\" (bowner our {0})) (definec \"Lost\" (not \"Ours\")))",
    instead: "# coachlang: target=19\n(define (definec \"Lost\" (not (bowner our {0}))))",
};

pub const CHECK: Check = Check::Message(check);

fn check<'a>(cx: &mut Context<'a>, root: Node<'a>) {
    let target = cx.dialect.target;
    let names = garbled_under(target, root, QuirkKind::NamedCondition);
    // A name that is too long is refused, and so never relayed.
    for name in names.filter(|name| name.counted_length() <= limits::NAME_LENGTH) {
        cx.report(&LINT, name, |draft| {
            draft
                .says("server 19 garbles each use of a named condition")
                .label(players_hear(name, target))
                .help("write the condition out, as `--unsafe-fixes` does; or send what `coachlang build` prints")
                .fix_with(|whole| whole.inliner.fix(name))
        });
    }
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
