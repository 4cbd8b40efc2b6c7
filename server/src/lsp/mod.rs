//! The language server. Only this module knows the protocol's types.

mod abilities;
mod browser;
mod capabilities;
mod closed;
mod convert;
mod diff;
mod handlers;
mod indexer;
mod leniency;
mod logs;
mod matches;
mod publisher;
mod server;
mod session;
mod suites;
mod transport;
mod uri;
mod watcher;
mod workspace;

use std::sync::Arc;

use coachlang_core::language::limits::STACK_BYTES;
use tower_lsp_server::LspService;

use crate::disk::Disk;
pub use browser::serve_file;
use server::Server;

/// Slow requests beyond this many wait for a thread.
const WORKERS: usize = 16;

/// Serves on standard input and output until the client ends. Returns whether it ended in order.
pub fn serve() -> std::io::Result<bool> {
    let files = Arc::new(Disk::default());
    let mut service = LspService::build(|client| Server::new(client, files))
        .custom_method("coachlang/build", Server::build)
        .custom_method("coachlang/cursor", Server::cursor)
        .custom_method("coachlang/runTests", Server::run_tests)
        .custom_method("coachlang/target", Server::target);
    for method in handlers::tactics::METHODS {
        let answer = move |server: &Server, params| server.clone().tactics(method, params);
        service = service.custom_method(method, answer);
    }
    let (service, socket) = service.finish();
    let server = service.inner().clone();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .max_blocking_threads(WORKERS)
        .thread_stack_size(STACK_BYTES)
        .build()?;
    let is_orderly = runtime.block_on(transport::run(
        service,
        socket,
        |params| server.edit(params),
        std::io::stdin(),
        std::io::stdout,
    ));
    runtime.shutdown_background();
    Ok(is_orderly)
}
