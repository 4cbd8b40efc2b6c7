//! What we tell the client that we can do.

use tower_lsp_server::ls_types::*;

use super::abilities::Abilities;
use super::browser;
use super::handlers::{code_actions, lenses, semantic_tokens};
use coachlang_core::syntax::Encoding;

pub fn ours(abilities: &Abilities) -> ServerCapabilities {
    let characters = |text: &str| Some(text.chars().map(String::from).collect());
    let commands = [browser::OPEN, lenses::SET_MATCH, lenses::UNSET_MATCH].into_iter();
    let commands = commands.chain((!abilities.action_literals).then_some(code_actions::APPLY));
    ServerCapabilities {
        position_encoding: Some(match abilities.encoding {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
            Encoding::Chars => PositionEncodingKind::UTF32,
        }),
        text_document_sync: Some(TextDocumentSyncCapability::Options(
            TextDocumentSyncOptions {
                open_close: Some(true),
                change: Some(TextDocumentSyncKind::INCREMENTAL),
                save: Some(true.into()),
                ..Default::default()
            },
        )),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: characters("(\"{/"),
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
        rename_provider: Some(match abilities.prepare_rename {
            false => OneOf::Left(true),
            true => OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            }),
        }),
        document_link_provider: Some(DocumentLinkOptions {
            resolve_provider: None,
            work_done_progress_options: Default::default(),
        }),
        code_action_provider: Some(match abilities.action_literals {
            false => true.into(),
            true => CodeActionProviderCapability::Options(CodeActionOptions {
                code_action_kinds: Some(code_actions::KINDS.map(|(_, kind)| kind).into()),
                ..Default::default()
            }),
        }),
        code_lens_provider: Some(CodeLensOptions {
            resolve_provider: None,
        }),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: commands.map(String::from).collect(),
            ..Default::default()
        }),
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
            file_operations: abilities.file_operations.then(file_operations),
        }),
        ..Default::default()
    }
}

/// A used file may have any name, and lie in any folder.
fn file_operations() -> WorkspaceFileOperationsServerCapabilities {
    let any = Some(FileOperationRegistrationOptions {
        filters: vec![FileOperationFilter {
            scheme: Some("file".into()),
            pattern: FileOperationPattern {
                glob: "**/*".into(),
                ..Default::default()
            },
        }],
    });
    WorkspaceFileOperationsServerCapabilities {
        will_rename: any.clone(),
        did_rename: any.clone(),
        did_create: any.clone(),
        did_delete: any,
        ..Default::default()
    }
}
