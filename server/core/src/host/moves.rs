//! Keeps `uses` comments right when files and folders move.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::content::Import;
use super::snapshot::Snapshot;
use crate::model::Document;
use crate::syntax::Edit;

/// A file or folder that is about to move.
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
}

/// Edits to a file, at the path that it has before the move.
pub struct FileEdits {
    pub path: PathBuf,
    pub document: Arc<Document>,
    pub edits: Vec<Edit>,
}

/// A path as a comment in `folder` would name it, if a comment can hold it.
pub(super) fn way_to(path: &Path, folder: &Path) -> Option<String> {
    let way = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.into());
    let way = Import::way(way.to_str()?);
    let is_plain = !way.contains(char::is_control) && way.trim().trim_matches('"') == way;
    is_plain.then_some(way)
}

impl Snapshot {
    pub fn edits_for_moves(&self, moves: &[Move]) -> Vec<FileEdits> {
        // A link moves itself, not what it leads to.
        let entry = |path: &Path| match path.parent().zip(path.file_name()) {
            Some((folder, name)) => self.store.files.resolve(folder).join(name),
            None => path.into(),
        };
        let moves = moves.iter().map(|one| (entry(&one.from), entry(&one.to)));
        let moves: FxHashMap<_, _> = moves.collect();
        let moved = |path: &Path| {
            let (from, to) = path.ancestors().find_map(|up| moves.get_key_value(up))?;
            let mut moved = to.clone();
            moved.extend(path.strip_prefix(from).ok()?);
            Some(moved)
        };

        let mut changes = Vec::new();
        for file in self.scan() {
            crate::cancel::checkpoint();
            let (path, content) = (self.path(file), self.content(file));
            let home = self.buffer_of(file).and_then(|buffer| self.home(buffer));
            let folder = home.as_deref().or(path.parent());
            let (Some(parsed), Some(folder)) = (content.script(), folder) else {
                continue;
            };
            let new_path = moved(&path);
            let new_folder = new_path.as_deref().and_then(Path::parent).unwrap_or(folder);
            let mend = |import: &Import| {
                let way = PathBuf::from(Import::way(&import.written));
                let named = path_clean::clean(folder.join(&way));
                let target = moved(&named).or_else(|| moved(&self.path(import.file)));
                let target = target.unwrap_or(named);
                if path_clean::clean(new_folder.join(&way)) == target {
                    return None;
                }
                let start = if way.is_absolute() {
                    Path::new("")
                } else {
                    new_folder
                };
                Some(Edit::replace(import.span, way_to(&target, start)?))
            };
            let edits = Vec::from_iter(parsed.imports.iter().filter_map(mend));
            if !edits.is_empty() {
                changes.push(FileEdits {
                    path: path.to_path_buf(),
                    document: parsed.document.clone(),
                    edits,
                });
            }
        }
        changes
    }
}
