//! The requests behind the tactics board and the pitch split; see `docs/protocol.md`.

mod board;
mod dragging;
mod ids;
mod matches;
mod scene;
mod situations;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::TextDocumentIdentifier;

use crate::lsp::workspace::View;
pub use matches::Memory;

pub const METHODS: [&str; 10] = [
    "coachlang/board",
    "coachlang/drag",
    "coachlang/map",
    "coachlang/match",
    "coachlang/movePoint",
    "coachlang/newTest",
    "coachlang/pitch",
    "coachlang/revert",
    "coachlang/setUp",
    "coachlang/survey",
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    pub text_document: TextDocumentIdentifier,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    /// It is large and comes often, so it is turned into JSON only once.
    Board(Box<board::Board>),
    Other(Value),
}

/// Answers one of `METHODS`, wherever it came from.
pub fn answer(view: View, memory: &Memory, method: &str, params: Value) -> Result<Answer> {
    Ok(Answer::Other(match method {
        "coachlang/board" => {
            let board = board::board(view, memory, read(params)?)?;
            return Ok(Answer::Board(Box::new(board)));
        }
        "coachlang/drag" => dragging::drag(view, read(params)?)?,
        "coachlang/map" => board::map(view, memory, read(params)?)?,
        "coachlang/match" => matches::bands(view, memory, read(params)?)?,
        "coachlang/movePoint" => json!(dragging::move_point(view, read(params)?)?),
        "coachlang/newTest" => situations::new_test(view, memory, read(params)?)?,
        "coachlang/pitch" => board::pitch(view, memory, read(params)?)?,
        "coachlang/revert" => dragging::revert(view, read(params)?)?,
        "coachlang/setUp" => situations::set_up(view, memory, read(params)?)?,
        "coachlang/survey" => situations::findings(view),
        _ => return Err(Error::method_not_found()),
    }))
}

fn read<T: DeserializeOwned>(params: Value) -> Result<T> {
    serde_json::from_value(params).map_err(|error| Error::invalid_params(error.to_string()))
}
