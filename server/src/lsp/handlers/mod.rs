//! From the features' plain data to the protocol's answers.

pub mod assistance;
pub mod build;
pub mod code_actions;
pub mod files;
pub mod formatting;
pub mod lenses;
pub mod names;
pub mod semantic_tokens;
pub mod structure;
pub mod tactics;
pub mod testing;

use tower_lsp_server::jsonrpc::{Error, ErrorCode};

/// The protocol's `RequestFailed`: the request was in order, and this is why it cannot be done.
pub fn failed(reason: String) -> Error {
    Error {
        code: ErrorCode::ServerError(-32803),
        message: reason.into(),
        data: None,
    }
}
