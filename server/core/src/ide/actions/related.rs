//! The names in the other files of every script of which the main file is a part.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Script;
use crate::ide::Surroundings;
use crate::language::NameKind;
use crate::model::{Document, Message, NameKey, Node, Reference};
use crate::rewrite::naming::Namer;
use crate::syntax::Edit;

pub(super) struct Related<'a> {
    script: &'a Script,
    pub world: &'a dyn Surroundings,
    documents: OnceCell<Vec<Arc<Document>>>,
}

impl<'a> Related<'a> {
    pub fn new(script: &'a Script, world: &'a dyn Surroundings) -> Self {
        Self {
            script,
            world,
            documents: OnceCell::new(),
        }
    }

    fn documents(&self) -> &[Arc<Document>] {
        self.documents
            .get_or_init(|| self.world.related_documents())
    }

    fn messages(&self) -> impl Iterator<Item = &Message> {
        let documents = self.documents().iter();
        documents
            .flat_map(|document| document.messages())
            .map(|message| &**message)
    }

    /// Whether the main file is a part of some other file's script.
    pub fn has_users(&self) -> bool {
        self.documents().len() >= self.script.files().len()
    }

    pub fn references(&self) -> impl Iterator<Item = &Reference> {
        self.messages().flat_map(|message| &message.references)
    }

    /// Why edits of the main file would take a name from a script that uses it, or give
    /// one a second meaning there.
    pub fn check_names(&self, edits: &[Edit]) -> Result<(), String> {
        if !self.has_users() {
            return Ok(());
        }
        let old = &*self.script.main().document;
        let edited = &old.edited(edits);
        let (before, after) = (definitions([old]), definitions([edited]));
        let others = definitions(self.documents().iter().map(|document| &**document));
        let used: FxHashSet<_> = self
            .references()
            .filter_map(|reference| reference.key)
            .collect();
        let awaited: FxHashSet<_> = self
            .script
            .names
            .uses
            .iter()
            .filter_map(|usage| usage.reference.key)
            .collect();
        for (key, name) in before.iter().chain(&after) {
            let is_shared = others.contains_key(key) || used.contains(key);
            let clashes = match (before.contains_key(key), after.contains_key(key)) {
                (true, true) => false,
                (false, true) if awaited.contains(key) => others.contains_key(key),
                _ => is_shared,
            };
            if clashes {
                return Err(format!("Another file has the name {} too", name.excerpt()));
            }
        }
        // A variable in a named part belongs to the rule that uses the part, which may be elsewhere.
        let mut shared = self
            .script
            .names
            .defs
            .iter()
            .filter(|def| used.contains(&def.key));
        if shared.any(|def| def.has_variables && def.kind != NameKind::Rule)
            && !variables(old).is_subset(&variables(edited))
        {
            return Err("Another file may use the variable too".into());
        }
        Ok(())
    }

    /// How many files define a name, the main file among them.
    pub fn count_definers(&self, key: NameKey) -> usize {
        let defines = |document: &&Arc<Document>| {
            let mut definitions = document
                .messages()
                .iter()
                .flat_map(|message| &message.definitions);
            definitions.any(|definition| definition.key == key)
        };
        let all = self
            .documents()
            .iter()
            .chain([&self.script.main().document]);
        all.filter(defines).count()
    }
}

/// A token for each name that the documents define.
fn definitions<'a>(
    documents: impl IntoIterator<Item = &'a Document>,
) -> FxHashMap<NameKey, Node<'a>> {
    let messages = documents.into_iter().flat_map(Document::messages);
    let names = messages.flat_map(|message| {
        let definitions = message.definitions.iter();
        definitions.map(|definition| (definition.key, message.node(definition.name)))
    });
    names.collect()
}

fn variables(document: &Document) -> FxHashSet<&str> {
    let messages = document.messages().iter();
    let nodes = messages.flat_map(|message| message.first_node().whole_message());
    nodes
        .filter(|node| node.is_variable())
        .map(Node::text)
        .collect()
}

/// Gives out names that no related script defines or uses.
pub(super) struct NewNames<'a> {
    script: &'a Script,
    taken: FxHashSet<NameKey>,
    namers: FxHashMap<NameKind, Namer>,
}

impl<'a> NewNames<'a> {
    pub fn new(related: &Related<'a>) -> Self {
        let files = related.script.files().iter();
        let mut taken = FxHashSet::default();
        for message in files
            .flat_map(|file| file.messages())
            .chain(related.messages())
        {
            taken.extend(message.definitions.iter().map(|definition| definition.key));
            taken.extend(
                message
                    .references
                    .iter()
                    .filter_map(|reference| reference.key),
            );
        }
        Self {
            taken,
            script: related.script,
            namers: FxHashMap::default(),
        }
    }

    /// Takes exactly this name, if it is free.
    pub fn claim(&mut self, kind: NameKind, name: &str) -> bool {
        self.taken.insert(NameKey::new(kind, name))
    }

    pub fn like(&mut self, kind: NameKind, wanted: &str, length: usize) -> String {
        loop {
            let namer = self
                .namers
                .entry(kind)
                .or_insert_with(|| Namer::of_kind(self.script, kind));
            let name = namer.fresh(wanted, length);
            if self.claim(kind, &name) {
                return name;
            }
        }
    }
}
