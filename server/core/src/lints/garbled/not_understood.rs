use super::heard::clang7_as_sent;
use crate::language::{Form, Listeners, Sort, Target};
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Kind, Node};

pub static LINT: Lint = Lint {
    code: "not-understood",
    group: Group::Garbled,
    severity: Severity::Warning,
    what: "The players cannot read a message. A script says who they are with the setting `players`; a log shows what each declared.",
    why: "A player hears `(unsupported_clang)` for any version of CLang that he has not declared, as with `(clang (ver 7 8))`. \
          Players built on librcsc declare both, but parse only a small part of `info`. The coach is told `(ok say)` all the same.",
    example: "# coachlang: players=8\n(advice (600 (true) (do our {2} (mark {9}))))",
    instead: "# coachlang: players=8\n(define (definerule Mark direc ((true) (do our {2} (mark {9})))))\n(rule (on Mark))",
};

pub const CHECK: Check = Check::Message(check);

fn check(cx: &mut Context, root: Node) {
    let (dialect, message) = (cx.dialect, root.message);
    let (needed, other, help) = match dialect.players {
        _ if dialect.players.is_none() || dialect.refuses(message) => return,
        Some(Listeners::Seven) => (
            message.clang8,
            "8",
            "CLang 7 has `advice` and `info` in place of rules",
        ),
        Some(Listeners::Eight) => (
            clang7_as_sent(dialect.target, message),
            "7",
            "CLang 8 has rules in place of `advice` and `info`",
        ),
        Some(Listeners::Librcsc) => return check_for_librcsc(cx, root.unwrapped()),
        Some(Listeners::Both) | None => return,
    };
    if let Some(form) = needed.map(|id| root.at(id)) {
        cx.report_at(&LINT, form, form.head_span(), |draft| {
            draft
                .says(format!("the players do not declare CLang {other}, so they hear this message as `(unsupported_clang)`"))
                .label(format!("CLang {other} only"))
                .help(help)
        });
    }
}

fn check_for_librcsc(cx: &mut Context, message: Node) {
    let server = cx.dialect.target.server();
    let mut unread = message
        .descendants()
        .filter_map(|part| Some((part, librcsc_lacks(part, server)?)));
    if let Some((part, reads)) = unread.next() {
        cx.report_at(&LINT, part, part.head_span(), |draft| {
            draft
                .says("players built on librcsc cannot read this message, and drop all of it")
                .label("librcsc stops here")
                .help(format!("it reads only {reads}"))
        });
    }
}

/// If librcsc's parser stops at this part of what `server` relays: what it takes there.
fn librcsc_lacks(part: Node, server: Target) -> Option<&'static str> {
    use Form::*;
    let (form, sort) = (part.form(), part.category().or(part.sort())?);
    let (is_read, reads) = match sort {
        Sort::Message => (
            matches!(form, Some(Info | Info2001 | Freeform | Unsupported)),
            "`info` and `freeform`",
        ),
        Sort::Text => (
            part.name().trim_start().starts_with('('),
            "freeform text of `(tag …)` items, for which the team has parsers",
        ),
        Sort::Condition => (
            matches!(form, Some(True | False)),
            "the conditions `(true)` and `(false)`",
        ),
        Sort::Action => (
            matches!(
                form,
                Some(Mark | Mark2001 | PlayerType | Hold | BallToPlayers)
            ),
            "the actions `mark`, `htype`, `hold`, and `bto` with a set",
        ),
        Sort::Player if part.kind() != Kind::Set => {
            let garbled = part.garbled_text(server);
            let mut heard = garbled.as_deref().unwrap_or(part.text()).split_whitespace();
            let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
            (
                (part.kind() == Kind::Int && garbled.is_none()) || heard.all(is_number),
                "sets of uniform numbers",
            )
        }
        _ => return None,
    };
    (!is_read).then_some(reads)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{diagnostics, expect};

    #[test]
    fn each_setting_has_its_own_findings() {
        let messages = "(meta (ver 7))\n(rule (on all))\n(info (9 (true) (do our {1} (hold))))\n(freeform \"(go)\")";
        for (players, expected) in [
            (
                "7",
                &["not-understood", "mixed-versions", "not-understood"][..],
            ),
            ("8", &["not-understood", "not-understood", "mixed-versions"]),
            ("7-8", &[]),
            ("librcsc", &["not-understood", "not-understood"]),
            ("9", &["invalid-setting", "mixed-versions"]),
        ] {
            let found = diagnostics(&format!("# coachlang: players={players}\n{messages}"));
            assert_eq!(
                Vec::from_iter(found.iter().map(|found| found.lint.code)),
                expected,
                "{players}"
            );
        }
    }

    #[test]
    fn marks_where_librcsc_stops() {
        expect(
            &LINT,
            r#"
            # coachlang: players=librcsc
            (say (advice (9 (true) (do our {1} (hold)))))
            #     ^^^^^^
            (info (9 (true) (do our {1} (hold) (shoot) (intercept))))
            #                                   ^^^^^
            (info (9 (true) (do our {1 X} (hold))))
            #                          ^
            (freeform "plan B")
            #         ^^^^^^^^"#,
        );
        expect(
            &LINT,
            "# coachlang: players=librcsc\n(info 9 ((true) (do our {1} (mark 2))))",
        );
    }
}
