//! A recorded match on the board.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::Uri;

use super::ids::rule_id;
use crate::disk::recording;
use crate::lsp::handlers::failed;
use crate::lsp::uri::to_path;
use crate::lsp::workspace::View;
use coachlang_core::analysis::Situation;
use coachlang_core::host::{FileSystem, Stamp};
use coachlang_core::recording::{Match, Side};
use coachlang_core::replay;

/// The match that was read last.
#[derive(Default)]
pub struct Memory(Mutex<Option<Held>>);

struct Held {
    uri: Uri,
    /// `None` for a match that came from no file.
    stamp: Option<Stamp>,
    game: Arc<Match>,
}

impl Held {
    fn new(uri: Uri, stamp: Option<Stamp>, game: Match) -> Result<Self> {
        if game.frames.is_empty() {
            return Err(failed("that recording has no frames".into()));
        }
        let game = Arc::new(game);
        Ok(Self { uri, stamp, game })
    }
}

#[derive(Deserialize)]
pub struct Moment {
    uri: Uri,
    /// One of these two says which team is ours.
    side: Option<Side>,
    team: Option<String>,
    #[serde(default)]
    frame: usize,
    /// It stands in for `frame`.
    cycle: Option<u32>,
}

#[derive(Deserialize)]
pub struct Params {
    #[serde(rename = "match")]
    moment: Moment,
}

impl Memory {
    /// Keeps a match that came from no file, under a URI that names none.
    pub fn hold(&self, uri: Uri, game: Match) -> Result<()> {
        *self.0.lock() = Some(Held::new(uri, None, game)?);
        Ok(())
    }

    /// A match that is still being played changes all the time, so a step does not ask `if_changed`.
    pub fn load(&self, files: &dyn FileSystem, uri: &Uri, if_changed: bool) -> Result<Arc<Match>> {
        let (path, mut last) = (to_path(uri), self.0.lock());
        let stamp = || files.stamp(path.as_ref()?);
        if let Some(held) = &*last
            && held.uri == *uri
            && !(if_changed && stamp() != held.stamp)
        {
            return Ok(held.game.clone());
        }
        let Some((path, stamp)) = path.as_ref().zip(stamp()) else {
            return Err(failed(
                "the match's file is not there; load it again".into(),
            ));
        };
        let recording = recording::open(path).map_err(|error| failed(format!("{error:#}")))?;
        let held = Held::new(uri.clone(), Some(stamp), Match::read(recording))?;
        Ok(last.insert(held).game.clone())
    }
}

impl Moment {
    fn side(&self, Match { teams, .. }: &Match) -> Result<Side> {
        let side = self.side.or_else(|| teams.side_of(self.team.as_deref()?));
        side.ok_or_else(|| failed(format!("say which team is ours; the match has {teams}")))
    }

    /// A frame past the end is the last.
    pub fn situation(&self, view: View, memory: &Memory) -> Result<Situation> {
        let game = memory.load(view.snapshot.host.file_system(), &self.uri, false)?;
        let frame = match self.cycle {
            Some(cycle) => (game.frames.iter().find(|frame| frame.time == cycle))
                .ok_or_else(|| failed(format!("the match has no cycle {cycle}")))?,
            None => &game.frames[self.frame.min(game.frames.len() - 1)],
        };
        Ok(frame.situation(self.side(&game)?))
    }
}

pub fn bands(view: View, memory: &Memory, Params { moment }: Params) -> Result<Value> {
    let game = memory.load(view.snapshot.host.file_system(), &moment.uri, true)?;
    let rules = replay::held(view.loaded.program(), &game, moment.side(&game)?);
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
