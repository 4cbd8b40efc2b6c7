//! What the handlers and the background tasks share.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use coachlang_core::host::FileSystem;
use coachlang_core::language::limits::STACK_BYTES;
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use tower_lsp_server::Client;

use super::handlers::{lenses, tactics};
use super::workspace::{Snapshot, Workspace};

pub struct Session {
    pub client: Client,
    /// Locked only on the main loop. Workers have snapshots.
    pub workspace: Mutex<Workspace>,
    /// Diagnostics may have changed.
    pub changed: Notify,
    /// Those of the open scripts are up to date. Slower work waits for this.
    pub published: watch::Sender<()>,
    /// Files may have come or gone.
    pub needs_scan: Notify,
    pub scanned: Notify,
    pub board: tactics::Memory,
    pub lenses: lenses::Lenses,
    /// Counts the commands that choose a match.
    pub match_turn: AtomicU64,
}

impl Session {
    pub fn new(client: Client, files: Arc<dyn FileSystem>) -> Self {
        let [changed, needs_scan, scanned] = Default::default();
        Self {
            client,
            workspace: Mutex::new(Workspace::new(files)),
            changed,
            published: watch::Sender::default(),
            needs_scan,
            scanned,
            board: tactics::Memory::default(),
            lenses: lenses::Lenses::default(),
            match_turn: AtomicU64::default(),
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

/// Most sessions need none. After the first time it fails, to no harm.
pub fn start_thread_pool() {
    let _ = (rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES)).build_global();
}
