//! Reads the built lines back, splits those that are too long, and proves the rest fit to send.

use rayon::prelude::*;

use super::errors::{Located, MAX_ERRORS, cannot_build, fail_on, line_and_file, too_long};
use crate::analysis::Script;
use crate::cancel;
use crate::language::{Target, limits};
use crate::model::{Document, Message, Node};
use crate::print::wire::relayed;
use crate::rewrite::split;

const LINES_AT_ONCE: usize = 256;
/// The threads cannot be cancelled, so they are given so many lines at a time.
const LINES_BETWEEN_CHECKPOINTS: usize = 32 * LINES_AT_ONCE;

/// A message as it is built, before any splitting, and the one that it was made from.
pub struct Line<'a> {
    pub origin: Node<'a>,
    pub text: String,
}

/// A `(say …)` that is fit to send.
pub struct Sent {
    pub text: String,
    /// The index in the script of the file that it comes from.
    pub file: usize,
    /// Where its message starts there, counted from 1.
    pub line: usize,
}

struct Checked {
    parts: Vec<String>,
    note: Option<&'static str>,
}

pub fn finish(
    script: &Script,
    lines: &[Line],
    server: Target,
    report: &mut Vec<String>,
) -> Result<Vec<Sent>, Vec<Located>> {
    let mut checked = Vec::new();
    for batch in lines.chunks(LINES_BETWEEN_CHECKPOINTS) {
        cancel::checkpoint();
        checked.par_extend(
            batch
                .par_chunks(LINES_AT_ONCE)
                .flat_map_iter(|lines| check_all(lines, server)),
        );
    }
    let (mut sent, mut errors, mut file) = (Vec::new(), Vec::new(), 0);
    for (&Line { origin, .. }, checked) in lines.iter().zip(checked) {
        match checked {
            Ok(Checked { parts, note }) => {
                let split =
                    (parts.len() > 1).then(|| format!("split into {} messages", parts.len()));
                let notes = split.as_deref().into_iter().chain(note);
                report
                    .extend(notes.map(|note| format!("{}: {note}", line_and_file(script, origin))));
                while !script.is_in(&script.files()[file], origin) {
                    file += 1;
                }
                let line = script.line(origin);
                sent.extend(parts.into_iter().map(|text| Sent { text, file, line }));
            }
            Err(reason) if errors.len() < MAX_ERRORS => {
                errors.push(cannot_build(
                    script,
                    origin,
                    reason,
                    "make it smaller or flatter in the source",
                ));
            }
            Err(_) => {}
        }
    }
    fail_on(errors).map(|()| sent)
}

fn check_all(lines: &[Line], server: Target) -> Vec<Result<Checked, String>> {
    let text: String = lines.iter().flat_map(|line| [&line.text, "\n"]).collect();
    let document = Document::new(&text);
    let check = |(index, line): (usize, &Line)| {
        let built = document
            .messages()
            .get(index)
            .filter(|message| !message.is_blank());
        check(line.origin.message, built.ok_or_else(too_long)?, server)
    };
    lines.iter().enumerate().map(check).collect()
}

fn check(source: &Message, built: &Message, server: Target) -> Result<Checked, String> {
    let root = built.first_node();
    // What is relayed has the more brackets, and players parse it as the server does.
    if source.deep.is_some()
        || depth(&relayed(root, server)) > limits::SAFE_DEPTH
        || depth(root.unwrapped().text()) > limits::SAFE_DEPTH
    {
        return Err(format!(
            "this is nested more than {} deep once built, which the server may refuse",
            limits::SAFE_DEPTH
        ));
    }
    if !built.passes(server) {
        return Err(format!(
            "server {server} would not take this as it was built: `{}`",
            root.excerpt()
        ));
    }
    let note = match (source.clang8, built.clang7, built.clang8) {
        (None, None, Some(_)) => Some("now needs players that support CLang 8"),
        (None, Some(_), Some(_)) => Some("now needs players that support both CLang 7 and CLang 8"),
        _ => None,
    };
    Ok(Checked {
        parts: split::message(root, server).map_err(|_| too_long())?,
        note,
    })
}

fn depth(text: &str) -> usize {
    let unquoted = text.split('"').step_by(2).flat_map(str::bytes);
    let (mut level, mut deepest) = (0usize, 0);
    for byte in unquoted {
        level = level.saturating_add_signed(isize::from(byte == b'(') - isize::from(byte == b')'));
        deepest = deepest.max(level);
    }
    deepest
}
