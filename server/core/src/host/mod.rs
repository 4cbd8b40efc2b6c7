//! Files, buffers, settings and the graph of `uses`.
//!
//! A `Host` takes the changes. Each question goes to a `Snapshot`, on any thread.

mod buffers;
mod content;
mod file_system;
mod graph;
mod index;
mod inputs;
mod likely;
mod load;
mod loaded;
mod loader;
mod moves;
mod snapshot;
mod store;
mod suite;
mod suites;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::syntax::{Source, Span};
pub use buffers::BufferId;
use buffers::Buffers;
pub use content::{Config, FileId, Import, Kind};
pub use file_system::{FileSystem, InMemory, Sources, Stamp, is_log, is_script};
pub use inputs::Inputs;
pub use load::Parts;
pub use loaded::Loaded;
pub use moves::{FileEdits, Move};
pub use snapshot::{Overrides, Snapshot};
pub use suite::Suite;

use store::Store;

pub struct Host {
    store: Arc<Store>,
    buffers: Arc<Buffers>,
    folders: Arc<[PathBuf]>,
    overrides: Arc<Overrides>,
    /// The buffers that have changed since they were parsed.
    edited: Vec<BufferId>,
}

impl Host {
    pub fn new(files: Arc<dyn FileSystem>) -> Self {
        Self::with_overrides(files, Overrides::default())
    }

    pub fn with_overrides(files: Arc<dyn FileSystem>, overrides: Overrides) -> Self {
        Self {
            store: Arc::new(Store::new(files)),
            buffers: Arc::default(),
            folders: Arc::default(),
            overrides: Arc::new(overrides),
            edited: Vec::new(),
        }
    }

    /// The folders whose scripts may use each other, resolved. A buffer without a path takes its
    /// settings and `uses` from the first.
    pub fn set_folders(&mut self, folders: Vec<PathBuf>) {
        self.folders = folders.into();
        for id in self.buffers.untitled() {
            self.reset(id);
        }
    }

    /// From now on `text` stands for the file at `path`. Two buffers may have one file: then the
    /// one that was edited last stands for it.
    pub fn open(&mut self, path: Option<&Path>, text: &str) -> BufferId {
        let id = Arc::make_mut(&mut self.buffers).add(&self.store, path, text);
        self.edited.push(id);
        id
    }

    /// If a buffer has no file on disk, that file was deleted, and is not one yet to be saved.
    pub fn assume_saved_once(&self, id: BufferId) {
        if let Some(file) = self.file_of(id) {
            self.store.assume_existed(file);
        }
    }

    pub fn edit(&mut self, id: BufferId, span: Span, text: &str) {
        if let Some(file) = Arc::make_mut(&mut self.buffers).edit(id, span, text) {
            self.store.note_change(file);
        }
        if self.edited.last() != Some(&id) {
            self.edited.push(id);
        }
    }

    pub fn close(&mut self, id: BufferId) {
        if let Some((file, source)) = Arc::make_mut(&mut self.buffers).remove(id) {
            self.store.close(file, &source.text());
        }
    }

    /// Catches up with links that were made, changed or deleted on the way to a buffer's own file
    /// or to one that it uses.
    pub fn follow_links(&mut self, id: BufferId) {
        let (buffer, home) = (self.buffers.get(id), self.folders.first());
        if !buffer.has_changed_links(&self.store, home.map(PathBuf::as_path)) {
            return;
        }
        let (old, new) = (buffer.file, buffer.current_file(&self.store));
        if old != new {
            self.store.verify(new);
            self.store.assume_existed(new);
            self.store.note_change(old);
        }
        self.store.note_change(new);
        Arc::make_mut(&mut self.buffers).rebind(&self.store, id, new);
        self.edited.push(id);
    }

    /// Forgets all that was worked out about a buffer, and keeps its text.
    pub fn reset(&mut self, id: BufferId) {
        Arc::make_mut(&mut self.buffers).reset(id);
        self.edited.push(id);
    }

    pub fn file_of(&self, id: BufferId) -> Option<FileId> {
        self.buffers.get(id).real_file()
    }

    pub fn kind(&self, id: BufferId) -> Kind {
        self.buffers.get(id).kind
    }

    /// The text of a buffer, with every edit so far.
    pub fn source(&self, id: BufferId) -> &Source {
        self.buffers.source(id)
    }

    /// Takes the word of someone who watches the disk that a file has changed. `path` is resolved.
    pub fn changed_on_disk(&self, path: &Path) {
        self.store.forget(path);
    }

    /// The files whose text has changed since the last call, in a buffer or on disk.
    pub fn take_changes(&self) -> Vec<FileId> {
        self.store.take_changes()
    }

    /// Parses what was edited, and is cheap otherwise. If parsing panics, that buffer keeps its
    /// text and has no script until it is edited or reset; the next call goes on with the others.
    pub fn snapshot(&mut self) -> Snapshot {
        while let Some(id) = self.edited.pop() {
            let home = self.folders.first().map(PathBuf::as_path);
            Arc::make_mut(&mut self.buffers).parse(id, &self.store, home);
        }
        Snapshot {
            store: self.store.clone(),
            buffers: self.buffers.clone(),
            folders: self.folders.clone(),
            overrides: self.overrides.clone(),
            listings: Default::default(),
        }
    }
}

#[cfg(test)]
mod tests;
