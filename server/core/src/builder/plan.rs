//! Chooses the rewrites that a server needs, and prints messages with them applied.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Located, MAX_ERRORS, cannot_build, fail_on, too_long};
use crate::analysis::{DefId, NodeId, Script};
use crate::language::{Form, NameKind, Sort, Target, limits};
use crate::model::{Kind, NameKey, Node, QuirkKind};
use crate::print::flat::write_with;
use crate::rewrite::naming::{Namer, is_name};
use crate::rewrite::{Change, Part, Rewrite, from_2001, inline, quad};

pub struct Plan<'a> {
    script: &'a Script,
    replace: FxHashMap<NodeId, Vec<Part<'a>>>,
    precede: FxHashMap<NodeId, String>,
    pub report: Vec<String>,
    inlines: bool,
}

/// What gets one new name.
#[derive(PartialEq, Eq, Hash, Clone, Copy)]
enum Named<'a> {
    Name(NameKey),
    /// One of several definitions that must be told apart.
    Definition(DefId),
    Variable(&'a str),
}

impl<'a> Plan<'a> {
    pub fn new(script: &'a Script, server: Target) -> Result<Self, Vec<Located>> {
        let (replace, precede, report) = Default::default();
        let mut plan = Self {
            script,
            replace,
            precede,
            report,
            inlines: server == Target::V19,
        };
        if server == Target::V19 {
            plan.rename();
            let conditions = script
                .names
                .defs
                .indices()
                .map(|id| script.definition_node(id));
            let mut seen = FxHashSet::default();
            let dropped = conditions
                .filter(|definition| plan.is_dropped(*definition))
                .filter_map(|definition| definition.arg(0))
                .filter(|name| seen.insert(name.text()));
            let notes: Vec<_> = dropped
                .map(|name| format!("wrote out the condition {} where it is used", name.text()))
                .collect();
            plan.report.extend(notes);
        }
        let errors = script.roots().filter_map(|root| plan.convert(root).err());
        fail_on(errors.take(MAX_ERRORS).collect())?;
        Ok(plan)
    }

    fn add(&mut self, Rewrite { node, change }: Rewrite<'a>) {
        match change {
            Change::Replace(parts) => {
                self.replace.insert(self.script.id(node), parts);
            }
            Change::Precede(text) => {
                self.precede.insert(self.script.id(node), text);
            }
        }
    }

    fn convert(&mut self, root: Node<'a>) -> Result<(), Located> {
        let script = self.script;
        let converted = from_2001::message(root, script.definitions().means_2001(root));
        let converted = converted.map_err(|obstacle| {
            cannot_build(
                script,
                obstacle.node,
                obstacle.reason.into(),
                "change it in the source",
            )
        })?;
        converted.into_iter().for_each(|rewrite| self.add(rewrite));
        for quirk in &root.message.quirks {
            let node = root.at(quirk.element);
            match quirk.kind {
                QuirkKind::Quad => self.add(quad::to_triangles(script, node).ok_or_else(|| {
                    let message = "the corners of this `quad` move against each other, so no two triangles always match it";
                    cannot_build(script, node, message.into(), "write the triangles that you mean with `reg` and `tri`")
                })?),
                QuirkKind::NamedCondition if self.inlines && !self.is_in_dropped_definition(node) => self.inline(node)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// A condition that is written out wherever it is used need not be sent.
    fn is_dropped(&self, definition: Node) -> bool {
        let is_used = || {
            definition
                .arg(0)
                .and_then(|name| self.script.names.defined_by(name))
                .is_some_and(|id| self.script.names.def(id).is_used)
        };
        self.inlines && definition.form() == Some(Form::DefineCondition) && is_used()
    }

    fn is_in_dropped_definition(&self, node: Node) -> bool {
        node.ancestors().any(|outer| self.is_dropped(outer))
    }

    /// Plans to write out a name, and the names in what it stands for.
    fn inline(&mut self, name: Node<'a>) -> Result<(), Located> {
        let script = self.script;
        let Some(rewrite) = inline::reference(script, name) else {
            let why = script
                .definitions()
                .follow(name)
                .err()
                .map(|why| why.to_string())
                .unwrap_or_default();
            return Err(cannot_build(
                script,
                name,
                format!("server 19 needs this written out: {why}"),
                "simplify the condition, or build for server 11",
            ));
        };
        self.add(rewrite);
        for inner in script
            .definitions()
            .follow(name)
            .into_iter()
            .flat_map(Node::descendants)
        {
            let is_planned = matches!(
                self.replace
                    .get(&self.script.id(inner))
                    .map(|parts| &parts[..]),
                Some([Part::Copy(_)])
            );
            if inner.reference_kind() == Some(NameKind::Condition) && !is_planned {
                self.inline(inner)?;
            }
        }
        Ok(())
    }

    fn rename(&mut self) {
        let (script, names) = (self.script, &self.script.names);
        // Written out later, a condition would mean a region's later definition.
        let in_conditions = names
            .defs
            .iter()
            .filter(|def| def.kind == NameKind::Condition && def.is_used);
        let in_conditions = in_conditions.flat_map(|def| &names.uses[def.uses.clone()]);
        let at_risk: FxHashSet<_> = in_conditions
            .filter(|usage| usage.reference.kind == NameKind::Region)
            .filter_map(|usage| usage.reference.key)
            .collect();

        let mut namer = None;
        let mut new_names = FxHashMap::<Named, String>::default();
        for node in script
            .roots()
            .flat_map(Node::whole_message)
            .filter(|node| is_name(*node))
        {
            let kind = node.name_kind();
            let is_long = node.name().len() > limits::NAME_LENGTH;
            let named = match kind {
                None if is_long || node.kind() == Kind::Str => Named::Variable(node.text()),
                None => continue,
                Some(NameKind::Condition)
                    if !is_long
                        || self.is_in_dropped_definition(node)
                        || node.sort() == Some(Sort::Condition) =>
                {
                    continue;
                }
                Some(_) if !is_long && at_risk.is_empty() => continue,
                Some(kind) => {
                    let key = NameKey::new(kind, node.name());
                    let id = at_risk
                        .contains(&key)
                        .then(|| names.target(node).or_else(|| names.defined_by(node)))
                        .flatten();
                    match id.filter(|&id| names.def(id).earlier.is_some()) {
                        Some(id) => Named::Definition(id),
                        None if is_long => Named::Name(key),
                        None => continue,
                    }
                }
            };
            let spell = |name: &str| kind.map_or(name.to_owned(), |kind| kind.spell(name));
            let new = new_names.entry(named).or_insert_with(|| {
                let new = spell(
                    &namer
                        .get_or_insert_with(|| Namer::new(script))
                        .for_server(node),
                );
                self.report.push(format!(
                    "renamed the {} {} to {new}",
                    kind.map_or("variable", NameKind::noun),
                    node.text()
                ));
                new
            });
            self.add(Rewrite::text(node, new.clone()));
        }
    }

    /// The message as a `say` line; `None` if nothing of it is to be sent.
    pub fn print(&self, root: Node<'a>) -> Result<Option<String>, Located> {
        let message = root.unwrapped();
        if message.args().all(|item| self.is_dropped(item)) {
            return Ok(None);
        }
        let (mut out, mut oversized) = (String::from("(say "), None);
        write_with(message, &mut out, |item, out| {
            let start = out.len();
            if oversized.is_none() && !self.is_dropped(item) {
                // Only a definition cannot be split, but no expansion may run on without end.
                let room = if item.category() == Some(Sort::Definition) {
                    limits::MESSAGE_BYTES
                } else {
                    limits::FILE_BYTES
                };
                self.write(item, out, start + room);
                oversized = (out.len() > start + room).then_some(item);
            }
        });
        match oversized {
            Some(item) => Err(cannot_build(
                self.script,
                item,
                too_long(),
                "move parts of it into named regions, directives or rules",
            )),
            None => Ok(Some(out + ")")),
        }
    }

    /// Gives up once the output is longer than `limit`.
    fn write(&self, node: Node<'a>, out: &mut String, limit: usize) {
        if out.len() > limit {
            return;
        }
        if let Some(text) = self.precede.get(&self.script.id(node)) {
            out.extend([text, " "]);
        }
        let Some(parts) = self.replace.get(&self.script.id(node)) else {
            return write_with(node, out, |child, out| self.write(child, out, limit));
        };
        for part in parts {
            match part {
                Part::Text(text) => *out += text,
                Part::Copy(node) => self.write(*node, out, limit),
            }
        }
    }
}
