//! Chooses the rewrites that a server needs, and prints messages with them applied.

use rustc_hash::{FxHashMap, FxHashSet};

use super::errors::{Located, MAX_ERRORS, cannot_build, fail_on, line_and_file, too_long};
use super::renaming::{Name, rename};
use crate::analysis::{NodeId, Script};
use crate::cancel;
use crate::language::{Form, NameKind, Sort, Target, limits};
use crate::model::{Node, QuirkKind};
use crate::print::flat::write_with;
use crate::rewrite::reading::Renumbering;
use crate::rewrite::{Change, Part, Rewrite, from_2001, inline, quad};

pub struct Plan<'a> {
    script: &'a Script,
    replace: FxHashMap<NodeId, Vec<Part<'a>>>,
    precede: FxHashMap<NodeId, String>,
    pub names: Vec<Name>,
    pub report: Vec<String>,
    server: Target,
}

impl<'a> Plan<'a> {
    pub fn new(script: &'a Script, server: Target) -> Result<Self, Vec<Located>> {
        let (replace, precede, names, report) = Default::default();
        let mut plan = Self {
            script,
            replace,
            precede,
            names,
            report,
            server,
        };
        let renaming = rename(script, server, |name| plan.is_sent(name));
        (plan.names, plan.report) = (renaming.names, renaming.report);
        for rewrite in renaming.rewrites {
            plan.add(rewrite);
        }
        plan.note_written_out();
        let mut errors = Vec::new();
        for root in script.roots() {
            cancel::checkpoint();
            plan.note_numbers(root);
            errors.extend(plan.convert(root).err());
            if errors.len() == MAX_ERRORS {
                break;
            }
        }
        fail_on(errors).map(|()| plan)
    }

    fn note_written_out(&mut self) {
        let mut seen = FxHashSet::default();
        for id in self.script.names.defs.indices() {
            let name = self.script.name_node(id);
            if self.is_dropped(self.script.definition_node(id)) && seen.insert(name.text()) {
                self.report.push(format!(
                    "wrote out the condition {} where it is used",
                    name.text()
                ));
            }
        }
    }

    /// Tells of each number that changes, and of each that would under the file's other reading.
    fn note_numbers(&mut self, root: Node) {
        let (message, dialect) = (root.message, self.script.file_of(root.message).dialect);
        let means_2001 = dialect.means_2001(message);
        if !means_2001 && !dialect.is_contested_in(message) {
            return;
        }
        for change in Renumbering::all_in(message) {
            let (written, keyword) = (
                change.written.text(),
                change.list.at(change.list.id + 1).text(),
            );
            let (old, new) = (change.sense(true), change.sense(false));
            let what = match means_2001 {
                true => format!(
                    "changed {written} to {} in `{keyword}`, from 2001's meaning, {old}, to the servers', {new}",
                    change.converted
                ),
                false => format!("kept {written} in `{keyword}` with the servers' meaning, {new}"),
            };
            let doubt = match dialect.is_contested_in(message) {
                true => "; the file has forms of both, so see `two-readings` in `coachlang check`",
                false => "",
            };
            self.report.push(format!(
                "{}: {what}{doubt}",
                line_and_file(self.script, change.written)
            ));
        }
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
        for rewrite in converted {
            self.add(rewrite);
        }
        let server = self.server;
        for quirk in root
            .message
            .quirks
            .iter()
            .filter(|quirk| quirk.kind.is_garbled_by(server))
        {
            let node = root.at(quirk.element);
            match quirk.kind {
                QuirkKind::Quad => self.add(quad::to_triangles(script, node).ok_or_else(|| {
                    let message = "the corners of this `quad` move against each other, so no two triangles always match it";
                    cannot_build(script, node, message.into(), "write the triangles that you mean with `reg` and `tri`")
                })?),
                QuirkKind::NamedCondition if !self.is_in_dropped_definition(node) => self.inline(node)?,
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
        QuirkKind::NamedCondition.is_garbled_by(self.server)
            && definition.form() == Some(Form::DefineCondition)
            && is_used()
    }

    /// All but the names of conditions that are written out.
    fn is_sent(&self, name: Node) -> bool {
        match name.sort() {
            Some(Sort::Condition) => !QuirkKind::NamedCondition.is_garbled_by(self.server),
            Some(Sort::New(_)) => !self.is_in_dropped_definition(name),
            _ => true,
        }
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
