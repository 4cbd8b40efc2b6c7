//! Which scripts there are, and which use which.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::buffers::BufferId;
use super::content::{FileId, Kind, is_config};
use super::graph::reach;
use super::snapshot::Snapshot;
use crate::model::Document;

/// How long a scan waits for another before it asks whether it is still wanted.
const PATIENCE: Duration = Duration::from_millis(20);

impl Snapshot {
    /// Brings the graph of `uses` up to date with the disk, for the scripts in the folders, those
    /// beside a buffer that is outside them, and all that these use, settings too. It finds the test
    /// files there as well. It reads only what has changed, and parses only comments. Returns those files.
    pub fn scan(&self) -> Vec<FileId> {
        let mut scanned = loop {
            crate::cancel::checkpoint();
            if let Some(scanned) = self.store.scanned.try_lock_for(PATIENCE) {
                break scanned;
            }
        };
        let (mut start, mut tests) = (Vec::new(), Vec::new());
        let mut list = |folder: &Path, depth, scripts: &mut Vec<FileId>| {
            let found = self.store.files.sources(folder, depth);
            scripts.extend(found.scripts.iter().map(|path| self.id(path)));
            tests.extend(found.tests.iter().map(|path| self.id(path)));
        };
        for folder in &*self.folders {
            list(folder, None, &mut start);
        }
        let listed = start.clone();
        let open = self.buffers.files().map(|file| self.path(file));
        let outside: FxHashSet<PathBuf> = open
            .filter(|path| path.has_root())
            .filter(|path| !self.folders.iter().any(|folder| path.starts_with(folder)))
            .filter_map(|path| Some(path.parent()?.into()))
            .collect();

        for folder in &outside {
            list(folder, Some(1), &mut start);
        }
        start.extend(&tests);
        start.extend(self.buffers.files());
        start.extend(
            self.buffers
                .ids()
                .flat_map(|id| self.buffers.graph.uses(id)),
        );
        let visit = |file| {
            self.store.verify(file);
            let mut next = self.store.uses(file);
            next.extend(self.store.address(file).config);
            next
        };
        let mut reached = reach(start.iter().copied(), visit);
        if self.store.verify_links() {
            reached = reach(start, visit);
        }

        let kept = FxHashSet::from_iter(&reached);
        for file in scanned.iter().filter(|file| !kept.contains(file)) {
            self.store.verify(*file);
            self.store.release(*file);
        }
        scanned.clone_from(&reached);
        *self.store.test_files.write() = tests;
        if **self.store.listed.read() != listed {
            *self.store.listed.write() = listed.into();
        }
        reached
    }

    /// Enters one script in the graph, for a caller that does not scan. `path` is resolved.
    pub fn index(&self, path: &Path) {
        self.store.uses(self.id(path));
    }

    /// The scripts in the folders as of the last scan, and those that are open; in order.
    pub fn scripts(&self) -> Vec<(Arc<Path>, FileId)> {
        let listed = self.store.listed.read().clone();
        let open = self.buffers.files();
        let open = open.filter(|file| self.buffer_of(*file).is_some());
        let all = listed.iter().copied().chain(open);
        let mut scripts = Vec::from_iter(all.map(|file| (self.path(file), file)));
        scripts.retain(|(path, _)| path.has_root() && Kind::of(path) == Kind::Script);
        scripts.sort();
        scripts.dedup();
        scripts
    }

    /// Those scripts, parsed.
    pub fn documents(&self) -> Vec<(PathBuf, Arc<Document>)> {
        let parse = |(path, file): (Arc<Path>, _)| Some((path.to_path_buf(), self.document(file)?));
        self.scripts().into_iter().filter_map(parse).collect()
    }

    pub(super) fn uses(&self, file: FileId) -> Vec<FileId> {
        match self.buffer_of(file) {
            Some(buffer) => self.buffers.graph.uses(buffer).to_vec(),
            None => self.store.uses(file),
        }
    }

    pub(super) fn users(&self, file: FileId) -> Vec<FileId> {
        let mut users = self.store.users(file, usize::MAX);
        users.retain(|user| self.buffer_of(*user).is_none());
        users.extend(self.open_users(file));
        users
    }

    fn open_users(&self, file: FileId) -> impl Iterator<Item = FileId> {
        let stands = |buffer| {
            let file = Some(self.buffers.get(buffer).file);
            file.filter(|file| self.buffer_of(*file) == Some(buffer))
        };
        self.buffers.graph.users(file).filter_map(stands)
    }

    pub fn is_used(&self, file: FileId) -> bool {
        // Among so many, one is not open.
        let enough = self.buffers.files().len() + 1;
        let is_closed = |user: FileId| self.buffer_of(user).is_none();
        self.open_users(file).next().is_some()
            || self.store.users(file, enough).into_iter().any(is_closed)
    }

    /// These files, and each script that a change of them may affect.
    pub fn dependents(&self, files: Vec<FileId>) -> Vec<FileId> {
        reach(files, |file| {
            let path = self.path(file);
            let Some(folder) = path.parent().filter(|_| is_config(&path)) else {
                return self.users(file);
            };
            let scripts = self.scripts().into_iter();
            let within = scripts.filter(|(script, _)| script.starts_with(folder));
            within.map(|(_, script)| script).collect()
        })
    }

    /// The other files of every script of which a buffer is a part, as the disk is now.
    pub fn companions(&self, buffer: BufferId) -> Vec<FileId> {
        self.scan();
        let own = Some(self.buffers.get(buffer).file);
        let mut start = reach(own, |file| self.users(file));
        start.extend(self.buffers.graph.uses(buffer));
        let mut files = reach(start, |file| self.uses(file));
        files.retain(|file| Some(*file) != own);
        files
    }
}
