//! Copies a definition for the other wing.
//!
//! In the mirrored situation, the twin tells the mirrored players the mirrored things. There, each
//! y has the other sign, and in both teams the shirt numbers of the `mirror` setting are swapped.

mod flip;
mod insertion;
mod likeness;
mod sides;
#[cfg(test)]
mod tests;
mod twins;

use rustc_hash::FxHashSet;

use super::action::{Action, ActionKind, Query};
use super::related::{NewNames, Related};
use crate::analysis::{DefId, Script};
use crate::language::{NameKind, Sort};
use crate::model::{Node, Usage};
use crate::settings::Pairs;
use crate::syntax::Edit;
use twins::Twins;

pub(super) fn advice() -> Action {
    let reason = "Put the cursor in the definition of a rule or region";
    Action::attempt(ActionKind::Rewrite, "Mirror", Err(reason.into()))
}

pub(super) fn offer(query: &Query, node: Node, related: &Related) -> Vec<Action> {
    let script = query.script;
    let definition = node
        .ancestors()
        .find(|part| part.sort() == Some(Sort::Definition));
    let Some(id) = definition.and_then(|definition| script.names.defined_by(definition.arg(0)?))
    else {
        return Vec::new();
    };
    // The search for twins reads every definition, which is too much for each move of the cursor.
    if query.is_automatic && definition != node.parent() {
        return Vec::new();
    }
    let def = script.names.def(id);
    let mut title = format!(
        "Mirror the {} {}",
        def.kind.noun(),
        script.name_node(id).excerpt()
    );
    let outcome = match query.settings.is_stand_in {
        true => Err("Mend coachlang.toml first, as it says which players change places".into()),
        false => mirror(script, id, &query.settings.mirror, related),
    };
    if let Ok(Mirrored {
        name,
        is_switched_elsewhere,
        ..
    }) = &outcome
    {
        title += &format!(" as {}", def.kind.spell(name));
        if *is_switched_elsewhere {
            title += " (other files do not switch it yet)";
        }
    }
    let edits = outcome.map(|mirrored| mirrored.edits);
    vec![Action::attempt(ActionKind::Rewrite, title, edits)]
}

struct Mirrored {
    name: String,
    edits: Vec<Edit>,
    /// Another file switches or deletes the original, or a rule that it names.
    is_switched_elsewhere: bool,
}

fn mirror(
    script: &Script,
    id: DefId,
    pairs: &Pairs,
    related: &Related,
) -> Result<Mirrored, String> {
    let mut anchor = id;
    loop {
        let mut twins = Twins::new(script, pairs, NewNames::new(related), anchor);
        if let Some(twin) = twins.existing(id) {
            return Err(why_needless(script, id, twin, pairs));
        }
        let name = twins.make(id)?;
        let node = script.definition_node(anchor);
        let last_in_message = script.names.defs_in(node.message).end - 1;
        let definitions = if twins.last_reused > anchor && can_wait(script, id, twins.last_reused) {
            anchor = twins.last_reused;
            continue;
        } else if insertion::fits_beside(script, node, &twins.made) {
            insertion::beside(script, node, &twins.made)
        } else if anchor == last_in_message {
            insertion::after(script, node, &twins.made)
        } else {
            anchor = last_in_message;
            continue;
        };
        let switches = insertion::switches(script, anchor, &twins.made);
        let keys: FxHashSet<_> = twins
            .originals()
            .map(|id| script.names.def(id).key)
            .collect();
        let elsewhere = related
            .references()
            .filter(|reference| reference.usage != Usage::Use);
        return Ok(Mirrored {
            name,
            edits: [vec![definitions], switches].concat(),
            is_switched_elsewhere: elsewhere
                .filter_map(|reference| reference.key)
                .any(|key| keys.contains(&key)),
        });
    }
}

fn why_needless(script: &Script, id: DefId, twin: DefId, pairs: &Pairs) -> String {
    let name = script.name_node(twin).excerpt();
    match (twin == id, script.names.def(id).kind) {
        (false, _) => format!("{name} is its mirror image already"),
        (true, NameKind::Rule | NameKind::Directive) if pairs.is_empty() => {
            "It is the same on both wings. To swap shirt numbers, set `mirror` in coachlang.toml"
                .into()
        }
        (true, _) => "It is the same on both wings".into(),
    }
}

/// Whether a twin misses no switch if it comes only after a later definition.
fn can_wait(script: &Script, id: DefId, later: DefId) -> bool {
    let names = &script.names;
    let between = &names.uses[names.def(id).uses.end..names.def(later).uses.end];
    let mut rules = between
        .iter()
        .filter(|usage| usage.reference.kind == NameKind::Rule);
    let is_sound = script.name_node(later).message.mistakes.is_empty();
    let is_switched = names.def(id).kind == NameKind::Rule
        && rules.any(|usage| usage.reference.key.is_none() || usage.reference.usage != Usage::Use);
    is_sound && !is_switched
}
