//! The language server. Only this module knows the protocol's types.

mod capabilities;
mod convert;
mod diff;
mod handlers;
mod indexer;
mod publisher;
mod server;
mod transport;
mod workspace;

use tower_lsp_server::LspService;

use server::Server;

/// Serves on standard input and output until the client ends. Returns whether it ended in order.
pub fn serve() -> std::io::Result<bool> {
    let (service, socket) = LspService::build(Server::new)
        .custom_method("coachlang/board", Server::board)
        .custom_method("coachlang/movePoint", Server::move_point)
        .custom_method("coachlang/pitch", Server::pitch)
        .custom_method("coachlang/build", Server::build)
        .custom_method("coachlang/target", Server::target)
        .finish();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()?;
    let is_orderly = runtime.block_on(transport::run(
        service,
        socket,
        std::io::stdin(),
        std::io::stdout,
    ));
    runtime.shutdown_background();
    Ok(is_orderly)
}
