//! Writes twins into the file, laid out and switched like their originals.

use rustc_hash::FxHashMap;

use super::flip::comment_for_twin;
use super::twins::Twin;
use crate::analysis::{DefId, Script};
use crate::ide::actions::lines;
use crate::language::{Form, limits};
use crate::model::{Node, Usage};
use crate::rewrite::insert::comment_block;
use crate::syntax::Edit;

/// Whether the twins can follow a definition inside its message: it has lines of its own among
/// other definitions, and there is room to spare for the server's longer printing.
pub(super) fn fits_beside(script: &Script, anchor: Node, twins: &[Twin]) -> bool {
    let added: usize = twins.iter().map(|twin| twin.text.len()).sum();
    let rest = lines::after(script, script.span(anchor).end);
    let ends_message = rest.chars().all(|c| c == ')' || c.is_whitespace());
    anchor.starts_line()
        && anchor.message.definitions.len() > 1
        && (ends_message || rest.trim_start().starts_with('#'))
        && anchor.root().text().len() + added < limits::MESSAGE_BYTES / 2
}

/// Adds the twins to the message of the anchor.
pub(super) fn beside(script: &Script, anchor: Node, twins: &[Twin]) -> Edit {
    let (span, line_break) = (script.span(anchor), line_break(script));
    let indent = lines::before(script, span.start);
    let mut text = String::new();
    for twin in twins {
        for line in comments(script, twin)
            .into_iter()
            .chain([shifted(script, twin, &indent)])
        {
            text += &format!("{line_break}{indent}{line}");
        }
    }
    let rest = lines::after(script, span.end);
    let comment = if rest.contains('#') { rest.len() } else { 0 };
    Edit::insert(span.end + comment, text)
}

/// Adds a message for each twin after that of the anchor.
pub(super) fn after(script: &Script, anchor: Node, twins: &[Twin]) -> Edit {
    let (root, line_break) = (anchor.root(), line_break(script));
    let mut text = String::new();
    for twin in twins {
        let original = script.definition_node(twin.original);
        let comments = comments(script, twin);
        if !comments.is_empty() || original.root().text().contains(['\n', '\r']) {
            text += line_break;
        }
        let define = match original.starts_line() {
            true => format!("(define{line_break}  {})", shifted(script, twin, "  ")),
            false => format!("(define {})", shifted(script, twin, "")),
        };
        let message = match root.form() {
            Some(Form::Say) => format!("(say {define})"),
            _ => define,
        };
        for line in comments.into_iter().chain([message]) {
            text += &format!("{line_break}{line}");
        }
    }
    let end = script.span(root).end;
    let rest = lines::after(script, end);
    match rest.trim().is_empty() || rest.trim_start().starts_with('#') {
        true => Edit::insert(end + rest.len(), text),
        false => Edit::insert(end, text + line_break),
    }
}

/// Names each twin wherever its original is switched or deleted after the anchor.
pub(super) fn switches(script: &Script, anchor: DefId, twins: &[Twin]) -> Vec<Edit> {
    let names: FxHashMap<_, _> = twins
        .iter()
        .map(|twin| (twin.original, &twin.name))
        .collect();
    let mut edits = Vec::new();
    for usage in &script.names.uses[script.names.def(anchor).uses.end..] {
        let twin = usage.target.and_then(|target| names.get(&target));
        let Some(twin) = twin.filter(|_| usage.reference.usage != Usage::Use && !usage.is_early)
        else {
            continue;
        };
        let name = script.use_node(usage);
        let both = format!("{} {twin}", name.text());
        let is_listed = name.parent().and_then(Node::form) == Some(Form::IdList);
        let text = if is_listed { both } else { format!("({both})") };
        edits.push(Edit::replace(script.span(name), text));
    }
    edits
}

fn line_break(script: &Script) -> &'static str {
    script.main().document.source().line_break()
}

/// The twin's text, for a line that is indented so.
fn shifted(script: &Script, twin: &Twin, indent: &str) -> String {
    let original = script.definition_node(twin.original);
    let line = lines::last(&original.message.text[..original.span().start]);
    lines::shift(
        &twin.text,
        lines::indentation(line).len(),
        indent,
        line_break(script),
    )
}

/// The comments above the original, and above its message if it is alone there.
fn comments(script: &Script, twin: &Twin) -> Vec<String> {
    let original = script.definition_node(twin.original);
    let message = original.message;
    let mut above = message.trivia_in(comment_block(script, original)).to_vec();
    if message.definitions.len() == 1 {
        let mut outer = message
            .trivia_in(comment_block(script, original.root()))
            .to_vec();
        // A comment at the very top is about the file.
        if script.base(message) == 0 && outer.first().is_some_and(|first| first.span.start == 0) {
            outer.retain(|comment| {
                message
                    .pragmas
                    .iter()
                    .any(|pragma| comment.span.covers(pragma.span))
            });
        }
        above.splice(..0, outer);
    }
    let copies = above
        .iter()
        .filter_map(|comment| comment_for_twin(message, comment.span));
    copies
        .map(|comment| comment.trim_end().to_owned())
        .collect()
}
