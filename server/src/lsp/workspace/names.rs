//! What the client calls its folders and buffers.

use std::path::PathBuf;
use std::sync::Arc;

use coachlang_core::host::BufferId;
use coachlang_core::lints::Cache;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use tower_lsp_server::ls_types::Uri;

use crate::lsp::uri;

#[derive(Clone)]
pub struct Buffer {
    pub uri: Uri,
    /// The client's number for the text, and ours, which is sure to change with it.
    pub version: i32,
    pub revision: u64,
    pub action_cache: Arc<Mutex<Cache>>,
}

#[derive(Clone, Default)]
pub(super) struct Names {
    /// Each with its resolved path.
    pub folders: Vec<(Uri, PathBuf)>,
    pub buffers: FxHashMap<BufferId, Buffer>,
    pub ids: FxHashMap<Uri, BufferId>,
}

impl Names {
    /// The buffer with this URI, or else with another spelling of the same path.
    pub fn find(&self, wanted: &Uri) -> Option<BufferId> {
        let respelt = || {
            let path = Some(uri::to_path(wanted)?);
            let mut open = self.ids.iter();
            Some(open.find(|(uri, _)| uri::to_path(uri) == path)?.1)
        };
        self.ids.get(wanted).or_else(respelt).copied()
    }
}
