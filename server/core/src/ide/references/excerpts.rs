//! Scripts cut down to the messages that bear on one name.
//!
//! Thousands of scripts may use one large file. It is gone through once, not once for each.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{File, Script};
use crate::host::Parts;
use crate::language::NameKind;
use crate::model::{Document, Message, NameKey, Node};

pub(super) struct Excerpt<'a> {
    pub whole: &'a File,
    pub cut: File,
}

pub(super) struct Excerpts<'a> {
    pub files: Vec<Excerpt<'a>>,
    /// For each script, those of its files of which anything is left.
    pub scripts: Vec<Vec<usize>>,
    /// For each file, the scripts that have it.
    pub scripts_with: Vec<Vec<usize>>,
    indices: FxHashMap<*const Document, usize>,
}

impl<'a> Excerpts<'a> {
    pub fn new(script: &'a Script, name: Node, others: &'a [Parts], rival: Option<&str>) -> Self {
        let (mut wholes, mut indices) = (Vec::new(), FxHashMap::default());
        let mut number = |files: &mut dyn Iterator<Item = &'a File>| {
            let mut numbers = Vec::new();
            for file in files {
                let index = *(indices.entry(Arc::as_ptr(&file.document))).or_insert(wholes.len());
                if index == wholes.len() {
                    wholes.push(file);
                }
                numbers.push(index);
            }
            numbers
        };
        let mut scripts = vec![number(&mut script.files().iter())];
        for parts in others {
            scripts.push(number(&mut parts.iter().map(|file| &**file)));
        }

        let files: Vec<_> = match name.name_kind() {
            Some(kind) => {
                let key = |text| NameKey::new(kind, text);
                let keys = [key(name.name()), key(rival.unwrap_or(name.name()))];
                cut(&wholes, |message| mentions(message, kind, keys))
            }
            None => {
                let linked = linked_by_variables(&wholes, name.message);
                cut(&wholes, |message| linked.contains(&message.serial))
            }
        };
        let mut scripts_with = vec![Vec::new(); files.len()];
        for (index, script) in scripts.iter_mut().enumerate() {
            script.retain(|file| !files[*file].cut.document.messages().is_empty());
            for file in script {
                scripts_with[*file].push(index);
            }
        }
        Self {
            files,
            scripts,
            scripts_with,
            indices,
        }
    }

    pub fn script(&self, index: usize) -> Script {
        let files = self.scripts[index].iter();
        let mut files = Vec::from_iter(files.map(|file| self.files[*file].cut.clone()));
        let last = files
            .pop()
            .expect("a script is only reached through a file");
        Script::new(files, last, Vec::new())
    }

    /// The file of the name that was asked about, and the index of its message in the excerpt.
    pub fn position(&self, script: &Script, name: Node) -> (usize, usize) {
        let file = self.indices[&Arc::as_ptr(&script.file_of(name.message).document)];
        let document = &self.files[file].cut.document;
        (file, document.index_at(script.base(name.message) + 1))
    }
}

fn cut<'a>(files: &[&'a File], keep: impl Fn(&Message) -> bool) -> Vec<Excerpt<'a>> {
    let cut = |whole: &&'a File| {
        crate::cancel::checkpoint();
        let mut cut = File::clone(whole);
        cut.document = Arc::new(whole.document.excerpt(&keep));
        Excerpt { whole, cut }
    };
    files.iter().map(cut).collect()
}

/// `(delete all)` parts one rule from a later one of the same name.
fn mentions(message: &Message, kind: NameKind, keys: [NameKey; 2]) -> bool {
    let is_wanted = |key| keys.contains(&key);
    (message.definitions.iter()).any(|definition| is_wanted(definition.key))
        || (message.references.iter())
            .any(|reference| reference.key.map_or(kind == NameKind::Rule, is_wanted))
}

/// The serials of `start` and of each message to which a variable could spread from it, through
/// named parts that have variables in some script.
fn linked_by_variables(files: &[&File], start: &Message) -> FxHashSet<u64> {
    let mut mentioned_in = FxHashMap::<NameKey, Vec<&Message>>::default();
    let mut named_by = FxHashMap::<NameKey, Vec<NameKey>>::default();
    let mut waiting = Vec::new();
    for message in files.iter().flat_map(|file| file.messages()) {
        crate::cancel::checkpoint();
        for key in part_names(message) {
            mentioned_in.entry(key).or_default().push(message);
        }
        for part in (message.definitions.iter()).filter(|part| part.kind != NameKind::Rule) {
            waiting.extend(part.has_variables.then_some(part.key));
            let inside = part.first_reference as usize..part.end_reference as usize;
            for key in (message.references[inside].iter()).filter_map(|inner| inner.key) {
                named_by.entry(key).or_default().push(part.key);
            }
        }
    }
    let mut with_variables = FxHashSet::default();
    while let Some(key) = waiting.pop() {
        with_variables.insert(key);
        waiting.extend(named_by.remove(&key).unwrap_or_default());
    }

    let (mut linked, mut waiting) = (FxHashSet::default(), vec![start]);
    while let Some(message) = waiting.pop() {
        if linked.insert(message.serial) {
            for key in part_names(message).filter(|key| with_variables.contains(key)) {
                waiting.extend(mentioned_in.remove(&key).unwrap_or_default());
            }
        }
    }
    linked
}

/// The conditions, directives, regions and actions that a message defines or names.
fn part_names(message: &Message) -> impl Iterator<Item = NameKey> {
    let defined = message.definitions.iter().map(|it| (it.kind, Some(it.key)));
    let named = message.references.iter().map(|it| (it.kind, it.key));
    let all = defined.chain(named);
    all.filter_map(|(kind, key)| key.filter(|_| kind != NameKind::Rule))
}
