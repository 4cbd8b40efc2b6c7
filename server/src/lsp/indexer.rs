//! Parses the scripts of the workspace folders ahead of the requests that need them.

use std::sync::Arc;

use tokio::sync::watch;
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::ProgressToken;

use super::session::Session;
use super::workspace::Snapshot;

pub async fn run(session: Arc<Session>) {
    let (sender, progress) = watch::channel(0);
    if session.workspace.lock().abilities.progress {
        tokio::spawn(show(session.client.clone(), progress));
    }
    let parse_all = move |snapshot: &Snapshot| {
        snapshot.host.scan();
        let scripts = snapshot.host.scripts();
        for (done, (_, file)) in (1..).zip(&scripts) {
            snapshot.host.document(*file);
            let percentage = (100 * done / scripts.len()) as u32;
            if *sender.borrow() != percentage {
                sender.send_replace(percentage);
            }
        }
        tracing::info!(scripts = scripts.len(), "indexed");
    };
    session.aside(parse_all).await;
    session.changed.notify_one();
}

async fn show(client: Client, mut percentage: watch::Receiver<u32>) {
    let token = ProgressToken::String(format!("coachlang/index/{}", client.next_request_id()));
    if client
        .create_work_done_progress(token.clone())
        .await
        .is_err()
    {
        return;
    }
    let bar = client.progress(token, "Indexing CLang scripts");
    let bar = bar.with_percentage(0).begin().await;
    while percentage.changed().await.is_ok() {
        let percentage = *percentage.borrow_and_update();
        bar.report(percentage).await;
    }
    bar.finish().await;
}
