//! Where a board's files are: in an editor, or on disk.

use anyhow::Result;
use coachlang_core::host::Loaded;
use tokio::sync::watch;
use tower_lsp_server::ls_types::{Range, Uri, WorkspaceEdit};

use crate::lsp::workspace::Snapshot;

/// Its methods may block.
pub trait Desk: Send + Sync {
    fn snapshot(&self) -> Result<Snapshot>;

    /// Wakes whenever a file may have changed.
    fn stirs(&self) -> watch::Receiver<()>;

    /// `seen` is the script for which the edit was made.
    fn apply(&self, edit: WorkspaceEdit, seen: &Loaded) -> Result<()>;

    fn save(&self, files: Vec<Uri>) -> Result<()>;

    fn reveal(&self, file: Uri, selection: Range) -> Result<()>;
}
