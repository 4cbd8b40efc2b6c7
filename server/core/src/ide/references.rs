//! Every occurrence of a name or variable, in every script that can see it.

mod excerpts;

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Location;
use crate::analysis::{DefId, NodeId, Script, variables};
use crate::host::Parts;
use crate::language::{NameKind, Sort};
use crate::model::{ElementId, NameKey, Node};
use crate::rewrite::naming::is_name;
use crate::syntax::Span;
use excerpts::Excerpts;

pub struct Occurrence {
    pub location: Location,
    /// Without any quotes.
    pub name_span: Span,
    pub defines: bool,
}

pub fn defines(name: Node) -> bool {
    matches!(name.sort(), Some(Sort::New(_))) || (name.is_variable() && variables::binds(name))
}

pub fn name_at(script: &Script, offset: usize) -> Option<Node<'_>> {
    script.node_at(offset).filter(|node| is_name(*node))
}

/// `others` are the scripts that share a file with `script`. Each occurrence comes once, in order.
pub fn in_all_scripts(script: &Script, name: Node, others: &[Parts]) -> Vec<Occurrence> {
    let Ok(found) = search(script, name, others, None, |_, _| {
        Ok::<_, std::convert::Infallible>(())
    });
    found
}

/// The same, and shows `inspect` each script that has any, with those that it has. Such a script
/// is cut down to what bears on the name, or on a `rival` of its kind.
pub(super) fn search<E>(
    script: &Script,
    name: Node,
    others: &[Parts],
    rival: Option<&str>,
    mut inspect: impl FnMut(&Script, &[Node]) -> Result<(), E>,
) -> Result<Vec<Occurrence>, E> {
    let excerpts = Excerpts::new(script, name, others, rival);
    // For each file, by the index of the message in its excerpt.
    let mut found: Vec<FxHashSet<(usize, ElementId)>> = Vec::new();
    found.resize_with(excerpts.files.len(), FxHashSet::default);
    let (first, message) = excerpts.position(script, name);
    found[first].insert((message, name.id));

    // What one script finds in a file, each other script of that file may tie to yet more.
    let mut waiting = VecDeque::from(excerpts.scripts_with[first].clone());
    let mut is_waiting = FxHashSet::from_iter(waiting.iter().copied());
    while let Some(next) = waiting.pop_front() {
        crate::cancel::checkpoint();
        let (script, files) = (excerpts.script(next), &excerpts.scripts[next]);
        let known = files.iter().zip(script.files()).flat_map(|(index, file)| {
            let messages = file.document.messages();
            let known = found[*index].iter();
            known.map(|(message, element)| messages[*message].node(*element))
        });
        let nodes = tied_to(&script, known);
        inspect(&script, &nodes)?;

        let (mut rest, mut grown) = (nodes.iter().peekable(), Vec::new());
        for (index, file) in files.iter().zip(script.files()) {
            let before = found[*index].len();
            while let Some(node) = rest.next_if(|node| script.is_in(file, **node)) {
                let message = file.document.index_at(script.base(node.message) + 1);
                found[*index].insert((message, node.id));
            }
            if found[*index].len() > before {
                grown.push(*index);
            }
        }
        for other in grown.iter().flat_map(|file| &excerpts.scripts_with[*file]) {
            if is_waiting.insert(*other) {
                waiting.push_back(*other);
            }
        }
        is_waiting.remove(&next);
    }

    let mut files = Vec::from_iter(excerpts.files.iter().zip(found));
    files.retain(|(_, found)| !found.is_empty());
    files.sort_by_key(|(file, _)| file.whole.path.as_deref().map(std::path::Path::as_os_str));
    let mut occurrences = Vec::new();
    for (file, found) in files {
        let mut found = Vec::from_iter(found);
        found.sort_unstable();
        occurrences.extend(found.into_iter().map(|(message, element)| {
            let start = file.cut.document.start(message);
            let node = file.cut.document.messages()[message].node(element);
            Occurrence {
                location: Location {
                    path: file.whole.path.clone(),
                    document: file.whole.document.clone(),
                    span: node.span().in_file(start),
                },
                name_span: node.name_span().in_file(start),
                defines: defines(node),
            }
        }));
    }
    Ok(occurrences)
}

/// All that are the same as any of `known` in one script, in order.
fn tied_to<'a>(script: &'a Script, known: impl Iterator<Item = Node<'a>>) -> Vec<Node<'a>> {
    let mut tied = std::collections::BTreeMap::<NodeId, _>::new();
    for node in known {
        if tied.insert(script.id(node), node).is_none() {
            let same = in_script(script, node).into_iter();
            tied.extend(same.map(|node| (script.id(node), node)));
        }
    }
    tied.into_values().collect()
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
    let activation = script.activation();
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
