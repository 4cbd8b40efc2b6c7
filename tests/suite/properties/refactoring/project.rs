//! Files that the real server edits, and the scripts that they make.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use coachlang_core::analysis::{File, Script};
use coachlang_core::model::Document;
use coachlang_core::settings::Settings;
use serde_json::{Value, json};

use crate::properties::told::told;
use crate::support::Folder;
use crate::support::client::{Client, apply, position_at, uri};

pub type Texts = BTreeMap<&'static str, String>;

pub struct Project {
    pub texts: Texts,
    folder: Folder,
    client: Client,
    /// The file that is being edited.
    open: &'static str,
}

impl Project {
    pub fn new(texts: Texts, open: &'static str) -> Self {
        let files: Vec<_> = texts
            .iter()
            .map(|(name, text)| (*name, text.as_str()))
            .collect();
        let folder = Folder::with(&files);
        let mut client = Client::start(
            &[&folder.path("")],
            json!({"textDocument": {"codeAction": {
                "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["refactor"]}},
            }}}),
        );
        client.open(&uri(&folder.path(open)), &texts[open]);
        Self {
            texts,
            folder,
            client,
            open,
        }
    }

    /// The title of each refactoring at an offset, and the files after it.
    pub fn refactorings(&mut self, offset: usize) -> Vec<(String, Texts)> {
        let at = position_at(&self.texts[self.open], offset);
        let context = json!({"diagnostics": [], "only": ["refactor"]});
        let params = json!({"range": {"start": at, "end": at}, "context": context});
        let actions = self
            .client
            .about("codeAction", &self.uri(self.open), params);
        let actions = actions.as_array().unwrap().iter();
        actions
            .map(|action| {
                (
                    action["title"].as_str().unwrap().into(),
                    self.after(&action["edit"]),
                )
            })
            .collect()
    }

    /// The files after a rename, unless it is refused.
    pub fn rename(&mut self, offset: usize, name: &str) -> Option<Texts> {
        let params = json!({
            "textDocument": {"uri": self.uri(self.open)},
            "position": position_at(&self.texts[self.open], offset),
            "newName": name,
        });
        let response = self.client.ask("textDocument/rename", params);
        response.get("result").map(|edit| self.after(edit))
    }

    fn uri(&self, name: &str) -> String {
        uri(&self.folder.path(name))
    }

    fn after(&self, edit: &Value) -> Texts {
        let edited = |name, text: &String| match edit["changes"].get(self.uri(name)) {
            Some(edits) => apply(text, edits),
            None => text.clone(),
        };
        self.texts
            .iter()
            .map(|(name, text)| (*name, edited(*name, text)))
            .collect()
    }
}

/// What the files tell the players if they are sent in this order.
pub fn told_by(texts: &Texts, order: &[&str]) -> BTreeSet<String> {
    let file = |name: &&str| {
        let document = Document::new(&texts[name]);
        let target = Settings::default().with_comments(&document).target;
        File::new(None, Arc::new(document), target)
    };
    let (main, used) = order.split_last().unwrap();
    told(&Script::new(
        used.iter().map(file).collect(),
        file(main),
        Vec::new(),
    ))
}

pub fn show(texts: &Texts) -> String {
    let files: Vec<_> = texts
        .iter()
        .map(|(name, text)| format!("--- {name}\n{text}"))
        .collect();
    files.join("\n")
}
