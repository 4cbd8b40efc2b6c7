use crate::language::limits::MESSAGE_BYTES;
use crate::lints::{Check, Context, Fix, FixContext, Group, Lint, Safety, Severity};
use crate::model::Node;
use crate::print::wire::{relayed, relayed_at_most};
use crate::rewrite::{Rewrite, split, to_edits};

pub static LINT: Lint = Lint {
    code: "message-size",
    group: Group::Garbled,
    severity: Severity::Error,
    what: "A message has more than 8,154 bytes, as sent or as relayed.",
    why: "The server cuts off what it relays, and a datagram of 8,192 bytes can bring it down. The relayed text can be the longer one, since the server adds spaces and brackets.",
    example: "",
    instead: "",
};

pub const CHECK: Check = Check::Message(check);

/// No token grows more than `-1` does, which a set relays as a space and ten digits.
const MOST_GROWTH: usize = 6;

fn check(cx: &mut Context, root: Node) {
    if root.span().len() * MOST_GROWTH <= MESSAGE_BYTES || !root.message.mistakes.is_empty() {
        return;
    }
    let target = cx.dialect.target;
    let (size, how) = match root.message.sent_length() {
        sent if sent > MESSAGE_BYTES => (sent, "sent"),
        _ if relayed_at_most(root) <= MESSAGE_BYTES => return,
        _ => (relayed(root, target).len(), "relayed"),
    };
    if size <= MESSAGE_BYTES {
        return;
    }
    cx.report_at(&LINT, root, root.unwrapped().head_span(), |draft| {
        draft
            .says(format!(
                "this message is {size} bytes as {how}, and the limit is {MESSAGE_BYTES}"
            ))
            .label("the server would cut it off")
            .help("split it, or let `coachlang build` do so")
            .fix_with(|FixContext { script, .. }| {
                let parts = split::message(root, target).ok()?;
                let title = if parts.len() == 1 {
                    "Put the message on one line".into()
                } else {
                    format!("Split into {} messages", parts.len())
                };
                let text = parts.join(script.main().document.source().line_break());
                let edits = to_edits(script, [Rewrite::text(root, text)])?;
                Some(Fix::new(title, Safety::Safe, edits))
            })
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{diagnostics, expect_fix};

    fn sizes(text: &str) -> Vec<String> {
        diagnostics(text)
            .into_iter()
            .filter(|d| *d.lint == LINT)
            .map(|d| d.message)
            .collect()
    }

    #[test]
    fn the_limit_is_exact_and_comments_are_free() {
        let padded =
            |length: usize| format!("(rule # note\r\n{}(on all))", " ".repeat(length - 16));
        assert_eq!(sizes(&padded(8154)), [""; 0]);
        assert_eq!(
            sizes(&padded(8155)),
            ["this message is 8155 bytes as sent, and the limit is 8154"]
        );
    }

    #[test]
    fn a_message_can_grow_on_its_way() {
        let text = format!("(meta{})", "(ver 1e5)".repeat(700));
        assert_eq!(
            sizes(&text),
            ["this message is 9106 bytes as relayed, and the limit is 8154"]
        );
    }

    #[test]
    fn splits_between_definitions() {
        let some = |range: std::ops::Range<u32>| {
            range
                .map(|n| format!(" (definer \"r{n:03}\" (null))"))
                .collect::<String>()
        };
        let split = format!(
            "(say (define{}))\n(say (define{}))",
            some(0..339),
            some(339..400)
        );
        expect_fix(&LINT, &format!("(say (define{}))", some(0..400)), &split);
    }
}
