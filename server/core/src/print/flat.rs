//! A node on one line, with its tokens as written and without comments.

use crate::model::{Kind, Node};

pub fn brackets(list: Node) -> (char, char) {
    if list.kind() == Kind::Set {
        ('{', '}')
    } else {
        ('(', ')')
    }
}

pub fn flat(node: Node) -> String {
    let mut out = String::with_capacity(node.span().len());
    write_flat(node, &mut out);
    out
}

pub fn write_flat(node: Node, out: &mut String) {
    write_with(node, out, write_flat);
}

/// Writes one level of a node, and leaves its children to `child`. One that writes nothing
/// leaves no gap.
pub fn write_with<'a>(
    node: Node<'a>,
    out: &mut String,
    mut child: impl FnMut(Node<'a>, &mut String),
) {
    if !node.is_bracketed() {
        return out.push_str(node.text());
    }
    let (open, close) = brackets(node);
    out.push(open);
    let inside = out.len();
    for node in node.children() {
        let before = out.len();
        child(node, out);
        if out.len() > before {
            out.push(' ');
        }
    }
    if out.len() > inside {
        out.pop();
    }
    out.push(close);
}
