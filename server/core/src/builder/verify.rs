//! Reads the built lines back, splits those that are too long, and proves the rest fit to send.

use rayon::prelude::*;

use super::{Line, Located, MAX_ERRORS, cannot_build, fail_on, line_and_file, too_long};
use crate::analysis::Script;
use crate::language::{Target, limits};
use crate::model::{Document, Message, QuirkKind};
use crate::print::wire::relayed;
use crate::rewrite::split;

const LINES_AT_ONCE: usize = 256;

struct Checked {
    parts: Vec<String>,
    note: Option<&'static str>,
}

pub fn finish(
    script: &Script,
    lines: Vec<Line>,
    server: Target,
    report: &mut Vec<String>,
) -> Result<Vec<String>, Vec<Located>> {
    let checked = lines.par_chunks(LINES_AT_ONCE).flat_map_iter(|lines| {
        let document = Document::new(
            &lines
                .iter()
                .flat_map(|line| [&line.text, "\n"])
                .collect::<String>(),
        );
        let built = |index: usize| {
            document
                .messages()
                .get(index)
                .filter(|message| !message.is_blank())
        };
        let check = |(index, line): (usize, &Line)| {
            built(index)
                .ok_or_else(too_long)
                .and_then(|built| check(line.origin.message, built, server))
        };
        lines.iter().enumerate().map(check).collect::<Vec<_>>()
    });
    let (mut texts, mut errors) = (Vec::new(), Vec::new());
    for (line, checked) in lines.iter().zip(checked.collect::<Vec<_>>()) {
        match checked {
            Ok(Checked { parts, note }) => {
                let split =
                    (parts.len() > 1).then(|| format!("split into {} messages", parts.len()));
                report.extend(
                    split
                        .as_deref()
                        .into_iter()
                        .chain(note)
                        .map(|note| format!("{}: {note}", line_and_file(script, line.origin))),
                );
                texts.extend(parts);
            }
            Err(reason) if errors.len() < MAX_ERRORS => errors.push(cannot_build(
                script,
                line.origin,
                reason,
                "make it smaller or flatter in the source",
            )),
            Err(_) => {}
        }
    }
    fail_on(errors).map(|()| texts)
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
    let is_garbled = |kind| {
        kind == QuirkKind::Quad
            || (server == Target::V19
                && matches!(kind, QuirkKind::NamedCondition | QuirkKind::QuotedVariable))
    };
    if !built.accepted.meets(server.versions())
        || built.quirks.iter().any(|quirk| is_garbled(quirk.kind))
    {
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
    let levels = unquoted.scan(0usize, |level, byte| {
        *level = level.saturating_add_signed(isize::from(byte == b'(') - isize::from(byte == b')'));
        Some(*level)
    });
    levels.max().unwrap_or(0)
}
