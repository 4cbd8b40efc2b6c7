use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Node, QuirkKind};

pub static LINT: Lint = Lint {
    code: "infinite-number",
    group: Group::Garbled,
    severity: Severity::Warning,
    what: "A number is too large for a double.",
    why: "The server relays it as `inf`, which no player can parse.",
    example: "(define (definer \"All\" (arc (pt 0 0) 0 1e999 0 360)))",
    instead: "(define (definer \"All\" (arc (pt 0 0) 0 100 0 360)))",
};

pub const CHECK: Check = Check::Message(check);

fn check(cx: &mut Context, root: Node) {
    for number in root.message.nodes_with(QuirkKind::InfiniteNumber) {
        cx.report(&LINT, number, |draft| {
            draft
                .says("this number is too large for the server")
                .label("players hear `inf`")
                .help("use a smaller number")
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn only_what_overflows_a_double() {
        expect(
            &LINT,
            "(meta (ver 1e308) (ver -1e309))\n#                      ^^^^^^",
        );
    }
}
