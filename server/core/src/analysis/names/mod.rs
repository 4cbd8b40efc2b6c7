//! Resolves each use of a name to the definition in force, or else to the first later one.

mod collector;

use std::hash::BuildHasher;
use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{File, MessageId, NodeId};
use crate::language::{NameKind, limits};
use crate::model::{Message, NameKey, Node, Reference};
pub use collector::NameCollector;

index_vec::define_index_type! {
    /// The number of a definition, in the order in which they take effect.
    pub struct DefId = u32;
    DISABLE_MAX_INDEX_CHECK = cfg!(not(debug_assertions));
}

index_vec::define_index_type! {
    /// The number of a use of a name, in the order of sending.
    pub struct UseId = u32;
    DISABLE_MAX_INDEX_CHECK = cfg!(not(debug_assertions));
}

#[derive(Clone)]
pub struct Def {
    /// The token that holds the name.
    pub name: NodeId,
    pub kind: NameKind,
    pub key: NameKey,
    /// The uses inside it. It takes effect after the last of them.
    pub uses: Range<UseId>,
    pub earlier: Option<DefId>,
    pub later: Option<DefId>,
    pub is_used: bool,
    /// How deep it nests as it is written.
    pub written_depth: u16,
    /// These four describe it with every name inside written out.
    pub has_variables: bool,
    pub(super) size: u32,
    pub depth: u32,
    fingerprint: u64,
}

impl Def {
    /// False in a cycle, and past the limits on expansion.
    pub fn can_expand(&self) -> bool {
        self.size <= limits::EXPANDED_ITEMS && self.depth <= limits::EXPANDED_DEPTH
    }
}

/// A use of a name.
#[derive(Clone)]
pub struct Use {
    pub message: MessageId,
    pub reference: Reference,
    pub target: Option<DefId>,
    /// No definition comes before it, so its target is the first later one.
    pub is_early: bool,
}

#[derive(Clone)]
pub struct Names {
    pub defs: IndexVec<DefId, Def>,
    pub uses: IndexVec<UseId, Use>,
    /// The use that closes each cycle.
    pub cycles: Vec<UseId>,
    /// For each message and one more, the numbers of its first definition and first use.
    starts: IndexVec<MessageId, (DefId, UseId)>,
    /// In the order of their serials. Most files are a few such runs, so no table is needed.
    runs: Vec<Run>,
    /// The first and the last definition of each name.
    by_key: FxHashMap<NameKey, (DefId, DefId)>,
    /// All of them, for a name that has several.
    redefined: FxHashMap<NameKey, Vec<DefId>>,
}

/// Messages that follow each other, and whose serials do.
#[derive(Clone)]
struct Run {
    serials: Range<u64>,
    first: MessageId,
}

impl Names {
    pub(super) fn resolve(files: &[File]) -> Self {
        let (mut messages, mut defs, mut uses) = (0, 0, 0);
        for summary in files.iter().flat_map(|file| file.document.summaries()) {
            messages += 1;
            defs += summary.definitions as usize;
            uses += summary.references as usize;
        }
        let mut collector = NameCollector::with_capacity(messages, defs, uses);
        for file in files {
            for message in file.messages() {
                collector.add(message, file.dialect);
            }
        }
        collector.resolve()
    }

    pub fn def(&self, id: DefId) -> &Def {
        &self.defs[id]
    }

    /// The message must be one of the script's.
    pub fn message_id(&self, message: &Message) -> MessageId {
        let run = &self.runs[self
            .runs
            .partition_point(|run| run.serials.end <= message.serial)];
        assert!(run.serials.contains(&message.serial));
        run.first + (message.serial - run.serials.start) as usize
    }

    pub fn defs_in(&self, message: &Message) -> Range<DefId> {
        let id = self.message_id(message);
        self.starts[id].0..self.starts[id + 1].0
    }

    /// The definitions of one kind, in order.
    pub fn of_kind(&self, kind: NameKind) -> impl DoubleEndedIterator<Item = DefId> + Clone {
        self.defs
            .indices()
            .filter(move |&id| self.def(id).kind == kind)
    }

    fn use_ids_in(&self, id: MessageId) -> Range<UseId> {
        self.starts[id].1..self.starts[id + 1].1
    }

    pub fn use_ids_within(&self, node: Node) -> Range<UseId> {
        let all = self.use_ids_in(self.message_id(node.message));
        let (uses, size) = (&self.uses[all.clone()].raw, node.size() as usize);
        let start = uses.partition_point(|usage| usage.reference.element < node.id);
        let candidates = &uses[start..uses.len().min(start + size)];
        let count = candidates.partition_point(|usage| usage.reference.element < node.id + size);
        all.start + start..all.start + start + count
    }

    pub fn uses_within(&self, node: Node) -> &[Use] {
        if node.message.references.is_empty() {
            return &[];
        }
        &self.uses[self.use_ids_within(node)].raw
    }

    pub(super) fn targets_within(&self, node: Node) -> impl Iterator<Item = &Def> {
        let targets = self
            .uses_within(node)
            .iter()
            .filter_map(|usage| usage.target);
        targets.map(|id| self.def(id))
    }

    pub fn target(&self, reference: Node) -> Option<DefId> {
        self.uses_within(reference).first()?.target
    }

    /// The definition whose name a node is.
    pub fn defined_by(&self, name: Node) -> Option<DefId> {
        let ids = self.defs_in(name.message);
        let defs = &self.defs[ids.clone()].raw;
        // Only in a broken message can one definition lie inside another, and so out of order.
        let found = match name.message.mistakes.is_empty() {
            true => defs
                .binary_search_by_key(&name.id, |def| def.name.element)
                .ok(),
            false => defs.iter().position(|def| def.name.element == name.id),
        };
        found.map(|position| ids.start + position)
    }

    /// Every definition of a name, in order.
    pub fn all_defs(&self, key: NameKey) -> impl DoubleEndedIterator<Item = DefId> {
        self.defs_named(key).iter().copied()
    }

    fn defs_named(&self, key: NameKey) -> &[DefId] {
        match self.by_key.get(&key) {
            None => &[],
            Some((first, last)) if first == last => std::slice::from_ref(first),
            Some(_) => &self.redefined[&key],
        }
    }

    pub fn is_defined(&self, kind: NameKind, name: &str) -> bool {
        self.by_key.contains_key(&NameKey::new(kind, name))
    }

    /// What a name would mean if it stood where another use does.
    pub fn target_at(&self, key: NameKey, at: UseId) -> Option<DefId> {
        let ids = self.defs_named(key);
        let earlier = ids.partition_point(|&id| self.def(id).uses.end <= at);
        ids.get(earlier.saturating_sub(1)).copied()
    }

    /// The rules that `all` means at a use.
    pub fn all_rules_at(&self, at: UseId) -> impl Iterator<Item = DefId> {
        let is_defined = move |id: DefId| self.def(id).uses.end <= at;
        let defined = self.defs.indices().take_while(move |&id| is_defined(id));
        defined.filter(move |&id| {
            self.def(id).kind == NameKind::Rule && !self.def(id).later.is_some_and(is_defined)
        })
    }

    /// Changes when anything changes that the names in a message stand for.
    pub fn fingerprint(&self, id: MessageId) -> u64 {
        self.uses[self.use_ids_in(id)].iter().fold(0, |sum, usage| {
            let def = usage.target.map(|id| self.def(id));
            mix(
                sum,
                def.map(|def| def.can_expand().then_some(def.fingerprint)),
            )
        })
    }
}

fn mix(seed: u64, more: impl std::hash::Hash) -> u64 {
    FxBuildHasher.hash_one((seed ^ 0x9E37_79B9_7F4A_7C15, more))
}
