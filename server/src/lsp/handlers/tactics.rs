//! The requests behind the tactics board and the pitch split; see `docs/protocol.md`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{
    Position, Range, TextDocumentIdentifier, TextDocumentPositionParams, Uri, WorkspaceEdit,
};

use crate::lsp::workspace::View;
use coachlang_core::analysis::{Situation, Vec2};
use coachlang_core::ide::{self, board};
use coachlang_core::language::{Sort, Word};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardParams {
    pub text_document: TextDocumentIdentifier,
    position: Option<Position>,
    /// The file of `position`, if it is one that the script uses.
    cursor_file: Option<Uri>,
    #[serde(default)]
    situation: Situation,
}

#[derive(Serialize)]
pub struct Board {
    revision: String,
    title: String,
    svg: String,
    files: Vec<Uri>,
    sources: Vec<CompactLocation>,
    notes: Vec<String>,
    rules: Vec<Rule>,
    modes: Vec<&'static str>,
}

#[derive(Serialize)]
struct Rule {
    name: String,
    state: &'static str,
    reason: String,
    #[serde(rename = "place")]
    location: CompactLocation,
    nested: Vec<Rule>,
}

impl Rule {
    fn of(row: board::RuleRow, locate: &impl Fn(&ide::Location) -> CompactLocation) -> Self {
        Self {
            location: locate(&row.location),
            name: row.name,
            state: row.state,
            reason: row.reason,
            nested: row
                .nested
                .into_iter()
                .map(|inner| Self::of(inner, locate))
                .collect(),
        }
    }
}

/// An index into `files`, then the start and the end. A board has hundreds, on every step of a drag.
type CompactLocation = [u32; 5];

/// Changes with the text of any file of the script, and so with the meaning of a handle.
fn revision(view: View) -> String {
    let ids = view
        .script()
        .files()
        .iter()
        .flat_map(|file| file.document.messages());
    format!(
        "{:x}",
        ids.fold(0u64, |sum, message| sum
            .rotate_left(5)
            .wrapping_mul(31)
            .wrapping_add(message.serial))
    )
}

pub fn board(view: View, params: &BoardParams) -> Result<Board> {
    let (script, files) = (view.script(), view.script().files());
    let uris: Vec<_> = files
        .iter()
        .map(|file| view.uri(file.path.as_deref()))
        .collect();
    let file = uris
        .iter()
        .position(|uri| Some(uri) == params.cursor_file.as_ref())
        .map_or(script.main(), |index| &files[index]);
    let cursor = params
        .position
        .and_then(|position| script.node_in(file, view.lines_of(&file.document).offset(position)));
    let board::Board {
        title,
        svg,
        sources,
        notes,
        rules,
    } = board::board(view.loaded, cursor, &params.situation);
    let locate = |location: &ide::Location| {
        let file = files
            .iter()
            .position(|file| Arc::ptr_eq(&file.document, &location.document));
        let Range { start, end } = view.lines_of(&location.document).range(location.span);
        [
            file.unwrap_or_default() as u32,
            start.line,
            start.character,
            end.line,
            end.character,
        ]
    };
    let rules = rules.into_iter().map(|row| Rule::of(row, &locate));
    let modes = Word::of_sort(Sort::Mode)
        .filter(|mode| mode.is_reserved())
        .map(Word::text)
        .chain(["other"])
        .collect();
    Ok(Board {
        revision: revision(view),
        files: uris,
        title,
        svg,
        sources: sources.iter().map(locate).collect(),
        notes,
        rules: rules.collect(),
        modes,
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MoveParams {
    pub text_document: TextDocumentIdentifier,
    revision: String,
    handle: String,
    to: [f64; 2],
    #[serde(default)]
    situation: Situation,
}

pub fn move_point(view: View, params: &MoveParams) -> Result<WorkspaceEdit> {
    if params.revision != revision(view) {
        return Err(Error::content_modified());
    }
    let (situation, [x, y]) = (params.situation, params.to);
    let moved = params
        .handle
        .parse()
        .ok()
        .and_then(|grip| board::drag(view.script(), grip, Vec2::new(x, y), &situation));
    Ok(view
        .workspace_edit([moved.ok_or_else(|| super::failed("that point cannot be moved".into()))?]))
}

#[derive(Deserialize)]
pub struct PitchParams {
    #[serde(flatten)]
    pub cursor: TextDocumentPositionParams,
    pub columns: Option<usize>,
}

#[derive(Serialize)]
pub struct Pitch {
    text: String,
}

pub fn pitch(view: View, offset: usize, columns: Option<usize>) -> Pitch {
    Pitch {
        text: board::text_picture(view.loaded, offset, columns.unwrap_or(79)),
    }
}
