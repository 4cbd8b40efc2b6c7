//! Takes in messages one by one, and then ties up what needs all of them.

use index_vec::IndexVec;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Def, DefId, Names, Run, Use, mix};
use crate::analysis::{MessageId, NodeId};
use crate::model::{Dialect, Message, Reference};

#[derive(Clone)]
pub struct NameCollector(Names);

impl Default for NameCollector {
    fn default() -> Self {
        Self::with_capacity(0, 0, 0)
    }
}

impl NameCollector {
    pub fn with_capacity(messages: usize, defs: usize, uses: usize) -> Self {
        Self(Names {
            defs: IndexVec::with_capacity(defs),
            uses: IndexVec::with_capacity(uses),
            cycles: Vec::new(),
            starts: IndexVec::with_capacity(messages + 1),
            runs: Vec::new(),
            redefined: FxHashMap::default(),
            by_key: FxHashMap::with_capacity_and_hasher(defs, FxBuildHasher),
        })
    }

    /// Gives a message its number, but takes none of its names.
    #[inline]
    pub fn skip(&mut self, message: &Message) -> MessageId {
        let names = &mut self.0;
        let id = names
            .starts
            .push((names.defs.next_idx(), names.uses.next_idx()));
        match names.runs.last_mut() {
            Some(run) if run.serials.end == message.serial => run.serials.end += 1,
            _ => names.runs.push(Run {
                serials: message.serial..message.serial + 1,
                first: id,
            }),
        }
        id
    }

    #[inline]
    pub fn add(&mut self, message: &Message, dialect: Dialect) -> MessageId {
        let (id, names) = (self.skip(message), &mut self.0);
        let (base, mut references) = (names.uses.next_idx(), message.references.iter());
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
                written_depth: definition.depth,
                has_variables: definition.has_variables,
                size: definition.size,
                depth: u32::from(definition.depth) + 1,
                fingerprint: mix(definition.fingerprint, dialect.means_2001(message)),
            });
        }
        for reference in references {
            names.add_use(id, reference);
        }
        id
    }

    pub fn resolve(self) -> Names {
        let mut names = self.0;
        names.runs.sort_by_key(|run| run.serials.start);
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
}

impl Names {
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

    #[inline]
    fn add_def(&mut self, mut def: Def) {
        let id = self.defs.next_idx();
        let (first, last) = self.by_key.entry(def.key).or_insert((id, id));
        if *last != id {
            def.earlier = Some(*last);
            self.defs[*last].later = Some(id);
            self.redefined
                .entry(def.key)
                .or_insert_with(|| vec![*first])
                .push(id);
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
}
