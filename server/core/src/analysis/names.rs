//! Resolves each use of a name to the definition in force, or else to the first later one.

use std::hash::BuildHasher;
use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{File, MessageId, NodeId};
use crate::language::{NameKind, limits};
use crate::model::{Message, NameKey, Node, Reference};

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
    /// These four describe it with every name inside written out.
    pub has_variables: bool,
    pub(super) size: u32,
    depth: u32,
    fingerprint: u64,
}

impl Def {
    /// False in a cycle, and past the limits on expansion.
    pub fn can_expand(&self) -> bool {
        self.size <= limits::EXPANDED_ITEMS && self.depth <= limits::EXPANDED_DEPTH
    }
}

/// A use of a name.
pub struct Use {
    pub message: MessageId,
    pub reference: Reference,
    pub target: Option<DefId>,
    pub is_early: bool,
}

pub struct Names {
    pub defs: IndexVec<DefId, Def>,
    pub uses: IndexVec<UseId, Use>,
    /// The use that closes each cycle.
    pub cycles: Vec<UseId>,
    /// For each message and one more, the numbers of its first definition and first use.
    starts: IndexVec<MessageId, (DefId, UseId)>,
    by_serial: FxHashMap<u64, MessageId>,
    /// The first and the last definition of each name.
    by_key: FxHashMap<NameKey, (DefId, DefId)>,
}

impl Names {
    pub(super) fn resolve(files: &[File], skip_refused: bool) -> Self {
        let count = files
            .iter()
            .map(|file| file.document.messages().len())
            .sum();
        let mut names = Self {
            defs: IndexVec::with_capacity(count),
            uses: IndexVec::with_capacity(2 * count),
            cycles: Vec::new(),
            starts: IndexVec::with_capacity(count + 1),
            by_serial: FxHashMap::with_capacity_and_hasher(count, FxBuildHasher),
            by_key: FxHashMap::with_capacity_and_hasher(count, FxBuildHasher),
        };
        for file in files {
            for (id, message) in file.numbered() {
                let base = names.uses.next_idx();
                names.starts.push((names.defs.next_idx(), base));
                names.by_serial.insert(message.serial, id);
                if skip_refused && file.dialect.refuses(message) {
                    continue;
                }
                let mut references = message.references.iter();
                for definition in &message.definitions {
                    let uses = base + definition.first_reference as usize
                        ..base + definition.end_reference as usize;
                    for reference in references
                        .by_ref()
                        .take(uses.end.index() - names.uses.len())
                    {
                        names.add_use(id, reference);
                    }
                    names.add_def(Def {
                        name: NodeId {
                            message: id,
                            element: definition.name,
                        },
                        kind: definition.kind,
                        key: definition.key,
                        uses,
                        earlier: None,
                        later: None,
                        is_used: false,
                        has_variables: definition.has_variables,
                        size: definition.size,
                        depth: u32::from(definition.depth) + 1,
                        fingerprint: mix(definition.fingerprint, file.dialect.means_2001(message)),
                    });
                }
                references.for_each(|reference| names.add_use(id, reference));
            }
        }
        names
            .starts
            .push((names.defs.next_idx(), names.uses.next_idx()));

        for usage in &mut names.uses {
            if let (None, Some(key)) = (usage.target, usage.reference.key) {
                usage.target = names.by_key.get(&key).map(|(first, _)| *first);
                usage.is_early = usage.target.is_some();
            }
            if let Some(target) = usage.target {
                names.defs[target].is_used = true;
            }
        }
        names.measure();
        names
    }

    fn add_use(&mut self, message: MessageId, reference: &Reference) {
        let target = reference
            .key
            .and_then(|key| self.by_key.get(&key))
            .map(|(_, last)| *last);
        self.uses.push(Use {
            message,
            reference: *reference,
            target,
            is_early: false,
        });
    }

    fn add_def(&mut self, mut def: Def) {
        let id = self.defs.next_idx();
        let (_, last) = self.by_key.entry(def.key).or_insert((id, id));
        if *last != id {
            def.earlier = Some(*last);
            self.defs[*last].later = Some(id);
            *last = id;
        }
        self.defs.push(def);
    }

    /// Sums each definition's expansion and finds the cycles. It keeps its own stack, as a chain
    /// of names may be very long.
    fn measure(&mut self) {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            New,
            Open,
            Done,
        }
        let mut states: IndexVec<DefId, _> = index_vec::index_vec![State::New; self.defs.len()];
        let mut stack = Vec::new();
        for start in self.defs.indices() {
            if states[start] == State::New {
                stack.push((start, self.defs[start].uses.clone(), 0));
            }
            while let Some((id, uses, deepest)) = stack.last_mut() {
                states[*id] = State::Open;
                if uses.start == uses.end {
                    self.defs[*id].depth = self.defs[*id].depth.saturating_add(*deepest);
                    states[*id] = State::Done;
                    stack.pop();
                    continue;
                }
                let target = self.uses[uses.start].target;
                let (size, depth, has_variables, fingerprint) = match target.map(|t| (t, states[t]))
                {
                    Some((target, State::New)) => {
                        stack.push((target, self.defs[target].uses.clone(), 0));
                        continue;
                    }
                    Some((_, State::Open)) => {
                        self.cycles.push(uses.start);
                        (u32::MAX, 0, false, 0)
                    }
                    Some((target, State::Done)) => {
                        let inner = &self.defs[target];
                        (
                            inner.size,
                            inner.depth,
                            inner.has_variables,
                            inner.fingerprint,
                        )
                    }
                    None => (0, 0, false, 0),
                };
                let def = &mut self.defs[*id];
                def.size = def.size.saturating_add(size);
                def.has_variables |= has_variables;
                def.fingerprint = mix(def.fingerprint, fingerprint);
                *deepest = depth.max(*deepest);
                uses.start += 1;
            }
        }
    }

    pub fn def(&self, id: DefId) -> &Def {
        &self.defs[id]
    }

    /// The message must be one of the script's.
    pub fn message_id(&self, message: &Message) -> MessageId {
        self.by_serial[&message.serial]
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
        let before = |id| {
            self.uses[all.clone()]
                .raw
                .partition_point(|u| u.reference.element < id)
        };
        all.start + before(node.id)..all.start + before(node.id + node.size() as usize)
    }

    pub fn uses_within(&self, node: Node) -> &[Use] {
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
    pub fn all_defs(&self, key: NameKey) -> impl Iterator<Item = DefId> {
        let first = self.by_key.get(&key).map(|(first, _)| *first);
        std::iter::successors(first, |&id| self.def(id).later)
    }

    pub fn is_defined(&self, kind: NameKind, name: &str) -> bool {
        self.by_key.contains_key(&NameKey::new(kind, name))
    }

    /// What a name would mean if it stood where another use does.
    pub fn target_at(&self, key: NameKey, at: UseId) -> Option<DefId> {
        let in_force = self
            .all_defs(key)
            .take_while(|&id| self.def(id).uses.end <= at);
        in_force.last().or_else(|| self.all_defs(key).next())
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
