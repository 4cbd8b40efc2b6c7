use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Node, QuirkKind};

pub static LINT: Lint = Lint {
    code: "integer-overflow",
    group: Group::Garbled,
    severity: Severity::Warning,
    what: "A whole number does not fit in 32 bits.",
    why: "The server accepts it and wraps it round, so players hear another number.",
    example: "(advice (3000000000 (true) (do our {4} (mark {9}))))",
    instead: "(advice (6000 (true) (do our {4} (mark {9}))))",
};

pub const CHECK: Check = Check::Message(check);

fn check(cx: &mut Context, root: Node) {
    for number in root.message.nodes_with(QuirkKind::WrappedInteger) {
        cx.report(&LINT, number, |draft| {
            draft
                .says("this number wraps round in the server")
                .label(format!("players hear {}", number.int()))
                .help(format!("use at most {}", i32::MAX))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::diagnostics;

    #[test]
    fn says_what_players_hear() {
        let found =
            diagnostics("(meta (ver 2147483647) (ver 4294967301) (ver 99999999999999999999))");
        assert_eq!(
            found
                .iter()
                .filter(|d| *d.lint == LINT)
                .map(|d| &d.label)
                .collect::<Vec<_>>(),
            ["players hear 5", "players hear -1"]
        );
    }
}
