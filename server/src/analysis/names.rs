//! Resolves each use of a name to the definition in force, or else to the first later one.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::File;
use crate::language::{NameKind, limits};
use crate::model::{NameKey, Node, Reference};

/// Definitions are numbered in the order in which they take effect.
pub type DefId = u32;

pub struct Def {
    pub place: u32,
    /// The element that holds the name.
    pub name: u32,
    pub kind: NameKind,
    pub key: NameKey,
    /// The uses inside it. It takes effect after the last of them.
    pub uses: Range<u32>,
    pub earlier: Option<DefId>,
    pub later: Option<DefId>,
    pub is_used: bool,
    /// These four describe it with every name inside written out.
    pub has_variables: bool,
    size: u32,
    depth: u32,
    fingerprint: u64,
}

impl Def {
    /// False in a cycle, and past the limits on expansion.
    pub fn can_expand(&self) -> bool {
        self.size <= limits::EXPANDED_ITEMS && self.depth <= limits::EXPANDED_DEPTH
    }
}

/// A use of a name. Its number in `Names::uses` serves as its time.
pub struct Use {
    pub place: u32,
    pub reference: Reference,
    pub target: Option<DefId>,
    pub is_early: bool,
}

pub struct Names {
    pub defs: Vec<Def>,
    pub uses: Vec<Use>,
    /// The use that closes each cycle.
    pub cycles: Vec<u32>,
    /// For each message and one more, the numbers of its first definition and first use.
    starts: Vec<(DefId, u32)>,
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
            defs: Vec::with_capacity(count),
            uses: Vec::with_capacity(2 * count),
            cycles: Vec::new(),
            starts: Vec::with_capacity(count + 1),
            by_key: FxHashMap::with_capacity_and_hasher(count, FxBuildHasher),
        };
        for file in files {
            for (place, message) in file.placed() {
                let base = names.uses.len() as u32;
                names.starts.push((names.defs.len() as u32, base));
                if skip_refused && file.refuses(message) {
                    continue;
                }
                let mut references = message.references.iter();
                for definition in &message.definitions {
                    let before = (base + definition.end_reference) as usize - names.uses.len();
                    references
                        .by_ref()
                        .take(before)
                        .for_each(|reference| names.add_use(place, reference));
                    names.add_def(Def {
                        place,
                        name: definition.name,
                        kind: definition.kind,
                        key: definition.key,
                        uses: base + definition.first_reference..base + definition.end_reference,
                        earlier: None,
                        later: None,
                        is_used: false,
                        has_variables: definition.has_variables,
                        size: definition.size,
                        depth: u32::from(definition.depth) + 1,
                        fingerprint: mix(definition.fingerprint, file.means_2001(message)),
                    });
                }
                references.for_each(|reference| names.add_use(place, reference));
            }
        }
        names
            .starts
            .push((names.defs.len() as u32, names.uses.len() as u32));

        for usage in &mut names.uses {
            if let (None, Some(key)) = (usage.target, usage.reference.key) {
                usage.target = names.by_key.get(&key).map(|(first, _)| *first);
                usage.is_early = usage.target.is_some();
            }
            if let Some(target) = usage.target {
                names.defs[target as usize].is_used = true;
            }
        }
        names.measure();
        names
    }

    fn add_use(&mut self, place: u32, reference: &Reference) {
        let target = reference
            .key
            .and_then(|key| self.by_key.get(&key))
            .map(|(_, last)| *last);
        self.uses.push(Use {
            place,
            reference: *reference,
            target,
            is_early: false,
        });
    }

    fn add_def(&mut self, mut def: Def) {
        let id = self.defs.len() as DefId;
        let (_, last) = self.by_key.entry(def.key).or_insert((id, id));
        if *last != id {
            def.earlier = Some(*last);
            self.defs[*last as usize].later = Some(id);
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
        let mut states = vec![State::New; self.defs.len()];
        let mut stack = Vec::new();
        for start in 0..self.defs.len() {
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
                let target = self.uses[uses.start as usize]
                    .target
                    .map(|target| target as usize);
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
        &self.defs[id as usize]
    }

    pub fn defs_in(&self, place: u32) -> Range<DefId> {
        self.starts[place as usize].0..self.starts[place as usize + 1].0
    }

    fn times_in(&self, place: u32) -> Range<usize> {
        self.starts[place as usize].1 as usize..self.starts[place as usize + 1].1 as usize
    }

    /// The times of the uses inside a node.
    pub fn times_within(&self, node: Node) -> Range<usize> {
        let all = self.times_in(node.place);
        let before =
            |index| self.uses[all.clone()].partition_point(|u| u.reference.element < index);
        all.start + before(node.index)..all.start + before(node.index + node.size())
    }

    pub fn uses_within(&self, node: Node) -> &[Use] {
        &self.uses[self.times_within(node)]
    }

    pub fn target(&self, reference: Node) -> Option<DefId> {
        self.uses_within(reference).first()?.target
    }

    /// The definition whose name a node is.
    pub fn defined_by(&self, name: Node) -> Option<DefId> {
        let ids = self.defs_in(name.place);
        let defs = &self.defs[ids.start as usize..ids.end as usize];
        // Only in a broken message can one definition lie inside another, and so out of order.
        let found = match name.message.mistakes.is_empty() {
            true => defs.binary_search_by_key(&name.index, |def| def.name).ok(),
            false => defs.iter().position(|def| def.name == name.index),
        };
        found.map(|position| ids.start + position as DefId)
    }

    /// Every definition of a name, in order.
    pub fn all_defs(&self, key: NameKey) -> impl Iterator<Item = DefId> {
        let first = self.by_key.get(&key).map(|(first, _)| *first);
        std::iter::successors(first, |&id| self.def(id).later)
    }

    pub fn is_defined(&self, kind: NameKind, name: &str) -> bool {
        self.by_key.contains_key(&NameKey::new(kind, name))
    }

    /// What a name would mean if it stood in the place of the use at `time`.
    pub fn target_at(&self, key: NameKey, time: usize) -> Option<DefId> {
        let in_force = self
            .all_defs(key)
            .take_while(|&id| self.def(id).uses.end as usize <= time);
        in_force.last().or_else(|| self.all_defs(key).next())
    }

    /// The number of elements in a node with every name inside written out.
    pub fn expanded_size(&self, node: Node) -> u32 {
        let targets = self
            .uses_within(node)
            .iter()
            .filter_map(|usage| usage.target);
        targets.fold(node.size(), |size, id| {
            size.saturating_add(self.def(id).size)
        })
    }

    pub fn has_variables(&self, node: Node) -> bool {
        let mut targets = self
            .uses_within(node)
            .iter()
            .filter_map(|usage| usage.target);
        node.message.has_variables || targets.any(|id| self.def(id).has_variables)
    }

    /// Changes when anything changes that the names in a message stand for.
    pub fn fingerprint(&self, place: u32) -> u64 {
        self.uses[self.times_in(place)]
            .iter()
            .fold(0, |sum, usage| {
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
