//! An open script, as a handler sees it.

use std::path::Path;

use coachlang_core::analysis::Script;
use coachlang_core::host::{BufferId, Loaded};
use coachlang_core::ide::{Location, Surroundings};
use coachlang_core::lints::Options;
use coachlang_core::model::Document;
use coachlang_core::syntax::{Edit, Source};
use tower_lsp_server::ls_types as lsp;

use super::names::Buffer;
use super::snapshot::{Snapshot, Versioned};
use crate::lsp::abilities::Abilities;
use crate::lsp::convert::Lines;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub snapshot: &'a Snapshot,
    pub id: BufferId,
    pub loaded: &'a Loaded,
}

impl Snapshot {
    pub fn view<'a>(&'a self, id: BufferId, loaded: &'a Loaded) -> View<'a> {
        View {
            snapshot: self,
            id,
            loaded,
        }
    }
}

impl<'a> View<'a> {
    pub fn script(self) -> &'a Script {
        &self.loaded.script
    }

    pub fn document(self) -> &'a Document {
        &self.script().main().document
    }

    pub fn buffer(self) -> &'a Buffer {
        self.snapshot.buffer(self.id)
    }

    pub fn abilities(self) -> &'a Abilities {
        &self.snapshot.abilities
    }

    pub fn surroundings(self) -> impl Surroundings {
        self.snapshot.host.surroundings(self.id)
    }

    pub fn lines(self) -> Lines<'a> {
        self.lines_of(self.document())
    }

    pub fn lines_of(self, document: &Document) -> Lines<'_> {
        self.snapshot.lines(document)
    }

    pub fn lint_options(self) -> Options {
        let file = self.snapshot.host.file_of(self.id);
        self.snapshot.lint_options(file, self.loaded)
    }

    pub fn uri(self, path: Option<&Path>) -> lsp::Uri {
        self.versioned(path).uri
    }

    fn versioned(self, path: Option<&Path>) -> Versioned {
        match path.filter(|_| path != self.script().main().path.as_deref()) {
            Some(other) => self.snapshot.versioned(other),
            None => self.snapshot.versioned_buffer(self.id),
        }
    }

    pub fn location(self, location: &Location) -> lsp::Location {
        lsp::Location::new(
            self.uri(location.path.as_deref()),
            self.lines_of(&location.document).range(location.span),
        )
    }

    /// Each group of edits comes with some location in its file.
    pub fn workspace_edit(
        self,
        files: impl IntoIterator<Item = (Location, Vec<Edit>)>,
    ) -> lsp::WorkspaceEdit {
        let named = |(file, edits): (Location, _)| self.file_edits(&file, edits);
        self.snapshot.workspace_edit(files.into_iter().map(named))
    }

    pub fn file_edits(self, file: &Location, edits: Vec<Edit>) -> (Versioned, Source, Vec<Edit>) {
        let source = file.document.source().clone();
        (self.versioned(file.path.as_deref()), source, edits)
    }

    pub fn own_edit(self, edits: Vec<Edit>) -> lsp::WorkspaceEdit {
        let file = (
            self.versioned(None),
            self.document().source().clone(),
            edits,
        );
        self.snapshot.workspace_edit([file])
    }
}
