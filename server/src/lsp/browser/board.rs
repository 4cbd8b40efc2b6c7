//! One script's board. The page names files and edits, so each is checked against what it was given.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use anyhow::{Context, Result, anyhow, ensure};
use coachlang_core::host::Loaded;
use coachlang_core::recording::{Match, Recording};
use coachlang_core::testing::usual_path;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::watch;
use tower_lsp_server::ls_types::{Position, Range, Uri};

use super::desk::Desk;
use crate::disk::recording::unzipped;
use crate::lsp::handlers::tactics::{self, Answer, Memory};
use crate::lsp::uri;
use crate::lsp::workspace::View;

/// Each tab makes its edit before it asks for the next.
const OFFERS: usize = 8;

pub struct Board {
    pub desk: Arc<dyn Desk>,
    pub script: Uri,
    pub cursor_moves: watch::Sender<()>,
    memory: Memory,
    news: Mutex<(News, Weak<Loaded>)>,
    /// The edits that the page may make, with the script that each was made for.
    offers: Mutex<VecDeque<(Value, Arc<Loaded>)>>,
}

/// All that the page waits to hear of.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
pub struct News {
    /// How often the script has changed.
    edition: u64,
    cursor: Option<Cursor>,
    /// The one recording that the page may name.
    recording: Option<Uri>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Cursor {
    cursor_file: Uri,
    position: Position,
}

/// The methods of the page's `Host`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Ask { method: String, params: Value },
    Apply(Value),
    Save(Vec<Uri>),
    Reveal { file: Uri, selection: Range },
}

impl Board {
    pub fn new(desk: Arc<dyn Desk>, script: Uri) -> Self {
        let (cursor_moves, memory, news, offers) = Default::default();
        Self {
            desk,
            script,
            cursor_moves,
            memory,
            news,
            offers,
        }
    }

    /// `None` while the script is closed.
    fn with<T>(&self, work: impl FnOnce(View, &Arc<Loaded>) -> Result<T>) -> Result<Option<T>> {
        let snapshot = self.desk.snapshot()?;
        let found = snapshot.find(&self.script).and_then(|id| {
            snapshot.host.poll([id]);
            Some((id, snapshot.host.load(id)?))
        });
        (found.map(|(id, loaded)| work(snapshot.view(id, &loaded), &loaded))).transpose()
    }

    pub fn news(&self) -> Result<News> {
        let now = (self.with(|_, loaded| Ok(Arc::downgrade(loaded)))?).unwrap_or_default();
        let (news, before) = &mut *self.news.lock();
        news.edition += u64::from(!std::mem::replace(before, now.clone()).ptr_eq(&now));
        Ok(news.clone())
    }

    pub fn move_cursor(&self, cursor_file: Uri, position: Position) {
        self.news.lock().0.cursor = Some(Cursor {
            cursor_file,
            position,
        });
        self.cursor_moves.send_replace(());
    }

    pub fn choose_recording(&self, recording: Uri) {
        self.news.lock().0.recording = Some(recording);
    }

    /// A browser gives the bytes of the file that the user picks, and never its path.
    pub fn upload(&self, name: &str, bytes: Vec<u8>) -> Result<Uri> {
        let recording = unzipped(std::io::Cursor::new(bytes)).and_then(Recording::open);
        let game = Match::read(recording.with_context(|| format!("cannot read {name}"))?);
        let uri = uri::below(&uri::from_spelling("upload:/"), name.as_ref());
        (self.memory.hold(uri.clone(), game)).map_err(|error| anyhow!(error.message))?;
        self.choose_recording(uri.clone());
        Ok(uri)
    }

    pub fn call(&self, call: Call) -> Result<Option<Answer>> {
        match call {
            Call::Ask { method, params } => return self.ask(&method, params),
            Call::Apply(edit) => {
                let mut offers = self.offers.lock();
                let offer = offers.iter().rposition(|(offered, _)| *offered == edit);
                let offer = offer.and_then(|index| offers.remove(index));
                drop(offers);
                let (edit, seen) = offer.context("that edit is not one of this board's")?;
                self.desk.apply(serde_json::from_value(edit)?, &seen)?;
            }
            Call::Save(files) => {
                self.ensure_own(&files)?;
                self.desk.save(files)?;
            }
            Call::Reveal { file, selection } => {
                self.ensure_own(std::slice::from_ref(&file))?;
                self.desk.reveal(file, selection)?;
            }
        }
        Ok(None)
    }

    fn ask(&self, method: &str, params: Value) -> Result<Option<Answer>> {
        // Anything but a map here could still be read as a struct, by position.
        let named = params.as_object().context("params are an object")?;
        if let Some(moment) = named.get("match").filter(|it| !it.is_null()) {
            let chosen = serde_json::json!(self.news.lock().0.recording);
            ensure!(
                !chosen.is_null() && moment.get("uri") == Some(&chosen),
                "that match is no longer loaded; load it again"
            );
        }
        self.with(|view, loaded| {
            let answer = tactics::answer(view, &self.memory, method, params);
            let answer = answer.map_err(|error| anyhow!(error.message))?;
            if let Answer::Other(answer) = &answer
                && let Some(edit) = answer.get("edit")
            {
                let mut offers = self.offers.lock();
                if offers.len() == OFFERS {
                    offers.pop_front();
                }
                offers.push_back((edit.clone(), loaded.clone()));
            }
            Ok(answer)
        })
    }

    fn ensure_own(&self, named: &[Uri]) -> Result<()> {
        let own = self.with(|view, _| {
            let (script, files) = (view.script(), view.script().files().iter());
            let tests =
                (script.main().path.as_deref()).map(|it| view.snapshot.uri(&usual_path(it)));
            Ok(Vec::from_iter(
                files
                    .map(|file| view.uri(file.path.as_deref()))
                    .chain(tests),
            ))
        })?;
        let own = own.context("the script is closed")?;
        ensure!(
            named.iter().all(|it| own.contains(it)),
            "that file is not one of the script's"
        );
        Ok(())
    }
}
