//! What the client can do, and what we tell it that we can.

use tower_lsp_server::ls_types::*;

use super::handlers::{code_actions, semantic_tokens};
use coachlang_core::ide::hover::Display;
use coachlang_core::syntax::Encoding;

#[derive(Clone, Copy, Default)]
pub struct Abilities {
    pub encoding: Encoding,
    pub hover: Display,
    pub snippets: bool,
    pub markdown_completions: bool,
    pub markdown_signatures: bool,
    pub label_offsets: bool,
    pub definition_links: bool,
    pub symbol_trees: bool,
    pub related_information: bool,
    pub diagnostic_tags: bool,
    pub versioned_edits: bool,
    pub watched_files: bool,
    pub progress: bool,
    pub refresh_tokens: bool,
    pub refresh_hints: bool,
    pub max_folds: usize,
}

impl Abilities {
    pub fn of(client: &ClientCapabilities) -> Self {
        // Paths read better than chains of a dozen options.
        let json = serde_json::to_value(client).unwrap_or_default();
        let is_on = |path: &str| {
            json.pointer(path)
                .is_some_and(|value| value.as_bool() != Some(false) && !value.is_null())
        };
        let list = |path: &str| {
            json.pointer(path)
                .and_then(|value| value.as_array())
                .into_iter()
                .flatten()
                .filter_map(|value| value.as_str())
        };
        let has_markdown = |path: &str| list(path).any(|format| format == "markdown");
        let encoding = list("/general/positionEncodings").find_map(|name| match name {
            "utf-8" => Some(Encoding::Utf8),
            "utf-16" => Some(Encoding::Utf16),
            "utf-32" => Some(Encoding::Chars),
            _ => None,
        });
        let images = is_on("/experimental/hoverImages")
            || list("/general/markdown/allowedTags").any(|tag| tag == "img");
        Self {
            encoding: encoding.unwrap_or_default(),
            hover: Display {
                markdown: has_markdown("/textDocument/hover/contentFormat"),
                images,
            },
            snippets: is_on("/textDocument/completion/completionItem/snippetSupport"),
            markdown_completions: has_markdown(
                "/textDocument/completion/completionItem/documentationFormat",
            ),
            markdown_signatures: has_markdown(
                "/textDocument/signatureHelp/signatureInformation/documentationFormat",
            ),
            label_offsets: is_on(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            definition_links: is_on("/textDocument/definition/linkSupport"),
            symbol_trees: is_on("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            related_information: is_on("/textDocument/publishDiagnostics/relatedInformation"),
            diagnostic_tags: is_on("/textDocument/publishDiagnostics/tagSupport"),
            versioned_edits: is_on("/workspace/workspaceEdit/documentChanges"),
            watched_files: is_on("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            progress: is_on("/window/workDoneProgress"),
            refresh_tokens: is_on("/workspace/semanticTokens/refreshSupport"),
            refresh_hints: is_on("/workspace/inlayHint/refreshSupport"),
            max_folds: json
                .pointer("/textDocument/foldingRange/rangeLimit")
                .and_then(|limit| limit.as_u64())
                .map_or(usize::MAX, |limit| limit as usize),
        }
    }
}

pub fn ours(encoding: Encoding) -> ServerCapabilities {
    let characters = |text: &str| Some(text.chars().map(String::from).collect());
    ServerCapabilities {
        position_encoding: Some(match encoding {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
            Encoding::Chars => PositionEncodingKind::UTF32,
        }),
        text_document_sync: Some(TextDocumentSyncCapability::Options(
            TextDocumentSyncOptions {
                open_close: Some(true),
                change: Some(TextDocumentSyncKind::INCREMENTAL),
                ..Default::default()
            },
        )),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: characters("(\"{"),
            ..Default::default()
        }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: characters("( "),
            retrigger_characters: characters(")}"),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_range_formatting_provider: Some(OneOf::Left(true)),
        inlay_hint_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        selection_range_provider: Some(true.into()),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_link_provider: Some(DocumentLinkOptions {
            resolve_provider: None,
            work_done_progress_options: Default::default(),
        }),
        code_action_provider: Some(
            CodeActionOptions {
                code_action_kinds: Some(code_actions::KINDS.map(|(_, kind)| kind).into()),
                ..Default::default()
            }
            .into(),
        ),
        semantic_tokens_provider: Some(
            SemanticTokensOptions {
                legend: semantic_tokens::legend(),
                range: Some(true),
                full: Some(SemanticTokensFullOptions::Bool(true)),
                ..Default::default()
            }
            .into(),
        ),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(OneOf::Left(true)),
            }),
            ..Default::default()
        }),
        ..Default::default()
    }
}
