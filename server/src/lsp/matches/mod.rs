//! The match that the lenses are about: chooses it, and tells the client when they are stale.

mod questions;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use coachlang_core::recording::Side;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::notification::{Notification, ShowMessage};
use tower_lsp_server::ls_types::{MessageType, ShowMessageParams, Uri};

use super::handlers::lenses::{Choice, Recording};
use super::session::Session;
use super::transport::notify;
use super::uri::to_path;
use super::workspace::Snapshot;
use questions::{Pick, plain};

/// How long a recording must have stayed the same before it is read again.
const SETTLING: Duration = Duration::from_secs(1);

/// The user is asked for what is left out.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Wish {
    uri: Option<Uri>,
    team: Option<String>,
    side: Option<Side>,
    script_uri: Option<Uri>,
}

#[derive(Deserialize, Serialize)]
struct MatchChosen {
    #[serde(rename = "match")]
    chosen: Option<Value>,
}

impl Notification for MatchChosen {
    type Params = Self;
    const METHOD: &str = "coachlang/matchChosen";
}

/// Returns at once, since the user may have to be asked. What goes wrong is shown as a message.
pub fn set(session: &Arc<Session>, argument: Option<Value>) -> Result<()> {
    let wish = argument.map(serde_json::from_value).transpose();
    let wish = wish.map_err(|error| Error::invalid_params(error.to_string()))?;
    let (session, turn) = (session.clone(), take_turn(session));
    tokio::spawn(async move {
        match pick(&session, wish.unwrap_or_default()).await {
            _ if session.match_turn.load(Ordering::Relaxed) != turn => {}
            Ok(Pick::One(choice)) => adopt(&session, Some(choice)),
            Ok(Pick::None) => adopt(&session, None),
            Ok(Pick::Dismissed) => {}
            Err(reason) => {
                announce(&session);
                say(MessageType::ERROR, &reason);
            }
        }
    });
    Ok(())
}

pub fn unset(session: &Arc<Session>) {
    take_turn(session);
    adopt(session, None);
}

/// A later command overrules one that is still reading or asking.
fn take_turn(session: &Session) -> u64 {
    session.match_turn.fetch_add(1, Ordering::Relaxed) + 1
}

async fn pick(session: &Arc<Session>, wish: Wish) -> std::result::Result<Pick<Choice>, String> {
    let uri = match wish.uri {
        Some(uri) => uri,
        None => {
            match questions::recording(session, wish.script_uri.as_ref().and_then(to_path)).await? {
                Pick::One(uri) => uri,
                Pick::None => return Ok(Pick::None),
                Pick::Dismissed => return Ok(Pick::Dismissed),
            }
        }
    };
    let recording = read(session, uri).await?;
    let (teams, file) = (&recording.game.teams, name(&recording));
    let side = match (wish.side, wish.team) {
        (Some(side), _) => Some(side),
        (None, Some(team)) => {
            let side = teams.side_of(&team).or(team.parse().ok());
            Some(side.ok_or(format!(
                "{file} has no team `{team}`; its teams are {teams}"
            ))?)
        }
        (None, None) => questions::side(session, &file, teams).await,
    };
    Ok(side.map_or(Pick::Dismissed, |side| {
        Pick::One(Choice {
            recording,
            side,
            script_uri: wish.script_uri,
        })
    }))
}

/// The board holds the same copy.
async fn read(session: &Arc<Session>, uri: Uri) -> std::result::Result<Recording, String> {
    let shared = session.clone();
    let read = move |snapshot: &Snapshot| {
        let (files, path) = (
            snapshot.host.file_system(),
            to_path(&uri).unwrap_or_default(),
        );
        let stamp = files.stamp(&path);
        let stamp = stamp.ok_or_else(|| format!("there is no file {}", path.display()))?;
        let game = shared.board.load(files, &uri, true);
        Ok(Recording {
            game: game.map_err(|error| error.message)?,
            uri,
            path,
            stamp,
        })
    };
    let bug = || Err("coachlang has a bug, and failed to read the match; its log says more".into());
    session.aside(read).await.unwrap_or_else(bug)
}

fn name(recording: &Recording) -> String {
    let name = recording.path.file_name().unwrap_or_default();
    name.display().to_string()
}

fn adopt(session: &Arc<Session>, choice: Option<Choice>) {
    let old = std::mem::replace(&mut *session.lenses.choice.lock(), choice.clone());
    if let Some(Choice { recording, .. }) = &choice
        && !recording.game.flaws.is_empty()
        && old.is_none_or(|old| old.recording.path != recording.path)
    {
        let (file, flaws) = (name(recording), &recording.game.flaws);
        say(MessageType::WARNING, &format!("{file} {flaws}"));
    }
    announce(session);
    refresh(session);
}

fn announce(session: &Session) {
    let choice = session.lenses.choice.lock().clone();
    if session.workspace.lock().abilities.hears_of_match {
        let chosen = choice.map(
            |Choice {
                 recording,
                 side,
                 script_uri,
             }| {
                let team = recording.game.teams.name(side);
                json!({"uri": recording.uri, "side": side, "team": team, "scriptUri": script_uri})
            },
        );
        notify::<MatchChosen>(MatchChosen { chosen });
    }
}

fn say(typ: MessageType, message: &str) {
    let message = plain(message);
    notify::<ShowMessage>(ShowMessageParams { typ, message });
}

fn refresh(session: &Session) {
    session.lenses.inputs.lock().clear();
    if session.workspace.lock().abilities.refresh_lenses {
        let client = session.client.clone();
        tokio::spawn(async move { client.code_lens_refresh().await });
    }
}

/// A client asks for lenses after an edit of their own file. Of any other change it must be told.
pub async fn watch_scripts(session: Arc<Session>) {
    let mut published = session.published.subscribe();
    while published.changed().await.is_ok() {
        let inputs = Vec::from_iter(session.lenses.inputs.lock().values().cloned());
        if inputs.is_empty() {
            continue;
        }
        let look = move |now: &Snapshot| inputs.iter().all(|it| now.host.are_current(it));
        if session.aside(look).await == Some(false) {
            refresh(&session);
        }
    }
}

/// Follows a recording that a new match overwrites. If that cannot be read, the old one stays.
pub async fn watch_recording(session: Arc<Session>) {
    let (mut seen, mut tried) = (None, None);
    loop {
        tokio::time::sleep(SETTLING).await;
        let Some(old) = session.lenses.choice.lock().clone() else {
            continue;
        };
        let (path, turn) = (
            old.recording.path.clone(),
            session.match_turn.load(Ordering::Relaxed),
        );
        let look = move |snapshot: &Snapshot| snapshot.host.file_system().stamp(&path);
        let stamp = session.aside(look).await.flatten();
        let has_settled = std::mem::replace(&mut seen, stamp) == stamp;
        if !has_settled || stamp == Some(old.recording.stamp) || stamp == tried {
            continue;
        }
        tried = stamp;
        if let Ok(recording) = read(&session, old.recording.uri.clone()).await
            && session.match_turn.load(Ordering::Relaxed) == turn
        {
            let team = old.recording.game.teams.name(old.side);
            let side = recording.game.teams.side_of(team).unwrap_or(old.side);
            adopt(
                &session,
                Some(Choice {
                    recording,
                    side,
                    ..old
                }),
            );
        }
    }
}
