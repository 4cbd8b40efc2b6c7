//! `coachlang build`: a script as lines that one server takes and relays whole.

mod errors;
mod plan;
mod renaming;
mod short_names;
mod verify;

pub use errors::Located;
pub use renaming::Name;
pub use verify::Sent;

use crate::analysis::Script;
use crate::cancel;
use crate::language::Target;
use crate::lints::Levels;
use errors::{MAX_ERRORS, fail_on, line_and_file, source_errors};
use plan::Plan;
use verify::Line;

pub struct Built {
    pub messages: Vec<Sent>,
    pub names: Vec<Name>,
    /// What was renamed, renumbered or dropped, and what now needs newer players.
    pub report: Vec<String>,
}

impl Built {
    pub fn script(&self) -> String {
        self.messages
            .iter()
            .flat_map(|sent| [&sent.text, "\n"])
            .collect()
    }
}

pub fn build(script: &Script, levels: &Levels, server: Target) -> Result<Built, Vec<Located>> {
    fail_on(source_errors(script, levels))?;
    let plan = Plan::new(script, server)?;
    let (mut lines, mut errors, mut report) = (Vec::new(), Vec::new(), plan.report.clone());
    for root in script.roots() {
        cancel::checkpoint();
        match plan.print(root) {
            Ok(Some(text)) => lines.push(Line { origin: root, text }),
            Ok(None) if root.unwrapped().args().next().is_none() => report.push(format!(
                "{}: left out, as the server would drop it",
                line_and_file(script, root)
            )),
            Ok(None) => {}
            Err(error) => errors.push(error),
        }
        if errors.len() == MAX_ERRORS {
            break;
        }
    }
    fail_on(errors)?;
    let messages = verify::finish(script, &lines, server, &mut report)?;
    Ok(Built {
        messages,
        names: plan.names,
        report,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::script;

    fn built(text: &str, server: Target) -> String {
        match build(&script(text), &Levels::default(), server) {
            Ok(built) => built
                .messages
                .into_iter()
                .map(|sent| sent.text)
                .chain(built.report)
                .collect::<Vec<_>>()
                .join("\n"),
            Err(errors) => errors
                .iter()
                .map(|(_, d)| format!("{}: {}", &text[d.span.range()], d.message))
                .collect::<Vec<_>>()
                .join("\n"),
        }
    }

    const MODERN: &str = r#"# A comment.
(define (definer "PenaltyArea" (quad (pt 36 -20) (pt 52 -20) (pt 52 20) (pt 36 20))))
(define (definec "InBox" (bpos "PenaltyArea")))
(hear 1 online_coach_left 1 (define (definerule FinishTheMove direc
  ((and "InBox" (bowner our {"striker"})) (do our {"striker"} (shoot))))))
(unsupported_clang)
(rule (on FinishTheMove))"#;

    #[test]
    fn for_server_19() {
        insta::assert_snapshot!(built(MODERN, Target::V19));
    }

    #[test]
    fn server_11_keeps_the_names() {
        insta::assert_snapshot!(built(MODERN, Target::V11));
    }

    #[test]
    fn an_inlined_condition_keeps_the_region_that_it_meant() {
        let text = r#"(define (definer "r" (pt 1 1)) (definec "c" (bpos "r")) (definer "r" (pt 2 2)))
(advice (9 "c" (do our {1} (pos "r"))))"#;
        assert!(built(text, Target::V19).starts_with(
            "(say (define (definer \"r\" (pt 1 1)) (definer \"r2\" (pt 2 2))))\n(say (advice (9 (bpos \"r\") (do our {1} (pos \"r2\")))))"
        ));
    }

    #[test]
    fn long_messages_are_split_and_long_rules_refused() {
        let directives = " (do our {1} (pos (pt 10 10)))".repeat(400);
        let split = built(&format!("(advice (9 (true){directives}))"), Target::V19);
        assert_eq!(
            split
                .lines()
                .filter(|line| line.starts_with("(say (advice (9 (true) (do") && line.len() <= 8154)
                .count(),
            2
        );
        assert_eq!(split.matches("(do our").count(), 400);
        assert_eq!(
            built(
                &format!("(define (definerule Big direc ((true){directives})))"),
                Target::V19
            ),
            format!("definerule: {}", errors::too_long())
        );
    }

    #[test]
    fn what_cannot_be_converted_is_located() {
        for (text, error) in [
            (
                "(advice 9 ((true) (do our {} (mark 1))))",
                "{: the servers have no way to name nobody here",
            ),
            (
                "(define (definer \"a\" (quad (pt ball) (pt 1 0) (pt 1 1) (pt 0 1))))",
                "quad: the corners of this `quad` move against each other",
            ),
            ("(meta (ver 1e999))", "1e999: this number is too large"),
            ("(rule (on Nobody))", "Nobody: there is no rule"),
            (
                &format!(
                    "(define (definec \"a\" {}(true){}))",
                    "(not ".repeat(38),
                    ")".repeat(38)
                ),
                "define: this is nested more than 40 deep",
            ),
        ] {
            assert!(
                built(text, Target::V19).starts_with(error),
                "{}",
                built(text, Target::V19)
            );
        }
    }
}
