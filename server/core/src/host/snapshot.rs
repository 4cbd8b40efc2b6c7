//! The buffers at one moment, over the files on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::buffers::{BufferId, Buffers};
use super::content::{Config, Content, FileId, Import, Parsed};
use super::file_system::FileSystem;
use super::store::Store;
use crate::language::Target;
use crate::model::Document;
use crate::settings::Settings;
use crate::syntax::Source;

/// What the command line sets for every file.
#[derive(Default)]
pub struct Overrides {
    /// Beats all settings and comments.
    pub target: Option<Target>,
    /// Stands in for every `coachlang.toml`.
    pub settings: Option<Settings>,
}

/// The scripts in a folder, down to a depth.
type Listings = FxHashMap<(PathBuf, usize), Arc<[PathBuf]>>;

/// Later edits do not show in it. What any snapshot learns of the disk, all others know too.
pub struct Snapshot {
    pub(super) store: Arc<Store>,
    pub(super) buffers: Arc<Buffers>,
    pub(super) folders: Arc<[PathBuf]>,
    pub(super) overrides: Arc<Overrides>,
    pub(super) listings: Mutex<Listings>,
}

impl Snapshot {
    pub fn file_system(&self) -> &dyn FileSystem {
        &*self.store.files
    }

    /// `path` is resolved.
    pub fn id(&self, path: &Path) -> FileId {
        self.store.id(path)
    }

    pub fn path(&self, file: FileId) -> Arc<Path> {
        self.store.path(file)
    }

    pub fn file_of(&self, buffer: BufferId) -> Option<FileId> {
        self.buffers.get(buffer).real_file()
    }

    /// Where a buffer's settings and `uses` start.
    pub fn home(&self, buffer: BufferId) -> Option<PathBuf> {
        let first = self.folders.first().map(PathBuf::as_path);
        self.buffers.get(buffer).folder(&self.store, first)
    }

    /// Whether `Host::follow_links` has anything to do.
    pub fn has_changed_links(&self, buffer: BufferId) -> bool {
        let first = self.folders.first().map(PathBuf::as_path);
        self.buffers
            .get(buffer)
            .has_changed_links(&self.store, first)
    }

    /// The buffer that stands for a file. None does once the file is moved or deleted, though
    /// an editor may keep it open without showing it.
    pub fn buffer_of(&self, file: FileId) -> Option<BufferId> {
        let buffer = self.buffers.latest(file);
        buffer.filter(|_| !self.store.has_vanished(file))
    }

    /// Whether a buffer's file was moved or deleted while it was open.
    pub fn is_orphan(&self, buffer: BufferId) -> bool {
        let file = self.file_of(buffer);
        file.is_some_and(|file| self.store.has_vanished(file))
    }

    pub fn source(&self, buffer: BufferId) -> &Source {
        self.buffers.source(buffer)
    }

    /// The settings in a buffer, if it is a `coachlang.toml`.
    pub fn config(&self, buffer: BufferId) -> Option<&Config> {
        match &**self.buffers.get(buffer).content()? {
            Content::Config(config) => Some(config),
            _ => None,
        }
    }

    pub fn imports(&self, buffer: BufferId) -> &[Import] {
        self.parsed(buffer).map_or(&[], |parsed| &parsed.imports)
    }

    pub(super) fn parsed(&self, buffer: BufferId) -> Option<&Parsed> {
        self.buffers.get(buffer).content()?.script()
    }

    /// A script as its buffer has it, or else the disk.
    pub fn document(&self, file: FileId) -> Option<Arc<Document>> {
        crate::cancel::checkpoint();
        Some(self.content(file).script()?.document.clone())
    }

    pub(super) fn content(&self, file: FileId) -> Arc<Content> {
        let Some(buffer) = self.buffer_of(file) else {
            return self.store.content(file);
        };
        let content = self.buffers.get(buffer).content().cloned();
        content.unwrap_or_else(|| Arc::new(Content::Unreadable("coachlang failed on it".into())))
    }

    /// Whether `Host::take_changes` has any.
    pub fn has_changes(&self) -> bool {
        self.store.has_changes()
    }

    /// Compares what is known of a file with the disk.
    pub(super) fn verify(&self, file: FileId) {
        self.store.verify(file);
        self.store.verify_imports(file);
    }
}
