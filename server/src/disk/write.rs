//! Writes a file so that a failure leaves the old one whole.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use parking_lot::{Mutex, MutexGuard};
use tempfile::NamedTempFile;

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Written,
    /// The file no longer holds what was read, and is left as it is.
    Changed,
}

/// Gives a regular file new content, unless it no longer holds `old`.
pub fn rewrite(path: &Path, old: &str, new: &str) -> io::Result<Outcome> {
    let holds_old = || match super::Text::read(path) {
        // Another link to the file may have been rewritten first.
        Ok(now) => Ok(now.unclean.is_none() && [old, new].contains(&&*now.restore(&now.text))),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    };
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => replace(path, &metadata, new, holds_old),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(Outcome::Changed),
    }
}

/// Makes or replaces a file. A pipe, a device or an open descriptor is written to.
pub fn create(path: &Path, content: &str) -> io::Result<()> {
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    let is_descriptor = descriptors.iter().any(|name| path.starts_with(name));
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() && !is_descriptor => {
            replace(path, &metadata, content, || Ok(true))?;
            Ok(())
        }
        Ok(_) => fs::write(path, content),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fs::File::create(path)?;
            let path = fs::canonicalize(path)?;
            let written = create(&path, content);
            if written.is_err() {
                fs::remove_file(path)?;
            }
            written
        }
        Err(error) => Err(error),
    }
}

/// Keeps symbolic and hard links, the owner and the permissions. `is_wanted` is asked last thing
/// before the file changes.
fn replace(
    path: &Path,
    metadata: &Metadata,
    content: &str,
    is_wanted: impl Fn() -> io::Result<bool>,
) -> io::Result<Outcome> {
    if metadata.permissions().readonly() {
        let kind = ErrorKind::PermissionDenied;
        return Err(io::Error::new(kind, "it is read-only"));
    }
    let path = fs::canonicalize(path)?;
    let (mut copy, is_beside) = match NamedTempFile::new_in(path.parent().unwrap_or(&path)) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => (NamedTempFile::new()?, false),
        copy => (copy?, true),
    };
    copy.as_file_mut().write_all(content.as_bytes())?;
    let can_stand_in = is_beside && !has_links(metadata) && take_owner(&copy, metadata);
    if can_stand_in {
        copy.as_file().set_permissions(metadata.permissions())?;
    }
    copy.as_file().sync_data()?;

    if !is_wanted()? {
        return Ok(Outcome::Changed);
    }
    if can_stand_in {
        copy.persist(&path)?;
        return Ok(Outcome::Written);
    }
    let _whole = wait_for_links(metadata);
    let mut file = fs::OpenOptions::new().write(true).open(&path)?;
    let written = (file.write_all(content.as_bytes()))
        .and_then(|()| file.set_len(content.len() as u64))
        .and_then(|()| file.sync_data());
    match written {
        Ok(()) => Ok(Outcome::Written),
        Err(error) => Err(io::Error::other(format!(
            "{error}; all of its new text is in {}",
            copy.keep()?.1.display()
        ))),
    }
}

/// A file with several names is overwritten, not replaced, and no other thread may see it half done.
pub(super) fn wait_for_links(metadata: &Metadata) -> Option<MutexGuard<'static, ()>> {
    static IN_PLACE: Mutex<()> = Mutex::new(());
    (metadata.is_file() && has_links(metadata)).then(|| IN_PLACE.lock())
}

#[cfg(unix)]
fn has_links(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

/// Elsewhere their number is not known.
#[cfg(not(unix))]
fn has_links(_: &Metadata) -> bool {
    true
}

/// Only root may give a file away.
#[cfg(unix)]
fn take_owner(copy: &NamedTempFile, metadata: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    fchown(copy, Some(metadata.uid()), Some(metadata.gid())).is_ok()
}

#[cfg(not(unix))]
fn take_owner(_: &NamedTempFile, _: &Metadata) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_was_saved_or_deleted_meanwhile_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.clang");
        assert_eq!(rewrite(&path, "old", "new").unwrap(), Outcome::Changed);
        assert!(!path.exists());
        fs::write(&path, "own").unwrap();
        assert_eq!(rewrite(&path, "old", "new").unwrap(), Outcome::Changed);
        assert_eq!(fs::read_to_string(&path).unwrap(), "own");
        assert_eq!(rewrite(&path, "own", "new").unwrap(), Outcome::Written);
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
