//! An open script, as a handler sees it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tower_lsp_server::ls_types as lsp;

use super::{Buffer, Workspace};
use crate::lsp::capabilities::Abilities;
use crate::lsp::convert::Lines;
use coachlang_core::analysis::Script;
use coachlang_core::host::Loaded;
use coachlang_core::ide::Location;
use coachlang_core::ide::Surroundings;
use coachlang_core::language::limits;
use coachlang_core::lints::Options;
use coachlang_core::model::Document;
use coachlang_core::syntax::Edit;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub workspace: &'a Workspace,
    pub key: &'a Path,
    pub buffer: &'a Buffer,
    pub loaded: &'a Loaded,
}

impl<'a> View<'a> {
    pub fn script(self) -> &'a Script {
        &self.loaded.script
    }

    pub fn document(self) -> &'a Document {
        &self.script().main().document
    }

    pub fn abilities(self) -> &'a Abilities {
        &self.workspace.abilities
    }

    pub fn lines(self) -> Lines<'a> {
        self.lines_of(self.document())
    }

    pub fn lines_of(self, document: &Document) -> Lines<'_> {
        Lines {
            source: document.source(),
            encoding: self.abilities().encoding,
        }
    }

    pub fn lint_options(self) -> Options {
        let (levels, is_shared) = (
            self.loaded.settings.levels.clone(),
            self.workspace.used.contains(self.key),
        );
        Options {
            levels,
            is_shared,
            limit: limits::DIAGNOSTICS_IN_EDITOR,
            every_occurrence: true,
            ..Options::default()
        }
    }

    pub fn uri(self, path: Option<&Path>) -> lsp::Uri {
        let other = path
            .filter(|path| *path != self.key)
            .and_then(|path| self.workspace.uri(path));
        other.unwrap_or_else(|| self.buffer.uri.clone())
    }

    pub fn location(self, location: &Location) -> lsp::Location {
        lsp::Location::new(
            self.uri(location.path.as_deref()),
            self.lines_of(&location.document).range(location.span),
        )
    }

    /// Each group of edits comes with some place in its file.
    pub fn workspace_edit(
        self,
        files: impl IntoIterator<Item = (Location, Vec<Edit>)>,
    ) -> lsp::WorkspaceEdit {
        let files = files.into_iter().map(|(file, edits)| {
            let version = self
                .workspace
                .buffers
                .get(file.path.as_deref().unwrap_or(self.key))
                .map(|buffer| buffer.version);
            (
                self.uri(file.path.as_deref()),
                version,
                self.lines_of(&file.document).edits(edits),
            )
        });
        if !self.abilities().versioned_edits {
            return lsp::WorkspaceEdit::new(
                files
                    .map(|(uri, _, edits)| (uri, edits))
                    .collect::<HashMap<_, _>>(),
            );
        }
        let changes = files.map(|(uri, version, edits)| lsp::TextDocumentEdit {
            text_document: lsp::OptionalVersionedTextDocumentIdentifier { uri, version },
            edits: edits.into_iter().map(lsp::OneOf::Left).collect(),
        });
        lsp::WorkspaceEdit {
            document_changes: Some(lsp::DocumentChanges::Edits(changes.collect())),
            ..Default::default()
        }
    }

    pub fn own_edit(self, edits: Vec<Edit>) -> lsp::WorkspaceEdit {
        let file = self.script().main();
        self.workspace_edit([(
            Location {
                path: file.path.clone(),
                document: file.document.clone(),
                span: Default::default(),
            },
            edits,
        )])
    }
}

impl Surroundings for View<'_> {
    fn reload(&self, document: Document) -> Script {
        self.workspace
            .analyse(self.key, Arc::new(document))
            .loaded
            .script
    }

    fn documents(&self) -> Vec<(PathBuf, Arc<Document>)> {
        let mut others = self.workspace.documents();
        others.retain(|(path, _)| path != self.key);
        // The nearest first.
        others.sort_by_cached_key(|(path, _)| {
            self.folder()
                .and_then(|folder| pathdiff::diff_paths(path, folder))
                .map(|way| way.components().count())
        });
        others
    }

    fn related_documents(&self) -> Vec<Arc<Document>> {
        let scripts = self.workspace.related_scripts(self.key, self.script());
        let is_main =
            |file: &coachlang_core::analysis::File| file.path.as_deref() == Some(self.key);
        let users = scripts
            .iter()
            .chain([self.script()])
            .filter(|script| script.files().iter().any(is_main));
        let files = users.flat_map(Script::files).filter(|file| !is_main(file));
        let by_path: HashMap<_, _> = files
            .map(|file| (&file.path, file.document.clone()))
            .collect();
        by_path.into_values().collect()
    }

    fn entries(&self, folder: &Path) -> Vec<String> {
        let names = coachlang_core::host::scripts_beside(folder);
        names
            .filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
            .collect()
    }

    fn folder(&self) -> Option<&Path> {
        self.workspace.home(self.key)
    }
}
