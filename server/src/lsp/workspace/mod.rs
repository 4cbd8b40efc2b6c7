//! All that the server knows: the editor's buffers, the files on disk, and what depends on what.

mod buffer;
mod files;
mod view;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use tower_lsp_server::ls_types::{TextDocumentContentChangeEvent, Uri};

use super::capabilities::Abilities;
use super::convert::key;
use buffer::Analysis;
pub use buffer::{Buffer, Content};
use coachlang_core::host;
use coachlang_core::model::Document;
use coachlang_core::settings::CONFIG_NAME;
pub use files::{Stamp, Stored};
pub use view::View;

#[derive(Default)]
pub struct Workspace {
    pub abilities: Abilities,
    /// Each with its path as the client spells it.
    pub folders: Vec<(PathBuf, PathBuf)>,
    pub buffers: FxHashMap<PathBuf, Buffer>,
    /// Scripts as last read from disk: those in the folders, and any others that are used.
    stored: RefCell<FxHashMap<PathBuf, Stored>>,
    /// Closed buffers whose diagnostics are yet to be cleared.
    pub closed: Vec<Uri>,
    /// Whether some file's `uses` comments may have changed, and what was used before that.
    uses_changed: bool,
    used: FxHashSet<PathBuf>,
}

impl Workspace {
    pub fn open(&mut self, uri: Uri, version: i32, text: &str) {
        let key = key(&uri);
        let is_config = key.file_name().is_some_and(|name| name == CONFIG_NAME);
        self.closed.retain(|closed| *closed != uri);
        self.buffers
            .insert(key.clone(), Buffer::new(uri, version, text, is_config));
        self.uses_changed = true;
        self.invalidate(&key);
    }

    /// The key of an open buffer. The usual spelling needs no look at the disk.
    fn find(&self, uri: &Uri) -> Option<PathBuf> {
        let same = self
            .buffers
            .iter()
            .find(|(_, buffer)| buffer.uri == *uri)
            .map(|(key, _)| key.clone());
        same.or_else(|| Some(key(uri)).filter(|key| self.buffers.contains_key(key)))
    }

    pub fn change(
        &mut self,
        uri: &Uri,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let Some(key) = self.find(uri) else { return };
        // First, so that nothing else holds the document and it need not be copied.
        self.invalidate(&key);
        if let Some(buffer) = self.buffers.get_mut(&key) {
            buffer.change(version, changes, self.abilities.encoding);
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some((key, buffer)) = self
            .find(uri)
            .and_then(|key| self.buffers.remove_entry(&key))
        else {
            return;
        };
        self.closed.push(buffer.uri);
        self.changed_on_disk(&key);
    }

    /// Drops each analysis that read a path, or one below it.
    fn invalidate(&mut self, path: &Path) {
        for (key, buffer) in &mut self.buffers {
            let has_read =
                |analysis: &Analysis| analysis.read.iter().any(|(read, _)| read.starts_with(path));
            if key == path || buffer.analysis.as_ref().is_some_and(has_read) {
                buffer.is_published = false;
                buffer.is_stale_in_client |= key != path;
                buffer.analysis = None;
            }
        }
    }

    pub fn changed_on_disk(&mut self, path: &Path) {
        self.invalidate(path);
        self.stored
            .get_mut()
            .retain(|known, _| !known.starts_with(path) || known.is_file());
        if host::is_script(path) && self.folder_of(path).is_some() {
            let _ = self.read(path);
        }
        self.uses_changed = true;
    }

    /// Finds changes on disk that the client did not report. Returns whether there were any.
    pub fn poll(&mut self) -> bool {
        let read = self
            .buffers
            .values()
            .filter_map(|buffer| buffer.analysis.as_ref())
            .flat_map(|analysis| &analysis.read);
        let changed = read
            .filter(|(path, stamp)| !self.buffers.contains_key(path) && Stamp::of(path) != *stamp);
        let changed: FxHashSet<_> = changed.map(|(path, _)| path.clone()).collect();
        changed.iter().for_each(|path| self.changed_on_disk(path));
        !changed.is_empty()
    }

    pub fn add_folder(&mut self, uri: &Uri) -> Option<PathBuf> {
        let folder = Some(key(uri)).filter(|folder| folder.is_absolute())?;
        self.folders
            .push((folder.clone(), uri.to_file_path()?.into_owned()));
        self.invalidate_untitled();
        Some(folder)
    }

    pub fn remove_folder(&mut self, uri: &Uri) {
        let folder = key(uri);
        self.folders.retain(|(known, _)| *known != folder);
        let folders = &self.folders;
        self.stored
            .get_mut()
            .retain(|path, _| folders.iter().any(|(folder, _)| path.starts_with(folder)));
        self.uses_changed = true;
        self.invalidate_untitled();
    }

    /// They take their settings from the first folder.
    fn invalidate_untitled(&mut self) {
        let untitled: Vec<_> = self
            .buffers
            .keys()
            .filter(|key| !key.is_absolute())
            .cloned()
            .collect();
        untitled.iter().for_each(|key| self.invalidate(key));
    }

    fn folder_of(&self, path: &Path) -> Option<&(PathBuf, PathBuf)> {
        self.folders
            .iter()
            .find(|(folder, _)| path.starts_with(folder))
    }

    /// Takes in what the indexer read, unless its folder has gone meanwhile.
    pub fn index(&mut self, path: PathBuf, stored: Stored) {
        if self.folder_of(&path).is_some() {
            self.uses_changed |= !stored.uses.is_empty();
            self.stored.get_mut().entry(path).or_insert(stored);
        }
    }

    /// Brings the parse of each buffer up to date with its edits.
    pub fn refresh(&mut self) {
        for (key, buffer) in &mut self.buffers {
            self.uses_changed |= buffer.refresh(key);
        }
        if std::mem::take(&mut self.uses_changed) {
            let used: FxHashSet<_> = self.uses().into_iter().flat_map(|(_, uses)| uses).collect();
            for (key, buffer) in &mut self.buffers {
                buffer.is_published &= used.contains(key) == self.used.contains(key);
            }
            self.used = used;
        }
    }

    /// Each known file that uses others.
    fn uses(&self) -> Vec<(PathBuf, Vec<PathBuf>)> {
        let stored = self.stored.borrow();
        let closed = stored
            .iter()
            .filter(|(path, _)| !self.buffers.contains_key(*path))
            .map(|(path, stored)| (path, &stored.uses));
        let all = self
            .buffers
            .iter()
            .map(|(key, buffer)| (key, &buffer.uses))
            .chain(closed);
        all.filter(|(_, uses)| !uses.is_empty())
            .map(|(path, uses)| (path.clone(), uses.clone()))
            .collect()
    }

    /// Every known script that has a path, in order.
    pub fn documents(&self) -> Vec<(PathBuf, Arc<Document>)> {
        let stored = self
            .stored
            .borrow()
            .keys()
            .filter(|path| self.folder_of(path).is_some())
            .cloned()
            .collect::<Vec<_>>();
        let mut paths: Vec<_> = self
            .buffers
            .keys()
            .filter(|key| key.is_absolute())
            .cloned()
            .chain(stored)
            .collect();
        paths.sort();
        paths.dedup();
        paths
            .into_iter()
            .filter_map(|path| Some((path.clone(), self.read(&path).ok()?)))
            .collect()
    }

    /// A file's URI in the client's spelling.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        if let Some(buffer) = self.buffers.get(path) {
            return Some(buffer.uri.clone());
        }
        let spelt = self
            .folder_of(path)
            .and_then(|(folder, spelt)| Some(spelt.join(path.strip_prefix(folder).ok()?)));
        Uri::from_file_path(spelt.as_deref().unwrap_or(path))
    }

    /// An open script, analysed.
    pub fn view(&mut self, uri: &Uri) -> Option<View<'_>> {
        self.refresh();
        let key = self.find(uri)?;
        if self.buffers[&key].analysis.is_none() {
            let Content::Script(document) = &self.buffers[&key].content else {
                return None;
            };
            let analysis = self.analyse(&key, document.clone());
            self.buffers.get_mut(&key)?.analysis = Some(analysis);
        }
        let (key, buffer) = self.buffers.get_key_value(&key)?;
        Some(View {
            workspace: self,
            key,
            buffer,
            loaded: &buffer.analysis.as_ref()?.loaded,
        })
    }
}
