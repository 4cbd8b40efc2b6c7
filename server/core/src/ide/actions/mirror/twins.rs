//! Finds or makes the twin of a definition, and of all that it uses.

use rustc_hash::FxHashMap;

use super::flip::Flip;
use super::likeness::Likeness;
use super::sides::twin_name;
use crate::analysis::{Activation, DefId, Script};
use crate::ide::actions::related::NewNames;
use crate::language::{NameKind, Target, limits};
use crate::model::name_mistake;
use crate::settings::Pairs;

/// A definition to be added.
pub(super) struct Twin {
    pub original: DefId,
    pub name: String,
    pub text: String,
}

pub(super) struct Twins<'a> {
    script: &'a Script,
    pairs: &'a Pairs,
    likeness: Likeness<'a>,
    activation: Activation,
    new_names: NewNames<'a>,
    /// The new definitions go right after this one.
    anchor: DefId,
    names: FxHashMap<DefId, String>,
    /// Each after those that it uses.
    pub made: Vec<Twin>,
    /// The last of the existing definitions that the new ones use, or else the anchor.
    pub last_reused: DefId,
}

impl<'a> Twins<'a> {
    pub fn new(
        script: &'a Script,
        pairs: &'a Pairs,
        new_names: NewNames<'a>,
        anchor: DefId,
    ) -> Self {
        Self {
            script,
            pairs,
            likeness: Likeness::new(script, pairs),
            activation: Activation::new(&script.names),
            new_names,
            anchor,
            names: FxHashMap::default(),
            made: Vec::new(),
            last_reused: anchor,
        }
    }

    /// A definition that is the mirror image already: the same one, else the one with the twin's
    /// name, else any.
    pub fn existing(&mut self, id: DefId) -> Option<DefId> {
        let script = self.script;
        let wanted = twin_name(script.name_node(id).name());
        let twins = self.likeness.twins(id).into_iter();
        twins
            .filter(|&other| self.can_stand_for(id, other))
            .min_by_key(|&other| (other != id, script.name_node(other).name() != wanted))
    }

    /// Whether its name means the other definition at the anchor, for as long as the first lasts.
    fn can_stand_for(&self, id: DefId, other: DefId) -> bool {
        let def = self.script.names.def(other);
        let is_in_force = match other <= self.anchor {
            true => def.later.is_none_or(|later| later > self.anchor),
            false => def.earlier.is_none(),
        };
        let deleted_by = |id| Some(self.script.names.uses[self.activation.deleted_at(id)?].message);
        is_in_force && deleted_by(id) == deleted_by(other)
    }

    /// The originals for which a twin of another name was made or found.
    pub fn originals(&self) -> impl Iterator<Item = DefId> {
        let found = self
            .names
            .iter()
            .filter(|(id, name)| self.script.name_node(**id).name() != *name);
        found
            .map(|(id, _)| *id)
            .chain(self.made.iter().map(|twin| twin.original))
    }

    /// Adds the twin and returns its name.
    pub fn make(&mut self, id: DefId) -> Result<String, String> {
        self.check_possible(id)?;
        let script = self.script;
        let (name, definition) = (script.name_node(id), script.definition_node(id));
        let means_2001 = |id| {
            let message = script.name_node(id).message;
            script.file_of(message).dialect.means_2001(message)
        };
        let mut flip = Flip::new(self.pairs, means_2001(id), means_2001(self.anchor));
        let new = self.new_name(id);
        flip.rename(name, &new);
        for usage in script.names.uses_within(definition) {
            let reference = script.use_node(usage);
            let target = usage.target.ok_or_else(|| match usage.reference.key {
                Some(_) => format!("{} is not defined", reference.excerpt()),
                None => "`all` would stand for the rules of both wings".into(),
            })?;
            flip.rename(reference, &self.name_for(target)?);
        }
        self.made.push(Twin {
            original: id,
            name: new.clone(),
            text: flip.finish(definition),
        });
        Ok(new)
    }

    fn name_for(&mut self, id: DefId) -> Result<String, String> {
        if let Some(name) = self.names.get(&id) {
            return Ok(name.clone());
        }
        let name = match self.existing(id) {
            Some(twin) => {
                self.last_reused = self.last_reused.max(twin);
                self.script.name_node(twin).name().to_owned()
            }
            None => self.make(id)?,
        };
        self.names.insert(id, name.clone());
        Ok(name)
    }

    fn check_possible(&self, id: DefId) -> Result<(), String> {
        let (names, name) = (&self.script.names, self.script.name_node(id));
        let def = names.def(id);
        let is_deleted = |at| at < names.def(self.anchor).uses.end;
        let obstacle = if !name.message.mistakes.is_empty() {
            "is in a message with an error"
        } else if !def.can_expand() {
            "holds itself, or is too large"
        } else if def.kind == NameKind::Rule && def.later.is_some() {
            "is defined again later, so its twin would outlive it"
        } else if self.activation.deleted_at(id).is_some_and(is_deleted) {
            "has been deleted"
        } else {
            return Ok(());
        };
        Err(format!("{} {obstacle}", name.excerpt()))
    }

    fn new_name(&mut self, id: DefId) -> String {
        let kind = self.script.names.def(id).kind;
        let wanted = twin_name(self.script.name_node(id).name());
        let length = match (self.script.main().dialect.target, kind) {
            (Target::V19, NameKind::Condition) => limits::NAME_LENGTH - 2,
            (Target::V19, _) => limits::NAME_LENGTH,
            _ => usize::MAX,
        };
        let is_valid = kind != NameKind::Rule || name_mistake(&wanted).is_none();
        match is_valid && wanted.len() <= length && self.new_names.claim(kind, &wanted) {
            true => wanted,
            false => self.new_names.like(kind, &wanted, length),
        }
    }
}
