use super::heard::{garbled_under, players_hear};
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Node, QuirkKind};

pub static LINT: Lint = Lint {
    code: "quoted-variable",
    group: Group::Garbled,
    severity: Severity::Error,
    what: "A variable in a set has quotes under target `19`.",
    why: "Server 19 drops the quotes in a set but keeps them in `unum` and `pt`. So `{\"striker\"}` arrives as something that is not CLang, `{\"5\"}` as player 5, and `{\"X\"}` as a variable other than `\"X\"`.",
    example: "# coachlang: target=19\n(define (definec \"Ours\" (bowner our {\"owner\"})))",
    instead: "# coachlang: target=19\n(define (definec \"Ours\" (bowner our {Owner})))",
};

pub const CHECK: Check = Check::Message(check);

fn check<'a>(cx: &mut Context<'a>, root: Node<'a>) {
    let target = cx.dialect.target;
    for variable in garbled_under(target, root, QuirkKind::QuotedVariable) {
        cx.report(&LINT, variable, |draft| {
            draft
                .says("server 19 drops the quotes of a variable in a set")
                .label(players_hear(variable, target))
                .help_renaming("take the quotes off, as `--unsafe-fixes` does; or send what `coachlang build` prints")
                .fix_with(|whole| whole.renamer.fix(variable, target))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect_fix;

    #[test]
    fn unquotes_every_use_without_merging_two_variables() {
        expect_fix(
            &LINT,
            "# coachlang: target=19\n(define (definec \"a\" (and (bowner our {\"X\"}) (unum \"X\" {X}))))",
            "# coachlang: target=19\n(define (definec \"a\" (and (bowner our {X2}) (unum X2 {X}))))",
        );
    }
}
