//! Which rules are on, off or deleted, and from which use on.
//!
//! A switch or a `delete` touches only the rules that are defined by then.

use index_vec::{IndexVec, index_vec};

use super::{DefId, Names, UseId};
use crate::language::NameKind;
use crate::model::Usage;

const NEVER: UseId = UseId::from_raw_unchecked(u32::MAX);

#[derive(Clone, Copy)]
struct Life {
    deleted: UseId,
    is_replaced: bool,
    ever_on: bool,
    /// Its last switch, and whether that was `on`.
    last_switch: Option<(UseId, bool)>,
}

pub struct Activation {
    lives: IndexVec<DefId, Life>,
}

impl Activation {
    pub fn new(names: &Names) -> Self {
        let fresh = Life {
            deleted: NEVER,
            is_replaced: false,
            ever_on: false,
            last_switch: None,
        };
        let mut lives: IndexVec<DefId, _> = index_vec![fresh; names.defs.len()];
        // Applying each `all` to each rule would be quadratic, so rules look them up instead.
        let (mut all_on, mut all_off, mut all_deleted) = (Vec::new(), Vec::new(), Vec::new());
        for (at, usage) in names.uses.iter_enumerated() {
            let life = usage
                .target
                .filter(|_| !usage.is_early)
                .map(|id| &mut lives[id]);
            match (usage.reference.usage, usage.reference.key, life) {
                (Usage::On, None, _) => all_on.push(at),
                (Usage::Off, None, _) => all_off.push(at),
                (Usage::Delete, None, _) => all_deleted.push(at),
                (Usage::Delete, _, Some(life)) => life.deleted = life.deleted.min(at),
                (switch @ (Usage::On | Usage::Off), _, Some(life)) => {
                    life.ever_on |= switch == Usage::On;
                    life.last_switch = Some((at, switch == Usage::On));
                }
                _ => {}
            }
        }
        for id in names.of_kind(NameKind::Rule) {
            let (def, life) = (names.def(id), &mut lives[id]);
            let since = |uses: &[UseId]| uses.partition_point(|&at| at < def.uses.end);
            let deleted = all_deleted.get(since(&all_deleted));
            life.deleted = life.deleted.min(deleted.copied().unwrap_or(NEVER));
            life.is_replaced = def.later.is_some();
            let end = life
                .deleted
                .min(def.later.map_or(NEVER, |id| names.def(id).uses.end));
            for (uses, on) in [(&all_on, true), (&all_off, false)] {
                let until = uses.partition_point(|&at| at < end);
                if until > since(uses) {
                    life.ever_on |= on;
                    life.last_switch = life.last_switch.max(Some((uses[until - 1], on)));
                }
            }
        }
        Self { lives }
    }

    pub fn deleted_at(&self, id: DefId) -> Option<UseId> {
        Some(self.lives[id].deleted).filter(|&at| at != NEVER)
    }

    /// Neither deleted nor replaced when the script ends.
    pub fn survives(&self, id: DefId) -> bool {
        self.deleted_at(id).is_none() && !self.lives[id].is_replaced
    }

    pub fn ends_on(&self, id: DefId) -> bool {
        self.survives(id) && self.lives[id].last_switch.is_some_and(|(_, on)| on)
    }

    /// For each definition, whether it is ever on, itself or through a rule that is.
    pub fn ever_reached(&self, names: &Names) -> IndexVec<DefId, bool> {
        let mut reached: IndexVec<DefId, _> = self.lives.iter().map(|life| life.ever_on).collect();
        let mut queue: Vec<_> = reached.indices().filter(|&id| reached[id]).collect();
        let mut reached_by_all = DefId::new(0);
        while let Some(id) = queue.pop() {
            for usage in &names.uses[names.def(id).uses.clone()] {
                let targets = match (usage.reference.key, usage.target) {
                    (None, _) if id > reached_by_all => {
                        std::mem::replace(&mut reached_by_all, id)..id
                    }
                    (_, Some(target)) if usage.reference.kind == NameKind::Rule => {
                        target..target + 1
                    }
                    _ => continue,
                };
                for target in (targets.start.index()..targets.end.index()).map(DefId::new) {
                    if !std::mem::replace(&mut reached[target], true) {
                        queue.push(target);
                    }
                }
            }
        }
        reached
    }
}
