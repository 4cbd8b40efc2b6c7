//! The pictures: the board, its map, and the pitch as text.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{Range, Uri};

use super::dragging::Drag;
use super::ids::{revision, rule_id};
use super::matches::Memory;
use super::scene::Scene;
use crate::lsp::workspace::View;
use coachlang_core::analysis::{NodeId, Script, Situation};
use coachlang_core::ide::board::{self, RuleRow};
use coachlang_core::language::{Sort, Word};
use coachlang_core::picture::{Shade, zone_path};

#[derive(Deserialize)]
pub struct Params {
    #[serde(flatten)]
    scene: Scene,
    /// Of the picture, in pixels.
    width: Option<u32>,
    /// Of the text picture.
    columns: Option<usize>,
    preview: Option<Drag>,
    /// The `id`s of the rules that are in sight.
    only: Option<Vec<u64>>,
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
    /// The `id` of the rule at the cursor, if that is on one.
    chosen: Option<u64>,
    situation: Situation,
    modes: Vec<&'static str>,
}

#[derive(Serialize)]
struct Rule {
    id: u64,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    state: &'static str,
    reason: String,
    #[serde(rename = "place")]
    location: CompactLocation,
    nested: Vec<Rule>,
}

/// An index into `files`, then the start and the end. A board has hundreds, on every step of a drag.
type CompactLocation = [u32; 5];

pub fn locate(view: View, script: &Script, id: NodeId) -> CompactLocation {
    let index = script
        .files()
        .iter()
        .position(|file| file.holds(id.message));
    let lines = view.lines_of(&script.file_with(id.message).document);
    let Range { start, end } = lines.range(script.span(script.node(id)));
    let index = index.unwrap_or_default() as u32;
    [index, start.line, start.character, end.line, end.character]
}

fn rule(view: View, script: &Script, row: RuleRow) -> Rule {
    let nested = row.nested.into_iter();
    Rule {
        id: rule_id(row.origin),
        location: locate(view, script, row.origin),
        name: row.name,
        label: row.label,
        state: row.state,
        reason: row.reason,
        nested: nested.map(|inner| rule(view, script, inner)).collect(),
    }
}

pub fn board(view: View, memory: &Memory, params: Params) -> Result<Board> {
    let situation = params.scene.situation(view, memory)?;
    let moved = params.preview.map(|drag| drag.moved(view)).transpose()?;
    let preview = moved.map(|moved| board::preview(view.loaded, &moved));
    let loaded = preview.as_ref().unwrap_or(view.loaded);
    let script = &loaded.script;
    let cursor = params.scene.cursor(view).map(|node| view.script().id(node));
    let cursor = cursor.and_then(|id| script.checked_node(id));
    let width = params.width.unwrap_or(920).max(1);
    let is_wanted =
        |origin| (params.only.as_ref()).is_none_or(|ids| ids.contains(&rule_id(origin)));
    let board = board::board(loaded, cursor, &situation, width, is_wanted);

    let (sources, rules) = (board.sources.into_iter(), board.rules.into_iter());
    let modes = Word::of_sort(Sort::Mode).filter(|mode| mode.is_reserved());
    Ok(Board {
        revision: revision(view.script()),
        files: Vec::from_iter(
            script
                .files()
                .iter()
                .map(|file| view.uri(file.path.as_deref())),
        ),
        title: board.title,
        svg: board.svg,
        sources: sources.map(|id| locate(view, script, id)).collect(),
        notes: board.notes,
        rules: rules.map(|row| rule(view, script, row)).collect(),
        chosen: board.focus.map(rule_id),
        situation,
        modes: modes.map(Word::text).chain(["other"]).collect(),
    })
}

pub fn map(view: View, memory: &Memory, scene: Scene) -> Result<Value> {
    let (situation, focus) = (scene.situation(view, memory)?, scene.focus(view));
    let zone = focus.and_then(|origin| board::map(view.loaded, origin, &situation));
    let zone = zone.unwrap_or_default();
    let shades = [("holds", Shade::Holds), ("undecided", Shade::Undecided)];
    let mut answer = Value::from_iter(shades.map(|(name, shade)| (name, zone_path(&zone, shade))));
    answer["isUniform"] = shades
        .iter()
        .any(|(_, shade)| zone.is_everywhere(*shade))
        .into();
    Ok(answer)
}

pub fn pitch(view: View, memory: &Memory, Params { scene, columns, .. }: Params) -> Result<Value> {
    let (cursor, situation) = (scene.cursor(view), scene.situation(view, memory)?);
    let (text, ball) = board::text_picture(view.loaded, cursor, &situation, columns.unwrap_or(79));
    Ok(json!({"text": text, "ball": ball.map(|ball| [ball.x, ball.y])}))
}
