//! `coachlang build`: a script as lines that one server takes and relays whole.

mod plan;
mod verify;

use crate::analysis::Script;
use crate::language::{Sort, Target, limits};
use crate::lints::settings::CANNOT_BUILD;
use crate::lints::{self, Diagnostic, Levels, Options, garbled, refused};
use crate::model::Node;
use plan::Plan;

/// An error, with the index of its file in the script.
pub type Located = (usize, Box<Diagnostic>);

pub struct Built {
    pub lines: Vec<String>,
    /// What was renamed or dropped, and what now needs newer players.
    pub report: Vec<String>,
}

impl Built {
    pub fn script(&self) -> String {
        self.lines.iter().flat_map(|line| [line, "\n"]).collect()
    }
}

/// A message of the output, and the one that it was made from.
struct Line<'a> {
    origin: Node<'a>,
    text: String,
}

/// After so many errors, looking for more is not worth the time.
const MAX_ERRORS: usize = 20;

pub fn build(script: &Script, levels: &Levels, server: Target) -> Result<Built, Vec<Located>> {
    fail_on(source_errors(script, levels))?;
    let plan = Plan::new(script, server)?;
    let (mut lines, mut errors, mut report) = (Vec::new(), Vec::new(), plan.report.clone());
    for root in script.roots() {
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
    let lines = verify::finish(script, lines, server, &mut report)?;
    Ok(Built { lines, report })
}

fn fail_on(errors: Vec<Located>) -> Result<(), Vec<Located>> {
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

/// The errors that building does not mend.
fn source_errors(script: &Script, levels: &Levels) -> Vec<Located> {
    use garbled::{message_size, named_condition, quad, quoted_variable};
    let mended = [
        &refused::NAME_TOO_LONG,
        &named_condition::LINT,
        &quoted_variable::LINT,
        &quad::LINT,
        &message_size::LINT,
    ];
    let is_harmless = |lint: &&lints::Lint| levels.of(lint) != Some(lints::Severity::Error);
    let harmless = lints::all().filter(is_harmless);
    // These are garbled whatever level the user gives them.
    let fatal = [&garbled::unum_range::LINT, &garbled::infinite_number::LINT]
        .map(|lint| (lint, Some(lints::Severity::Error)));
    let off = mended.into_iter().chain(harmless).map(|lint| (lint, None));
    let options = Options {
        levels: Levels(
            fatal
                .into_iter()
                .chain(off)
                .chain(levels.0.iter().copied())
                .collect(),
        ),
        ..Options::default()
    };
    let found = script.files().iter().enumerate().flat_map(|(index, file)| {
        lints::check_file(script, file, &options)
            .into_iter()
            .map(move |found| (index, found.into()))
    });
    found
        .filter(|(_, found): &Located| found.is_error())
        .collect()
}

fn line_and_file(script: &Script, node: Node) -> String {
    format!(
        "line {} of {}",
        script.line(node),
        script.file_of(node.message).name()
    )
}

fn cannot_build(script: &Script, node: Node, message: String, help: &str) -> Located {
    let index = script
        .files()
        .iter()
        .position(|file| script.is_in(file, node))
        .unwrap_or_default();
    let node = if node.category() == Some(Sort::Command) {
        node.unwrapped()
    } else {
        node
    };
    let span = node.head_span().in_file(script.base(node.message));
    (
        index,
        Diagnostic {
            help: help.into(),
            ..Diagnostic::new(&CANNOT_BUILD, span, message)
        }
        .into(),
    )
}

fn too_long() -> String {
    format!(
        "this is past the limit of {} bytes for a message once built, and cannot be split",
        limits::MESSAGE_BYTES
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::script;

    fn built(text: &str, server: Target) -> String {
        match build(&script(text), &Levels::default(), server) {
            Ok(built) => built
                .lines
                .into_iter()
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
            format!("definerule: {}", too_long())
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
