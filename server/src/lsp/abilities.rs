//! What the client can do.

use serde_json::Value;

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
    pub refresh_lenses: bool,
    /// It takes `coachlang/tests`.
    pub lists_tests: bool,
    /// It takes `coachlang/matchChosen`.
    pub hears_of_match: bool,
    pub shows_documents: bool,
    /// It takes `coachlang/save`.
    pub saves_files: bool,

    pub max_folds: usize,
    /// It gives a new file no path until that is saved.
    pub new_files_are_untitled: bool,
    pub prepare_rename: bool,
    pub action_literals: bool,
    pub disabled_actions: bool,
    pub file_operations: bool,
    pub completion_kinds: Kinds,
    pub document_symbol_kinds: Kinds,
    pub workspace_symbol_kinds: Kinds,
}

/// The kinds of symbol or of completion that a client knows, as bits.
#[derive(Clone, Copy, Default)]
pub struct Kinds(u64);

impl Kinds {
    /// A client that lists none has those of the first protocol, 1 to 18.
    fn of(listed: Option<&Value>) -> Self {
        let Some(listed) = listed.and_then(Value::as_array) else {
            return Self((1 << 19) - 1);
        };
        let kinds = listed.iter().filter_map(Value::as_u64);
        Self(
            kinds
                .filter(|kind| *kind < 64)
                .fold(0, |set, kind| set | 1 << kind),
        )
    }

    /// `older` is a kind of the first protocol.
    pub fn choose<Kind: serde::Serialize>(self, wanted: Kind, older: Kind) -> Kind {
        let number = serde_json::json!(wanted).as_u64().unwrap_or_default();
        if self.0 & 1 << number == 0 {
            older
        } else {
            wanted
        }
    }
}

impl Abilities {
    /// From the JSON as it came, so that a value of a later protocol does no harm.
    pub fn of(json: &Value) -> Self {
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
        let kinds = |path: &str| Kinds::of(json.pointer(path));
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
            refresh_lenses: is_on("/workspace/codeLens/refreshSupport"),
            lists_tests: is_on("/experimental/tests"),
            hears_of_match: is_on("/experimental/matchChosen"),
            shows_documents: is_on("/window/showDocument/support"),
            saves_files: is_on("/experimental/saveFiles"),
            new_files_are_untitled: is_on("/experimental/newFilesAreUntitled"),
            prepare_rename: is_on("/textDocument/rename/prepareSupport"),
            action_literals: is_on("/textDocument/codeAction/codeActionLiteralSupport"),
            disabled_actions: is_on("/textDocument/codeAction/disabledSupport"),
            file_operations: is_on("/workspace/fileOperations"),
            completion_kinds: kinds("/textDocument/completion/completionItemKind/valueSet"),
            document_symbol_kinds: kinds("/textDocument/documentSymbol/symbolKind/valueSet"),
            workspace_symbol_kinds: kinds("/workspace/symbol/symbolKind/valueSet"),
            max_folds: json
                .pointer("/textDocument/foldingRange/rangeLimit")
                .and_then(|limit| limit.as_u64())
                .map_or(usize::MAX, |limit| limit as usize),
        }
    }
}
