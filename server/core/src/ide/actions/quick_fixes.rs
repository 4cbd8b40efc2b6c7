//! What mends the diagnostics at the cursor.

use super::action::{Action, ActionKind, Query};
use super::related::Related;
use super::trial::Trial;
use crate::analysis::Script;
use crate::ide::{Surroundings, definition};
use crate::language::Sort;
use crate::lints::fixing::{NAME_LINTS, fix, mend_names};
use crate::lints::names::undefined_name;
use crate::lints::{self, Diagnostic, Fix, Options};
use crate::model::Node;
use crate::rewrite::insert;
use crate::syntax::{Edit, Span};

/// Each costs a check of the edited script, and a menu of more is no help.
const MAX_DIAGNOSTICS: usize = 10;
/// The nearest files that define a missing name.
const MAX_IMPORTS: usize = 5;

/// Those that the selection touches, the gravest and narrowest first.
pub(super) fn diagnostics(query: &Query) -> Vec<Diagnostic> {
    if !query.wants(ActionKind::QuickFix) {
        return Vec::new();
    }
    check(query, query.options)
}

fn check(query: &Query, options: &Options) -> Vec<Diagnostic> {
    let options = Options {
        fixes: true,
        only: Some(query.span),
        limit: MAX_DIAGNOSTICS,
        ..options.clone()
    };
    let mut found = lints::check(query.script, &options);
    found.sort_by_key(|found| (found.severity, found.span.len()));
    found
}

pub(super) fn offer(
    query: &Query,
    diagnostics: &[Diagnostic],
    related: &Related,
    trial: &mut Trial,
) -> Vec<Action> {
    let script = query.script;
    // In a file that others use, the lints rename nothing. Here each new name can be checked.
    let as_if_alone = Options {
        is_shared: false,
        keeps_names: false,
        ..query.options.clone()
    };
    let renaming = match diagnostics.is_empty() || as_if_alone == *query.options {
        true => Vec::new(),
        false => check(query, &as_if_alone),
    };
    let first_about_names = diagnostics
        .iter()
        .find(|found| NAME_LINTS.contains(&found.lint));
    let mut actions = Vec::new();
    for diagnostic in diagnostics {
        let (node, first) = (script.node_at(diagnostic.span.start), actions.len());
        let missing = node.filter(|_| *diagnostic.lint == undefined_name::LINT);
        let mut fixes = missing.map_or_else(Vec::new, |name| imports(script, name, related.world));
        let is_same =
            |other: &&Diagnostic| other.lint == diagnostic.lint && other.span == diagnostic.span;
        fixes.extend(
            renaming
                .iter()
                .find(is_same)
                .unwrap_or(diagnostic)
                .fixes
                .clone(),
        );
        for fix in fixes {
            if trial.new_error(&trial.apply(&fix.edits)).is_some() {
                continue;
            }
            let is_preferred = actions.len() == first && !fix.is_choice();
            let action = match missing.is_none() && diagnostic.fixes.contains(&fix) {
                true => Action::new(ActionKind::QuickFix, fix.title, fix.edits),
                false => changing_names(fix, related),
            };
            actions.push(Action {
                is_preferred: is_preferred && action.disabled.is_none(),
                ..action
            });
        }
        if first_about_names == Some(diagnostic) {
            let all = mend_names(script, &as_if_alone);
            actions.extend(all.map(|fix| changing_names(fix, related)));
        }
        actions.extend(node.and_then(|node| allow(script, node, diagnostic)));
        for action in &mut actions[first..] {
            action.mends = Some(diagnostic.clone());
        }
    }
    actions
}

pub(super) fn all_safe(query: &Query, diagnostics: &[Diagnostic]) -> Option<Action> {
    let is_safe = |found: &Diagnostic| found.fixes.first().is_some_and(|fix| fix.is_safe());
    let is_due =
        query.wants(ActionKind::FixAll) && !query.is_automatic && diagnostics.iter().any(is_safe);
    if !is_due && !query.asks_for(ActionKind::FixAll) {
        return None;
    }
    let outcome = fix(query.script, query.options, false);
    let title = match outcome.is_complete {
        true => "Apply all safe fixes in the file",
        false => "Apply many safe fixes in the file; repeat for the rest",
    };
    let fixed = outcome.fixed?.script;
    let whole = Span::new(0, query.script.main().document.source().len());
    Some(Action::new(
        ActionKind::FixAll,
        title,
        vec![Edit::replace(whole, fixed.main().document.source().text())],
    ))
}

fn changing_names(fix: Fix, related: &Related) -> Action {
    let outcome = related.check_names(&fix.edits).map(|()| fix.edits);
    Action::attempt(ActionKind::QuickFix, fix.title, outcome)
}

fn imports(script: &Script, name: Node, world: &dyn Surroundings) -> Vec<Fix> {
    let Some(folder) = world.folder() else {
        return Vec::new();
    };
    let definers = world
        .documents()
        .into_iter()
        .filter(|(_, document)| definition::in_document(document, name).is_some());
    let paths = definers
        .filter_map(|(path, _)| pathdiff::diff_paths(path, folder))
        .map(|path| path.to_string_lossy().replace('\\', "/"))
        // A line break in a file's name would end the comment.
        .filter(|path| !path.contains(['\n', '\r']));
    let import = |path| {
        let comment = insert::setting(script, &format!("uses {path}"));
        Fix::guess(format!("Use {path}"), vec![comment])
    };
    paths.take(MAX_IMPORTS).map(import).collect()
}

fn allow(script: &Script, node: Node, diagnostic: &Diagnostic) -> Option<Action> {
    let code = diagnostic.lint.code;
    if !diagnostic.lint.group.is_adjustable() {
        return None;
    }
    let owner = node
        .ancestors()
        .find(|part| part.sort() == Some(Sort::Definition) && part.starts_line())
        .unwrap_or(node.root());
    let comment = format!("# coachlang: allow({code})");
    let edit = insert::line_above(script, script.span(owner).start, &comment);
    Some(Action::new(
        ActionKind::QuickFix,
        format!("Allow `{code}` here"),
        vec![edit],
    ))
}

#[cfg(test)]
mod tests {
    use crate::ide::actions::fixture::check;

    #[test]
    fn creates_a_missing_definition_above_the_comment() {
        check(
            "Define the region",
            "(say (delete all))\n# Why.\n(say (define (definec \"a\" (bpos \"B$0ox\"))))",
            "(say (delete all))\n(say (define (definer \"Box\" (arc (pt 0 0) 0 10 0 360))))\n# Why.\n(say (define (definec \"a\" (bpos \"Box\"))))",
        );
    }

    #[test]
    fn allows_and_fixes_all() {
        check(
            "Allow `portability`",
            "(define (definer \"Very$0LongName\" (null)))",
            "# coachlang: allow(portability)\n(define (definer \"VeryLongName\" (null)))",
        );
        check(
            "Apply all",
            "(RU$0LE (on all))\n(definea \"a\" (pass 7))",
            "(rule (on all))\n(define (definea \"a\" (pass {7})))",
        );
    }
}
