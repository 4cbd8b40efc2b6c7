//! Where new lines go.

use crate::analysis::Script;
use crate::language::{Form, NameKind, Sort};
use crate::model::{Node, PragmaKind};
use crate::syntax::{Edit, MessageSpan, Span};

/// The comments directly above a node, up to the node, within its message.
pub fn comment_block(script: &Script, node: Node) -> MessageSpan {
    let text = &node.message.text;
    let mut block = Span::at(node.span().start);
    for comment in node
        .message
        .trivia_in(Span::new(0, block.start))
        .iter()
        .rev()
    {
        let gap = &text[comment.span.end..block.start];
        let has_own_line = node
            .message
            .starts_line(comment.span.start, script.base(node.message) == 0);
        if !gap.trim().is_empty()
            || gap.replace("\r\n", "\n").matches(['\n', '\r']).count() != 1
            || !has_own_line
        {
            break;
        }
        block.start = comment.span.start;
    }
    block
}

/// Puts `line` above what starts at `offset` in the main file, indented like it.
pub fn line_above(script: &Script, offset: usize, line: &str) -> Edit {
    let source = script.main().document.source();
    let before = source.slice(Span::new(source.line_start(source.line_of(offset)), offset));
    let line_break = source.line_break();
    if before.trim().is_empty() {
        Edit::insert(offset, format!("{line}{line_break}{before}"))
    } else {
        Edit::insert(offset, format!("{line_break}{line}{line_break}"))
    }
}

/// Defines a name so that it is in force at `user`.
pub fn definition(script: &Script, user: Node, kind: NameKind, name: &str, body: &str) -> Edit {
    let order = if kind == NameKind::Rule { " direc" } else { "" };
    let definition = format!(
        "({} {}{order} {body})",
        Form::defining(kind).info().head,
        kind.spell(name)
    );
    let (base, root) = (script.base(user.message), user.root());
    let sibling = user
        .ancestors()
        .find(|node| node.sort() == Some(Sort::Definition));
    match sibling {
        Some(sibling) if sibling.starts_line() => line_above(
            script,
            base + comment_block(script, sibling).start,
            &definition,
        ),
        Some(sibling) if sibling.parent().and_then(|define| define.arg(0)) != Some(sibling) => {
            Edit::insert(script.span(sibling).start, definition + " ")
        }
        _ => {
            let message = format!("(define {definition})");
            let line = if root.form() == Some(Form::Say) {
                format!("(say {message})")
            } else {
                message
            };
            // A comment at the very top is about the file, and so stays there.
            let start = if base == 0 && !has_allow(root) {
                root.span().start
            } else {
                comment_block(script, root).start
            };
            line_above(script, base + start, &line)
        }
    }
}

fn has_allow(root: Node) -> bool {
    root.message
        .pragmas
        .iter()
        .any(|pragma| pragma.kind == PragmaKind::Allow && pragma.span.start < root.span().start)
}

/// Adds a `# coachlang:` comment for the whole file, below those at its top.
pub fn setting(script: &Script, setting: &str) -> Edit {
    let (document, line) = (&script.main().document, format!("# coachlang: {setting}"));
    let first = &document.messages()[0];
    let above = first
        .pragmas
        .iter()
        .rfind(|pragma| pragma.kind != PragmaKind::Allow && pragma.span.start < first.span().start);
    let source = document.source();
    match above {
        Some(pragma) => Edit::insert(
            source.line_end(source.line_of(pragma.span.start)),
            format!("{}{line}", source.line_break()),
        ),
        None => Edit::insert(0, format!("{line}{}", source.line_break())),
    }
}
