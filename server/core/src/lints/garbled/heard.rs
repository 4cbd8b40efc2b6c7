//! What these lints ask of the model of the server.

use crate::language::Target;
use crate::model::{Node, QuirkKind};

/// The nodes of a message that the target, if it is a server, garbles in this way.
pub fn garbled_under(
    target: Target,
    root: Node<'_>,
    kind: QuirkKind,
) -> impl Iterator<Item = Node<'_>> {
    let nodes = root.message.nodes_with(kind);
    nodes.filter(move |_| kind.is_garbled_by(target))
}

pub fn players_hear(token: Node, target: Target) -> String {
    let heard = token.garbled_text(target.server());
    format!(
        "players hear `{}`",
        heard.as_deref().unwrap_or(token.text())
    )
}
