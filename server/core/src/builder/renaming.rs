//! Which tokens get a new name, and the table of the names that are sent.

use rustc_hash::{FxHashMap, FxHashSet};

use super::short_names::{Claim, assign};
use crate::analysis::{DefId, Script};
use crate::cancel;
use crate::language::{NameKind, Sort, Target, limits};
use crate::model::{Kind, NameKey, Node, QuirkKind};
use crate::rewrite::Rewrite;
use crate::rewrite::naming::is_name;

/// A name of the source, and the one by which the players know it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Name {
    /// `condition`, `directive`, `region`, `action`, `rule` or `variable`.
    pub kind: &'static str,
    pub source: String,
    pub sent: String,
}

#[derive(Default)]
pub struct Renaming<'a> {
    pub rewrites: Vec<Rewrite<'a>>,
    /// Every name that is sent, in the order of first appearance.
    pub names: Vec<Name>,
    pub report: Vec<String>,
}

/// `is_sent` is false for a token that is not part of any message that is built.
pub fn rename<'a>(
    script: &'a Script,
    server: Target,
    is_sent: impl Fn(Node) -> bool,
) -> Renaming<'a> {
    let earlier = match QuirkKind::NamedCondition.is_garbled_by(server) {
        true => redefinitions_at_risk(script),
        false => FxHashMap::default(),
    };
    let (mut tokens, mut claims, mut kept) = (Vec::new(), Vec::new(), FxHashSet::default());
    let mut seen = FxHashSet::default();
    for root in script.roots() {
        cancel::checkpoint();
        for node in root
            .whole_message()
            .filter(|node| is_name(*node) && is_sent(*node))
        {
            let claim = claim(script, node, &earlier);
            let is_renamed = server == Target::V19
                && (node.name().len() > limits::NAME_LENGTH
                    || (node.is_variable() && node.kind() == Kind::Str)
                    || claim.earlier > 0);
            let is_first = seen.insert(claim);
            if is_first && is_renamed {
                claims.push(claim);
            } else if is_first {
                kept.insert((claim.kind, claim.name));
            }
            if is_first || is_renamed {
                tokens.push((node, claim, is_first));
            }
        }
    }

    let new_names: FxHashMap<_, _> = claims.iter().zip(assign(&claims, &kept)).collect();
    let mut renaming = Renaming::default();
    for (node, claim, is_first) in tokens {
        let (new, kind) = (
            new_names.get(&claim),
            claim.kind.map_or("variable", NameKind::noun),
        );
        if is_first {
            let sent = new.map_or(claim.name, String::as_str).to_owned();
            renaming.names.push(Name {
                kind,
                source: claim.name.to_owned(),
                sent,
            });
        }
        let Some(new) = new else { continue };
        let spelt = claim
            .kind
            .map_or_else(|| new.clone(), |kind| kind.spell(new));
        if is_first {
            renaming
                .report
                .push(format!("renamed the {kind} {} to {spelt}", node.text()));
        }
        renaming.rewrites.push(Rewrite::text(node, spelt));
    }
    renaming
}

fn claim<'a>(script: &Script, node: Node<'a>, earlier: &FxHashMap<DefId, usize>) -> Claim<'a> {
    let kind = node.name_kind();
    let definition = match node.sort() {
        _ if earlier.is_empty() => None,
        Some(Sort::New(_)) => script.names.defined_by(node),
        _ => script.names.target(node),
    };
    Claim {
        kind,
        name: if kind.is_some() {
            node.name()
        } else {
            node.text()
        },
        earlier: definition
            .and_then(|id| earlier.get(&id))
            .copied()
            .unwrap_or(0),
    }
}

/// Written out later, a condition would mean a region's later definition. So each definition of
/// such a region needs a name of its own. Gives the number of those before it.
fn redefinitions_at_risk(script: &Script) -> FxHashMap<DefId, usize> {
    let names = &script.names;
    let conditions = names
        .defs
        .iter()
        .filter(|def| def.kind == NameKind::Condition && def.is_used);
    let regions: FxHashSet<NameKey> = conditions
        .flat_map(|def| &names.uses[def.uses.clone()])
        .filter(|usage| usage.reference.kind == NameKind::Region)
        .filter_map(|usage| usage.reference.key)
        .collect();
    let numbered = regions
        .into_iter()
        .flat_map(|key| names.all_defs(key).zip(0..));
    numbered.filter(|(_, earlier)| *earlier > 0).collect()
}
