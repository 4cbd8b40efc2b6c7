//! Code lenses: what each rule did in the chosen match.

use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use serde_json::json;
use tower_lsp_server::ls_types::{CodeLens, Command, Range, Uri};

use crate::lsp::workspace::{Snapshot, View};
use coachlang_core::host::{BufferId, FileId, Inputs, Stamp};
use coachlang_core::ide::lenses::{self, Lens};
use coachlang_core::recording::{Match, Side};

pub const SET_MATCH: &str = "coachlang.setMatch";
pub const UNSET_MATCH: &str = "coachlang.unsetMatch";

#[derive(Default)]
pub struct Lenses {
    pub choice: Mutex<Option<Choice>>,
    /// The other files that a buffer's lenses were last made from.
    pub inputs: Mutex<FxHashMap<BufferId, Inputs>>,
}

/// One match serves all scripts.
#[derive(Clone)]
pub struct Choice {
    pub recording: Recording,
    pub side: Side,
    /// The script that it was chosen in, which speaks for the files that it uses.
    pub script_uri: Option<Uri>,
}

#[derive(Clone)]
pub struct Recording {
    pub uri: Uri,
    pub path: PathBuf,
    pub stamp: Stamp,
    pub game: Arc<Match>,
}

pub fn lenses(snapshot: &Snapshot, uri: &Uri, state: &Lenses) -> Option<Vec<CodeLens>> {
    let (choice, id) = (state.choice.lock().clone()?, snapshot.find(uri)?);
    let mut inputs = Inputs::default();
    let loaded = snapshot.host.load_noting(id, &mut inputs)?;
    let view = snapshot.view(id, &loaded);
    let found = best(view, &choice, &mut inputs);
    let inputs = inputs.without(snapshot.host.file_of(id));
    state.inputs.lock().insert(id, inputs);

    let convert = |lens: Lens| {
        let rule = view.lines().range(lens.span);
        let arguments = vec![json!({"scriptUri": uri})];
        CodeLens {
            range: Range::new(rule.start, rule.start),
            command: Some(Command::new(lens.title, SET_MATCH.into(), Some(arguments))),
            data: lens.never_held.then(|| json!({"dim": rule})),
        }
    };
    Some(found.into_iter().map(convert).collect())
}

/// A used file's rules are judged in the chosen script, if that uses it. Otherwise they are judged
/// in their own, unless it is left to another script to switch them on.
fn best(view: View, choice: &Choice, inputs: &mut Inputs) -> Vec<Lens> {
    let (host, game) = (&view.snapshot.host, &*choice.recording.game);
    let own = host.file_of(view.id);
    let mut within = |script: Option<FileId>| {
        let script = script.filter(|script| Some(*script) != own && own.is_some())?;
        let loaded = host.load_file_noting(script, inputs).ok()?;
        let mut files = loaded.script.files().iter();
        let file = files.find(|file| std::ptr::eq(&*file.document, view.document()))?;
        let mut found = lenses::lenses(&loaded, file, game, choice.side);
        for lens in &mut found {
            lens.title += &format!(" · in {}", loaded.script.main().name());
        }
        Some(found)
    };
    let users = host.dependents(Vec::from_iter(own));
    let chosen = choice.script_uri.as_ref();
    let chosen = chosen.and_then(|uri| view.snapshot.file_at(uri));
    if let Some(found) = within(chosen.filter(|script| users.contains(script))) {
        return found;
    }
    let found = lenses::lenses(view.loaded, view.script().main(), game, choice.side);
    let is_idle = !found.is_empty() && found.iter().all(|lens| lens.is_off);
    within(users.last().copied().filter(|_| is_idle)).unwrap_or(found)
}
