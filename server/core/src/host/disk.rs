//! Reading, finding and rewriting files.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::language::limits;

const BOM: &str = "\u{FEFF}";

pub struct Text {
    pub text: String,
    has_bom: bool,
    /// Why writing `text` back would not keep the file's bytes.
    pub unclean: Option<&'static str>,
}

impl Text {
    pub fn decode(bytes: &[u8]) -> Self {
        let (text, encoding, had_errors) = encoding_rs::UTF_8.decode(bytes);
        let unclean = match (encoding == encoding_rs::UTF_8, had_errors) {
            (false, _) => Some("it is UTF-16"),
            (true, true) => Some("it has bytes that are not UTF-8"),
            (true, false) => None,
        };
        Self {
            text: text.into_owned(),
            has_bom: bytes.starts_with(BOM.as_bytes()),
            unclean,
        }
    }

    pub fn from_reader(reader: impl Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        reader
            .take(limits::FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        let text = Self::decode(&bytes);
        if bytes.len().max(text.text.len()) > limits::FILE_BYTES {
            return Err(io::Error::other(format!(
                "it is past the limit of {} MiB",
                limits::FILE_BYTES >> 20
            )));
        }
        Ok(text)
    }

    /// New content, with this file's byte order mark.
    pub fn restore(&self, text: &str) -> String {
        format!("{}{text}", if self.has_bom { BOM } else { "" })
    }
}

pub fn read(path: &Path) -> io::Result<Text> {
    Text::from_reader(std::fs::File::open(path)?)
}

/// Replaces a file's content at one stroke, through any symlink, keeping its permissions.
pub fn write(path: &Path, content: &str) -> io::Result<()> {
    let path = std::fs::canonicalize(path)?;
    let metadata = std::fs::metadata(&path)?;
    if metadata.permissions().readonly() {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(content.as_bytes())?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only root needs to.
        let _ = fchown(file.as_file(), Some(metadata.uid()), Some(metadata.gid()));
    }
    file.as_file().set_permissions(metadata.permissions())?;
    file.as_file().sync_data()?;
    file.persist(&path)?;
    Ok(())
}

/// One spelling for each file, whether or not it exists yet.
pub fn normalize(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| {
        let path = path_clean::clean(std::path::absolute(path).unwrap_or_else(|_| path.into()));
        match path.parent().zip(path.file_name()) {
            Some((folder, name)) => normalize(folder).join(name),
            None => path,
        }
    })
}

/// A file named just `.clang` has no extension, and belongs to other tools.
pub fn is_script(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("clang"))
}

/// The scripts in a folder, in order, less hidden files and what git ignores.
pub fn find_scripts(folder: &Path) -> impl Iterator<Item = Result<PathBuf, ignore::Error>> + use<> {
    let walk = ignore::WalkBuilder::new(folder)
        .sort_by_file_name(Ord::cmp)
        .build();
    let paths = walk.map(|entry| entry.map(ignore::DirEntry::into_path));
    paths.filter(|path| {
        path.as_ref()
            .map_or(true, |path| is_script(path) && path.is_file())
    })
}

/// The scripts at most `depth` folders down, where 1 is the folder itself.
pub fn scripts_within(
    folder: &Path,
    depth: Option<usize>,
) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = ignore::WalkBuilder::new(folder)
        .max_depth(depth)
        .sort_by_file_name(Ord::cmp)
        .build()
        .flatten();
    entries
        .map(ignore::DirEntry::into_path)
        .filter(|path| is_script(path) && path.is_file())
}

pub fn scripts_beside(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    scripts_within(folder, Some(1))
}

/// Where the files that use a script are likely to be: in its repository, or else in the folders
/// around its own. It gives the arguments for `scripts_within`.
pub fn neighbourhood(script: &Path) -> (&Path, Option<usize>) {
    let repository = script
        .ancestors()
        .find(|folder| folder.join(".git").exists());
    repository.map_or_else(
        || (script.ancestors().take(3).last().unwrap_or(script), Some(2)),
        |root| (root, None),
    )
}
