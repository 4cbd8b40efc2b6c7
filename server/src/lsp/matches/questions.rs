//! Asks the user for a recording and a team, in any editor.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use coachlang_core::recording::{Side, Teams};
use tower_lsp_server::ls_types::{MessageActionItem, MessageType, Uri};

use crate::disk::{listing, recording::is_recording};
use crate::lsp::session::Session;
use crate::lsp::uri;
use crate::lsp::workspace::Snapshot;

/// The recordings that are offered.
const NEWEST: usize = 20;

pub enum Pick<T> {
    One(T),
    /// The user wants no match.
    None,
    Dismissed,
}

/// Names of files and teams stay text: an editor may make a link of `[text](target)`.
pub fn plain(text: &str) -> String {
    text.replace("](", "] (")
        .replace(char::is_control, "\u{FFFD}")
}

/// The index of the answer.
async fn ask(session: &Session, question: &str, answers: &[String]) -> Option<usize> {
    let item = |answer: &String| MessageActionItem {
        title: plain(answer),
        properties: Default::default(),
    };
    let (client, items) = (&session.client, Vec::from_iter(answers.iter().map(item)));
    let asked =
        client.show_message_request(MessageType::INFO, plain(question), Some(items.clone()));
    let answer = asked.await.ok()??;
    items.iter().position(|item| item.title == answer.title)
}

pub async fn side(session: &Session, file: &str, teams: &Teams) -> Option<Side> {
    let answers = Side::BOTH.map(|side| match teams.name(side) {
        "" => format!("nobody ({})", side.name()),
        team => format!("{team} ({})", side.name()),
    });
    let question = format!("Which team of {file} is ours?");
    Some(Side::BOTH[ask(session, &question, &answers).await?])
}

/// One of those in the folder that the script belongs to.
pub async fn recording(session: &Session, script: Option<PathBuf>) -> Result<Pick<Uri>, String> {
    let list = move |snapshot: &Snapshot| {
        let folder = snapshot.folder_around(script.as_deref())?;
        let found = listing::find_all(&folder, is_recording);
        let mut paths = Vec::from_iter(found.into_iter().flatten());
        paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        Some((folder, paths))
    };
    let listed = session.aside(list).await.flatten();
    let (folder, paths) = listed.ok_or("no folder is open, so name the recording")?;
    let name = |path: &PathBuf| {
        path.strip_prefix(&folder)
            .unwrap_or(path)
            .display()
            .to_string()
    };
    let mut answers = Vec::from_iter(paths.iter().take(NEWEST).map(name));
    let offered = answers.len();
    if session.lenses.choice.lock().is_some() {
        answers.push("No match".into());
    }
    let question = match paths.len() {
        _ if answers.is_empty() => return Err(none_in(&folder)),
        count if count > NEWEST => {
            format!("Which match? These are the newest {NEWEST} of {count}.")
        }
        _ => "Which match?".into(),
    };
    Ok(match ask(session, &question, &answers).await {
        Some(index) if index < offered => Pick::One(uri::from_path(&paths[index])),
        Some(_) => Pick::None,
        None => Pick::Dismissed,
    })
}

fn none_in(folder: &Path) -> String {
    let folder = folder.display();
    format!("there is no recording (`*.rcg` or `*.rcg.gz`) in {folder}")
}
