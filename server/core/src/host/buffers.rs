//! The texts that an editor holds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::content::{Config, Content, FileId, Kind};
use super::graph::Graph;
use super::loaded::Loaded;
use super::store::Store;
use super::suite::Suite;
use crate::model::Document;
use crate::syntax::{Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BufferId(u64);

#[derive(Clone, Default)]
pub(super) struct Buffers {
    all: FxHashMap<BufferId, Buffer>,
    /// The buffers of each file. The last stands for it.
    by_file: FxHashMap<FileId, Vec<BufferId>>,
    pub graph: Graph<BufferId, FileId>,
    opened: u64,
}

#[derive(Clone)]
pub(super) struct Buffer {
    /// The path that it was opened by, which may be a link.
    path: Option<Arc<Path>>,
    /// What that leads to. A buffer without a path has one made up, which nothing can use.
    pub file: FileId,
    pub kind: Kind,
    state: State,
    /// Shared by the snapshots that have this text.
    pub kept: Arc<Mutex<Option<Arc<Kept>>>>,
}

#[derive(Clone)]
enum State {
    /// To be parsed from scratch.
    Text(Source),
    /// To be parsed where it has changed.
    Edited(Arc<Document>),
    Parsed(Source, Arc<Content>),
}

/// A buffer's script, good for as long as each file that was read for it is the same.
pub(super) struct Kept {
    pub loaded: Arc<Loaded>,
    pub read: FxHashMap<FileId, Arc<Content>>,
    /// If a file is missing, the scripts among which the likely one was sought.
    pub listed: Option<Arc<[FileId]>>,
}

impl Buffer {
    pub fn real_file(&self) -> Option<FileId> {
        self.path.as_ref().map(|_| self.file)
    }

    /// Where its settings and `uses` start. `home` is that of a buffer without a path.
    pub fn folder(&self, store: &Store, home: Option<&Path>) -> Option<PathBuf> {
        match self.real_file() {
            Some(file) => store.path(file).parent().map(PathBuf::from),
            None => home.map(PathBuf::from),
        }
    }

    /// The file that its path leads to now.
    pub fn current_file(&self, store: &Store) -> FileId {
        let find = |path: &Arc<Path>| store.id(&store.resolve(path));
        self.path.as_ref().map_or(self.file, find)
    }

    /// Whether its path or one of its comments leads elsewhere than it did.
    pub fn has_changed_links(&self, store: &Store, home: Option<&Path>) -> bool {
        let parsed = self.content().and_then(|content| content.script());
        let folder = self.folder(store, home);
        self.current_file(store) != self.file
            || parsed.is_some_and(|parsed| store.lead_elsewhere(parsed, folder.as_deref()))
    }

    pub fn content(&self) -> Option<&Arc<Content>> {
        match &self.state {
            State::Parsed(_, content) => Some(content),
            State::Text(_) | State::Edited(_) => None,
        }
    }

    fn source(&self) -> &Source {
        match &self.state {
            State::Text(source) | State::Parsed(source, _) => source,
            State::Edited(document) => document.source(),
        }
    }

    /// Leaves the bare text, and returns the parse.
    fn take_document(&mut self) -> Option<Arc<Document>> {
        let document = match &self.state {
            State::Text(_) => None,
            State::Edited(document) => Some(document.clone()),
            State::Parsed(_, content) => content.script().map(|parsed| parsed.document.clone()),
        };
        (self.state, self.kept) = (State::Text(bare(self.source())), Arc::default());
        document
    }
}

/// The text without its tree, which a panic may have left half mended.
fn bare(source: &Source) -> Source {
    let mut source = source.clone();
    source.forget_tree();
    source
}

impl Buffers {
    pub fn get(&self, id: BufferId) -> &Buffer {
        &self.all[&id]
    }

    fn get_mut(&mut self, id: BufferId) -> &mut Buffer {
        self.all.get_mut(&id).expect("the buffer is open")
    }

    pub fn source(&self, id: BufferId) -> &Source {
        self.get(id).source()
    }

    pub fn ids(&self) -> impl Iterator<Item = BufferId> {
        self.all.keys().copied()
    }

    pub fn files(&self) -> impl ExactSizeIterator<Item = FileId> {
        self.by_file.keys().copied()
    }

    pub fn test_files(&self) -> impl Iterator<Item = FileId> {
        let tests = self.all.values().filter(|it| it.kind == Kind::Tests);
        tests.map(|buffer| buffer.file)
    }

    pub fn untitled(&self) -> Vec<BufferId> {
        let is_untitled = |id: &BufferId| self.get(*id).path.is_none();
        self.ids().filter(is_untitled).collect()
    }

    pub fn latest(&self, file: FileId) -> Option<BufferId> {
        self.by_file.get(&file)?.last().copied()
    }

    pub fn add(&mut self, store: &Store, path: Option<&Path>, text: &str) -> BufferId {
        self.opened += 1;
        let id = BufferId(self.opened);
        let file = match path {
            Some(path) => store.open(path, text),
            None => store.id(format!("\0/untitled-{}", id.0).as_ref()),
        };
        let buffer = Buffer {
            path: path.map(Arc::from),
            file,
            kind: Kind::of(&store.path(file)),
            state: State::Text(Source::new(text)),
            kept: Arc::default(),
        };
        self.all.insert(id, buffer);
        self.attach(id, file);
        id
    }

    /// A second look at a file does not displace what was typed into the first.
    fn attach(&mut self, id: BufferId, file: FileId) {
        self.get_mut(id).file = file;
        self.by_file.entry(file).or_default().insert(0, id);
    }

    fn detach(&mut self, id: BufferId) {
        let file = self.get(id).file;
        let others = self.by_file.entry(file).or_default();
        others.retain(|other| *other != id);
        if others.is_empty() {
            self.by_file.remove(&file);
        }
    }

    /// Makes it a buffer of `file`, whose comments are to be read again.
    pub fn rebind(&mut self, store: &Store, id: BufferId, file: FileId) {
        if self.get(id).file != file {
            self.detach(id);
            self.attach(id, file);
        }
        let buffer = self.get_mut(id);
        buffer.kind = Kind::of(&store.path(file));
        if let Some(document) = buffer.take_document() {
            buffer.state = State::Edited(document);
        }
    }

    /// Returns the buffer's file.
    pub fn edit(&mut self, id: BufferId, span: Span, text: &str) -> Option<FileId> {
        let buffer = self.get_mut(id);
        match buffer.take_document() {
            Some(mut document) => {
                Arc::make_mut(&mut document).edit(span, text);
                buffer.state = State::Edited(document);
            }
            None => {
                let mut source = buffer.source().clone();
                source.edit(span, text);
                buffer.state = State::Text(source);
            }
        }
        let (file, real_file) = (buffer.file, buffer.real_file());
        let others = self.by_file.entry(file).or_default();
        others.retain(|other| *other != id);
        others.push(id);
        real_file
    }

    pub fn reset(&mut self, id: BufferId) {
        self.get_mut(id).take_document();
    }

    /// Returns the buffer's file and its last text.
    pub fn remove(&mut self, id: BufferId) -> Option<(FileId, Source)> {
        self.graph.set(id, Vec::new());
        self.detach(id);
        let buffer = self.all.remove(&id)?;
        Some((buffer.real_file()?, buffer.source().clone()))
    }

    /// `home` is the folder of a buffer that has no file.
    pub fn parse(&mut self, id: BufferId, store: &Store, home: Option<&Path>) {
        let unparsed = self.all.get_mut(&id);
        let Some(buffer) = unparsed.filter(|buffer| buffer.content().is_none()) else {
            return;
        };
        let (edited, path) = (buffer.take_document(), store.path(buffer.file));
        let source = buffer.source().clone();
        let content = match buffer.kind {
            Kind::Config => Content::Config(Config::parse(&path, source.clone())),
            Kind::Tests => Content::Tests(Arc::new(Suite::new(path, source.clone()))),
            Kind::Log => Content::Log,
            Kind::Script => {
                let mut document = edited.unwrap_or_else(|| Arc::new(Document::of(source.clone())));
                Arc::make_mut(&mut document).refresh();
                let parsed = store.parse(document, buffer.folder(store, home).as_deref());
                self.graph.set(id, parsed.uses());
                Content::Script(parsed)
            }
        };
        buffer.state = State::Parsed(source, Arc::new(content));
    }
}
