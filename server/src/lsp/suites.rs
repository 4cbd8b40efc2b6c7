//! Keeps the client up to date on test files: their tests, and the failures as diagnostics.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use coachlang_core::host::{FileId, Inputs, Suite};
use rustc_hash::FxHashMap;
use tower_lsp_server::ls_types::{Diagnostic, PublishDiagnosticsParams};

use super::convert;
use super::handlers::testing::{self, TestList};
use super::publisher::{cleared, internal_error, publish};
use super::session::Session;
use super::transport::notify;
use super::workspace::{Snapshot, Versioned};

/// Keystrokes that come closer together than this share one run.
const PAUSE: Duration = Duration::from_millis(30);

type Suites = FxHashMap<FileId, Known>;

struct Known {
    suite: Arc<Suite>,
    file: Versioned,
    /// `None` until it, its script or a file which that uses has been open.
    run: Option<Arc<LastRun>>,
}

struct LastRun {
    script: Option<FileId>,
    inputs: Inputs,
    found: Vec<Diagnostic>,
}

pub async fn run(session: Arc<Session>) {
    let (mut published, mut before) = (session.published.subscribe(), Arc::<Suites>::default());
    while published.changed().await.is_ok() {
        tokio::time::sleep(PAUSE).await;
        published.mark_unchanged();
        let known = before.clone();
        let look = move |snapshot: &Snapshot| {
            let updated = |(id, suite)| (id, update(snapshot, suite, known.get(&id)));
            Suites::from_iter(snapshot.host.suites().into_iter().map(updated))
        };
        if let Some(now) = session.aside(look).await {
            tell(&session, &before, &now);
            before = Arc::new(now);
        }
    }
}

fn update(snapshot: &Snapshot, suite: Arc<Suite>, old: Option<&Known>) -> Known {
    let (host, file) = (&snapshot.host, snapshot.versioned(&suite.path));
    let (script, last) = (host.script_of(&suite), old.and_then(|old| old.run.as_ref()));
    let is_followed = last.is_some()
        || file.version.is_some()
        || script.is_some_and(|script| host.is_partly_open(script));
    let is_same = old.is_some_and(|old| Arc::ptr_eq(&old.suite, &suite));
    let kept = last.filter(|run| is_same && run.script == script && host.are_current(&run.inputs));
    let run_again = || {
        let mut inputs = Inputs::default();
        let run = || host.run_tests(&suite, |_| true, &mut inputs).diagnostics();
        let found = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| vec![internal_error()]);
        let found = convert::diagnostics(&found, &file.uri, &suite.source, &snapshot.abilities);
        Arc::new(LastRun {
            script,
            inputs,
            found,
        })
    };
    let run = kept.cloned().or_else(|| is_followed.then(run_again));
    Known { suite, file, run }
}

fn tell(session: &Session, before: &Suites, now: &Suites) {
    let abilities = session.workspace.lock().abilities;
    for (id, old) in before {
        if now.get(id).is_none_or(|new| new.file.uri != old.file.uri) {
            if abilities.lists_tests {
                notify::<TestList>(testing::gone(old.file.uri.clone()));
            }
            if old.run.is_some() {
                publish(cleared(old.file.uri.clone()));
            }
        }
    }
    for (id, new) in now {
        let is_same = |old: &&Known| Arc::ptr_eq(&old.suite, &new.suite) && old.file == new.file;
        let (old, Versioned { uri, version }) = (before.get(id).filter(is_same), new.file.clone());
        if old.is_none() && abilities.lists_tests {
            notify::<TestList>(testing::list(uri.clone(), &new.suite, &abilities));
        }
        let shown = old.and_then(|old| Some(&old.run.as_ref()?.found));
        if let Some(run) = new.run.as_ref().filter(|run| shown != Some(&run.found)) {
            publish(PublishDiagnosticsParams::new(
                uri,
                run.found.clone(),
                version,
            ));
        }
    }
}
