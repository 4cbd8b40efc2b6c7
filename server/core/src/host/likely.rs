//! The file that a `uses` comment was probably meant to name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::content::{Content, FileId, Import};
use super::moves::way_to;
use super::snapshot::Snapshot;
use crate::language::closest;

/// In a folder with more, each of which may lack a file, the search would take too long.
const MOST_NEIGHBOURS: usize = 1_000;

impl Snapshot {
    /// The nearest script of the same name, or else one in the same folder that is spelt alike.
    pub(super) fn likely_path(
        &self,
        import: &Import,
        user: Option<FileId>,
        folder: &Path,
    ) -> Option<String> {
        if !matches!(*self.content(import.file), Content::Absent(_)) {
            return None;
        }
        let (missing, user) = (self.path(import.file), user.map(|user| self.path(user)));
        let (stem, is_other) = (stem(&missing)?, |path: &&Path| {
            Some(*path) != user.as_deref()
        });

        let listed = self.store.listed.read().clone();
        let listed = Vec::from_iter(listed.iter().map(|file| self.path(*file)));
        let (nearby, beside) = (self.listing(folder, 2), self.listing(missing.parent()?, 1));
        let beside = beside.iter().map(PathBuf::as_path).filter(is_other);
        let known = nearby.iter().map(PathBuf::as_path);
        let known = known.chain(listed.iter().map(|path| &**path));
        let namesakes = known.filter(|path| self::stem(path) == Some(stem));
        let ways = namesakes
            .filter(is_other)
            .filter_map(|path| way_to(path, folder));
        ways.min_by_key(|way| way.matches('/').count()).or_else(|| {
            let named = beside.filter_map(|path| Some((self::stem(path)?, path)));
            way_to(closest(stem, named)?, folder)
        })
    }

    fn listing(&self, folder: &Path, depth: usize) -> Arc<[PathBuf]> {
        let key = (folder.to_owned(), depth);
        let known = self.listings.lock().get(&key).cloned();
        known.unwrap_or_else(|| {
            let scripts = Some(self.store.files.scripts(folder, Some(depth)));
            let scripts = scripts.filter(|scripts| scripts.len() <= MOST_NEIGHBOURS);
            let scripts = Arc::<[_]>::from(scripts.unwrap_or_default());
            self.listings.lock().insert(key, scripts.clone());
            scripts
        })
    }
}

fn stem(path: &Path) -> Option<&str> {
    path.file_stem()?.to_str()
}
