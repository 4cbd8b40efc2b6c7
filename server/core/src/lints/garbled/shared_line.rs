use crate::lints::{Check, Context, Fix, FixContext, Group, Lint, Severity};
use crate::model::Node;
use crate::syntax::{Edit, Span};

pub static LINT: Lint = Lint {
    code: "shared-line",
    group: Group::Garbled,
    severity: Severity::Hint,
    check: Check::Message(check),
    what: "A message starts on the line where another ends.",
    why: "Coach programs usually send a file line by line, and the server refuses two messages in one datagram.",
    example: "(delete all) (rule (on all))",
    instead: "(delete all)\n(rule (on all))",
};

fn check(cx: &mut Context, root: Node) {
    if root.message.lead().contains(['\n', '\r']) || cx.starts_file {
        return;
    }

    cx.report_at(&LINT, root, root.head_span(), |draft| {
        draft
            .says("a coach program that sends line by line would have both messages refused")
            .label("the second message on this line")
            .help("give it a line of its own")
            .fix_with(|FixContext { script, .. }| {
                let lead = script.span_in(root.message, Span::new(0, root.span().start));
                let line_break = script.file_of(root.message).document.source().line_break();
                Some(Fix {
                    title: "Start a new line".into(),
                    is_safe: true,
                    edits: vec![Edit::replace(lead, line_break)],
                })
            })
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect_fix;

    #[test]
    fn parts_them() {
        expect_fix(&LINT, LINT.example, LINT.instead);
    }
}
