//! What these lints ask of the model of the server.

use crate::language::Target;
use crate::model::{ElementId, Message, Node, QuirkKind};

/// The nodes of a message that the target, if it is a server, garbles in this way.
pub fn garbled_under(
    target: Target,
    root: Node<'_>,
    kind: QuirkKind,
) -> impl Iterator<Item = Node<'_>> {
    let nodes = root.message.nodes_with(kind);
    nodes.filter(move |_| kind.is_garbled_by(target))
}

/// The first form that needs CLang 7. No server relays a quad, so under `any` a message with one is
/// sent only as `build` prints it, with triangles.
pub fn clang7_as_sent(target: Target, message: &Message) -> Option<ElementId> {
    let is_mended = target == Target::Any && message.needs_clang7_only_for_quads();
    message.clang7.filter(|_| !is_mended)
}

pub fn players_hear(token: Node, target: Target) -> String {
    let heard = token.garbled_text(target.server());
    format!(
        "players hear `{}`",
        heard.as_deref().unwrap_or(token.text())
    )
}
