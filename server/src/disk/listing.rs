//! Finds the scripts and test files in a folder, less hidden files and what git ignores.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use coachlang_core::cancel;
use coachlang_core::host::{Sources, Stamp, is_script};
use coachlang_core::testing::is_test_file;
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

fn is_file(entry: &DirEntry) -> bool {
    let kind = entry.file_type();
    kind.is_some_and(|kind| kind.is_file() || entry.path().is_file())
}

/// What could not be read comes first, then the files in order.
pub fn find(folder: &Path, is_wanted: fn(&Path) -> bool) -> Vec<Result<PathBuf, ignore::Error>> {
    files(walk(folder, None), |entry| {
        is_wanted(entry.path()) && is_file(entry)
    })
}

/// The same, with what git ignores, as it usually does recordings, and with links that lead nowhere.
pub fn find_all(
    folder: &Path,
    is_wanted: fn(&Path) -> bool,
) -> Vec<Result<PathBuf, ignore::Error>> {
    let mut walk = ignore::WalkBuilder::new(folder);
    files(walk.standard_filters(false).hidden(true).build(), |entry| {
        is_wanted(entry.path()) && (is_file(entry) || !entry.path().exists())
    })
}

fn files(
    walk: ignore::Walk,
    is_listed: impl Fn(&DirEntry) -> bool,
) -> Vec<Result<PathBuf, ignore::Error>> {
    let entries = walk.filter(|entry| entry.as_ref().map_or(true, &is_listed));
    let mut found = Vec::from_iter(entries.map(|entry| entry.map(DirEntry::into_path)));
    found.sort_by(|a, b| a.as_ref().ok().cmp(&b.as_ref().ok()));
    found
}

/// What each folder held when it was last read. Only a folder that has changed is read again.
#[derive(Default)]
pub(super) struct Listings(Mutex<FxHashMap<PathBuf, Arc<Listing>>>);

struct Listing {
    /// The folder's, if it can be trusted, and that of its `.gitignore`.
    stamp: Option<Stamp>,
    ignores: Option<Stamp>,
    scripts: Vec<PathBuf>,
    tests: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Listings {
    pub fn sources(&self, folder: &Path, depth: Option<usize>) -> Sources {
        let (mut found, mut waiting) = (Sources::default(), vec![(folder.to_owned(), depth)]);
        while let Some((folder, depth)) = waiting.pop() {
            cancel::checkpoint();
            let Some(listing) = self.current(&folder, depth) else {
                continue;
            };
            found.scripts.extend_from_slice(&listing.scripts);
            found.tests.extend_from_slice(&listing.tests);
            if depth != Some(1) {
                let below = |folder: &PathBuf| (folder.clone(), depth.map(|depth| depth - 1));
                waiting.extend(listing.folders.iter().rev().map(below));
            }
        }
        found
    }

    fn current(&self, folder: &Path, depth: Option<usize>) -> Option<Arc<Listing>> {
        let known = self.0.lock().get(folder).cloned();
        let depth = match known {
            None => depth,
            // What git ignores may have changed all the way down.
            Some(known) if known.ignores != ignores(folder) => {
                self.0.lock().retain(|other, _| !other.starts_with(folder));
                depth
            }
            Some(known) if known.stamp.is_some() && known.stamp == stamp(folder) => {
                return Some(known);
            }
            Some(_) => Some(1),
        };
        let read = read(folder, depth).into_iter();
        let mut listings = self.0.lock();
        listings.remove(folder);
        listings.extend(read.map(|(folder, listing)| (folder, Arc::new(listing))));
        listings.get(folder).cloned()
    }
}

fn read(folder: &Path, depth: Option<usize>) -> FxHashMap<PathBuf, Listing> {
    let (settled, mut listings) = (SystemTime::now() - TICK, FxHashMap::default());
    let is_settled = |folder: &Metadata| folder.modified().is_ok_and(|time| time < settled);
    for entry in walk(folder, depth).flatten() {
        cancel::checkpoint();
        let path = entry.path();
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        if is_folder && Some(entry.depth()) != depth {
            let metadata = std::fs::metadata(path).ok();
            let listing = Listing {
                stamp: metadata.filter(is_settled).as_ref().map(super::stamp),
                ignores: ignores(path),
                scripts: Vec::new(),
                tests: Vec::new(),
                folders: Vec::new(),
            };
            listings.insert(path.to_owned(), listing);
        }
        let resolved = || match entry.path_is_symlink() {
            true => super::resolve(path),
            false => path.into(),
        };
        match path.parent().and_then(|parent| listings.get_mut(parent)) {
            Some(parent) if is_folder => parent.folders.push(path.into()),
            Some(parent) if is_script(path) && is_file(&entry) => parent.scripts.push(resolved()),
            Some(parent) if is_test_file(path) && is_file(&entry) => parent.tests.push(resolved()),
            _ => {}
        }
    }
    for listing in listings.values_mut() {
        for paths in [
            &mut listing.scripts,
            &mut listing.tests,
            &mut listing.folders,
        ] {
            paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        }
    }
    listings
}

fn stamp(path: &Path) -> Option<Stamp> {
    std::fs::metadata(path).ok().as_ref().map(super::stamp)
}

fn ignores(folder: &Path) -> Option<Stamp> {
    stamp(&folder.join(".gitignore"))
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_a_folder_that_has_changed_is_read_again() {
        let root = tempfile::tempdir().unwrap();
        let (root, listings) = (root.path(), Listings::default());
        let add = |name: &str, text: &str| {
            fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            fs::write(root.join(name), text).unwrap();
        };
        let names = |depth| {
            let scripts = listings.sources(root, depth).scripts.into_iter();
            String::from_iter(scripts.map(|path| path.file_stem().unwrap().display().to_string()))
        };
        add(".git/HEAD", "");
        add("one/a.clang", "");
        add("one/deep/b.clang", "");
        let deep = fs::File::open(root.join("one/deep")).unwrap();
        deep.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert_eq!([names(Some(2)), names(None)], ["a", "ab"]);

        let deep = || listings.0.lock()[&root.join("one/deep")].clone();
        let before = deep();
        add("two/deep/c.clang", "");
        assert_eq!(names(None), "abc");
        assert!(Arc::ptr_eq(&before, &deep()));
        add(".gitignore", "b.clang");
        assert_eq!(names(None), "ac");
        add("one/deep/x.clang", "");
        assert_eq!(names(None), "axc");
        fs::remove_dir_all(root.join("one")).unwrap();
        assert_eq!(names(None), "c");
    }
}
