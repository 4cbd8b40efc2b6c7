//! Routes each message to its handler.
//!
//! Notifications, and requests whose cost is small and bounded, are handled on the main loop. The
//! others take a snapshot there and leave it. No handler awaits the client.

use std::sync::Arc;

use coachlang_core::host::{FileSystem, Parts};
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::abilities::Abilities;
use super::handlers::*;
use super::session::Session;
use super::transport::leave_main_loop;
use super::workspace::{Snapshot, View, Workspace};
use super::{browser, capabilities, closed, indexer, logs, matches, publisher, suites, watcher};

#[derive(Clone)]
pub struct Server(Arc<Session>, Arc<browser::Boards>);

/// A request about a file that is not open has no answer.
fn in_view<T>(
    snapshot: &Snapshot,
    document: &TextDocumentIdentifier,
    handle: impl FnOnce(View) -> Option<T>,
) -> Option<T> {
    let id = snapshot.find(&document.uri)?;
    let loaded = snapshot.host.load(id)?;
    handle(snapshot.view(id, &loaded))
}

impl Server {
    pub fn new(client: Client, files: Arc<dyn FileSystem>) -> Self {
        Self(Arc::new(Session::new(client, files)), Arc::default())
    }

    fn snapshot(&self) -> Snapshot {
        self.0.workspace.lock().snapshot()
    }

    /// Answers on the main loop.
    fn at_once<T>(
        &self,
        document: &TextDocumentIdentifier,
        handle: impl FnOnce(View) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(in_view(&self.snapshot(), document, handle))
    }

    /// Answers on a worker, which may learn of changes on disk.
    async fn aside<T>(&self, handle: impl FnOnce(&Snapshot) -> Option<T>) -> Result<Option<T>> {
        let snapshot = self.snapshot();
        leave_main_loop().await;
        let answer = handle(&snapshot);
        if snapshot.host.has_changes() {
            self.0.changed.notify_one();
        }
        Ok(answer)
    }

    async fn with<T>(
        &self,
        document: &TextDocumentIdentifier,
        handle: impl FnOnce(View) -> Option<T>,
    ) -> Result<Option<T>> {
        self.0.workspace.lock().follow_links_of(&document.uri);
        self.aside(|snapshot| {
            snapshot.host.poll(snapshot.find(&document.uri));
            in_view(snapshot, document, handle)
        })
        .await
    }

    async fn at<T>(
        &self,
        cursor: &TextDocumentPositionParams,
        handle: impl FnOnce(View, usize) -> Option<T>,
    ) -> Result<Option<T>> {
        let handle = |view: View| handle(view, view.lines().offset(cursor.position));
        self.with(&cursor.text_document, handle).await
    }

    /// The same, with each other script that shares a file.
    async fn among_relatives<T>(
        &self,
        cursor: &TextDocumentPositionParams,
        handle: impl FnOnce(View, &[Parts], usize) -> Option<T>,
    ) -> Result<Option<T>> {
        self.0.workspace.lock().follow_all_links();
        self.aside(|snapshot| {
            let id = snapshot.find(&cursor.text_document.uri)?;
            let (loaded, others) = snapshot.host.load_with_relatives(id)?;
            let view = snapshot.view(id, &loaded);
            handle(view, &others, view.lines().offset(cursor.position))
        })
        .await
    }

    pub fn edit(&self, params: DidChangeTextDocumentParams) {
        self.update(|workspace| {
            workspace.change(
                &params.text_document.uri,
                params.text_document.version,
                params.content_changes,
            )
        });
    }

    fn update(&self, change: impl FnOnce(&mut Workspace)) {
        self.0.changed.notify_one();
        change(&mut self.0.workspace.lock());
    }

    pub async fn tactics(
        self,
        method: &str,
        params: tactics::Params,
    ) -> Result<Option<tactics::Answer>> {
        let (memory, rest) = (&self.0.board, Value::Object(params.rest));
        self.with(&params.text_document, |view| {
            Some(tactics::answer(view, memory, method, rest))
        })
        .await?
        .transpose()
    }

    pub async fn build(&self, params: build::Params) -> Result<Option<build::Outcome>> {
        self.with(&params.text_document, |view| {
            Some(build::build(view, &params))
        })
        .await?
        .transpose()
    }

    pub async fn run_tests(&self, params: testing::Params) -> Result<Option<testing::Run>> {
        self.aside(|snapshot| testing::run(snapshot, &params)).await
    }

    pub async fn cursor(&self, params: TextDocumentPositionParams) {
        self.1.follow(&params);
    }

    pub async fn target(&self, params: build::Params) -> Result<Option<build::TargetInfo>> {
        self.at_once(&params.text_document, |view| Some(build::target(view)))
    }
}

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let mut workspace = self.0.workspace.lock();
        // `leniency` has put all of the client's capabilities there.
        workspace.abilities = Abilities::of(&params.capabilities.experimental.unwrap_or_default());
        #[expect(
            deprecated,
            reason = "a client without workspace folders gives only its root"
        )]
        let folders = params
            .workspace_folders
            .map_or_else(|| Vec::from_iter(params.root_uri), uris);
        let (version, client) = (
            env!("CARGO_PKG_VERSION"),
            params.client_info.map(|it| it.name),
        );
        tracing::info!(version, client, folders = folders.len(), "initializing");
        workspace.change_folders(&[], folders);

        // A client in another container has a process that we cannot see.
        let process = params.process_id.filter(|id| watcher::is_running(*id));
        tokio::spawn(watcher::poll(self.0.clone(), process));
        tokio::spawn(watcher::scan(self.0.clone()));
        tokio::spawn(publisher::run(self.0.clone()));
        tokio::spawn(closed::run(self.0.clone()));
        tokio::spawn(suites::run(self.0.clone()));
        tokio::spawn(logs::run(self.0.clone()));
        tokio::spawn(matches::watch_scripts(self.0.clone()));
        tokio::spawn(matches::watch_recording(self.0.clone()));
        Ok(InitializeResult {
            capabilities: capabilities::ours(&workspace.abilities),
            server_info: Some(ServerInfo {
                name: "coachlang".into(),
                version: Some(version.into()),
            }),
            ..Default::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        let workspace = self.0.workspace.lock();
        if workspace.has_folders() {
            tokio::spawn(indexer::run(self.0.clone()));
        }
        if workspace.abilities.watched_files {
            let patterns = ["**/*.clang", "**/coachlang.toml", "**/*.test.toml"];
            let watchers = patterns.map(|pattern| json!({"globPattern": pattern}));
            let registration = Registration {
                id: "files".into(),
                method: "workspace/didChangeWatchedFiles".into(),
                register_options: Some(json!({"watchers": watchers})),
            };
            let client = self.0.client.clone();
            tokio::spawn(async move { client.register_capability(vec![registration]).await });
        }
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem {
            uri, version, text, ..
        } = params.text_document;
        self.update(|workspace| {
            workspace.open(uri, version, &text);
        });
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.edit(params);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.update(|workspace| workspace.close(&params.text_document.uri));
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.0.needs_scan.notify_one();
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let uris = params.changes.iter().map(|change| &change.uri);
        self.update(|workspace| workspace.changed_on_disk(uris));
        self.0.needs_scan.notify_one();
    }

    async fn did_create_files(&self, _: CreateFilesParams) {
        self.0.needs_scan.notify_one();
    }

    async fn did_rename_files(&self, _: RenameFilesParams) {
        self.0.needs_scan.notify_one();
    }

    async fn did_delete_files(&self, _: DeleteFilesParams) {
        self.0.needs_scan.notify_one();
    }

    async fn will_rename_files(&self, params: RenameFilesParams) -> Result<Option<WorkspaceEdit>> {
        self.0.workspace.lock().follow_all_links();
        self.aside(|snapshot| files::will_rename(snapshot, &params.files))
            .await
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let (removed, added) = (uris(params.event.removed), uris(params.event.added));
        if added.is_empty() {
            self.0.needs_scan.notify_one();
        } else {
            tokio::spawn(indexer::run(self.0.clone()));
        }
        self.update(|workspace| workspace.change_folders(&removed, added));
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.at(&params.text_document_position_params, assistance::hover)
            .await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let (snapshot, cursor) = (self.snapshot(), params.text_document_position);
        let id = snapshot.find(&cursor.text_document.uri);
        Ok(id.and_then(|id| assistance::completion(&snapshot, id, cursor.position)))
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        let cursor = params.text_document_position_params;
        self.at_once(&cursor.text_document, |view| {
            assistance::signature_help(view, view.lines().offset(cursor.position))
        })
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let handle = |view: View| Some(assistance::inlay_hints(view, params.range));
        self.with(&params.text_document, handle).await
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        self.at(&params.text_document_position_params, names::definition)
            .await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.among_relatives(&params.text_document_position, |view, others, offset| {
            names::references(view, others, offset, params.context.include_declaration)
        })
        .await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.at(&params.text_document_position_params, names::highlights)
            .await
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.at_once(&params.text_document, |view| {
            names::prepare_rename(view, view.lines().offset(params.position))
        })
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        self.among_relatives(&params.text_document_position, |view, others, offset| {
            Some(names::rename(view, others, offset, &params.new_name))
        })
        .await?
        .transpose()
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        let handle = |view: View| Some(structure::document_symbols(view));
        self.with(&params.text_document, handle).await
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<WorkspaceSymbolResponse>> {
        self.aside(|snapshot| Some(structure::workspace_symbols(snapshot, &params.query)))
            .await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.with(&params.text_document, |view| Some(structure::folds(view)))
            .await
    }

    async fn selection_range(
        &self,
        params: SelectionRangeParams,
    ) -> Result<Option<Vec<SelectionRange>>> {
        self.at_once(&params.text_document, |view| {
            let positions = params.positions.iter();
            positions
                .map(|at| structure::selection(view, *at))
                .collect()
        })
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        self.at_once(&params.text_document, |view| Some(structure::links(view)))
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        let handle = |view: View| Some(semantic_tokens::tokens(view, None).into());
        self.with(&params.text_document, handle).await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        let handle = |view: View| Some(semantic_tokens::tokens(view, Some(params.range)).into());
        self.with(&params.text_document, handle).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let handle = |view: View| {
            let mut actions = code_actions::code_actions(view, &params);
            actions.extend(browser::action(view, &params));
            Some(actions)
        };
        self.with(&params.text_document, handle).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let argument = params.arguments.into_iter().next();
        match &*params.command {
            browser::OPEN => return self.1.open(&self.0, argument).map(Some),
            lenses::SET_MATCH => matches::set(&self.0, argument)?,
            lenses::UNSET_MATCH => matches::unset(&self.0),
            code_actions::APPLY => {
                let (edit, client) = (code_actions::edit_of(argument)?, self.0.client.clone());
                tokio::spawn(async move { client.apply_edit(edit).await });
            }
            other => {
                return Err(Error::invalid_params(format!(
                    "there is no command `{other}`"
                )));
            }
        }
        Ok(None)
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        if self.0.lenses.choice.lock().is_none() {
            return Ok(Some(Vec::new()));
        }
        // The diagnostics go first, and have the machine to themselves.
        let (mut published, snapshot) = (self.0.published.subscribe(), self.snapshot());
        self.0.changed.notify_one();
        leave_main_loop().await;
        let _ = published.changed().await;
        let found = lenses::lenses(&snapshot, &params.text_document.uri, &self.0.lenses);
        // A used file may have been edited meanwhile.
        self.0.changed.notify_one();
        Ok(found)
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        let handle = |view: View| Some(formatting::format(view, None));
        self.with(&params.text_document, handle).await
    }

    async fn range_formatting(
        &self,
        params: DocumentRangeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        let handle = |view: View| Some(formatting::format(view, Some(params.range)));
        self.with(&params.text_document, handle).await
    }
}

fn uris(folders: Vec<WorkspaceFolder>) -> Vec<Uri> {
    folders.into_iter().map(|folder| folder.uri).collect()
}
