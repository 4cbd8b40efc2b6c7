//! A file that is open in the editor.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tower_lsp_server::ls_types::{TextDocumentContentChangeEvent, Uri};

use super::Stamp;
use crate::lsp::convert::Lines;
use coachlang_core::host::{Loaded, used_paths};
use coachlang_core::lints::Cache;
use coachlang_core::model::Document;
use coachlang_core::syntax::{Encoding, Source, Span};

pub enum Content {
    Script(Arc<Document>),
    Config(Source),
}

pub struct Analysis {
    pub loaded: Loaded,
    /// Each path that was looked at, found or not, and how it was then.
    pub read: Vec<(PathBuf, Option<Stamp>)>,
}

pub struct Buffer {
    pub uri: Uri,
    pub version: i32,
    pub content: Content,
    pub uses: Vec<PathBuf>,
    pub analysis: Option<Analysis>,
    pub is_published: bool,
    /// Another file changed, so what the client holds of this one may be out of date.
    pub is_stale_in_client: bool,
    pub lint_cache: RefCell<Cache>,
    pub action_cache: RefCell<Cache>,
    is_read: bool,
}

impl Buffer {
    pub(super) fn new(uri: Uri, version: i32, text: &str, is_config: bool) -> Self {
        let content = if is_config {
            Content::Config(Source::new(text))
        } else {
            Content::Script(Arc::new(Document::open(text)))
        };
        let (lint_cache, action_cache) = Default::default();
        Self {
            uri,
            version,
            content,
            uses: Vec::new(),
            analysis: None,
            is_published: false,
            is_stale_in_client: false,
            lint_cache,
            action_cache,
            is_read: false,
        }
    }

    pub fn source(&self) -> &Source {
        match &self.content {
            Content::Script(document) => document.source(),
            Content::Config(source) => source,
        }
    }

    pub(super) fn change(
        &mut self,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
        encoding: Encoding,
    ) {
        (self.version, self.is_read) = (version, false);
        for change in changes {
            let source = self.source();
            let (span, text) = match change.range {
                Some(range) => (Lines { source, encoding }.span(range), &change.text[..]),
                None => difference(&source.text(), &change.text),
            };
            match &mut self.content {
                Content::Script(document) => Arc::make_mut(document).edit(span, text),
                Content::Config(source) => _ = source.edit(span, text),
            }
        }
    }

    /// Parses what was edited. Returns whether the files that it uses have changed.
    pub(super) fn refresh(&mut self, key: &Path) -> bool {
        let (false, Content::Script(document)) = (
            std::mem::replace(&mut self.is_read, true),
            &mut self.content,
        ) else {
            return false;
        };
        if !document.is_fresh() {
            Arc::make_mut(document).refresh();
        }
        let folder = key.parent().filter(|_| key.is_absolute());
        let uses: Vec<_> = folder
            .into_iter()
            .flat_map(|folder| used_paths(document, folder))
            .map(|(_, path)| path)
            .collect();
        uses != std::mem::replace(&mut self.uses, uses.clone())
    }
}

/// The one edit that a whole new text amounts to, so that it too is parsed incrementally.
fn difference<'a>(old: &str, new: &'a str) -> (Span, &'a str) {
    let same = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(same).sum();
    let end: usize = old[start..]
        .chars()
        .rev()
        .zip(new[start..].chars().rev())
        .map_while(same)
        .sum();
    (
        Span::new(start, old.len() - end),
        &new[start..new.len() - end],
    )
}
