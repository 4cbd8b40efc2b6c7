//! The files on disk as they were last seen. All snapshots share them.
//!
//! No lock on the table is held while a file is looked at, read or parsed.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use index_vec::IndexVec;
use parking_lot::{Mutex, RwLock};
use rustc_hash::{FxHashMap, FxHashSet};

use super::content::{Config, Content, FileId, Import, Kind, Parsed, is_config};
use super::file_system::{FileSystem, Stamp};
use super::graph::Graph;
use super::suite::Suite;
use crate::model::Document;
use crate::settings::CONFIG_NAME;
use crate::syntax::Source;

pub(super) struct Store {
    pub files: Arc<dyn FileSystem>,
    table: RwLock<Table>,
    /// Held during a scan: the files that the last one reached.
    pub scanned: Mutex<Vec<FileId>>,
    /// The scripts that the last scan found in the folders. Replaced only when they differ.
    pub listed: RwLock<Arc<[FileId]>>,
    /// The test files that it found.
    pub test_files: RwLock<Vec<FileId>>,
}

#[derive(Default)]
struct Table {
    ids: FxHashMap<Arc<Path>, FileId>,
    slots: IndexVec<FileId, Slot>,
    graph: Graph<FileId, FileId>,
    changes: FxHashSet<FileId>,
    /// The paths that go through a link, and the file that each was taken for.
    links: FxHashMap<PathBuf, FileId>,
}

struct Slot {
    address: Address,
    saved: Option<Arc<Saved>>,
    /// There was a file, and now there is none.
    has_vanished: bool,
}

#[derive(Clone)]
pub(super) struct Address {
    pub path: Arc<Path>,
    /// The `coachlang.toml` beside it; for such a file itself, that of the folder above.
    pub config: Option<FileId>,
}

/// One version of a file, read when it is first needed.
struct Saved {
    stamp: Option<Stamp>,
    uses: OnceLock<Vec<FileId>>,
    content: OnceLock<Arc<Content>>,
}

impl Table {
    fn id(&mut self, path: &Path) -> FileId {
        if let Some(id) = self.ids.get(path) {
            return *id;
        }
        let folder = path.ancestors().nth(if is_config(path) { 2 } else { 1 });
        let folder = folder.filter(|folder| folder.has_root());
        let config = folder.map(|folder| self.id(&folder.join(CONFIG_NAME)));
        let path = Arc::<Path>::from(path);
        self.ids.insert(path.clone(), self.slots.next_idx());
        self.slots.push(Slot {
            address: Address { path, config },
            saved: None,
            has_vanished: false,
        })
    }

    /// Starts a new version of a file, and says whether there was an older one.
    fn renew(&mut self, id: FileId, stamp: Option<Stamp>) -> bool {
        if stamp.is_none() {
            self.graph.set(id, Vec::new());
        }
        let slot = &mut self.slots[id];
        let old = slot.saved.replace(Arc::new(Saved {
            stamp,
            uses: OnceLock::new(),
            content: OnceLock::new(),
        }));
        let existed = slot.has_vanished || old.as_ref().is_some_and(|old| old.stamp.is_some());
        slot.has_vanished = existed && stamp.is_none();
        old.is_some()
    }
}

impl Store {
    pub fn new(files: Arc<dyn FileSystem>) -> Self {
        let (table, scanned, listed, test_files) = Default::default();
        Self {
            files,
            table,
            scanned,
            listed,
            test_files,
        }
    }

    /// `path` is resolved.
    pub fn id(&self, path: &Path) -> FileId {
        let known = self.table.read().ids.get(path).copied();
        known.unwrap_or_else(|| self.table.write().id(path))
    }

    pub fn address(&self, id: FileId) -> Address {
        self.table.read().slots[id].address.clone()
    }

    pub fn path(&self, id: FileId) -> Arc<Path> {
        self.address(id).path
    }

    /// A settings file counts for the folder that it is named in, even if it is a link.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        match path.parent().filter(|_| is_config(path)) {
            Some(folder) => self.files.resolve(folder).join(CONFIG_NAME),
            None => self.files.resolve(path),
        }
    }

    /// The file that a comment names.
    pub fn find(&self, folder: Option<&Path>, written: &str) -> FileId {
        let named = folder.unwrap_or(Path::new(".")).join(Import::way(written));
        let resolved = self.resolve(&named);
        let id = self.id(&resolved);
        if resolved != path_clean::clean(&named) {
            self.table.write().links.entry(named).or_insert(id);
        }
        id
    }

    /// Whether a comment now names another file than when it was read.
    pub fn lead_elsewhere(&self, parsed: &Parsed, folder: Option<&Path>) -> bool {
        let mut imports = parsed.imports.iter();
        imports.any(|import| self.find(folder, &import.written) != import.file)
    }

    /// Drops what is known of each file that went through a link which has changed. Says whether
    /// any had.
    pub fn verify_links(&self) -> bool {
        let (links, mut has_changed) = (self.table.read().links.clone(), false);
        for (named, id) in links {
            if self.id(&self.resolve(&named)) != id {
                has_changed = true;
                self.table.write().links.remove(&named);
                for user in self.users(id, usize::MAX) {
                    self.forget(&self.path(user));
                }
            }
        }
        has_changed
    }

    pub fn parse(&self, document: Arc<Document>, folder: Option<&Path>) -> Parsed {
        Parsed::new(document, |written| self.find(folder, written))
    }

    /// A buffer with this text now stands for the file, whose saved text need not be held.
    pub fn open(&self, path: &Path, text: &str) -> FileId {
        let id = self.id(&self.resolve(path));
        let stamp = self.files.stamp(&self.path(id));
        self.note_if_unsaved(id, text);
        let mut table = self.table.write();
        table.renew(id, stamp);
        table.slots[id].has_vanished = false;
        id
    }

    pub fn assume_existed(&self, id: FileId) {
        let slot = &mut self.table.write().slots[id];
        slot.has_vanished = slot
            .saved
            .as_ref()
            .is_some_and(|saved| saved.stamp.is_none());
    }

    pub fn close(&self, id: FileId, text: &str) {
        self.verify(id);
        self.note_if_unsaved(id, text);
        self.uses(id);
    }

    fn note_if_unsaved(&self, id: FileId, text: &str) {
        let path = self.path(id);
        let is_saved = || self.files.read(&path).is_ok_and(|saved| saved == text);
        // A log is long, and no other file depends on it.
        if Kind::of(&path) != Kind::Log && !is_saved() {
            self.note_change(id);
        }
    }

    pub fn note_change(&self, id: FileId) {
        self.table.write().changes.insert(id);
    }

    pub fn has_changes(&self) -> bool {
        !self.table.read().changes.is_empty()
    }

    pub fn take_changes(&self) -> Vec<FileId> {
        Vec::from_iter(std::mem::take(&mut self.table.write().changes))
    }

    /// Looks at the disk, and drops what is known of a file if it has changed.
    pub fn verify(&self, id: FileId) {
        let (path, known) = self.last_seen(id);
        let stamp = self.files.stamp(&path);
        if known.as_ref().is_none_or(|known| known.stamp != stamp) {
            self.replace(id, known, stamp);
        }
    }

    /// Drops what is known of a file whose comments now lead elsewhere, as a link has changed.
    pub fn verify_imports(&self, id: FileId) {
        let (path, known) = self.last_seen(id);
        let content = known.as_ref().and_then(|known| known.content.get());
        let parsed = content.and_then(|content| content.script());
        if parsed.is_some_and(|parsed| self.lead_elsewhere(parsed, path.parent())) {
            self.forget(&path);
        }
    }

    /// Drops what is known of a file, whatever its stamp says.
    pub fn forget(&self, path: &Path) {
        let id = self.table.read().ids.get(path).copied();
        if let Some(id) = id {
            self.replace(id, self.last_seen(id).1, self.files.stamp(path));
        }
    }

    /// Frees a file that no longer matters.
    pub fn release(&self, id: FileId) {
        let mut table = self.table.write();
        table.slots[id].saved = None;
        table.graph.set(id, Vec::new());
    }

    fn last_seen(&self, id: FileId) -> (Arc<Path>, Option<Arc<Saved>>) {
        let slot = &self.table.read().slots[id];
        (slot.address.path.clone(), slot.saved.clone())
    }

    /// Does nothing if another thread has replaced `known` first.
    fn replace(&self, id: FileId, known: Option<Arc<Saved>>, stamp: Option<Stamp>) {
        let path = self.path(id);
        let is_now_link = known.is_some() && stamp.is_some() && self.resolve(&path) != *path;
        let mut table = self.table.write();
        if is_now_link {
            table.links.insert(path.to_path_buf(), id);
        }
        let current = table.slots[id].saved.as_ref();
        if current.map(Arc::as_ptr) == known.as_ref().map(Arc::as_ptr) && table.renew(id, stamp) {
            table.changes.insert(id);
        }
    }

    fn saved(&self, id: FileId) -> (Arc<Path>, Arc<Saved>) {
        loop {
            match self.last_seen(id) {
                (path, Some(saved)) => return (path, saved),
                (_, None) => self.verify(id),
            }
        }
    }

    pub fn has_vanished(&self, id: FileId) -> bool {
        self.table.read().slots[id].has_vanished
    }

    /// Parses each version once, however many threads ask.
    pub fn content(&self, id: FileId) -> Arc<Content> {
        let (path, saved) = self.saved(id);
        let read = || match self.files.read(&path) {
            Ok(text) => match Kind::of(&path) {
                Kind::Script => {
                    Content::Script(self.parse(Arc::new(Document::new(&text)), path.parent()))
                }
                Kind::Config => Content::Config(Config::parse(&path, Source::new(&text))),
                Kind::Tests => {
                    Content::Tests(Arc::new(Suite::new(path.clone(), Source::new(&text))))
                }
                Kind::Log => Content::Log,
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Content::Absent("there is no such file".into())
            }
            Err(error) if saved.stamp.is_none() => Content::Absent(error.to_string()),
            Err(error) if is_config(&path) => {
                Content::Config(Config::unreadable(&path, &error.to_string()))
            }
            Err(error) => Content::Unreadable(error.to_string()),
        };
        saved.content.get_or_init(|| Arc::new(read())).clone()
    }

    /// The files that the saved file uses. From now on it is among their users.
    pub fn uses(&self, id: FileId) -> Vec<FileId> {
        let (path, saved) = self.saved(id);
        let uses = saved.uses.get_or_init(|| match saved.content.get() {
            Some(content) => content.script().map(Parsed::uses).unwrap_or_default(),
            None if Kind::of(&path) != Kind::Script => Vec::new(),
            None => self.skim(&path),
        });
        if self.table.read().graph.uses(id) != uses {
            self.table.write().graph.set(id, uses.clone());
        }
        uses.clone()
    }

    /// Parses only the lines that could be `uses` comments.
    fn skim(&self, path: &Path) -> Vec<FileId> {
        let text = self.files.read(path).unwrap_or_default();
        if !text.contains("coachlang") {
            return Vec::new();
        }
        let lines = text.split(['\n', '\r']);
        let lines: Vec<_> = lines.filter(|line| line.contains("coachlang")).collect();
        let document = Arc::new(Document::new(&lines.join("\n")));
        self.parse(document, path.parent()).uses()
    }

    /// The saved files that are known to use one, up to a number.
    pub fn users(&self, id: FileId, most: usize) -> Vec<FileId> {
        self.table.read().graph.users(id).take(most).collect()
    }
}
