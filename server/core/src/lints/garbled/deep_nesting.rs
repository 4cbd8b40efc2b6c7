use crate::language::limits::SAFE_DEPTH;
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::Node;

pub static LINT: Lint = Lint {
    code: "deep-nesting",
    group: Group::Garbled,
    severity: Severity::Warning,
    what: "Brackets are nested more than 40 deep.",
    why: "The stack of the server's parser runs out at a depth from 41 to 192, depending on the forms.",
    example: "",
    instead: "",
};

pub const CHECK: Check = Check::Message(check);

fn check(cx: &mut Context, root: Node) {
    if let Some(list) = root.message.deep.map(|list| root.at(list)) {
        cx.report_at(&LINT, list, list.head_span(), |draft| {
            draft.says(format!("brackets are nested more than {SAFE_DEPTH} deep, so the server may refuse the message")).help("flatten it, or give the inner parts names")
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::diagnostics;

    #[test]
    fn warns_past_40_and_refuses_past_200() {
        let codes = |depth: usize| {
            let text = format!(
                "(define (definec \"a\" {}(time > 1){}))",
                "(not ".repeat(depth - 3),
                ")".repeat(depth - 3)
            );
            diagnostics(&text)
                .iter()
                .map(|d| d.lint.code)
                .filter(|code| *code != "unused-name")
                .collect::<String>()
        };
        assert_eq!(
            [40, 41, 200, 201].map(codes),
            ["", LINT.code, LINT.code, "nesting-limit"]
        );
    }
}
