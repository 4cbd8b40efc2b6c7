//! Extract, inline, expand and collapse.

use super::actions::{Action, ActionKind};
use crate::analysis::Script;
use crate::language::{NameKind, Sort, Versions, limits};
use crate::model::{Kind, Layout, Node};
use crate::print::flat::flat;
use crate::print::format::{Style, lay_out};
use crate::rewrite::naming::Namer;
use crate::rewrite::{Rewrite, inline, insert, to_edits};
use crate::syntax::{Edit, Span};

/// The innermost node that covers a selection, less the blanks at its ends.
pub fn selected(script: &Script, span: Span) -> Option<Node<'_>> {
    let text = script.main().document.source().slice(span);
    let start = span.end - text.trim_start().len();
    let span = if start == span.end {
        Span::at(span.start)
    } else {
        Span::new(start, span.start + text.trim_end().len())
    };
    script
        .node_at(span.start)?
        .ancestors()
        .find(|node| script.span(*node).covers(span))
}

/// One action for the innermost part of each kind around the node.
pub fn extract(script: &Script, node: Node) -> Vec<Action> {
    // A part moved out of a mixed file could take on the other version's meaning.
    if !node.message.mistakes.is_empty()
        || script.main().dialect.is_2001() != script.definitions().means_2001(node)
    {
        return Vec::new();
    }
    let is_named_already = |part: &Node| {
        part.parent()
            .is_some_and(|parent| parent.category() == Some(Sort::Definition))
    };
    let parts = node
        .ancestors()
        .filter(|part| part.kind() == Kind::List && !is_named_already(part));
    let mut kinds = vec![NameKind::Rule];
    let mut actions = Vec::new();
    for (part, kind) in parts.filter_map(|part| Some((part, part.sort()?.name_kind()?))) {
        if kinds.contains(&kind) {
            continue;
        }
        kinds.push(kind);
        let stem = ["Cond", "Order", "Area", "Act"][kind as usize];
        let name = Namer::of_kind(script, kind).fresh(stem, limits::NAME_LENGTH - 2);
        if let Some(replacement) = to_edits(script, [Rewrite::text(part, kind.spell(&name))]) {
            let edits = [insert::definition(script, part, kind, &name, &flat(part))]
                .into_iter()
                .chain(replacement)
                .collect();
            actions.push(Action::new(
                ActionKind::Extract,
                format!("Extract into a named {}", kind.noun()),
                edits,
            ));
        }
    }
    actions
}

pub fn inline(script: &Script, name: Node) -> Option<Action> {
    name.reference_kind()?;
    let edits = to_edits(script, [inline::faithfully(script, name)?])?;
    Some(Action::new(
        ActionKind::Inline,
        format!("Inline {}", name.excerpt()),
        edits,
    ))
}

pub fn reshape(script: &Script, node: Node, style: Style) -> Option<Action> {
    let root = node.root();
    if root.message.accepted == Versions::NONE {
        return None;
    }
    let (title, layout) = match root.text().contains(['\n', '\r']) {
        true => ("Collapse the message to one line", Layout::Line),
        false => ("Expand the message over several lines", Layout::Expand),
    };
    let text = lay_out(root, Style { layout, ..style });
    let edit = Edit::replace(
        script.span(root),
        text.replace('\n', script.main().document.source().line_break()),
    );
    (text.contains('\n') == (layout == Layout::Expand))
        .then(|| Action::new(ActionKind::Rewrite, title.into(), vec![edit]))
}
