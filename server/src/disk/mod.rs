//! The real disk, as the core's host sees it.

pub mod listing;
pub mod log;
pub mod recording;
mod text;
pub mod write;

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};

use coachlang_core::host::{FileSystem, Sources, Stamp, is_script};
use listing::Listings;
pub use text::Text;

#[derive(Default)]
pub struct Disk(Listings);

impl FileSystem for Disk {
    fn resolve(&self, path: &Path) -> PathBuf {
        resolve(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let metadata = std::fs::metadata(path).ok();
        metadata.filter(Metadata::is_file).as_ref().map(stamp)
    }

    fn read(&self, path: &Path) -> io::Result<String> {
        if !std::fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        tracing::trace!(?path, "reading");
        Ok(Text::read(path)?.text)
    }

    fn sources(&self, folder: &Path, depth: Option<usize>) -> Sources {
        self.0.sources(folder, depth)
    }

    fn entries(&self, folder: &Path) -> Vec<String> {
        let name = |entry: std::fs::DirEntry| {
            let (path, name) = (entry.path(), entry.file_name().into_string().ok()?);
            if name.starts_with('.') || name.contains(char::is_control) {
                return None;
            }
            match path.is_dir() {
                true => Some(name + "/"),
                false => (is_script(&path) && path.is_file()).then_some(name),
            }
        };
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut names = Vec::from_iter(entries.filter_map(name));
        names.sort();
        names
    }
}

/// One spelling for each file, whether or not it exists yet.
pub fn resolve(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| {
        let path = path_clean::clean(std::path::absolute(path).unwrap_or_else(|_| path.into()));
        match path.parent().zip(path.file_name()) {
            Some((folder, name)) => resolve(folder).join(name),
            None => path,
        }
    })
}

fn stamp(metadata: &Metadata) -> Stamp {
    // A file that is moved here, or made readable, keeps its time of modification.
    #[cfg(unix)]
    let more = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let more = metadata.created().ok();
    Stamp::of((metadata.modified().ok(), metadata.len(), more))
}
