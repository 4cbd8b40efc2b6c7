//! Under the default target, what today's server would refuse or garble: one warning for each
//! kind of quirk in a file.

use crate::analysis::File;
use crate::language::{Sort, Target};
use crate::lints::{Check, Group, Lint, ScriptContext, Severity};
use crate::model::{Flag, Message, Node, QuirkKind, Reach};
use crate::rewrite::reading;

pub static LINT: Lint = Lint {
    code: "portability",
    group: Group::Portability,
    severity: Severity::Warning,
    what: "Under the target `any`, a script has something that server 19 refuses or garbles: 2001 forms, long names, named conditions, quoted variables or quads.",
    why: "The script is valid CLang, but cannot be sent to today's server as it stands. Send what `coachlang build` prints, run `coachlang check --unsafe-fixes`, \
          or pin the target. There is one warning for each cause in a file; an editor marks each further occurrence with a hint.",
    example: "(define (definer \"PenaltyArea\" (rec (pt 36 -20) (pt 52.5 20))))",
    instead: "# coachlang: target=11\n(define (definer \"PenaltyArea\" (rec (pt 36 -20) (pt 52.5 20))))",
};

pub const CHECK: Check = Check::Script(check);

const KINDS: [QuirkKind; 5] = [
    QuirkKind::Only2001,
    QuirkKind::LongName,
    QuirkKind::NamedCondition,
    QuirkKind::QuotedVariable,
    QuirkKind::Quad,
];

fn check(cx: &mut ScriptContext) {
    let file = cx.file;
    if file.dialect.target != Target::Any {
        return;
    }
    let mut nodes: [Vec<Node>; 5] = Default::default();
    let quirky = file.document.messages_with(Flag::Quirky);
    for (_, message) in quirky.filter(|(_, message)| !file.dialect.refuses(message)) {
        for quirk in &message.quirks {
            let kind = if quirk.kind == QuirkKind::LongFreeform {
                QuirkKind::Only2001
            } else {
                quirk.kind
            };
            let Some(index) = KINDS.iter().position(|known| *known == kind) else {
                continue;
            };
            let node = message.node(quirk.element);
            let is_implied = kind == QuirkKind::Only2001 && node.sort() == Some(Sort::UntimedToken);
            if !is_implied
                && (message.pragmas.is_empty() || !cx.is_allowed(&LINT, message, node.head_span()))
            {
                nodes[index].push(node);
            }
        }
    }
    // The warnings come first, so that no number of hints can crowd one out.
    cx.room = cx.room.max(KINDS.len());
    for (kind, nodes) in KINDS.into_iter().zip(&nodes) {
        if let Some(first) = nodes.first() {
            report(cx, kind, *first, Some(nodes.len()));
        }
    }
    for (kind, nodes) in KINDS
        .into_iter()
        .zip(&nodes)
        .filter(|_| cx.options.every_occurrence)
    {
        for (done, node) in nodes.iter().enumerate().skip(1) {
            if cx.room == 0 {
                cx.dropped += nodes.len() - done;
                break;
            }
            report(cx, kind, *node, None);
        }
    }
}

/// `count` is given for the first node.
fn report<'a>(cx: &mut ScriptContext<'a>, kind: QuirkKind, node: Node<'a>, count: Option<usize>) {
    let file = cx.file;
    cx.report_at(&LINT, node, node.head_span(), |draft| {
        let complaint = match kind {
            QuirkKind::Only2001 => "today's server refuses 2001 forms",
            QuirkKind::LongName => {
                "server 19 refuses names of more than 8 characters, or 6 where the quotes count"
            }
            QuirkKind::NamedCondition => "server 19 garbles each use of a named condition",
            QuirkKind::QuotedVariable => "server 19 drops the quotes of a variable in a set",
            _ => "the servers relay only three corners of a `quad`",
        };
        let draft = draft.fix_with(|whole| match kind {
            QuirkKind::Only2001 => whole.converter.file(),
            QuirkKind::Quad => whole.converter.triangles(node),
            _ if node.sort() == Some(Sort::Condition) => whole.inliner.fix(node),
            _ => whole.renamer.fix(node, Target::V19),
        });
        let Some(count) = count else {
            return draft.says(complaint).severity(Severity::Hint);
        };
        let times = if count == 1 {
            "1 place".into()
        } else {
            format!("{count} places")
        };
        let reading = if kind == QuirkKind::Only2001 {
            reading_note(file)
        } else {
            ""
        };
        let draft = draft.says(format!("{complaint} ({times} in this file){reading}"));
        match kind {
            QuirkKind::LongName | QuirkKind::QuotedVariable => {
                draft.help_renaming(help(file, kind))
            }
            _ => draft.help(help(file, kind)),
        }
    });
}

fn reading_note(file: &File) -> &'static str {
    match file.dialect.reach {
        Reach::Everywhere => "; `arc` and `htype` have their 2001 meaning here",
        Reach::Nowhere if file.messages().any(reading::matters_in) => {
            "; `arc` and `htype` keep the servers' meaning, as nothing else marks the file as 2001"
        }
        _ => "",
    }
}

fn help(file: &File, kind: QuirkKind) -> String {
    let dialect = file.dialect;
    let is_older = matches!(kind, QuirkKind::Only2001 | QuirkKind::Quad);
    let flag = if is_older && !dialect.is_contested() {
        "--fix"
    } else {
        "--unsafe-fixes"
    };
    let rules = if kind == QuirkKind::LongName {
        ", with `--target 19` to shorten the rules' names too"
    } else {
        ""
    };
    let older = if is_older || dialect.is_2001() {
        Target::V2001
    } else {
        Target::V11
    };
    let fits =
        |message: &Message| message.accepted.meets(older.versions()) || dialect.refuses(message);
    // A quad is no reason to read the numbers as 2001 does.
    let rereads =
        kind == QuirkKind::Quad && !dialect.is_2001() && file.messages().any(reading::matters_in);
    let pin = match !rereads && file.messages().all(fits) {
        true => format!("pin the target with `# coachlang: target={older}`"),
        false => "pin the target to `19` to see each one as an error".into(),
    };
    format!(
        "send what `coachlang build` prints, and set this lint to `off`; or run `coachlang check {flag}`{rules}; or {pin}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{diagnostics, expect, expect_fix};

    #[test]
    fn one_warning_for_each_kind() {
        let fixture = r#"
            (define (definer "LongRegion" (null)) (definec "a" (bpos "LongRegion")))
            #                ^^^^^^^^^^^^
            (define (definec "b" (and "a" "a")))
            #                         ^^^"#;
        expect(&LINT, fixture);
        assert!(
            diagnostics(fixture)
                .iter()
                .filter(|d| *d.lint == LINT)
                .all(|d| d.message.contains("(2 places in this file)"))
        );
    }

    #[test]
    fn converting_keeps_what_arcs_and_types_meant() {
        expect_fix(
            &LINT,
            r#"
            (define (definer "a" (arc (pt 0 0) 0 9 300 60)))
            (advice 50 ((pmode ki_out) # why
              (do our {2} (mark 7))) (clear) ((ppos opp {0} "a") (do our {3} (htype 0))))
            (info 5 ((or (bowner our {}) (ppos our {} (null))) (do opp {1} (markl 2))))"#,
            r#"
            (define (definer "a" (arc (pt 0 0) 0 9 300 120)))
            (advice (50 (playm ki_our) # why
              (do our {2} (mark {7}))) (clear) (50 (ppos opp {0} 11 11 "a") (do our {3} (htype -1))))
            (info (5 (or (false) (true)) (do opp {1} (markl {2}))))"#,
        );
    }
}
