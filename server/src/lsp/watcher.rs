//! Notices what not every client reports: changes on disk, and its own death.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::session::Session;
use super::workspace::Snapshot;

const POLL: Duration = Duration::from_secs(1);
const LONGEST_REST: Duration = Duration::from_secs(30);
/// Between two scans that nobody asked for, it rests this many times as long as one takes.
const REST: u32 = 200;

/// Watches the open files and what they use.
pub async fn poll(session: Arc<Session>, client_process: Option<u32>) {
    loop {
        tokio::time::sleep(POLL).await;
        if client_process.is_some_and(|process| !is_running(process)) {
            tracing::info!("the client has ended");
            std::process::exit(1);
        }
        poll_buffers(&session).await;
        session.changed.notify_one();
    }
}

async fn poll_buffers(session: &Session) {
    let look = |snapshot: &Snapshot| {
        snapshot.host.poll(snapshot.buffers());
        let buffers = snapshot.buffers();
        Vec::from_iter(buffers.filter(|id| snapshot.host.has_changed_links(*id)))
    };
    let relinked = session.aside(look).await.unwrap_or_default();
    session.workspace.lock().follow_links(relinked);
}

/// Watches the folders.
pub async fn scan(session: Arc<Session>) {
    let mut rest = POLL;
    loop {
        let _ = tokio::time::timeout(rest, session.needs_scan.notified()).await;
        let start = Instant::now();
        poll_buffers(&session).await;
        let files = session.aside(|snapshot| snapshot.host.scan().len()).await;
        tracing::trace!(files, took = ?start.elapsed(), "scanned");
        rest = (start.elapsed() * REST).clamp(POLL, LONGEST_REST);
        session.scanned.notify_waiters();
        session.changed.notify_one();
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
