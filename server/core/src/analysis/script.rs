//! A file together with the files that it uses, as one sequence of messages.

use std::sync::{Arc, OnceLock};

use super::names::Use;
use super::{Activation, DefId, File, MessageId, Names, NodeId};
use crate::language::Target;
use crate::model::{Document, Message, Node};
use crate::syntax::{MessageSpan, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportErrorKind {
    Unreadable,
    Loop,
    Refused,
}

/// A `uses` comment of the main file that leads to a file which cannot be sent first.
#[derive(Clone, Debug)]
pub struct ImportError {
    pub span: Span,
    pub kind: ImportErrorKind,
    pub reason: String,
    /// The path that was probably meant.
    pub likely: Option<String>,
}

pub struct Script {
    /// In the order in which they are sent, so the main file is last.
    files: Vec<File>,
    pub names: Names,
    activation: OnceLock<Activation>,
    pub import_errors: Vec<ImportError>,
}

impl Script {
    pub fn new(mut used: Vec<File>, main: File, import_errors: Vec<ImportError>) -> Self {
        used.push(main);
        let mut first = MessageId::new(0);
        for file in &mut used {
            file.first = first;
            first += file.document.messages().len();
        }
        Self {
            names: Names::resolve(&used),
            activation: OnceLock::new(),
            files: used,
            import_errors,
        }
    }

    /// A script of one file that has no path.
    pub fn of_text(text: &str, target: Target) -> Self {
        Self::new(
            Vec::new(),
            File::new(None, Arc::new(Document::new(text)), target),
            Vec::new(),
        )
    }

    /// The script with another text for its main file.
    pub fn with_main(&self, document: Document) -> Self {
        let main = File::new(
            self.main().path.clone(),
            Arc::new(document),
            self.main().dialect.target,
        )
        .for_players(self.main().dialect.players);
        Self::new(
            self.files[..self.files.len() - 1].to_vec(),
            main,
            self.import_errors.clone(),
        )
    }

    pub fn activation(&self) -> &Activation {
        self.activation.get_or_init(|| Activation::new(&self.names))
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    pub fn main(&self) -> &File {
        &self.files[self.files.len() - 1]
    }

    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        self.files.iter().flat_map(File::roots)
    }

    pub fn file_of(&self, message: &Message) -> &File {
        self.file_with(self.names.message_id(message))
    }

    pub fn file_with(&self, id: MessageId) -> &File {
        &self.files[self.files.partition_point(|file| file.first <= id) - 1]
    }

    pub fn is_in(&self, file: &File, node: Node) -> bool {
        file.holds(self.names.message_id(node.message))
    }

    pub fn is_in_main(&self, node: Node) -> bool {
        self.is_in(self.main(), node)
    }

    pub fn message(&self, id: MessageId) -> &Message {
        let file = self.file_with(id);
        &file.document.messages()[file.index_of(id)]
    }

    pub fn id(&self, node: Node) -> NodeId {
        NodeId {
            message: self.names.message_id(node.message),
            element: node.id,
        }
    }

    pub fn node(&self, id: NodeId) -> Node<'_> {
        self.message(id.message).node(id.element)
    }

    /// The same for numbers that came from outside.
    pub fn checked_node(&self, id: NodeId) -> Option<Node<'_>> {
        let is_known = self.file_with(id.message).holds(id.message);
        let root = is_known.then(|| self.message(id.message).first_node())?;
        root.whole_message().nth(id.element.index())
    }

    /// Where a message starts in its file.
    pub fn base(&self, message: &Message) -> usize {
        let id = self.names.message_id(message);
        let file = self.file_with(id);
        file.document.start(file.index_of(id))
    }

    /// Where a node is in its file.
    pub fn span(&self, node: Node) -> Span {
        self.span_in(node.message, node.span())
    }

    pub fn span_in(&self, message: &Message, span: MessageSpan) -> Span {
        span.in_file(self.base(message))
    }

    /// The line of a node in its file, counted from 1.
    pub fn line(&self, node: Node) -> usize {
        self.file_of(node.message)
            .document
            .source()
            .line_of(self.span(node).start)
            + 1
    }

    /// The token at `offset` in the main file, or else the innermost list around it.
    pub fn node_at(&self, offset: usize) -> Option<Node<'_>> {
        self.node_in(self.main(), offset)
    }

    pub fn node_in<'a>(&'a self, file: &'a File, offset: usize) -> Option<Node<'a>> {
        let within = |probe| {
            let root = file.message_at(probe).first_node();
            let at = offset.checked_sub(self.base(root.message))?;
            let holds = |node: &Node| node.span().start <= at && at < node.span().end;
            let ends_here = |node: &Node| !node.is_bracketed() && node.span().end == at;
            let started = root.last_started(at)?;
            let token = Some(started).filter(|node| !node.is_bracketed() && holds(node));
            let before = || root.last_started(at.checked_sub(1)?).filter(ends_here);
            let just_closed = || Some(root).filter(|root| root.span().end == at);
            token
                .or_else(before)
                .or_else(|| started.ancestors().find(holds))
                .or_else(just_closed)
        };
        within(offset + 1).or_else(|| within(offset))
    }

    pub fn use_node(&self, usage: &Use) -> Node<'_> {
        self.message(usage.message).node(usage.reference.element)
    }

    /// The name in a definition.
    pub fn name_node(&self, id: DefId) -> Node<'_> {
        self.node(self.names.def(id).name)
    }

    pub fn definition_node(&self, id: DefId) -> Node<'_> {
        let name = self.name_node(id);
        name.parent().unwrap_or(name)
    }
}
