use crate::lints::{Check, Context, Fix, FixContext, Group, Lint, Safety, ScriptContext, Severity};
use crate::model::{Flag, Kind, Node};
use crate::syntax::{Edit, Span};

pub static LINT: Lint = Lint {
    code: "shared-line",
    group: Group::Garbled,
    severity: Severity::Hint,
    what: "A message starts on the line where another ends.",
    why: "Coach programs usually send a file line by line, and the server refuses two messages in one datagram.",
    example: "(delete all) (rule (on all))",
    instead: "(delete all)\n(rule (on all))",
};

pub const CHECK: Check = Check::Script(check);

fn check(cx: &mut ScriptContext) {
    let document = &cx.file.document;
    for (index, message) in document.messages_with(Flag::SharesLine) {
        // Stray text before a message is an error of its own, and no message.
        let earlier = document.messages()[..index].last();
        if earlier.is_some_and(|earlier| earlier.first_node().kind() == Kind::List) {
            report(cx, message.first_node());
        }
    }
}

fn report(cx: &mut Context, root: Node) {
    cx.report_at(&LINT, root, root.head_span(), |draft| {
        draft
            .says("a coach program that sends line by line would have both messages refused")
            .label("the second message on this line")
            .help("give it a line of its own")
            .fix_with(|FixContext { script, .. }| {
                let lead = script.span_in(root.message, Span::new(0, root.span().start));
                let line_break = script.file_of(root.message).document.source().line_break();
                let edits = vec![Edit::replace(lead, line_break)];
                Some(Fix::new("Start a new line", Safety::Safe, edits))
            })
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{diagnostics, expect_fix};

    #[test]
    fn stray_text_is_no_first_message() {
        let found = diagnostics("<3> (rule (on all))");
        let codes: Vec<_> = found.iter().map(|found| found.lint.code).collect();
        assert_eq!(codes, ["wrong-argument"]);
    }

    #[test]
    fn parts_them() {
        expect_fix(&LINT, LINT.example, LINT.instead);
    }
}
