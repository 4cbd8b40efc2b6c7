use crate::language::Sort;
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::Node;

pub static LINT: Lint = Lint {
    code: "infinite-number",
    group: Group::Garbled,
    severity: Severity::Warning,
    check: Check::Sorts(&[Sort::Number], check),
    what: "A number is too large for a double.",
    why: "The server relays it as `inf`, which no player can parse.",
    example: "(define (definer \"All\" (arc (pt 0 0) 0 1e999 0 360)))",
    instead: "(define (definer \"All\" (arc (pt 0 0) 0 100 0 360)))",
};

fn check(cx: &mut Context, number: Node) {
    let may_be_huge =
        number.text().len() > 300 || number.text().bytes().any(|byte| byte | 32 == b'e');
    if may_be_huge && number.number().is_infinite() {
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
