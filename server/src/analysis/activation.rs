//! Which rules are on, off or deleted, and when. Times are numbers of uses.

use super::{DefId, Names};
use crate::language::NameKind;
use crate::model::Usage;

const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Life {
    deleted: u32,
    ever_on: bool,
    /// Its last switch: the time, and whether it was `on`.
    last_switch: Option<(u32, bool)>,
}

pub struct Activation<'a> {
    names: &'a Names,
    lives: Vec<Life>,
}

impl<'a> Activation<'a> {
    pub fn new(names: &'a Names) -> Self {
        let fresh = Life {
            deleted: NEVER,
            ever_on: false,
            last_switch: None,
        };
        let mut lives = vec![fresh; names.defs.len()];
        // Applying each `all` to each rule would be quadratic, so rules look them up instead.
        let (mut all_on, mut all_off, mut all_deleted) = (Vec::new(), Vec::new(), Vec::new());
        for (time, usage) in (0..).zip(&names.uses) {
            let life = usage.target.map(|id| &mut lives[id as usize]);
            match (usage.reference.usage, usage.reference.key, life) {
                (Usage::On, None, _) => all_on.push(time),
                (Usage::Off, None, _) => all_off.push(time),
                (Usage::Delete, None, _) => all_deleted.push(time),
                (Usage::Delete, _, Some(life)) => life.deleted = life.deleted.min(time),
                (switch @ (Usage::On | Usage::Off), _, Some(life)) => {
                    life.ever_on |= switch == Usage::On;
                    life.last_switch = Some((time, switch == Usage::On));
                }
                _ => {}
            }
        }
        for (def, life) in names
            .defs
            .iter()
            .zip(&mut lives)
            .filter(|(def, _)| def.kind == NameKind::Rule)
        {
            let since = |times: &[u32]| times.partition_point(|&time| time < def.uses.end);
            let deleted = all_deleted.get(since(&all_deleted));
            life.deleted = life.deleted.min(deleted.copied().unwrap_or(NEVER));
            let end = life
                .deleted
                .min(def.later.map_or(NEVER, |id| names.def(id).uses.end));
            for (times, on) in [(&all_on, true), (&all_off, false)] {
                let until = times.partition_point(|&time| time < end);
                if until > since(times) {
                    life.ever_on |= on;
                    life.last_switch = life.last_switch.max(Some((times[until - 1], on)));
                }
            }
        }
        Self { names, lives }
    }

    pub fn deleted_at(&self, id: DefId) -> Option<u32> {
        Some(self.lives[id as usize].deleted).filter(|&time| time != NEVER)
    }

    /// Neither deleted nor replaced when the script ends.
    pub fn survives(&self, id: DefId) -> bool {
        self.deleted_at(id).is_none() && self.names.def(id).later.is_none()
    }

    pub fn ends_on(&self, id: DefId) -> bool {
        self.survives(id)
            && self.lives[id as usize]
                .last_switch
                .is_some_and(|(_, on)| on)
    }

    /// The rules that `all` means at `time`, less those deleted since.
    pub fn all_at(&self, time: usize) -> impl Iterator<Item = DefId> {
        let is_defined = move |id: DefId| self.names.def(id).uses.end as usize <= time;
        let ids = (0..self.lives.len() as DefId).take_while(move |&id| is_defined(id));
        ids.filter(move |&id| {
            let def = self.names.def(id);
            def.kind == NameKind::Rule
                && self.deleted_at(id).is_none()
                && !def.later.is_some_and(is_defined)
        })
    }

    /// For each definition, whether it is ever on, itself or through a rule that is.
    pub fn ever_reached(&self) -> Vec<bool> {
        let mut reached: Vec<_> = self.lives.iter().map(|life| life.ever_on).collect();
        let mut queue: Vec<_> = (0..reached.len()).filter(|&id| reached[id]).collect();
        let mut reached_by_all = 0;
        while let Some(id) = queue.pop() {
            let uses = &self.names.defs[id].uses;
            for usage in &self.names.uses[uses.start as usize..uses.end as usize] {
                let targets = match (usage.reference.key, usage.target) {
                    (None, _) if id > reached_by_all => {
                        std::mem::replace(&mut reached_by_all, id)..id
                    }
                    (_, Some(target)) if usage.reference.kind == NameKind::Rule => {
                        target as usize..target as usize + 1
                    }
                    _ => continue,
                };
                queue.extend(
                    targets.filter(|&target| !std::mem::replace(&mut reached[target], true)),
                );
            }
        }
        reached
    }
}
