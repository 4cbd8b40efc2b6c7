//! Publishes the diagnostics of closed scripts that a change to another file has broken.

use std::sync::Arc;
use std::time::Duration;

use coachlang_core::host::FileId;
use coachlang_core::lints::{self, Diagnostic};
use rustc_hash::{FxHashMap, FxHashSet};
use tower_lsp_server::ls_types::{PublishDiagnosticsParams, Uri};

use super::convert;
use super::publisher::{cleared, publish};
use super::session::Session;
use super::workspace::Snapshot;

/// The pause in typing after which closed files are checked.
const QUIET: Duration = Duration::from_millis(200);
/// Files to check before looking for new changes.
const BATCH: usize = 32;

#[derive(Default)]
struct Checker {
    /// Each file that has changed since the server started.
    touched: Arc<FxHashSet<FileId>>,
    waiting: FxHashSet<FileId>,
    shown: FxHashMap<FileId, Uri>,
}

pub async fn run(session: Arc<Session>) {
    let (mut checker, mut published) = (Checker::default(), session.published.subscribe());
    loop {
        if checker.waiting.is_empty() {
            let _ = published.changed().await;
        }
        checker.take_news(&session).await;
        checker.check_some(&session).await;
    }
}

impl Checker {
    async fn take_news(&mut self, session: &Session) {
        let (mut changed, mut has_news) = (Vec::new(), false);
        loop {
            let news = session.workspace.lock().take_news();
            let Some(news) = news else { break };
            has_news = true;
            changed.extend(news.changed);
            self.waiting.extend(news.opened_or_closed);
            tokio::time::sleep(QUIET).await;
        }
        if !has_news {
            return;
        }
        Arc::make_mut(&mut self.touched).extend(&changed);
        let plan = |snapshot: &Snapshot| {
            let known = FxHashSet::from_iter(snapshot.host.scan());
            (known, snapshot.host.dependents(changed))
        };
        let Some((known, affected)) = session.aside(plan).await else {
            return;
        };
        self.waiting.extend(affected);
        self.waiting.retain(|file| known.contains(file));
        let gone = self.shown.extract_if(|file, _| !known.contains(file));
        let workspace = session.workspace.lock();
        for (_, uri) in gone.filter(|(_, uri)| !workspace.is_open(uri)) {
            publish(cleared(uri));
        }
    }

    async fn check_some(&mut self, session: &Session) {
        let files = Vec::from_iter(self.waiting.extract_if(|_| true).take(BATCH));
        if files.is_empty() {
            return;
        }
        let touched = self.touched.clone();
        let check_all = move |snapshot: &Snapshot| {
            let checked = |file| (file, check(snapshot, file, &touched));
            Vec::from_iter(files.into_iter().map(checked))
        };
        let results = session.aside(check_all).await.unwrap_or_default();
        let workspace = session.workspace.lock();
        for (file, found) in results {
            let found = found.filter(|found| !workspace.is_open(&found.uri));
            let is_over = |old: &Uri| found.as_ref().is_none_or(|found| found.uri != *old);
            let over = self.shown.remove(&file).filter(is_over);
            if let Some(uri) = over.filter(|uri| !workspace.is_open(uri)) {
                publish(cleared(uri));
            }
            if let Some(found) = found {
                self.shown.insert(file, found.uri.clone());
                publish(found);
            }
        }
    }
}

/// All the diagnostics of a closed script, if it stands on a touched file and has an error.
fn check(
    snapshot: &Snapshot,
    file: FileId,
    touched: &FxHashSet<FileId>,
) -> Option<PublishDiagnosticsParams> {
    if snapshot.host.buffer_of(file).is_some() {
        return None;
    }
    let (loaded, read) = snapshot.host.load_file(file)?;
    if !read.iter().any(|file| touched.contains(file)) {
        return None;
    }
    let found = lints::check(&loaded.script, &snapshot.lint_options(Some(file), &loaded));
    found.iter().any(Diagnostic::is_error).then(|| {
        let uri = snapshot.uri(&snapshot.host.path(file));
        let source = loaded.script.main().document.source();
        let found = convert::diagnostics(&found, &uri, source, &snapshot.abilities);
        PublishDiagnosticsParams::new(uri, found, None)
    })
}
