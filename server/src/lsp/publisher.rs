//! Publishes diagnostics as soon as no message is waiting, and notices changes on disk.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;
use tower_lsp_server::ls_types::notification::PublishDiagnostics;
use tower_lsp_server::ls_types::{self as lsp, PublishDiagnosticsParams, Uri};

use super::convert::{self, Lines};
use super::server::Shared;
use super::transport;
use super::workspace::{Content, Workspace};
use coachlang_core::lints::settings::INVALID_SETTING;
use coachlang_core::lints::{self, Diagnostic};
use coachlang_core::settings::parse_config;

const POLL: Duration = Duration::from_secs(1);

pub async fn run(shared: Arc<Shared>) {
    // The closed `coachlang.toml` files for which a mistake stands published.
    let mut wrong_configs = FxHashSet::default();
    loop {
        shared.wake.notified().await;
        let (batch, is_stale, abilities) = {
            let mut workspace = shared.lock();
            let is_stale = workspace.buffers.values_mut().fold(false, |any, buffer| {
                std::mem::take(&mut buffer.is_stale_in_client) | any
            });
            (
                pending(&mut workspace, &mut wrong_configs),
                is_stale,
                workspace.abilities,
            )
        };
        batch
            .into_iter()
            .for_each(transport::notify::<PublishDiagnostics>);
        if is_stale {
            let client = shared.client.clone();
            // On a task of its own, as the client may be slow to answer.
            tokio::spawn(async move {
                if abilities.refresh_tokens {
                    let _ = client.semantic_tokens_refresh().await;
                }
                if abilities.refresh_hints {
                    let _ = client.inlay_hint_refresh().await;
                }
            });
        }
    }
}

/// Not every client reports changes on disk, nor closes our input when it dies.
pub async fn watch(shared: Arc<Shared>, client_process: Option<u32>) {
    loop {
        tokio::time::sleep(POLL).await;
        if client_process.is_some_and(|process| !is_running(process)) {
            std::process::exit(1);
        }
        if shared.lock().poll() {
            shared.wake.notify_one();
        }
    }
}

#[cfg(unix)]
pub fn is_running(process: u32) -> bool {
    let process = i32::try_from(process)
        .ok()
        .and_then(rustix::process::Pid::from_raw);
    process.is_some_and(|process| {
        rustix::process::test_kill_process(process) != Err(rustix::io::Errno::SRCH)
    })
}

#[cfg(not(unix))]
pub fn is_running(_: u32) -> bool {
    false
}

fn pending(
    workspace: &mut Workspace,
    wrong_configs: &mut FxHashSet<Uri>,
) -> Vec<PublishDiagnosticsParams> {
    let cleared = |uri| PublishDiagnosticsParams::new(uri, Vec::new(), None);
    let mut batch: Vec<_> = workspace.closed.drain(..).map(cleared).collect();
    let _ = catch_unwind(AssertUnwindSafe(|| workspace.refresh()));
    let waiting = workspace.buffers.values_mut().filter_map(|buffer| {
        (!std::mem::replace(&mut buffer.is_published, true))
            .then(|| (buffer.uri.clone(), buffer.version))
    });
    for (uri, version) in waiting.collect::<Vec<_>>() {
        let found =
            catch_unwind(AssertUnwindSafe(|| diagnose(workspace, &uri))).unwrap_or_default();
        batch.push(PublishDiagnosticsParams::new(uri, found, Some(version)));
    }

    let abilities = &workspace.abilities;
    let errors = workspace
        .buffers
        .values()
        .filter_map(|buffer| buffer.analysis.as_ref()?.loaded.config_error.as_ref());
    let mut still_wrong = FxHashSet::default();
    for error in errors.filter(|error| !workspace.buffers.contains_key(&error.path)) {
        if let Some(uri) = workspace
            .uri(&error.path)
            .filter(|uri| still_wrong.insert(uri.clone()))
        {
            let found = convert::diagnostic(
                &error.diagnostic,
                &uri,
                Lines {
                    source: &error.source,
                    encoding: abilities.encoding,
                },
                abilities,
            );
            batch.push(PublishDiagnosticsParams::new(uri, vec![found], None));
        }
    }
    let is_open = |uri: &Uri| workspace.buffers.values().any(|buffer| buffer.uri == *uri);
    batch.extend(
        wrong_configs
            .difference(&still_wrong)
            .filter(|uri| !is_open(uri))
            .cloned()
            .map(cleared),
    );
    *wrong_configs = still_wrong;
    batch
}

fn diagnose(workspace: &mut Workspace, uri: &Uri) -> Vec<lsp::Diagnostic> {
    if let Some(view) = workspace.view(uri) {
        let found = lints::check_cached(
            view.script(),
            &view.lint_options(),
            &mut view.buffer.lint_cache.borrow_mut(),
        );
        return found
            .iter()
            .map(|found| convert::diagnostic(found, uri, view.lines(), view.abilities()))
            .collect();
    }
    let abilities = &workspace.abilities;
    let Some(Content::Config(source)) = workspace
        .buffers
        .get(&convert::key(uri))
        .map(|buffer| &buffer.content)
    else {
        return Vec::new();
    };
    let mistake = parse_config(&source.text())
        .err()
        .map(|(span, message)| Diagnostic::new(&INVALID_SETTING, span, message));
    mistake
        .iter()
        .map(|found| {
            convert::diagnostic(
                found,
                uri,
                Lines {
                    source,
                    encoding: abilities.encoding,
                },
                abilities,
            )
        })
        .collect()
}
