//! Files and folders that the user moves.

use coachlang_core::host::{FileEdits, Move};
use tower_lsp_server::ls_types::{FileRename, WorkspaceEdit};

use crate::lsp::uri;
use crate::lsp::workspace::Snapshot;

pub fn will_rename(snapshot: &Snapshot, files: &[FileRename]) -> Option<WorkspaceEdit> {
    let path = |text: &str| uri::to_path(&uri::from_spelling(text));
    let to_move = |file: &FileRename| {
        let (from, to) = (path(&file.old_uri)?, path(&file.new_uri)?);
        Some(Move { from, to })
    };
    let moves = Vec::from_iter(files.iter().filter_map(to_move));
    let changes = snapshot.host.edits_for_moves(&moves);
    let named = |file: FileEdits| (snapshot.versioned(&file.path), file.source, file.edits);
    (!changes.is_empty()).then(|| snapshot.workspace_edit(changes.into_iter().map(named)))
}
