//! The workspace at one moment, for any thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use coachlang_core::host::{self, BufferId, FileId, Loaded};
use coachlang_core::language::limits;
use coachlang_core::lints::Options;
use coachlang_core::model::Document;
use coachlang_core::syntax::{Edit, Source};
use tower_lsp_server::ls_types::{self as lsp, Uri};

use super::names::{Buffer, Names};
use crate::lsp::abilities::Abilities;
use crate::lsp::convert::Lines;
use crate::lsp::uri;

pub struct Snapshot {
    pub host: host::Snapshot,
    pub abilities: Abilities,
    pub(super) names: Arc<Names>,
}

/// A file as the client knows it, with the version of its text if it is open.
pub type Versioned = lsp::OptionalVersionedTextDocumentIdentifier;

impl Snapshot {
    pub fn find(&self, uri: &Uri) -> Option<BufferId> {
        self.names.find(uri)
    }

    /// Open or not.
    pub fn file_at(&self, uri: &Uri) -> Option<FileId> {
        let path = self.host.file_system().resolve(&uri::to_path(uri)?);
        Some(self.host.id(&path))
    }

    pub fn is_open(&self, uri: &Uri) -> bool {
        self.names.ids.contains_key(uri)
    }

    pub fn buffers(&self) -> impl Iterator<Item = BufferId> {
        self.names.buffers.keys().copied()
    }

    pub fn buffer(&self, id: BufferId) -> &Buffer {
        &self.names.buffers[&id]
    }

    pub fn lines<'a>(&self, document: &'a Document) -> Lines<'a> {
        Lines::new(document.source(), &self.abilities)
    }

    pub fn lint_options(&self, file: Option<FileId>, loaded: &Loaded) -> Options {
        Options {
            levels: loaded.settings.levels.clone(),
            is_shared: file.is_some_and(|file| self.host.is_used(file)),
            limit: limits::DIAGNOSTICS_IN_EDITOR,
            every_occurrence: true,
            ..Options::default()
        }
    }

    /// The workspace folder that a file is in, or else its own. Without a file, the first.
    pub fn folder_around(&self, file: Option<&Path>) -> Option<PathBuf> {
        let file = file.map(|file| self.host.file_system().resolve(file));
        let mut folders = self.names.folders.iter().map(|(_, folder)| &**folder);
        let around = folders.find(|folder| file.as_ref().is_none_or(|it| it.starts_with(folder)));
        Some(around.or_else(|| file.as_ref()?.parent())?.into())
    }

    /// A file's URI in the client's spelling.
    pub fn uri(&self, path: &Path) -> Uri {
        self.versioned(path).uri
    }

    pub fn versioned(&self, path: &Path) -> Versioned {
        if let Some(id) = self.host.buffer_of(self.host.id(path)) {
            return self.versioned_buffer(id);
        }
        let mut folders = self.names.folders.iter();
        let below = folders.find_map(|(uri, folder)| Some((uri, path.strip_prefix(folder).ok()?)));
        Versioned {
            uri: below.map_or_else(
                || uri::from_path(path),
                |(folder, way)| uri::below(folder, way),
            ),
            version: None,
        }
    }

    pub fn versioned_buffer(&self, id: BufferId) -> Versioned {
        let buffer = self.buffer(id);
        Versioned::new(buffer.uri.clone(), buffer.version)
    }

    pub fn workspace_edit(
        &self,
        files: impl IntoIterator<Item = (Versioned, Source, Vec<Edit>)>,
    ) -> lsp::WorkspaceEdit {
        let files = files
            .into_iter()
            .map(|(file, source, edits)| (file, Lines::new(&source, &self.abilities).edits(edits)));
        if !self.abilities.versioned_edits {
            return lsp::WorkspaceEdit::new(files.map(|(file, edits)| (file.uri, edits)).collect());
        }
        let changes = files.map(|(text_document, edits)| lsp::TextDocumentEdit {
            text_document,
            edits: edits.into_iter().map(lsp::OneOf::Left).collect(),
        });
        lsp::WorkspaceEdit {
            document_changes: Some(lsp::DocumentChanges::Edits(changes.collect())),
            ..Default::default()
        }
    }
}
