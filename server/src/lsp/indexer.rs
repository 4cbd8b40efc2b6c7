//! Reads the scripts of workspace folders in the background.

use std::path::PathBuf;
use std::sync::Arc;

use tower_lsp_server::ls_types::ProgressToken;

use super::server::Shared;
use super::workspace::Stored;
use coachlang_core::host::{find_scripts, normalize};
use coachlang_core::language::limits::STACK_BYTES;

pub fn start(shared: &Arc<Shared>, folders: Vec<PathBuf>) {
    if folders.is_empty() {
        return;
    }
    let (sender, mut progress) = tokio::sync::watch::channel((0, 0));
    let worker = shared.clone();
    let _ = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || {
            let paths: Vec<_> = folders
                .iter()
                .flat_map(|folder| find_scripts(folder).flatten())
                .map(|path| normalize(&path))
                .collect();
            for (done, path) in (1..).zip(&paths) {
                // Parsed before the lock is taken, so that no request waits for it.
                if let Ok(stored) = Stored::read(path) {
                    worker.lock().index(path.clone(), stored);
                }
                sender.send_replace((done, paths.len()));
            }
            worker.wake.notify_one();
        });

    if !shared.lock().abilities.progress {
        return;
    }
    let client = shared.client.clone();
    tokio::spawn(async move {
        let token = ProgressToken::String(format!("coachlang/index/{}", client.next_request_id()));
        if client
            .create_work_done_progress(token.clone())
            .await
            .is_err()
        {
            return;
        }
        let bar = client
            .progress(token, "Indexing CLang scripts")
            .with_percentage(0)
            .begin()
            .await;
        let mut shown = 0;
        while progress.changed().await.is_ok() {
            let (done, total) = *progress.borrow_and_update();
            let percentage = (100 * done / total.max(1)) as u32;
            if std::mem::replace(&mut shown, percentage) != percentage {
                bar.report_with_message(format!("{done}/{total}"), percentage)
                    .await;
            }
        }
        bar.finish().await;
    });
}
