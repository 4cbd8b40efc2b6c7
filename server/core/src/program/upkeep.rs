//! What a program that runs for a whole match still needs of all that it has heard.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};

use super::Program;
use super::code::{Part, RuleId};
use crate::analysis::{Activation, Def, DefId, Names, NodeId, UseId};
use crate::language::{NameKind, limits};

/// How a definition or a token is needed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need<'p> {
    Whole,
    /// A rule that is on.
    On(&'p str),
    /// A rule that can never apply, but whose name must not come to mean another.
    NameOnly(&'p str),
}

impl Program {
    /// Drops the advice and info that ran out before `cycle`.
    pub fn forget_tokens_before(&mut self, cycle: u32) {
        for tokens in &mut self.code.tokens {
            tokens.retain(|token| token.last_cycle >= cycle.into());
        }
        self.plan.take();
    }

    /// The deepest nesting of a definition, with its names written out. Those of rules do not count,
    /// as a rule that is named is run by itself.
    pub fn deepest_definition(&self) -> u32 {
        let names = self.names.clone().resolve();
        let depth = |def: &Def| {
            let targets = names.uses[def.uses.clone()]
                .iter()
                .filter_map(|usage| usage.target);
            let inner = targets
                .map(|id| names.def(id))
                .filter(|def| def.kind != NameKind::Rule);
            let deepest = inner.map(|def| def.depth).max().unwrap_or(0);
            deepest.saturating_add(def.written_depth.into())
        };
        names.defs.iter().map(depth).max().unwrap_or(0)
    }

    /// The tokens and the names of definitions from which a new program would mean the same, now
    /// and after any further messages. They are in the order in which they were heard.
    pub fn needs(&self) -> Vec<(NodeId, Need<'_>)> {
        let names = self.names.clone().resolve();
        let activation = Activation::new(&names);
        let (mut marks, mut needs) = (Marks::new(&names), Vec::new());
        for token in self.code.tokens.iter().flatten() {
            marks.follow(self.uses_in(token.rule));
            needs.push((self.code.rules[token.rule].origin, Need::Whole));
        }

        let mut deleted_names = 0;
        for (id, def) in names.defs.iter_enumerated().rev() {
            let is_last = def.later.is_none();
            if activation.deleted_at(id).is_some() {
                deleted_names += usize::from(is_last);
                marks.named[id] |= is_last && deleted_names <= limits::DELETED_NAMES;
            } else if is_last || marks.named[id] || marks.is_in_all(id) {
                marks.follow(def.uses.clone());
                marks.whole[id] = true;
            }
        }

        for (id, def) in names.defs.iter_enumerated() {
            // Without it, the earlier one would seem to be in force for longer.
            let replaces = def.earlier.is_some_and(|earlier| marks.whole[earlier]);
            let rule = match (def.kind, self.code.bodies[id]) {
                (NameKind::Rule, Part::Written(rule)) => Some(&self.code.rules[rule].name),
                _ => None,
            };
            let need = match rule {
                Some(name) if activation.ends_on(id) => Need::On(name),
                _ if marks.whole[id] => Need::Whole,
                Some(name) if replaces || marks.named[id] => Need::NameOnly(name),
                _ => continue,
            };
            needs.push((def.name, need));
        }
        needs.sort_unstable_by_key(|(origin, _)| *origin);
        needs
    }

    fn uses_in(&self, token: RuleId) -> Range<UseId> {
        let (rule, uses) = (&self.code.rules[token], &self.code.uses.raw);
        let [start, end] = [0, rule.size as usize].map(|items| {
            let element = rule.origin.element + items;
            uses.partition_point(|at| {
                *at < NodeId {
                    element,
                    ..rule.origin
                }
            })
        });
        start.into()..end.into()
    }
}

/// For one sweep from the last definition to the first.
struct Marks<'n> {
    names: &'n Names,
    named: IndexVec<DefId, bool>,
    whole: IndexVec<DefId, bool>,
    /// The earliest `all` so far in a rule that is needed.
    next_all: Option<UseId>,
}

impl<'n> Marks<'n> {
    fn new(names: &'n Names) -> Self {
        let whole = index_vec![false; names.defs.len()];
        let mut named = whole.clone();
        // The sweep would come to these too late. Each is the first of its name, so they are few.
        let early = names.uses.iter().filter(|usage| usage.is_early);
        for target in early.filter_map(|usage| usage.target) {
            named[target] = true;
        }
        Self {
            names,
            named,
            whole,
            next_all: None,
        }
    }

    fn follow(&mut self, uses: Range<UseId>) {
        for usage in &self.names.uses[uses.clone()] {
            if let Some(target) = usage.target {
                self.named[target] = true;
            }
            if usage.reference.key.is_none() {
                self.next_all = Some(uses.start);
            }
        }
    }

    /// Of a definition that was replaced, whether an `all` came before that.
    fn is_in_all(&self, id: DefId) -> bool {
        let def = self.names.def(id);
        let replaced = def.later.map(|later| self.names.def(later).uses.end);
        def.kind == NameKind::Rule && self.next_all.is_some_and(|all| Some(all) < replaced)
    }
}
