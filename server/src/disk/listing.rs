//! Finds the scripts in a folder, less hidden files and what git ignores.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use coachlang_core::cancel;
use coachlang_core::host::is_script;
use ignore::DirEntry;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

/// The coarsest clock of a file system. A folder that changed this lately can change again
/// without a new time of modification.
const TICK: Duration = Duration::from_secs(2);

fn walk(folder: &Path, depth: Option<usize>) -> ignore::Walk {
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.max_depth(depth).build()
}

fn is_wanted(entry: &DirEntry) -> bool {
    let is_file = |kind: std::fs::FileType| kind.is_file() || entry.path().is_file();
    is_script(entry.path()) && entry.file_type().is_some_and(is_file)
}

/// What could not be read comes first, then the scripts in order.
pub fn find_scripts(folder: &Path) -> Vec<Result<PathBuf, ignore::Error>> {
    let entries = walk(folder, None).filter(|entry| entry.as_ref().map_or(true, is_wanted));
    let mut found = Vec::from_iter(entries.map(|entry| entry.map(DirEntry::into_path)));
    found.sort_by(|a, b| a.as_ref().ok().cmp(&b.as_ref().ok()));
    found
}

/// Walks that are kept for as long as no folder in them changes.
#[derive(Default)]
pub(super) struct Listings(Mutex<FxHashMap<Extent, Arc<Listing>>>);

/// A folder and a depth.
type Extent = (PathBuf, Option<usize>);

struct Listing {
    scripts: Arc<[PathBuf]>,
    /// Each with its time of modification, if that can be trusted.
    folders: Vec<(PathBuf, Option<SystemTime>)>,
}

impl Listings {
    pub fn scripts(&self, folder: &Path, depth: Option<usize>) -> Arc<[PathBuf]> {
        let extent = (folder.to_owned(), depth);
        let known = self.0.lock().get(&extent).cloned();
        if let Some(known) = known.filter(|known| known.is_current()) {
            return known.scripts.clone();
        }
        let listing = Arc::new(Listing::of(folder, depth));
        let mut listings = self.0.lock();
        if listing.folders.is_empty() {
            listings.remove(&extent);
        } else {
            listings.insert(extent, listing.clone());
        }
        listing.scripts.clone()
    }
}

impl Listing {
    fn of(folder: &Path, depth: Option<usize>) -> Self {
        let (settled, mut scripts, mut folders) = (SystemTime::now() - TICK, vec![], vec![]);
        for entry in walk(folder, depth).flatten() {
            cancel::checkpoint();
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            if is_folder && Some(entry.depth()) != depth {
                let time = modified(entry.path()).filter(|time| *time < settled);
                folders.push((entry.into_path(), time));
            } else if is_wanted(&entry) && entry.path_is_symlink() {
                scripts.push(super::resolve(entry.path()));
            } else if is_wanted(&entry) {
                scripts.push(entry.into_path());
            }
        }
        scripts.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        Self {
            scripts: scripts.into(),
            folders,
        }
    }

    fn is_current(&self) -> bool {
        let mut folders = self.folders.iter();
        folders.all(|(folder, time)| time.is_some() && modified(folder) == *time)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    std::fs::metadata(path).ok()?.modified().ok()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_walk_is_kept_until_a_folder_in_it_changes() {
        let root = tempfile::tempdir().unwrap();
        let (root, listings) = (root.path(), Listings::default());
        std::fs::create_dir(root.join("deep")).unwrap();
        for folder in [root, &root.join("deep")] {
            let folder = std::fs::File::open(folder).unwrap();
            folder.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
        let first = listings.scripts(root, None);
        assert!(Arc::ptr_eq(&first, &listings.scripts(root, None)));
        std::fs::write(root.join("deep/a.clang"), "").unwrap();
        assert_eq!(*listings.scripts(root, None), [root.join("deep/a.clang")]);
    }
}
