//! The core's host, with the client's names for what is in it.

mod names;
mod snapshot;
mod view;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use coachlang_core::host::{BufferId, FileId, FileSystem, Host, Kind};
use coachlang_core::syntax::{Source, Span};
use rustc_hash::FxHashMap;
use tower_lsp_server::ls_types::{TextDocumentContentChangeEvent, Uri};

use super::abilities::Abilities;
use super::convert::Lines;
use super::uri;
use names::{Buffer, Names};
pub use snapshot::{Snapshot, Versioned};
pub use view::View;

pub struct Workspace {
    pub abilities: Abilities,
    /// These two are for the publisher, which resets them.
    pub has_new_file: bool,
    pub last_edited: Option<BufferId>,
    files: Arc<dyn FileSystem>,
    host: Host,
    names: Arc<Names>,
    news: Option<News>,
}

/// What has happened that may matter to closed files. It is empty if only the folders changed.
#[derive(Default)]
pub struct News {
    pub changed: Vec<FileId>,
    pub opened_or_closed: Vec<FileId>,
}

impl Workspace {
    pub fn new(files: Arc<dyn FileSystem>) -> Self {
        Self {
            abilities: Abilities::default(),
            has_new_file: false,
            last_edited: None,
            host: Host::new(files.clone()),
            files,
            names: Arc::default(),
            news: None,
        }
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: &str) -> BufferId {
        if self.is_open(&uri) {
            self.close(&uri);
        }
        let path = uri::to_path(&uri);
        let (id, names) = (
            self.host.open(path.as_deref(), text),
            Arc::make_mut(&mut self.names),
        );
        names.ids.insert(uri.clone(), id);
        let buffer = Buffer {
            uri,
            version,
            revision: 0,
            action_cache: Arc::default(),
        };
        names.buffers.insert(id, buffer);
        if self.abilities.new_files_are_untitled {
            self.host.assume_saved_once(id);
        }
        self.has_new_file |= path.is_some();
        self.note_opened_or_closed(id);
        id
    }

    pub fn change(
        &mut self,
        uri: &Uri,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let Some(id) = self.names.find(uri) else {
            return tracing::warn!(uri = uri.as_str(), "a file that is not open was edited");
        };
        if let Some(buffer) = Arc::make_mut(&mut self.names).buffers.get_mut(&id) {
            (buffer.version, buffer.revision) = (version, buffer.revision + 1);
        }
        self.last_edited = Some(id);
        for change in changes {
            let source = self.host.source(id);
            let (span, text) = match change.range {
                Some(range) => (
                    Lines::new(source, &self.abilities).span(range),
                    &*change.text,
                ),
                None => difference(&source.text(), &change.text),
            };
            self.host.edit(id, span, text);
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some(id) = self.names.find(uri) else {
            return;
        };
        self.note_opened_or_closed(id);
        self.last_edited.take_if(|edited| *edited == id);
        let names = Arc::make_mut(&mut self.names);
        if let Some(buffer) = names.buffers.remove(&id) {
            names.ids.remove(&buffer.uri);
        }
        self.host.close(id);
    }

    fn note_opened_or_closed(&mut self, id: BufferId) {
        if let Some(file) = self.host.file_of(id) {
            self.news
                .get_or_insert_default()
                .opened_or_closed
                .push(file);
        }
    }

    pub fn take_news(&mut self) -> Option<News> {
        let changed = self.host.take_changes();
        if !changed.is_empty() {
            self.news.get_or_insert_default().changed = changed;
        }
        self.news.take()
    }

    pub fn changed_on_disk<'a>(&self, uris: impl IntoIterator<Item = &'a Uri>) {
        let mut folders = FxHashMap::<PathBuf, PathBuf>::default();
        for path in uris.into_iter().filter_map(uri::to_path) {
            if let Some((folder, name)) = path.parent().zip(path.file_name()) {
                let resolve = || self.files.resolve(folder);
                let folder = folders.entry(folder.into()).or_insert_with(resolve);
                self.host.changed_on_disk(&folder.join(name));
            }
        }
    }

    pub fn change_folders(&mut self, removed: &[Uri], added: Vec<Uri>) {
        let resolved = |uri: &Uri| Some(self.files.resolve(&uri::to_path(uri)?));
        let removed = Vec::from_iter(removed.iter().filter_map(resolved));
        let folders = &mut Arc::make_mut(&mut self.names).folders;
        folders.retain(|(_, path)| !removed.contains(path));
        folders.extend(
            added
                .into_iter()
                .filter_map(|uri| resolved(&uri).map(|path| (uri, path))),
        );
        self.host
            .set_folders(folders.iter().map(|(_, path)| path.clone()).collect());
        self.news.get_or_insert_default();
    }

    /// Passes over buffers that have been closed meanwhile.
    pub fn follow_links(&mut self, buffers: impl IntoIterator<Item = BufferId>) {
        for id in buffers {
            if self.names.buffers.contains_key(&id) {
                self.host.follow_links(id);
            }
        }
    }

    pub fn follow_all_links(&mut self) {
        self.follow_links(self.buffers());
    }

    pub fn follow_links_of(&mut self, uri: &Uri) {
        self.follow_links(self.names.find(uri));
    }

    pub fn has_folders(&self) -> bool {
        !self.names.folders.is_empty()
    }

    pub fn is_open(&self, uri: &Uri) -> bool {
        self.names.ids.contains_key(uri)
    }

    pub fn buffers(&self) -> Vec<BufferId> {
        self.names.buffers.keys().copied().collect()
    }

    pub fn buffers_of(&self, kind: Kind) -> Vec<BufferId> {
        let buffers = self.names.buffers.keys().copied();
        buffers.filter(|id| self.kind(*id) == kind).collect()
    }

    pub fn kind(&self, id: BufferId) -> Kind {
        self.host.kind(id)
    }

    pub fn buffer(&self, id: BufferId) -> Option<&Buffer> {
        self.names.buffers.get(&id)
    }

    pub fn source(&self, id: BufferId) -> &Source {
        self.host.source(id)
    }

    /// Forgets all that was worked out about a buffer, and keeps its text.
    pub fn reset(&mut self, id: BufferId) {
        self.host.reset(id);
    }

    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot {
            host: self.host.snapshot(),
            abilities: self.abilities,
            names: self.names.clone(),
        }
    }

    /// For a task that must outlive a panic in the parser. The publisher tells the user of it.
    pub fn try_snapshot(&mut self) -> Option<Snapshot> {
        catch_unwind(AssertUnwindSafe(|| self.snapshot())).ok()
    }
}

/// The one edit that a whole new text amounts to, so that it too is parsed incrementally.
fn difference<'a>(old: &str, new: &'a str) -> (Span, &'a str) {
    let same = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(same).sum();
    let end: usize = old[start..]
        .chars()
        .rev()
        .zip(new[start..].chars().rev())
        .map_while(same)
        .sum();
    (
        Span::new(start, old.len() - end),
        &new[start..new.len() - end],
    )
}
