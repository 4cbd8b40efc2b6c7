//! Publishes the diagnostics of open command logs. They are long, so a worker checks them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use coachlang_core::host::{BufferId, Kind};
use coachlang_core::language::Target;
use coachlang_core::lints::Levels;
use coachlang_core::logs;
use coachlang_core::model::Document;
use rustc_hash::FxHashMap;
use tower_lsp_server::ls_types::{Diagnostic, DiagnosticSeverity, PublishDiagnosticsParams, Uri};

use super::convert;
use super::publisher::{cleared, internal_error, publish};
use super::session::{Session, start_thread_pool};
use super::workspace::Snapshot;
use crate::disk::log::parameters_beside;

/// What a log's diagnostics were made from.
#[derive(Clone, PartialEq)]
struct Shown {
    uri: Uri,
    revision: u64,
    levels: Levels,
    /// An editor may keep a moved or deleted file open, unseen.
    is_orphan: bool,
}

pub async fn run(session: Arc<Session>) {
    let mut published = session.published.subscribe();
    let mut shown = FxHashMap::<BufferId, Shown>::default();
    while published.changed().await.is_ok() {
        let open = session.workspace.lock().buffers_of(Kind::Log);
        for (_, closed) in shown.extract_if(|id, _| !open.contains(id)) {
            publish(cleared(closed.uri));
        }
        for id in open {
            let old = shown.get(&id).cloned();
            let update = move |snapshot: &Snapshot| update(snapshot, id, old);
            if let Some((new, found)) = session.aside(update).await.flatten() {
                shown.insert(id, new);
                publish(found);
            }
        }
    }
}

fn update(
    snapshot: &Snapshot,
    id: BufferId,
    old: Option<Shown>,
) -> Option<(Shown, PublishDiagnosticsParams)> {
    let (host, id) = (&snapshot.host, snapshot.buffers().find(|open| *open == id)?);
    let (buffer, path) = (snapshot.buffer(id), host.path(host.file_of(id)?));
    let neighbour = host.load_document(Document::new(""), None, path.parent());
    let new = Shown {
        uri: buffer.uri.clone(),
        revision: buffer.revision,
        levels: neighbour.settings.levels,
        is_orphan: host.is_orphan(id),
    };
    if old.as_ref() == Some(&new) {
        return None;
    }
    let found = (!new.is_orphan).then(|| check(snapshot, id, &path, &new.levels));
    let (uri, version) = (buffer.uri.clone(), Some(buffer.version));
    let params = PublishDiagnosticsParams::new(uri, found.unwrap_or_default(), version);
    Some((new, params))
}

fn check(snapshot: &Snapshot, id: BufferId, path: &Path, levels: &Levels) -> Vec<Diagnostic> {
    start_thread_pool();
    let (source, parameters) = (snapshot.host.source(id), parameters_beside(path));
    let options = logs::Options {
        target: Target::V19,
        parameters: parameters.as_ref().ok().and_then(Option::as_ref),
        levels,
    };
    let checked = catch_unwind(AssertUnwindSafe(|| {
        logs::check_text(&source.text(), options)
    }));
    let found = match checked.unwrap_or_else(|_| Ok(vec![internal_error()])) {
        Ok(found) => found,
        Err(error) => return vec![note(format!("this file is not checked: {error}"))],
    };
    let found = convert::diagnostics(
        &found,
        &snapshot.buffer(id).uri,
        source,
        &snapshot.abilities,
    );
    let unread = |error| {
        note(format!(
            "{error:#}; this log is checked by the default limits"
        ))
    };
    parameters
        .err()
        .map(unread)
        .into_iter()
        .chain(found)
        .collect()
}

/// About the file as a whole.
fn note(message: String) -> Diagnostic {
    Diagnostic {
        severity: Some(DiagnosticSeverity::INFORMATION),
        source: Some("coachlang".into()),
        message,
        ..Diagnostic::default()
    }
}
