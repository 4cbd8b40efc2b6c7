//! What a run of messages leaves the players with, in a form that can be compared and said again.
//!
//! A name means the definition in force where it is used. So a definition is known by a digest of
//! its text and of all that its names stand for. One that a later definition has replaced can be
//! sent again only under an *alias*, which is made from its digest.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use index_vec::{IndexVec, index_vec};

use crate::analysis::{DefId, Script, UseId};
use crate::language::{Form, NameKind, Sort, limits};
use crate::model::{NameKey, Node};
use crate::print::flat::write_with;
use crate::relay::{Kind, Speech};

/// Stands for a list of rules that are all deleted.
const NO_RULE: &str = "((false) (do our {0} (hold)))";

pub type Digest = u64;

pub struct Contents<'a> {
    pub script: &'a Script,
    /// `None` for a definition that leads back to itself, or to one that does.
    digests: IndexVec<DefId, Option<Digest>>,
}

impl<'a> Contents<'a> {
    pub fn new(script: &'a Script) -> Self {
        let mut contents = Self {
            script,
            digests: index_vec![None; script.names.defs.len()],
        };
        let mut seen = index_vec![false; script.names.defs.len()];
        for id in script.names.defs.indices() {
            contents.visit(id, &mut seen);
        }
        contents
    }

    fn visit(&mut self, id: DefId, seen: &mut IndexVec<DefId, bool>) {
        if std::mem::replace(&mut seen[id], true) {
            return;
        }
        let definition = self.script.definition_node(id);
        for target in self.targets(definition) {
            self.visit(target, seen);
        }
        // Switches and orders go by a rule's name. Any other name is only a way to refer to it.
        let (def, name) = (self.script.names.def(id), self.script.name_node(id).name());
        let is_named = def.kind == NameKind::Rule && def.later.is_none() && !is_alias(name);
        let digest = self.digest_of(definition);
        self.digests[id] = digest.map(|digest| hash((digest, is_named.then_some(name))));
    }

    pub fn digest(&self, id: DefId) -> Option<Digest> {
        self.digests[id]
    }

    /// Of a token, or of a definition without its name.
    pub fn digest_of(&self, node: Node) -> Option<Digest> {
        let targets = self.targets(node).into_iter().map(|id| self.digests[id]);
        let targets: Vec<_> = targets.collect::<Option<_>>()?;
        let mut text = String::new();
        self.write(node, &mut text, &|_| "#".into());
        Some(hash((text, targets)))
    }

    /// The name under which a definition can be sent.
    pub fn name(&self, id: DefId) -> String {
        match (self.script.names.def(id).later, self.digests[id]) {
            (Some(_), Some(digest)) => alias(digest),
            _ => self.script.name_node(id).name().into(),
        }
    }

    /// The last definition of a name, unless it is deleted.
    pub fn in_force(&self, kind: NameKind, name: &str) -> Option<DefId> {
        let mut all = self.script.names.all_defs(NameKey::new(kind, name));
        all.next_back().filter(|&id| !self.is_deleted(id))
    }

    pub fn is_deleted(&self, id: DefId) -> bool {
        self.script.activation().deleted_at(id).is_some()
    }

    /// What the names in a node stand for, in order and without deleted rules.
    pub fn targets(&self, node: Node) -> Vec<DefId> {
        let (names, mut targets) = (&self.script.names, Vec::new());
        let ids = names.use_ids_within(node);
        for id in (ids.start.index()..ids.end.index()).map(UseId::new) {
            match names.uses[id].reference.key {
                Some(_) => targets.extend(names.uses[id].target),
                None => targets.extend(names.all_rules_at(id)),
            }
        }
        targets.retain(|&id| !self.is_deleted(id));
        targets
    }

    /// The tokens of `advice` or of `info` that no `(clear)` has dropped.
    pub fn tokens(&self, kind: Kind) -> Vec<Node<'a>> {
        let is_of_kind =
            |root: &Node| matches!(Speech::of(*root), Speech::Message(other, _) if other == kind);
        let mut tokens = Vec::new();
        for root in self.script.roots().filter(is_of_kind) {
            for token in root.unwrapped().args() {
                match token.form() {
                    Some(Form::Forget) => tokens.clear(),
                    _ => tokens.push(token),
                }
            }
        }
        tokens
    }

    /// A node as it can be sent once its targets have been, whatever else the players have heard.
    pub fn text(&self, node: Node) -> String {
        let mut text = String::new();
        self.write(node, &mut text, &|id| {
            self.script.names.def(id).kind.spell(&self.name(id))
        });
        text
    }

    fn write(&self, node: Node, out: &mut String, spell: &dyn Fn(DefId) -> String) {
        let names = &self.script.names;
        if let Some(Sort::New(_)) = node.sort() {
            return out.extend(names.defined_by(node).map(spell));
        }
        if node.form() != Some(Form::IdList) && node.reference_kind().is_none() && !node.is_all() {
            return write_with(node, out, |child, out| self.write(child, out, spell));
        }
        let mut spelt: Vec<_> = self.targets(node).into_iter().map(spell).collect();
        // The players may know a name that this script never defines, and must not find it.
        for usage in names.uses_within(node) {
            if usage.reference.key.is_some() && usage.target.is_none() {
                let name = self.script.use_node(usage).name();
                let unknown = match is_alias(name) {
                    true => name.into(),
                    false => alias(hash(name)),
                };
                spelt.push(usage.reference.kind.spell(&unknown));
            }
        }
        match &spelt[..] {
            [] => *out += NO_RULE,
            [only] => *out += only,
            _ => out.extend(["(", &spelt.join(" "), ")"]),
        }
    }
}

fn hash(value: impl Hash) -> Digest {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn alias(digest: Digest) -> String {
    let rests = std::iter::successors(Some(digest), |rest| Some(rest / 36));
    let digits = rests.filter_map(|rest| char::from_digit((rest % 36) as u32, 36));
    let letters = std::iter::once('_').chain(digits);
    letters.take(limits::NAME_LENGTH).collect()
}

fn is_alias(name: &str) -> bool {
    name.len() == limits::NAME_LENGTH && name.starts_with('_')
}
