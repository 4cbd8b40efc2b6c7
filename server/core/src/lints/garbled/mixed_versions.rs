use super::heard::clang7_as_sent;
use crate::language::Listeners;
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::Node;

pub static LINT: Lint = Lint {
    code: "mixed-versions",
    group: Group::Garbled,
    severity: Severity::Warning,
    what: "One message has both a form of CLang 7 alone and a form of CLang 8 alone.",
    why: "Each player that does not support both versions hears `(unsupported_clang)` in its place. If yours all do, set `players = \"7-8\"`.",
    example: "(advice (600 (true) (do our {9} (shoot))))",
    instead: "(define (definerule Finish direc ((true) (do our {9} (shoot)))))\n(rule (on Finish))",
};

pub const CHECK: Check = Check::Message(check);

fn check(cx: &mut Context, root: Node) {
    let seven = clang7_as_sent(cx.dialect.target, root.message);
    let (Some(seven), Some(eight)) = (seven, root.message.clang8) else {
        return;
    };
    if cx.dialect.players.is_some_and(Listeners::declare_both) || cx.dialect.refuses(root.message) {
        return;
    }
    let (first, second) = (root.at(seven.min(eight)), root.at(seven.max(eight)));
    let version = |node: Node| {
        if node.id == seven {
            "CLang 7 only"
        } else {
            "CLang 8 only"
        }
    };
    cx.report_at(&LINT, second, second.head_span(), |draft| {
        draft
            .says("only players that support both CLang 7 and 8 will hear this message")
            .label(version(second))
            .related(first.head().map_or(first, |_| first.at(first.id + 1)), version(first))
            .help("keep to one version in a message; CLang 8 has rules in place of `advice` and `info`")
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{diagnostics, expect};

    #[test]
    fn a_quad_counts_only_where_it_is_sent_as_written() {
        let message = "(define (definer \"a\" (reg (quad (pt 0 0) (pt 1 0) (pt 1 1) (pt 0 1)) (rec (pt 0 0) (pt 2 2)))))";
        let is_reported = |target| {
            let found = diagnostics(&format!("# coachlang: target={target}\n{message}"));
            found.iter().any(|found| *found.lint == LINT)
        };
        assert_eq!(["any", "19"].map(is_reported), [false, true]);
    }

    #[test]
    fn marks_the_form_that_breaks_the_version() {
        expect(
            &LINT,
            r#"
            (advice (9 (true) (do our {1} (shoot) (hold))))
            #                              ^^^^^
            (advice (9 (true) (do our {1} (pos (pt ball)))))"#,
        );
    }
}
