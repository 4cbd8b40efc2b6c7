//! A recorded match on the board.

use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::Uri;

use super::scene::rule_id;
use crate::disk::recording;
use crate::lsp::handlers::failed;
use crate::lsp::uri::to_path;
use crate::lsp::workspace::View;
use coachlang_core::analysis::Situation;
use coachlang_core::host::Stamp;
use coachlang_core::recording::{Match, Side};
use coachlang_core::replay;

/// The match that was read last.
#[derive(Default)]
pub struct Memory(Mutex<Option<(PathBuf, Stamp, Arc<Match>)>>);

#[derive(Deserialize)]
pub struct Moment {
    uri: Uri,
    side: Side,
    #[serde(default)]
    frame: usize,
}

#[derive(Deserialize)]
pub struct Params {
    #[serde(rename = "match")]
    moment: Moment,
}

impl Memory {
    /// A match that is still being played changes all the time, so a step does not ask `if_changed`.
    fn load(&self, view: View, uri: &Uri, if_changed: bool) -> Result<Arc<Match>> {
        let path = to_path(uri).ok_or_else(|| Error::invalid_params("a match must be a file"))?;
        let stamp = || view.snapshot.host.file_system().stamp(&path);
        let mut last = self.0.lock();
        if let Some((known, then, game)) = &*last
            && *known == path
            && !(if_changed && stamp() != Some(*then))
        {
            return Ok(game.clone());
        }
        let stamp =
            stamp().ok_or_else(|| failed(format!("there is no file {}", path.display())))?;
        let recording = recording::open(&path).map_err(|error| failed(format!("{error:#}")))?;
        let game = Arc::new(Match::read(recording));
        if game.frames.is_empty() {
            return Err(failed(format!("{} has no frames", path.display())));
        }
        *last = Some((path, stamp, game.clone()));
        Ok(game)
    }
}

impl Moment {
    /// Past the end, that of the last frame.
    pub fn situation(&self, view: View, memory: &Memory) -> Result<Situation> {
        let frames = &memory.load(view, &self.uri, false)?.frames;
        Ok(frames[self.frame.min(frames.len() - 1)].situation(self.side))
    }
}

pub fn bands(view: View, memory: &Memory, Params { moment }: Params) -> Result<Value> {
    let game = memory.load(view, &moment.uri, true)?;
    let rules = replay::held(view.loaded.program(), &game, moment.side);
    let rules = rules.iter().map(|held| {
        let runs = Vec::from_iter(held.runs.iter().map(|run| [run.start, run.end]));
        json!({"id": rule_id(held.origin), "name": held.name, "runs": runs})
    });
    Ok(json!({
        "teams": {"left": game.teams.name(Side::Left), "right": game.teams.name(Side::Right)},
        "frames": game.frames.len(),
        "flaws": game.flaws.to_string(),
        "rules": Vec::from_iter(rules),
    }))
}
