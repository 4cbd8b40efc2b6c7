//! One file of a script.

use std::path::PathBuf;
use std::sync::Arc;

use crate::language::{Listeners, Target};
use crate::model::{Dialect, Document, ElementId, Message, Node};
use crate::syntax::Span;

index_vec::define_index_type! {
    /// The number of a message in its script, in the order of sending.
    pub struct MessageId = u32;
    DISABLE_MAX_INDEX_CHECK = cfg!(not(debug_assertions));
}

/// A node of a script, without the borrow. They sort in the order of sending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    pub message: MessageId,
    pub element: ElementId,
}

#[derive(Clone)]
pub struct File {
    pub path: Option<PathBuf>,
    pub document: Arc<Document>,
    pub dialect: Dialect,
    /// For a used file, the `uses` comment of the main file through which it first came in.
    pub imported_at: Option<Span>,
    /// Set by the script that takes the file in.
    pub(super) first: MessageId,
}

impl File {
    pub fn new(path: Option<PathBuf>, document: Arc<Document>, target: Target) -> Self {
        Self {
            path,
            dialect: Dialect::of(&document, target),
            document,
            imported_at: None,
            first: MessageId::new(0),
        }
    }

    pub fn for_players(mut self, players: Option<Listeners>) -> Self {
        self.dialect.players = players;
        self
    }

    pub fn messages(&self) -> impl Iterator<Item = &Message> + Clone {
        self.document.messages().iter().map(|message| &**message)
    }

    pub fn numbered(&self) -> impl Iterator<Item = (MessageId, &Message)> + Clone {
        let messages = self.messages().enumerate();
        messages.map(|(index, message)| (self.first + index, message))
    }

    /// The first node of each message that is not blank.
    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        self.messages().filter_map(Message::root)
    }

    /// The messages that a span touches.
    pub fn messages_in(&self, span: Span) -> impl Iterator<Item = &Message> {
        let indices = self.document.index_at(span.start)..=self.document.index_at(span.end + 1);
        self.document.messages()[indices]
            .iter()
            .map(|message| &**message)
    }

    /// The message that owns `offset`.
    pub fn message_at(&self, offset: usize) -> &Message {
        &self.document.messages()[self.document.index_at(offset)]
    }

    pub fn holds(&self, id: MessageId) -> bool {
        (self.first..self.first + self.document.messages().len()).contains(&id)
    }

    /// The index in the document of a message that the file holds.
    pub fn index_of(&self, id: MessageId) -> usize {
        id.index() - self.first.index()
    }

    /// Safe to print.
    pub fn name(&self) -> String {
        let name = self.path.as_ref().and_then(|path| path.file_name());
        name.map_or("the input".into(), |name| {
            name.to_string_lossy().replace(char::is_control, "\u{FFFD}")
        })
    }
}
