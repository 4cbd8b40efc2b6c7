//! A name replaced by what it stands for.

use super::reading::Renumbering;
use super::{Part, Rewrite};
use crate::analysis::{Script, variables};
use crate::language::{NameKind, Sort};
use crate::model::Node;

/// `None` if the name stands for nothing that can be written out.
pub fn reference<'a>(script: &'a Script, name: Node<'a>) -> Option<Rewrite<'a>> {
    let body = script.definitions().follow(name).ok()?;
    Some(Rewrite::parts(name, vec![Part::Copy(body)]))
}

/// The same, but only if the copy means there what it meant in its definition.
pub fn faithfully<'a>(script: &'a Script, name: Node<'a>) -> Option<Rewrite<'a>> {
    let body = script.definitions().follow(name).ok()?;
    let at = script.names.use_ids_within(name).start;
    let names_agree = script.names.uses_within(body).iter().all(|usage| {
        usage
            .reference
            .key
            .is_some_and(|key| script.names.target_at(key, at) == usage.target)
    });
    let versions_agree = script.definitions().means_2001(body)
        == script.definitions().means_2001(name)
        || body
            .descendants()
            .all(|node| Renumbering::of(node).is_none());
    let is_sound = !body.message.is_broken();
    let fits = name.reference_kind() != Some(NameKind::Rule) || rule_fits(script, name, body);
    // A mark of 2001 that is copied along could change how the numbers around it are read.
    let brings_mark = body.message.evidence.has_mark
        && !script.definitions().means_2001(name)
        && body.descendants().any(Node::is_mark_of_2001);
    (names_agree && versions_agree && !brings_mark && is_sound && fits)
        .then(|| reference(script, name))
        .flatten()
}

/// A rule that is written out takes on the kind and the variables of the rule around it.
fn rule_fits(script: &Script, name: Node, body: Node) -> bool {
    let kind = |node: Node| {
        node.ancestors()
            .find_map(|list| Some(list.arg_of(Sort::RuleKind)?.word()))
    };
    let is_captured = |variable: &&str| {
        variables::scope_of(script.definitions(), name, variable)
            .1
            .is_some()
    };
    let is_deleted = script
        .names
        .target(name)
        .is_some_and(|id| script.activation().deleted_at(id).is_some());
    name.sort() == Some(Sort::Rule)
        && kind(name) == kind(body)
        && !is_deleted
        && !variables::names_in(script.definitions(), body, |_| true)
            .iter()
            .any(is_captured)
}
