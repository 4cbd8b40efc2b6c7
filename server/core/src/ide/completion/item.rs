//! What completion offers.

use crate::language::{Form, Word};
use crate::lints::Lint;
use crate::print::markdown::Page;
use crate::syntax::Span;

pub struct Completions {
    /// What an item replaces.
    pub span: Span,
    pub items: Vec<Item>,
    pub is_incomplete: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Form(Form),
    Word(Word),
    Lint(&'static Lint),
    /// Something with no entry in the manual.
    Other(ItemKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Form,
    Word,
    Name,
    Variable,
    Value,
    Template,
    Setting,
    File,
    Folder,
}

pub struct Item {
    pub label: String,
    /// What the typed text is matched with, if not the label.
    pub filter: Option<String>,
    pub detail: String,
    /// The comment above a name's definition.
    pub comment: String,
    pub(super) subject: Subject,
    pub text: String,
    /// `text` with named slots, in the snippet syntax of LSP.
    pub snippet: Option<String>,
}

impl Item {
    pub fn kind(&self) -> ItemKind {
        match self.subject {
            Subject::Form(_) => ItemKind::Form,
            Subject::Word(_) => ItemKind::Word,
            Subject::Lint(_) => ItemKind::Value,
            Subject::Other(kind) => kind,
        }
    }

    pub fn describe(&self, page: &mut Page) {
        match self.subject {
            Subject::Form(form) => {
                let info = form.info();
                page.prose(info.doc).code("clang", info.example);
            }
            Subject::Word(word) => {
                page.word(word);
            }
            Subject::Lint(lint) => lint.explain(page),
            Subject::Other(_) => {}
        }
        if !self.comment.is_empty() {
            page.text(&self.comment);
        }
    }

    /// For a snippet whose slots all have the form `${1:text}`.
    pub(super) fn with_snippet(self, snippet: &str) -> Self {
        let mut parts = snippet.split("${");
        let mut text = parts.next().unwrap_or_default().to_owned();
        for (_, slot) in parts.filter_map(|part| part.split_once(':')) {
            text += &slot.replacen('}', "", 1);
        }
        Self {
            text,
            snippet: Some(snippet.to_owned()),
            ..self
        }
    }
}

pub(super) fn item(label: impl Into<String>, detail: impl Into<String>, subject: Subject) -> Item {
    let label = label.into();
    Item {
        text: label.clone(),
        label,
        filter: None,
        detail: detail.into(),
        comment: String::new(),
        subject,
        snippet: None,
    }
}

pub(super) fn plain(label: impl Into<String>, detail: impl Into<String>, kind: ItemKind) -> Item {
    item(label, detail, Subject::Other(kind))
}
