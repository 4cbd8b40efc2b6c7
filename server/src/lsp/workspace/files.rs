//! Reading files, with the editor's buffers before the disk.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::buffer::Analysis;
use super::{Content, Workspace};
use coachlang_core::analysis::Script;
use coachlang_core::host::{self, Disk, Files, used_paths};
use coachlang_core::model::Document;

/// Changes when a file does.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp(Option<SystemTime>, u64);

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        std::fs::metadata(path)
            .ok()
            .map(|metadata| Self(metadata.modified().ok(), metadata.len()))
    }
}

pub struct Stored {
    stamp: Option<Stamp>,
    document: Arc<Document>,
    pub uses: Vec<PathBuf>,
}

impl Stored {
    pub fn read(path: &Path) -> io::Result<Self> {
        let stamp = Stamp::of(path);
        let document = Arc::new(Document::new(&Disk::read_text(path)?));
        let uses = used_paths(&document, path.parent().unwrap_or(path))
            .into_iter()
            .map(|(_, path)| path)
            .collect();
        Ok(Self {
            stamp,
            document,
            uses,
        })
    }
}

/// Notes each path that loading a script looks at.
struct Recorder<'a> {
    workspace: &'a Workspace,
    read: RefCell<Vec<(PathBuf, Option<Stamp>)>>,
}

impl Recorder<'_> {
    fn note(&self, path: &Path) -> Option<Stamp> {
        let stamp = Stamp::of(path);
        self.read.borrow_mut().push((path.into(), stamp));
        stamp
    }
}

impl Files for Recorder<'_> {
    fn document(&self, path: &Path) -> io::Result<Arc<Document>> {
        self.note(path);
        self.workspace.read(path)
    }

    fn text(&self, path: &Path) -> io::Result<String> {
        match (self.note(path), self.workspace.buffers.get(path)) {
            (_, Some(buffer)) => Ok(buffer.source().text()),
            (Some(_), None) => Disk::read_text(path),
            (None, None) => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

impl Workspace {
    pub(super) fn read(&self, path: &Path) -> io::Result<Arc<Document>> {
        match self.buffers.get(path).map(|buffer| &buffer.content) {
            Some(Content::Script(document)) if document.is_fresh() => return Ok(document.clone()),
            Some(Content::Config(_)) => return Err(io::Error::other("it is not a script")),
            _ => {}
        }
        let mut stored = self.stored.borrow_mut();
        if stored
            .get(path)
            .is_none_or(|known| known.stamp != Stamp::of(path))
        {
            stored.remove(path);
            stored.insert(path.into(), Stored::read(path)?);
        }
        Ok(stored[path].document.clone())
    }

    /// Where a buffer's settings and `uses` start.
    pub(super) fn home<'a>(&'a self, key: &'a Path) -> Option<&'a Path> {
        if key.is_absolute() {
            key.parent()
        } else {
            self.folders.first().map(|(folder, _)| &**folder)
        }
    }

    pub(super) fn analyse(&self, key: &Path, document: Arc<Document>) -> Analysis {
        let recorder = Recorder {
            workspace: self,
            read: RefCell::default(),
        };
        let loaded = host::load(
            &recorder,
            document,
            key.is_absolute().then_some(key),
            self.home(key),
            None,
        );
        Analysis {
            loaded,
            read: recorder.read.into_inner(),
        }
    }

    /// Reads each file that uses others now, so that a rename need not wait for the index or trust it.
    pub fn find_all_users(&self, key: &Path) {
        let beside = key
            .parent()
            .filter(|_| key.is_absolute() && self.folder_of(key).is_none())
            .into_iter()
            .flat_map(host::scripts_beside);
        let in_folders = self
            .folders
            .iter()
            .flat_map(|(folder, _)| host::find_scripts(folder).flatten());
        for path in in_folders.chain(beside).map(|path| host::normalize(&path)) {
            let is_known = self.stored.borrow().contains_key(&path);
            if is_known || !host::uses_on_disk(&path).is_empty() {
                let _ = self.read(&path);
            }
        }
    }

    /// The other scripts that share a file with one, directly or through each other.
    pub fn related_scripts(&self, key: &Path, script: &Script) -> Vec<Script> {
        let mut files: Vec<_> = script
            .files()
            .iter()
            .filter_map(|file| file.path.clone())
            .collect();
        let (mut waiting, mut scripts) = (self.uses(), Vec::new());
        waiting.retain(|(path, _)| path != key);
        while let Some(next) = waiting
            .iter()
            .position(|(_, uses)| uses.iter().any(|used| files.contains(used)))
        {
            let (path, uses) = waiting.swap_remove(next);
            scripts.extend(
                self.read(&path)
                    .map(|document| self.analyse(&path, document).loaded.script),
            );
            files.extend(uses.into_iter().chain([path]));
        }
        scripts
    }
}
