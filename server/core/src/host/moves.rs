//! Keeps `uses` comments, and the `script` of test files, right when files and folders move.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::content::{FileId, Import};
use super::snapshot::Snapshot;
use crate::syntax::{Edit, Source};

/// A file or folder that is about to move.
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
}

/// Edits to a file, at the path that it has before the move.
pub struct FileEdits {
    pub path: PathBuf,
    pub source: Source,
    pub edits: Vec<Edit>,
}

/// A path as a comment in `folder` would name it, if a comment can hold it.
pub(super) fn way_to(path: &Path, folder: &Path) -> Option<String> {
    let way = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.into());
    let way = Import::way(way.to_str()?);
    let is_plain = !way.contains(char::is_control) && way.trim().trim_matches('"') == way;
    is_plain.then_some(way)
}

/// Where each file or folder goes.
struct Moves(FxHashMap<PathBuf, PathBuf>);

impl Moves {
    fn moved(&self, path: &Path) -> Option<PathBuf> {
        let (from, to) = path.ancestors().find_map(|up| self.0.get_key_value(up))?;
        let mut moved = to.clone();
        moved.extend(path.strip_prefix(from).ok()?);
        Some(moved)
    }

    /// What is to replace `way`, which the file at `user` has for `resolved`, from `folder`.
    fn new_way(&self, user: &Path, folder: &Path, way: &Path, resolved: &Path) -> Option<String> {
        let new_user = self.moved(user);
        let new_folder = new_user.as_deref().and_then(Path::parent).unwrap_or(folder);
        let named = path_clean::clean(folder.join(way));
        let target = self.moved(&named).or_else(|| self.moved(resolved));
        let target = target.unwrap_or(named);
        if path_clean::clean(new_folder.join(way)) == target {
            return None;
        }
        match way.is_absolute() {
            true => way_to(&target, Path::new("")),
            false => way_to(&target, new_folder),
        }
    }
}

impl Snapshot {
    pub fn edits_for_moves(&self, moves: &[Move]) -> Vec<FileEdits> {
        // A link moves itself, not what it leads to.
        let entry = |path: &Path| match path.parent().zip(path.file_name()) {
            Some((folder, name)) => self.store.files.resolve(folder).join(name),
            None => path.into(),
        };
        let moves = moves.iter().map(|one| (entry(&one.from), entry(&one.to)));
        let moves = Moves(moves.collect());
        let mend =
            |file| (self.mend_imports(file, &moves)).or_else(|| self.mend_test_file(file, &moves));
        self.scan().into_iter().filter_map(mend).collect()
    }

    fn mend_imports(&self, file: FileId, moves: &Moves) -> Option<FileEdits> {
        crate::cancel::checkpoint();
        let (path, content) = (self.path(file), self.content(file));
        let home = self.buffer_of(file).and_then(|buffer| self.home(buffer));
        let (parsed, folder) = (content.script()?, home.as_deref().or(path.parent())?);
        let mend = |import: &Import| {
            let way = PathBuf::from(Import::way(&import.written));
            let new = moves.new_way(&path, folder, &way, &self.path(import.file))?;
            Some(Edit::replace(import.span, new))
        };
        let edits = Vec::from_iter(parsed.imports.iter().filter_map(mend));
        (!edits.is_empty()).then(|| FileEdits {
            path: path.to_path_buf(),
            source: parsed.document.source().clone(),
            edits,
        })
    }

    fn mend_test_file(&self, file: FileId, moves: &Moves) -> Option<FileEdits> {
        let suite = self.suite(file)?;
        let (named, script) = (suite.file().script.as_ref()?, self.script_of(&suite)?);
        let (path, way) = (&suite.path, Path::new(&named.value));
        let new = moves.new_way(path, path.parent()?, way, &self.path(script))?;
        Some(FileEdits {
            path: path.to_path_buf(),
            source: suite.source.clone(),
            edits: vec![Edit::replace(
                named.span,
                toml::Value::from(new).to_string(),
            )],
        })
    }
}
