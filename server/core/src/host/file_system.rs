//! All that the host asks of a disk.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};
use std::io;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;

use crate::testing::is_test_file;

/// Changes when a file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64);

impl Stamp {
    pub fn of(signs: impl Hash) -> Self {
        Self(FxBuildHasher.hash_one(signs))
    }
}

/// Resolved, and in a steady order.
#[derive(Default)]
pub struct Sources {
    pub scripts: Vec<PathBuf>,
    pub tests: Vec<PathBuf>,
}

pub trait FileSystem: Send + Sync {
    /// The one absolute spelling of a file or folder, whether or not it exists.
    fn resolve(&self, path: &Path) -> PathBuf;
    /// `None` unless there is a regular file.
    fn stamp(&self, path: &Path) -> Option<Stamp>;
    /// Only of a regular file: a pipe or a device that a comment names could block for ever.
    fn read(&self, path: &Path) -> io::Result<String>;
    /// The scripts and test files at most `depth` folders down, where 1 is the folder itself.
    fn sources(&self, folder: &Path, depth: Option<usize>) -> Sources;
    fn scripts(&self, folder: &Path, depth: Option<usize>) -> Vec<PathBuf> {
        self.sources(folder, depth).scripts
    }
    /// The names of the scripts and folders in a folder, in order. A folder's ends in `/`.
    fn entries(&self, folder: &Path) -> Vec<String>;
}

/// A file named just `.clang` has no extension, and belongs to other tools.
pub fn is_script(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("clang"))
}

pub fn is_log(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_ascii_lowercase();
    name.ends_with(".rcl") || name.ends_with(".rcl.gz")
}

/// Files without a disk. A relative path starts from `/`.
#[derive(Default)]
pub struct InMemory(Mutex<BTreeMap<PathBuf, String>>);

impl InMemory {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let memory = Self::default();
        for (path, text) in files {
            memory.write(path.as_ref(), text);
        }
        memory
    }

    pub fn write(&self, path: &Path, text: &str) {
        self.0.lock().insert(self.resolve(path), text.to_owned());
    }

    pub fn remove(&self, path: &Path) {
        self.0.lock().remove(&self.resolve(path));
    }
}

impl FileSystem for InMemory {
    fn resolve(&self, path: &Path) -> PathBuf {
        path_clean::clean(Path::new("/").join(path))
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.0.lock().get(path).map(Stamp::of)
    }

    fn read(&self, path: &Path) -> io::Result<String> {
        let text = self.0.lock().get(path).cloned();
        text.ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn sources(&self, folder: &Path, depth: Option<usize>) -> Sources {
        let is_near = |way: &Path| depth.is_none_or(|depth| way.iter().count() <= depth);
        let list = |is_wanted: fn(&Path) -> bool| {
            let is_listed =
                |path: &&PathBuf| is_wanted(path) && path.strip_prefix(folder).is_ok_and(is_near);
            self.0.lock().keys().filter(is_listed).cloned().collect()
        };
        Sources {
            scripts: list(is_script),
            tests: list(is_test_file),
        }
    }

    fn entries(&self, folder: &Path) -> Vec<String> {
        let (folder, mut names) = (self.resolve(folder), Vec::new());
        for script in self.scripts(&folder, None) {
            let mut way = script.iter().skip(folder.iter().count());
            let first = way.next().unwrap_or_default().to_string_lossy();
            names.push(format!("{first}{}", way.next().map_or("", |_| "/")));
        }
        names.dedup();
        names
    }
}
