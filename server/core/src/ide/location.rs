//! A span in some file.

use std::path::PathBuf;
use std::sync::Arc;

use crate::analysis::Script;
use crate::model::{Document, Node};
use crate::syntax::{MessageSpan, Span};

#[derive(Clone)]
pub struct Location {
    /// `None` is the buffer that was asked about, which has no path.
    pub path: Option<PathBuf>,
    pub document: Arc<Document>,
    pub span: Span,
}

impl Location {
    pub fn of(script: &Script, node: Node) -> Self {
        Self::within(script, node, node.span())
    }

    /// A span of the message that holds `node`.
    pub fn within(script: &Script, node: Node, span: MessageSpan) -> Self {
        let file = script.file_of(node.message);
        Self {
            path: file.path.clone(),
            document: file.document.clone(),
            span: span.in_file(script.base(node.message)),
        }
    }
}
