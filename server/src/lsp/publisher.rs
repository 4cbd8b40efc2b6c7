//! Publishes the diagnostics of open scripts and settings, as soon as no message is waiting.

mod written;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use coachlang_core::host::{BufferId, Kind, Loaded};
use coachlang_core::lints::settings::INTERNAL_ERROR;
use coachlang_core::lints::{self, Cache, Diagnostic};
use coachlang_core::settings::ConfigError;
use coachlang_core::syntax::Span;
use rustc_hash::FxHashMap;
use tower_lsp_server::ls_types::notification::{PublishDiagnostics, ShowMessage};
use tower_lsp_server::ls_types::{self as lsp, PublishDiagnosticsParams, Uri};

use super::convert;
use super::session::Session;
use super::transport;
use super::workspace::{Snapshot, Workspace};
use written::Written;

/// How long a newly opened file waits to learn whether others use it.
const SCAN_PATIENCE: Duration = Duration::from_millis(50);

pub async fn run(session: Arc<Session>) {
    let mut publisher = Publisher::default();
    loop {
        session.changed.notified().await;
        if std::mem::take(&mut session.workspace.lock().has_new_file) {
            let scanned = session.scanned.notified();
            session.needs_scan.notify_one();
            let _ = tokio::time::timeout(SCAN_PATIENCE, scanned).await;
        }
        let buffers = {
            let workspace = session.workspace.lock();
            publisher
                .forget_closed(&workspace)
                .into_iter()
                .for_each(publish);
            workspace.buffers()
        };
        for buffer in buffers {
            if publisher.attend(&mut session.workspace.lock(), buffer) {
                tokio::task::yield_now().await;
            }
        }
        let snapshot = session.workspace.lock().try_snapshot();
        if let Some(snapshot) = snapshot {
            publisher
                .closed_configs(&snapshot)
                .into_iter()
                .for_each(publish);
        }
        if std::mem::take(&mut publisher.is_client_stale) {
            tokio::spawn(refresh_client(session.clone()));
        }
        // An edit that came meanwhile has another round to wait for.
        if session.workspace.lock().last_edited.is_none() {
            session.published.send_replace(());
        }
    }
}

pub fn publish(params: PublishDiagnosticsParams) {
    transport::notify::<PublishDiagnostics>(params);
}

pub fn cleared(uri: Uri) -> PublishDiagnosticsParams {
    PublishDiagnosticsParams::new(uri, Vec::new(), None)
}

pub fn internal_error() -> Diagnostic {
    let message = "coachlang has a bug, and could not check this file; its log says more";
    Diagnostic::new(&INTERNAL_ERROR, Span::default(), message)
}

async fn refresh_client(session: Arc<Session>) {
    let abilities = session.workspace.lock().abilities;
    if abilities.refresh_tokens {
        let _ = session.client.semantic_tokens_refresh().await;
    }
    if abilities.refresh_hints {
        let _ = session.client.inlay_hint_refresh().await;
    }
}

#[derive(Default)]
struct Publisher {
    shown: FxHashMap<BufferId, Shown>,
    /// What stands published for `coachlang.toml` files that are not open.
    wrong_configs: FxHashMap<Uri, Vec<lsp::Diagnostic>>,
    /// Another file changed, so the tokens and hints of an open one may have.
    is_client_stale: bool,
    has_new_panic: bool,
}

/// What a buffer's diagnostics were made from.
struct Shown {
    uri: Uri,
    revision: Option<u64>,
    loaded: Weak<Loaded>,
    is_shared: bool,
    /// The revision that it had when its file was found to be gone.
    orphaned_at: Option<u64>,
    has_panicked: bool,
    /// A revision that could not be checked.
    failed_at: Option<u64>,
    config_error: Option<Box<ConfigError>>,
    cache: Cache,
    written: Written,
}

impl Shown {
    fn new(uri: Uri) -> Self {
        Self {
            uri,
            revision: None,
            loaded: Weak::new(),
            is_shared: false,
            orphaned_at: None,
            has_panicked: false,
            failed_at: None,
            config_error: None,
            cache: Cache::default(),
            written: Written::default(),
        }
    }
}

impl Publisher {
    fn forget_closed(&mut self, workspace: &Workspace) -> Vec<PublishDiagnosticsParams> {
        let is_closed = |id: &BufferId, _: &mut Shown| workspace.buffer(*id).is_none();
        let closed = self.shown.extract_if(is_closed).map(|(_, shown)| shown.uri);
        closed
            .filter(|uri| !workspace.is_open(uri))
            .map(cleared)
            .collect()
    }

    /// Publishes for a buffer, after the one that is being typed in. Says whether it had work.
    fn attend(&mut self, workspace: &mut Workspace, buffer: BufferId) -> bool {
        let mut had_work = false;
        for id in [workspace.last_edited.take(), Some(buffer)]
            .into_iter()
            .flatten()
        {
            if let Some(params) = self.update(workspace, id)
                && let Some(shown) = self.shown.get_mut(&id)
            {
                transport::notify::<PublishDiagnostics>(shown.written.params(params));
                had_work = true;
            }
        }
        if std::mem::take(&mut self.has_new_panic) {
            transport::notify::<ShowMessage>(lsp::ShowMessageParams {
                typ: lsp::MessageType::ERROR,
                message: "coachlang has a bug, and failed while checking a file. Your text is safe. Its log says more.".into(),
            });
        }
        had_work
    }

    /// The diagnostics of a buffer, unless the client has them. After a panic it starts afresh
    /// from the text, and if that fails too, says so until the next edit.
    fn update(
        &mut self,
        workspace: &mut Workspace,
        id: BufferId,
    ) -> Option<PublishDiagnosticsParams> {
        let buffer = workspace.buffer(id)?.clone();
        if (self.shown.get(&id)).is_some_and(|shown| shown.failed_at == Some(buffer.revision)) {
            return None;
        }
        let mut shown = match self.shown.remove(&id) {
            Some(shown) => shown,
            // These have tasks of their own.
            None if matches!(workspace.kind(id), Kind::Tests | Kind::Log) => return None,
            None => Shown::new(buffer.uri.clone()),
        };
        for _ in 0..2 {
            let attempt = || self.diagnose(&workspace.snapshot(), id, &mut shown);
            if let Ok(Ok(found)) = catch_unwind(AssertUnwindSafe(attempt)) {
                self.shown.insert(id, shown);
                return Some(PublishDiagnosticsParams::new(
                    buffer.uri,
                    found?,
                    Some(buffer.version),
                ));
            }
            tracing::error!(uri = buffer.uri.as_str(), "checking failed");
            self.has_new_panic |= !shown.has_panicked;
            shown = Shown::new(shown.uri);
            shown.has_panicked = true;
            workspace.reset(id);
        }
        shown.failed_at = Some(buffer.revision);
        self.shown.insert(id, shown);
        let found = convert::diagnostics(
            &[internal_error()],
            &buffer.uri,
            workspace.source(id),
            &workspace.abilities,
        );
        Some(PublishDiagnosticsParams::new(
            buffer.uri,
            found,
            Some(buffer.version),
        ))
    }

    fn diagnose(
        &mut self,
        snapshot: &Snapshot,
        id: BufferId,
        shown: &mut Shown,
    ) -> Result<Option<Vec<lsp::Diagnostic>>, Unparsed> {
        let (start, revision) = (Instant::now(), snapshot.buffer(id).revision);
        let is_edited = shown.revision.replace(revision) != Some(revision);
        if let Some(config) = snapshot.host.config(id) {
            let error = config.settings.as_ref().err();
            let found = || error.map_or(Vec::new(), |error| of_config(snapshot, error, &shown.uri));
            return Ok(is_edited.then(found));
        }
        let loaded = snapshot.host.load(id).ok_or(Unparsed)?;

        // An editor may keep a moved or deleted file open, unseen. It is silent until it is edited.
        let was_orphaned_at = shown.orphaned_at;
        shown.orphaned_at =
            (snapshot.host.is_orphan(id)).then(|| was_orphaned_at.unwrap_or(revision));
        if shown.orphaned_at == Some(revision) && !is_edited {
            (shown.loaded, shown.config_error) = (Weak::new(), None);
            return Ok(was_orphaned_at.is_none().then(Vec::new));
        }

        let view = snapshot.view(id, &loaded);
        let options = view.lint_options();
        let is_same = Weak::ptr_eq(&shown.loaded, &Arc::downgrade(&loaded));
        if is_same && !is_edited && shown.is_shared == options.is_shared {
            return Ok(None);
        }
        self.is_client_stale |= !is_same && !is_edited;
        (shown.loaded, shown.is_shared) = (Arc::downgrade(&loaded), options.is_shared);
        shown.config_error.clone_from(&loaded.config_error);
        let found = lints::check_cached(view.script(), &options, &mut shown.cache);
        tracing::debug!(uri = shown.uri.as_str(), took = ?start.elapsed(), "checked");
        let source = view.document().source();
        Ok(Some(convert::diagnostics(
            &found,
            &shown.uri,
            source,
            view.abilities(),
        )))
    }

    /// A mistake in the settings of an open script is marked, though their file is closed.
    fn closed_configs(&mut self, snapshot: &Snapshot) -> Vec<PublishDiagnosticsParams> {
        let (mut wrong, mut batch) = (FxHashMap::default(), Vec::new());
        for error in self
            .shown
            .values()
            .filter_map(|shown| shown.config_error.as_ref())
        {
            let uri = snapshot.uri(&error.path);
            if !snapshot.is_open(&uri) {
                wrong.insert(uri.clone(), of_config(snapshot, error, &uri));
            }
        }
        for (uri, found) in &wrong {
            if self.wrong_configs.remove(uri).as_ref() != Some(found) {
                batch.push(PublishDiagnosticsParams::new(
                    uri.clone(),
                    found.clone(),
                    None,
                ));
            }
        }
        let mended = std::mem::replace(&mut self.wrong_configs, wrong).into_keys();
        batch.extend(mended.filter(|uri| !snapshot.is_open(uri)).map(cleared));
        batch
    }
}

/// Parsing a buffer panicked on behalf of someone else.
struct Unparsed;

fn of_config(snapshot: &Snapshot, error: &ConfigError, uri: &Uri) -> Vec<lsp::Diagnostic> {
    let found = std::slice::from_ref(&error.diagnostic);
    convert::diagnostics(found, uri, &error.source, &snapshot.abilities)
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};
    use std::sync::atomic::{AtomicUsize, Ordering};

    use coachlang_core::host::{FileSystem, InMemory, Sources, Stamp};

    use super::*;

    /// Panics so many times on the way to `bomb.clang`, which is while a buffer is parsed.
    struct Mined(InMemory, AtomicUsize);

    impl FileSystem for Mined {
        fn resolve(&self, path: &Path) -> PathBuf {
            if path.ends_with("bomb.clang") && self.1.load(Ordering::SeqCst) > 0 {
                self.1.fetch_sub(1, Ordering::SeqCst);
                panic!("a bug");
            }
            self.0.resolve(path)
        }

        fn stamp(&self, path: &Path) -> Option<Stamp> {
            self.0.stamp(path)
        }

        fn read(&self, path: &Path) -> std::io::Result<String> {
            self.0.read(path)
        }

        fn sources(&self, folder: &Path, depth: Option<usize>) -> Sources {
            self.0.sources(folder, depth)
        }

        fn entries(&self, folder: &Path) -> Vec<String> {
            self.0.entries(folder)
        }
    }

    #[test]
    fn a_panic_is_told_and_recovered_from() {
        for (panics, code) in [(1, "undefined-name"), (2, "internal-error")] {
            let files = Arc::new(Mined(InMemory::with(&[("/bomb.clang", "")]), panics.into()));
            let (mut workspace, mut publisher) = (Workspace::new(files), Publisher::default());
            let uri: Uri = "file:///a.clang".parse().unwrap();
            let id = workspace.open(uri.clone(), 0, "");
            let mut codes_after = |text: Option<&str>| {
                if let Some(text) = text {
                    let change = serde_json::from_value(serde_json::json!({"text": text}));
                    workspace.change(&uri, 1, vec![change.unwrap()]);
                }
                let found = publisher.update(&mut workspace, id)?.diagnostics;
                let codes = Vec::from_iter(found.into_iter().map(|found| found.code));
                Some((serde_json::json!(codes), publisher.has_new_panic))
            };
            let codes = |codes: &[&str], is_told| Some((serde_json::json!(codes), is_told));

            assert_eq!(codes_after(None), codes(&[], false));
            let text = "# coachlang: uses bomb.clang\n(rule (on R))";
            assert_eq!(codes_after(Some(text)), codes(&[code], true));
            assert_eq!(codes_after(None), None);
            assert_eq!(
                codes_after(Some(&text.replace('R', "all"))),
                codes(&[], true)
            );
        }
    }
}
