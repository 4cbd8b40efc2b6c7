//! Expands a message over several lines, or collapses it to one.

use super::action::{Action, ActionKind};
use crate::analysis::Script;
use crate::language::Versions;
use crate::model::{Layout, Node};
use crate::print::format::{Style, lay_out};
use crate::syntax::Edit;

pub(super) fn offer(script: &Script, node: Node, style: Style) -> Option<Action> {
    let root = node.root();
    let (title, layout) = match root.text().contains(['\n', '\r']) {
        true => ("Collapse the message to one line", Layout::Line),
        false => ("Expand the message over several lines", Layout::Expand),
    };
    let attempt = |outcome| Some(Action::attempt(ActionKind::Rewrite, title, outcome));
    if root.message.accepted == Versions::NONE {
        return attempt(Err("Mend the message first".into()));
    }
    let text = lay_out(root, Style { layout, ..style });
    match (layout, text.contains('\n')) {
        (Layout::Line, true) => attempt(Err("A comment in it needs its line break".into())),
        (Layout::Expand, false) => None,
        _ => {
            let text = text.replace('\n', script.main().document.source().line_break());
            attempt(Ok(vec![Edit::replace(script.span(root), text)]))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::actions::fixture::{check, refused};

    #[test]
    fn collapses_unless_a_comment_is_in_the_way() {
        check("Collapse", "(rule$0\n  (on all))", "(rule (on all))");
        refused("Collapse", "(rule$0 # why\n  (on all))", "comment");
    }
}
