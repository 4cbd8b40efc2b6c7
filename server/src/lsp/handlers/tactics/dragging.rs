//! Drags as edits, and their undoing.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Uri, WorkspaceEdit};

use super::ids::revision;
use super::scene::file_at;
use crate::lsp::handlers::failed;
use crate::lsp::workspace::View;
use coachlang_core::analysis::{Situation, Vec2};
use coachlang_core::ide::board::{self, Moved};
use coachlang_core::picture::Grip;

#[derive(Deserialize)]
struct Handle {
    revision: String,
    handle: String,
}

#[derive(Deserialize)]
pub struct Drag {
    #[serde(flatten)]
    handle: Handle,
    by: [f64; 2],
}

#[derive(Deserialize)]
pub struct Move {
    #[serde(flatten)]
    handle: Handle,
    to: [f64; 2],
    #[serde(default)]
    situation: Situation,
}

#[derive(Deserialize, Serialize)]
pub struct Undo {
    file: Uri,
    numbers: board::Undo,
}

fn immovable() -> Error {
    failed("that point cannot be moved".into())
}

impl Handle {
    fn grip(&self, view: View) -> Result<Grip> {
        if self.revision != revision(view.script()) {
            return Err(Error::content_modified());
        }
        self.handle.parse().map_err(|()| immovable())
    }
}

impl Drag {
    pub fn moved<'a>(&self, view: View<'a>) -> Result<Moved<'a>> {
        let (grip, [x, y]) = (self.handle.grip(view)?, self.by);
        board::drag(view.script(), grip, Vec2::new(x, y)).ok_or_else(immovable)
    }
}

pub fn move_point(view: View, params: Move) -> Result<WorkspaceEdit> {
    let (script, grip, [x, y]) = (view.script(), params.handle.grip(view)?, params.to);
    let way = board::way_to(script, grip, Vec2::new(x, y), &params.situation);
    let moved = way.and_then(|way| board::drag(script, grip, way));
    Ok(view.workspace_edit(moved.ok_or_else(immovable)?.edits()))
}

pub fn drag(view: View, params: Drag) -> Result<Value> {
    change(view, &params.moved(view)?)
}

/// The answer is empty if the point has been changed since.
pub fn revert(view: View, Undo { file, numbers }: Undo) -> Result<Value> {
    let moved = file_at(view, &file).and_then(|file| numbers.find(view.script(), file));
    moved.map_or(Ok(json!({})), |moved| change(view, &moved))
}

fn change(view: View, moved: &Moved) -> Result<Value> {
    let (edits, numbers) = moved.edits().zip(moved.undo()).ok_or_else(immovable)?;
    let file = view.uri(moved.file.path.as_deref());
    Ok(json!({"edit": view.workspace_edit([edits]), "undo": Undo { file, numbers }}))
}
