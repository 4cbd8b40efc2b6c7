//! Boards that an editor has asked for. They follow its buffers, and their drags are its edits.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use coachlang_core::host::Loaded;
use futures::executor::block_on;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tower_lsp_server::jsonrpc;
use tower_lsp_server::ls_types::*;

use super::board::Board;
use super::desk::Desk;
use super::site::Site;
use crate::lsp::handlers::failed;
use crate::lsp::session::Session;
use crate::lsp::workspace::{Snapshot, View};

pub const OPEN: &str = "coachlang.openInBrowser";

#[derive(Default)]
pub struct Boards {
    /// Nothing listens until the first board is asked for.
    site: Mutex<Option<Arc<Site>>>,
    /// Each with its address.
    open: Mutex<Vec<(Arc<Board>, String)>>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Wanted {
    text_document: TextDocumentIdentifier,
    position: Option<Position>,
}

/// It is offered only to one who asks for all actions, or a light bulb would shine on every line.
/// VS Code, which asks by kind for its menus, has its own board.
pub fn action(view: View, params: &CodeActionParams) -> Option<CodeActionOrCommand> {
    let CodeActionContext {
        only, trigger_kind, ..
    } = &params.context;
    let is_asked = only.is_none() && *trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC);
    let wanted = Wanted {
        text_document: params.text_document.clone(),
        position: Some(params.range.start),
    };
    let title = "Open the tactics board in a browser";
    let command = Command::new(title.into(), OPEN.into(), Some(vec![json!(wanted)]));
    is_asked.then(|| match view.abilities().action_literals {
        false => command.into(),
        true => CodeActionOrCommand::CodeAction(CodeAction {
            title: title.into(),
            kind: Some(CodeActionKind::new("source.openBoard.coachlang")),
            command: Some(command),
            ..Default::default()
        }),
    })
}

impl Boards {
    /// Has the client show a script's board, and gives its address.
    pub fn open(&self, session: &Arc<Session>, argument: Option<Value>) -> jsonrpc::Result<Value> {
        let wanted: Wanted = serde_json::from_value(argument.unwrap_or_default())
            .map_err(|error| jsonrpc::Error::invalid_params(error.to_string()))?;
        let script = wanted.text_document.uri;
        if !session.workspace.lock().is_open(&script) {
            return Err(failed("the script is not open".into()));
        }
        let (board, address) = (self.board_for(session, &script))
            .map_err(|error| failed(format!("cannot serve the board: {error:#}")))?;
        if let Some(position) = wanted.position {
            board.move_cursor(script, position);
        }
        tokio::spawn(show(session.clone(), address.clone()));
        Ok(json!({"url": address}))
    }

    fn board_for(&self, session: &Arc<Session>, script: &Uri) -> Result<(Arc<Board>, String)> {
        let (mut site, mut open) = (self.site.lock(), self.open.lock());
        if let Some(known) = open.iter().find(|(board, _)| board.script == *script) {
            return Ok(known.clone());
        }
        let desk = InEditor {
            session: session.clone(),
            main_loop: Handle::current(),
        };
        let board = Arc::new(Board::new(Arc::new(desk), script.clone()));
        let started = site.clone().map_or_else(Site::start, Ok)?;
        let address = site.insert(started).add(board.clone())?;
        open.push((board.clone(), address.clone()));
        Ok((board, address))
    }

    /// A board passes over a file that is not its script's.
    pub fn follow(&self, cursor: &TextDocumentPositionParams) {
        for (board, _) in self.open.lock().iter() {
            board.move_cursor(cursor.text_document.uri.clone(), cursor.position);
        }
    }
}

async fn show(session: Arc<Session>, address: String) {
    let can_show = session.workspace.lock().abilities.shows_documents;
    let page = ShowDocumentParams {
        uri: crate::lsp::uri::from_spelling(&address),
        external: Some(true),
        take_focus: None,
        selection: None,
    };
    if !can_show || session.client.show_document(page).await != Ok(true) {
        let message = format!("The tactics board is at {address}");
        session
            .client
            .show_message(MessageType::INFO, message)
            .await;
    }
}

/// The protocol has no way to ask for a save.
enum Save {}

impl request::Request for Save {
    type Params = Value;
    type Result = bool;
    const METHOD: &str = "coachlang/save";
}

struct InEditor {
    session: Arc<Session>,
    main_loop: Handle,
}

impl Desk for InEditor {
    fn snapshot(&self) -> Result<Snapshot> {
        let session = self.session.clone();
        let take = async move { session.workspace.lock().try_snapshot() };
        block_on(self.main_loop.spawn(take))?.context("coachlang has a bug; its log says more")
    }

    fn stirs(&self) -> watch::Receiver<()> {
        self.session.published.subscribe()
    }

    fn apply(&self, edit: WorkspaceEdit, _: &Loaded) -> Result<()> {
        let answer = block_on(self.session.client.apply_edit(edit))?;
        ensure!(answer.applied, "the editor did not take the edit");
        Ok(())
    }

    fn save(&self, files: Vec<Uri>) -> Result<()> {
        let can_save = self.snapshot()?.abilities.saves_files;
        ensure!(
            can_save || files.is_empty(),
            "the changes are in your editor; save them there"
        );
        let request = self
            .session
            .client
            .send_request::<Save>(json!({"files": files}));
        ensure!(
            !can_save || block_on(request)?,
            "the editor did not save them"
        );
        Ok(())
    }

    fn reveal(&self, uri: Uri, selection: Range) -> Result<()> {
        if self.snapshot()?.abilities.shows_documents {
            block_on(self.session.client.show_document(ShowDocumentParams {
                uri,
                external: None,
                take_focus: Some(true),
                // Editors differ in the end at which they leave the cursor, which says what is chosen.
                selection: Some(Range::new(selection.start, selection.start)),
            }))?;
        }
        Ok(())
    }
}
