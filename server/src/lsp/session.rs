//! What the handlers and the background tasks share.

use std::sync::Arc;

use coachlang_core::host::FileSystem;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tower_lsp_server::Client;

use super::handlers::tactics;
use super::workspace::{Snapshot, Workspace};

pub struct Session {
    pub client: Client,
    /// Locked only on the main loop. Workers have snapshots.
    pub workspace: Mutex<Workspace>,
    /// Diagnostics may have changed.
    pub changed: Notify,
    /// Those of the open files are up to date.
    pub published: Notify,
    /// Files may have come or gone.
    pub needs_scan: Notify,
    pub scanned: Notify,
    pub board: tactics::Memory,
}

impl Session {
    pub fn new(client: Client, files: Arc<dyn FileSystem>) -> Self {
        let [changed, published, needs_scan, scanned] = Default::default();
        Self {
            client,
            workspace: Mutex::new(Workspace::new(files)),
            changed,
            published,
            needs_scan,
            scanned,
            board: tactics::Memory::default(),
        }
    }

    /// Does background work on a worker thread. There is no result after a panic.
    pub async fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Snapshot) -> T + Send + 'static,
    ) -> Option<T> {
        let snapshot = self.workspace.lock().try_snapshot()?;
        let result = tokio::task::spawn_blocking(move || work(&snapshot)).await;
        let log = |error: &_| tracing::error!("background work failed: {error}");
        result.inspect_err(log).ok()
    }
}
