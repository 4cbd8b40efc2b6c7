//! Every place of a name or variable, in every script that can see it.

use std::path::Path;

use rustc_hash::FxHashSet;

use crate::analysis::{Activation, DefId, Script, variables};
use crate::language::{NameKind, Sort};
use crate::model::{NameKey, Node};
use crate::rewrite::naming::is_name;

#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    pub script: &'a Script,
    pub node: Node<'a>,
}

impl<'a> Occurrence<'a> {
    pub fn defines(self) -> bool {
        matches!(self.node.sort(), Some(Sort::New(_)))
            || (self.node.is_variable() && variables::binds(self.node))
    }

    fn identity(self) -> (Option<&'a Path>, usize) {
        (
            self.script.file_of(self.node.message).path.as_deref(),
            self.script.span(self.node).start,
        )
    }

    /// The same place as another script sees it.
    fn seen_from(self, script: &'a Script) -> Option<Node<'a>> {
        let own = self.script.file_of(self.node.message);
        let file = script.files().iter().find(|file| {
            file.path == own.path && (own.path.is_some() || std::ptr::eq(script, self.script))
        })?;
        let root = file.message_at(self.identity().1 + 1).first_node();
        root.whole_message()
            .nth(self.node.id.index())
            .filter(|node| is_name(*node))
    }
}

pub fn name_at(script: &Script, offset: usize) -> Option<Node<'_>> {
    script.node_at(offset).filter(|node| is_name(*node))
}

/// `others` are the scripts that share a file with `script`. A place in a shared file comes once
/// for each script that sees it.
pub fn in_all_scripts<'a>(
    script: &'a Script,
    name: Node<'a>,
    others: &'a [Script],
) -> Vec<Occurrence<'a>> {
    let mut found: Vec<_> = in_script(script, name)
        .into_iter()
        .map(|node| Occurrence { script, node })
        .collect();
    let mut seen: FxHashSet<_> = found.iter().map(|found| (0, found.identity())).collect();
    let mut next = 0;
    while let Some(&known) = found.get(next).filter(|_| !others.is_empty()) {
        next += 1;
        for (index, script) in [script].into_iter().chain(others).enumerate() {
            if let Some(node) = known
                .seen_from(script)
                .filter(|_| !seen.contains(&(index, known.identity())))
            {
                let more = in_script(script, node)
                    .into_iter()
                    .map(|node| Occurrence { script, node });
                found.extend(more.filter(|more| seen.insert((index, more.identity()))));
            }
        }
    }
    found
}

/// Each place once, in order.
pub fn distinct(mut occurrences: Vec<Occurrence>) -> Vec<Occurrence> {
    occurrences.sort_by_key(|occurrence| occurrence.identity());
    occurrences.dedup_by_key(|occurrence| occurrence.identity());
    occurrences
}

pub fn in_script<'a>(script: &'a Script, name: Node<'a>) -> Vec<Node<'a>> {
    if name.is_variable() {
        return variables::same_variable(script, name);
    }
    let names = &script.names;
    let ids = names
        .defined_by(name)
        .or_else(|| names.target(name))
        .map(|id| versions(script, id))
        .unwrap_or_default();
    let key = ids
        .first()
        .map(|&id| names.def(id).key)
        .or_else(|| Some(NameKey::new(name.reference_kind()?, name.name())));
    let uses = names.uses.iter().filter(|usage| {
        usage.reference.key == key && usage.target.is_none_or(|id| ids.binary_search(&id).is_ok())
    });
    let uses = uses.map(|usage| script.use_node(usage));
    let mut found: Vec<_> = ids
        .iter()
        .map(|&id| script.name_node(id))
        .chain(uses)
        .collect();
    found.sort_by_key(|node| script.id(*node));
    found
}

/// A definition, and for a rule those that replace it or that it replaces: they are one rule.
fn versions(script: &Script, id: DefId) -> Vec<DefId> {
    let (names, def) = (&script.names, script.names.def(id));
    if def.kind != NameKind::Rule || (def.earlier.is_none() && def.later.is_none()) {
        return vec![id];
    }
    let activation = Activation::new(names);
    let replaces = |old: &DefId, new: &DefId| {
        activation
            .deleted_at(*old)
            .is_none_or(|at| at >= names.def(*new).uses.end)
    };
    let all: Vec<_> = names.all_defs(def.key).collect();
    all.chunk_by(replaces)
        .find(|run| run.contains(&id))
        .unwrap_or_default()
        .to_vec()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::{at_cursor, marked};

    #[track_caller]
    fn check(fixture: &str) {
        let (script, offset) = at_cursor(&fixture.replace(['«', '»'], ""));
        let found = in_script(&script, name_at(&script, offset).unwrap());
        assert_eq!(
            marked(&script, found.into_iter().map(|node| script.span(node))),
            fixture.replace("$0", "")
        );
    }

    #[test]
    fn a_redefinition_is_another_name_unless_it_replaces_a_rule() {
        check(
            r#"(define (definer «"$0a"» (null)) (definer "a" (reg «"a"»)) (definec "a" (bpos "a")))"#,
        );
        check(
            "(define (definerule «R» direc all)) (rule (on «R$0»)) (define (definerule «R» direc all)) (delete «R») (define (definerule R direc all))",
        );
    }

    #[test]
    fn a_variable_spreads_through_named_parts_only() {
        check(
            r#"(define (defined "d" (do our {«X»} (hold)))
            (definerule A direc ((bowner our {«X$0»}) "d"))
            (definerule B direc ((unum «X» {2}) ((true) "d" (do our {«X» "X"} (shoot)))))
            (definerule C direc ((bowner our {X}) (do our {X} (shoot)))))"#,
        );
    }
}
