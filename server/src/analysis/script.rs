//! A file together with the files that it uses, as one sequence of messages.

use std::path::PathBuf;
use std::sync::Arc;

use super::names::Use;
use super::{DefId, Names, Unknown};
use crate::language::{Target, Versions};
use crate::model::{Document, Kind, Message, Node};
use crate::syntax::Span;

#[derive(Clone)]
pub struct File {
    pub path: Option<PathBuf>,
    pub document: Arc<Document>,
    pub target: Target,
    /// Some accepted message needs CLang 8, so the file is not from 2001.
    pub has_clang8: bool,
    /// Some message is accepted by 2001 alone, and none needs CLang 8.
    pub looks_2001: bool,
    /// The place of its first message in the script.
    first: u32,
}

impl File {
    pub fn new(path: Option<PathBuf>, document: Arc<Document>, target: Target) -> Self {
        let messages = document.messages();
        let has_clang8 = messages
            .iter()
            .any(|m| m.clang8.is_some() && m.accepted != Versions::NONE);
        let looks_2001 = !has_clang8 && messages.iter().any(|m| m.accepted == Versions::V2001);
        Self {
            path,
            document,
            target,
            has_clang8,
            looks_2001,
            first: 0,
        }
    }

    /// The versions of which one must accept a message.
    pub fn versions(&self) -> Versions {
        match self.target {
            Target::Any if self.has_clang8 => Versions::SERVERS,
            target => target.versions(),
        }
    }

    pub fn refuses(&self, message: &Message) -> bool {
        !message.accepted.meets(self.versions())
    }

    pub fn is_2001(&self) -> bool {
        self.target == Target::V2001 || (self.target == Target::Any && self.looks_2001)
    }

    /// Whether `arc` and `htype` mean in this message what they meant in 2001.
    pub fn means_2001(&self, message: &Message) -> bool {
        self.target == Target::V2001 || (self.is_2001() && message.accepted.meets(Versions::V2001))
    }

    /// The first node of each message that is not blank.
    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        self.placed()
            .filter(|(_, m)| !m.is_blank())
            .map(|(place, m)| Node::new(m, 0, place))
    }

    pub fn placed(&self) -> impl Iterator<Item = (u32, &Message)> + Clone {
        (self.first..).zip(self.document.messages().iter().map(|message| &**message))
    }

    /// The messages that a span touches.
    pub fn placed_in(&self, span: Span) -> impl Iterator<Item = (u32, &Message)> {
        let indices = self.document.index_at(span.start)..=self.document.index_at(span.end + 1);
        indices.map(|index| (self.first + index as u32, &*self.document.messages()[index]))
    }

    pub fn roots_in(&self, span: Span) -> impl Iterator<Item = Node<'_>> {
        self.placed_in(span)
            .map(|(place, message)| Node::new(message, 0, place))
    }

    /// The message that owns `offset`, with its place.
    pub fn message_at(&self, offset: usize) -> (u32, &Message) {
        let index = self.document.index_at(offset);
        (self.first + index as u32, &self.document.messages()[index])
    }

    pub fn holds(&self, place: u32) -> bool {
        (self.first..self.first + self.document.messages().len() as u32).contains(&place)
    }

    pub fn name(&self) -> String {
        let name = self.path.as_ref().and_then(|path| path.file_name());
        name.map_or("the input".into(), |name| {
            name.to_string_lossy().into_owned()
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Unreadable,
    Loop,
    Refused,
}

/// A `uses` comment of the main file that leads to trouble.
#[derive(Clone, Debug)]
pub struct UseFault {
    pub span: Span,
    pub trouble: Trouble,
    pub reason: String,
}

pub struct Script {
    /// In the order in which they are sent, so the main file is last.
    files: Vec<File>,
    pub names: Names,
    pub faults: Vec<UseFault>,
}

impl Script {
    pub fn new(mut used: Vec<File>, main: File, faults: Vec<UseFault>) -> Self {
        used.push(main);
        let mut first = 0;
        for file in &mut used {
            file.first = first;
            first += file.document.messages().len() as u32;
        }
        Self {
            names: Names::resolve(&used, false),
            files: used,
            faults,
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
            self.main().target,
        );
        Self::new(
            self.files[..self.files.len() - 1].to_vec(),
            main,
            self.faults.clone(),
        )
    }

    /// The script as players know it, in which refused messages define and switch nothing.
    pub fn as_heard(&self) -> Self {
        Self {
            names: Names::resolve(&self.files, true),
            files: self.files.clone(),
            faults: Vec::new(),
        }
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

    pub fn file_of(&self, place: u32) -> &File {
        &self.files[self.files.partition_point(|file| file.first <= place) - 1]
    }

    pub fn node(&self, place: u32, element: u32) -> Node<'_> {
        let file = self.file_of(place);
        Node::new(
            &file.document.messages()[(place - file.first) as usize],
            element,
            place,
        )
    }

    /// The same for numbers that came from outside.
    pub fn checked_node(&self, place: u32, element: u32) -> Option<Node<'_>> {
        let root = self
            .file_of(place)
            .holds(place)
            .then(|| self.node(place, 0))?;
        root.whole_message().nth(element as usize)
    }

    /// Where a message starts in its file.
    pub fn base(&self, place: u32) -> usize {
        let file = self.file_of(place);
        file.document.start((place - file.first) as usize)
    }

    /// Where a node is in its file.
    pub fn span(&self, node: Node) -> Span {
        node.span().shifted(self.base(node.place))
    }

    /// The line of a node in its file, counted from 1.
    pub fn line(&self, node: Node) -> usize {
        self.file_of(node.place)
            .document
            .source()
            .line_of(self.span(node).start)
            + 1
    }

    pub fn means_2001(&self, node: Node) -> bool {
        self.file_of(node.place).means_2001(node.message)
    }

    /// The token at `offset` in the main file, or else the innermost list around it.
    pub fn node_at(&self, offset: usize) -> Option<Node<'_>> {
        self.node_in(self.main(), offset)
    }

    pub fn node_in<'a>(&'a self, file: &'a File, offset: usize) -> Option<Node<'a>> {
        let within = |probe| {
            let (place, message) = file.message_at(probe);
            let at = offset.checked_sub(self.base(place))?;
            let root = Node::new(message, 0, place);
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
        self.node(usage.place, usage.reference.element)
    }

    /// The name in a definition.
    pub fn name_node(&self, id: DefId) -> Node<'_> {
        let def = self.names.def(id);
        self.node(def.place, def.name)
    }

    pub fn definition_node(&self, id: DefId) -> Node<'_> {
        let name = self.name_node(id);
        name.parent().unwrap_or(name)
    }

    /// What a name stands for, if that can be written out.
    pub fn follow<'a>(&'a self, reference: Node<'a>) -> Result<Node<'a>, Unknown<'a>> {
        let id = self
            .names
            .target(reference)
            .ok_or(Unknown::Undefined(reference))?;
        if !self.names.def(id).can_expand() {
            return Err(Unknown::Endless(reference));
        }
        let body = self
            .definition_node(id)
            .body()
            .filter(|body| body.sort().is_some());
        body.ok_or(Unknown::Broken(reference))
    }

    /// Follows quoted names until something is written out.
    pub fn written_out<'a>(&'a self, mut node: Node<'a>) -> Result<Node<'a>, Unknown<'a>> {
        while node.kind() == Kind::Str {
            node = self.follow(node)?;
        }
        Ok(node)
    }
}
