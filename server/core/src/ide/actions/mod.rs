//! Quick fixes and refactorings. Each is tried first, so that none adds an error.

mod action;
mod extract;
#[cfg(test)]
mod fixture;
mod inline;
mod lines;
mod mirror;
mod pin;
mod quick_fixes;
mod related;
mod reshape;
mod trial;

use super::Surroundings;
use crate::analysis::Script;
use crate::lints::Cache;
use crate::model::Node;
use crate::syntax::Span;
pub use action::{Action, ActionKind, Query};
use related::Related;
use trial::Trial;

/// `cache` is for this function alone, as it checks with no limit on the diagnostics.
pub fn code_actions(query: &Query, world: &dyn Surroundings, cache: &mut Cache) -> Vec<Action> {
    let related = Related::new(query.script, world);
    let mut trial = Trial::new(query, world, cache);
    let diagnostics = quick_fixes::diagnostics(query);
    let mut actions = quick_fixes::offer(query, &diagnostics, &related, &mut trial);
    actions.extend(pin::offer(query, &diagnostics, &mut trial));
    actions.extend(refactorings(query, &related, &mut trial));
    actions.extend(quick_fixes::all_safe(query, &diagnostics));
    for action in &mut actions {
        if let Some(reason) = &action.disabled {
            // The menus of VS Code and Neovim show only the title.
            action.title += &format!(": {reason}");
            action.edits.clear();
        }
    }
    actions
}

fn refactorings(query: &Query, related: &Related, trial: &mut Trial) -> Vec<Action> {
    let script = query.script;
    let node = selected(script, query.span);
    let mut actions = Vec::new();
    if query.wants(ActionKind::Extract) {
        let found = node.map(|node| extract::offer(script, node, related));
        actions.extend(or_advice(query, found, extract::advice()));
    }
    if query.wants(ActionKind::Inline) {
        let found = node.map(|node| inline::offer(script, node, related));
        actions.extend(or_advice(query, found, inline::advice()));
    }
    if query.wants(ActionKind::Rewrite) {
        let found = node.map(|node| mirror::offer(query, node, related));
        actions.extend(or_advice(query, found, mirror::advice()));
        actions.extend(node.and_then(|node| reshape::offer(script, node, query.settings.style)));
    }
    for action in &mut actions {
        if let (None, Some(node)) = (&action.disabled, node) {
            action.disabled = trial.refactor(node, &action.edits).err();
        }
    }
    actions
}

/// Whoever asks for a kind of refactoring where there is none is told where there is.
fn or_advice(query: &Query, found: Option<Vec<Action>>, advice: Action) -> Vec<Action> {
    match found.unwrap_or_default() {
        found if found.is_empty() && query.asks_for(advice.kind) => vec![advice],
        found => found,
    }
}

/// The innermost node that covers a selection, less the blanks and comments at its ends.
fn selected(script: &Script, span: Span) -> Option<Node<'_>> {
    let mut covered: Option<Span> = None;
    for message in script.main().messages_in(span) {
        let base = script.base(message);
        let tokens = message.first_node().whole_message().flat_map(|node| {
            let whole = node.span().in_file(base);
            match node.is_bracketed() {
                true => [
                    Span::new(whole.start, whole.start + 1),
                    Span::new(whole.end - 1, whole.end),
                ],
                false => [whole; 2],
            }
        });
        for token in tokens.filter(|token| token.start < span.end && span.start < token.end) {
            let known = covered.unwrap_or(token);
            covered = Some(Span::new(
                known.start.min(token.start),
                known.end.max(token.end),
            ));
        }
    }
    let span = covered.unwrap_or(Span::at(span.start));
    script
        .node_at(span.start)?
        .ancestors()
        .find(|node| script.span(*node).covers(span))
}
