//! Routes each message to its handler. No handler awaits the client, so none can block another.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::capabilities::{self, Abilities};
use super::convert::key;
use super::handlers::*;
use super::workspace::{View, Workspace};
use super::{indexer, publisher};

pub struct Shared {
    pub client: Client,
    /// Wakes the publisher.
    pub wake: Notify,
    workspace: Mutex<Workspace>,
}

impl Shared {
    /// A panic in one request must not end all later ones.
    pub fn lock(&self) -> MutexGuard<'_, Workspace> {
        self.workspace
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Server(Arc<Shared>);

impl Server {
    pub fn new(client: Client) -> Self {
        Self(Arc::new(Shared {
            client,
            wake: Notify::new(),
            workspace: Mutex::default(),
        }))
    }

    /// A request about a file that is not open has no answer.
    fn with<T>(
        &self,
        document: &TextDocumentIdentifier,
        handle: impl FnOnce(View) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(self.0.lock().view(&document.uri).and_then(handle))
    }

    fn at<T>(
        &self,
        place: &TextDocumentPositionParams,
        handle: impl FnOnce(View, usize) -> Option<T>,
    ) -> Result<Option<T>> {
        self.with(&place.text_document, |view| {
            handle(view, view.lines().offset(place.position))
        })
    }

    fn update<T>(&self, change: impl FnOnce(&mut Workspace) -> T) -> T {
        self.0.wake.notify_one();
        change(&mut self.0.lock())
    }

    pub async fn board(&self, params: tactics::BoardParams) -> Result<Option<tactics::Board>> {
        self.with(&params.text_document, |view| {
            Some(tactics::board(view, &params))
        })?
        .transpose()
    }

    pub async fn move_point(&self, params: tactics::MoveParams) -> Result<Option<WorkspaceEdit>> {
        self.with(&params.text_document, |view| {
            Some(tactics::move_point(view, &params))
        })?
        .transpose()
    }

    pub async fn pitch(&self, params: tactics::PitchParams) -> Result<Option<tactics::Pitch>> {
        self.at(&params.place, |view, offset| {
            Some(tactics::pitch(view, offset, params.columns))
        })
    }

    pub async fn build(&self, params: build::Params) -> Result<Option<build::Outcome>> {
        self.with(&params.text_document, |view| {
            Some(build::build(view, &params))
        })?
        .transpose()
    }

    pub async fn target(&self, params: build::Params) -> Result<Option<build::TargetInfo>> {
        self.with(&params.text_document, |view| Some(build::target(view)))
    }
}

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let mut workspace = self.0.lock();
        workspace.abilities = Abilities::of(&params.capabilities);
        #[expect(
            deprecated,
            reason = "a client without workspace folders gives only its root"
        )]
        let folders = params.workspace_folders.map_or_else(
            || Vec::from_iter(params.root_uri),
            |folders| folders.into_iter().map(|folder| folder.uri).collect(),
        );
        for folder in &folders {
            workspace.add_folder(folder);
        }
        tokio::spawn(publisher::run(self.0.clone()));
        // A client in another container has a process that we cannot see.
        let process = params
            .process_id
            .filter(|process| publisher::is_running(*process));
        tokio::spawn(publisher::watch(self.0.clone(), process));
        Ok(InitializeResult {
            capabilities: capabilities::ours(workspace.abilities.encoding),
            server_info: Some(ServerInfo {
                name: "coachlang".into(),
                version: Some(env!("CARGO_PKG_VERSION").into()),
            }),
            ..Default::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        let folders = self
            .0
            .lock()
            .folders
            .iter()
            .map(|(folder, _)| folder.clone())
            .collect();
        indexer::start(&self.0, folders);
        if self.0.lock().abilities.watched_files {
            let watchers = serde_json::json!({ "watchers": [{ "globPattern": "**/*.clang" }, { "globPattern": "**/coachlang.toml" }] });
            let registration = Registration {
                id: "files".into(),
                method: "workspace/didChangeWatchedFiles".into(),
                register_options: Some(watchers),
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
        self.update(|workspace| workspace.open(uri, version, &text));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.update(|workspace| {
            workspace.change(
                &params.text_document.uri,
                params.text_document.version,
                params.content_changes,
            )
        });
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.update(|workspace| workspace.close(&params.text_document.uri));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.update(|workspace| {
            params
                .changes
                .iter()
                .for_each(|change| workspace.changed_on_disk(&key(&change.uri)))
        });
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let added = self.update(|workspace| {
            params
                .event
                .removed
                .iter()
                .for_each(|folder| workspace.remove_folder(&folder.uri));
            params
                .event
                .added
                .iter()
                .filter_map(|folder| workspace.add_folder(&folder.uri))
                .collect()
        });
        indexer::start(&self.0, added);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.at(&params.text_document_position_params, assistance::hover)
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.at(&params.text_document_position, assistance::completion)
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        self.at(
            &params.text_document_position_params,
            assistance::signature_help,
        )
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.with(&params.text_document, |view| {
            Some(assistance::inlay_hints(view, params.range))
        })
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        self.at(&params.text_document_position_params, names::definition)
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.at(&params.text_document_position, |view, offset| {
            names::references(view, offset, params.context.include_declaration)
        })
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.at(&params.text_document_position_params, names::highlights)
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.at(&params, names::prepare_rename)
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        self.at(&params.text_document_position, |view, offset| {
            Some(names::rename(view, offset, &params.new_name))
        })?
        .transpose()
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.with(&params.text_document, |view| {
            Some(structure::document_symbols(view))
        })
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<WorkspaceSymbolResponse>> {
        Ok(Some(structure::workspace_symbols(
            &mut self.0.lock(),
            &params.query,
        )))
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.with(&params.text_document, |view| Some(structure::folds(view)))
    }

    async fn selection_range(
        &self,
        params: SelectionRangeParams,
    ) -> Result<Option<Vec<SelectionRange>>> {
        self.with(&params.text_document, |view| {
            params
                .positions
                .iter()
                .map(|position| structure::selection(view, *position))
                .collect()
        })
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        self.with(&params.text_document, structure::links)
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.with(&params.text_document, |view| {
            Some(semantic_tokens::tokens(view, None).into())
        })
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.with(&params.text_document, |view| {
            Some(semantic_tokens::tokens(view, Some(params.range)).into())
        })
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.with(&params.text_document, |view| {
            Some(code_actions::code_actions(view, &params))
        })
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.with(&params.text_document, |view| {
            Some(formatting::format(view, None))
        })
    }

    async fn range_formatting(
        &self,
        params: DocumentRangeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        self.with(&params.text_document, |view| {
            Some(formatting::format(view, Some(params.range)))
        })
    }
}
