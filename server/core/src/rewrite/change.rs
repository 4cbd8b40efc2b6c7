//! A change to one node, described so that other changes can nest inside it.

use crate::analysis::Script;
use crate::model::Node;
use crate::print::flat::write_flat;
use crate::syntax::Edit;

pub enum Part<'a> {
    Text(String),
    Copy(Node<'a>),
}

pub enum Change<'a> {
    Replace(Vec<Part<'a>>),
    /// Another argument, before the node.
    Precede(String),
}

pub struct Rewrite<'a> {
    pub node: Node<'a>,
    pub change: Change<'a>,
}

impl<'a> Rewrite<'a> {
    pub fn parts(node: Node<'a>, parts: Vec<Part<'a>>) -> Self {
        Self {
            node,
            change: Change::Replace(parts),
        }
    }

    pub fn text(node: Node<'a>, text: impl Into<String>) -> Self {
        Self::parts(node, vec![Part::Text(text.into())])
    }

    pub fn remove(node: Node<'a>) -> Self {
        Self::parts(node, Vec::new())
    }

    pub fn precede(node: Node<'a>, text: impl Into<String>) -> Self {
        Self {
            node,
            change: Change::Precede(text.into()),
        }
    }
}

/// Edits of the file, or `None` if they would lose a comment. Of nested changes the outer wins.
pub fn to_edits<'a>(
    script: &Script,
    rewrites: impl IntoIterator<Item = Rewrite<'a>>,
) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    for Rewrite { node, change } in rewrites {
        let mut span = script.span(node);
        edits.push(match change {
            Change::Precede(text) => Edit::insert(span.start, text + " "),
            Change::Replace(_) if !node.message.trivia_in(node.span()).is_empty() => return None,
            Change::Replace(parts) => {
                let mut text = String::new();
                for part in parts {
                    match part {
                        Part::Text(part) => text += &part,
                        Part::Copy(node) => write_flat(node, &mut text),
                    }
                }
                if text.is_empty() && node.message.text[..node.span().start].ends_with(' ') {
                    span.start -= 1;
                }
                Edit::replace(span, text)
            }
        });
    }
    edits.sort_by_key(|edit| edit.span);
    let (mut clear, mut done) = (Vec::new(), 0);
    for edit in edits {
        let end = edit.span.end;
        if edit.span.start >= done {
            clear.push(edit);
        }
        done = done.max(end);
    }
    Some(clear)
}
