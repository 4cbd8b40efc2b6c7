//! Code actions.

use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

use crate::lsp::convert;
use crate::lsp::diff::diff;
use crate::lsp::workspace::View;
use coachlang_core::ide::Surroundings;
use coachlang_core::ide::actions::{self, Action, ActionKind, Query};

/// A client that takes no code action literals gets each as this command.
pub const APPLY: &str = "coachlang.applyEdit";

pub const KINDS: [(ActionKind, CodeActionKind); 6] = [
    (ActionKind::QuickFix, CodeActionKind::QUICKFIX),
    (ActionKind::Extract, CodeActionKind::REFACTOR_EXTRACT),
    (ActionKind::Inline, CodeActionKind::REFACTOR_INLINE),
    (ActionKind::Rewrite, CodeActionKind::REFACTOR_REWRITE),
    (
        ActionKind::PinTarget,
        CodeActionKind::new("source.pinTarget.coachlang"),
    ),
    (
        ActionKind::FixAll,
        CodeActionKind::new("source.fixAll.coachlang"),
    ),
];

pub fn code_actions(view: View, params: &CodeActionParams) -> CodeActionResponse {
    let is_within = |kind: &CodeActionKind, wanted: &CodeActionKind| {
        kind.as_str()
            .strip_prefix(wanted.as_str())
            .is_some_and(|rest| {
                rest.is_empty() || rest.starts_with('.') || wanted.as_str().is_empty()
            })
    };
    let only: Option<Vec<_>> = params.context.only.as_ref().map(|only| {
        KINDS
            .into_iter()
            .filter(|(_, kind)| only.iter().any(|wanted| is_within(kind, wanted)))
            .map(|(kind, _)| kind)
            .collect()
    });
    // This searches the folders, after which the options know for sure whether the file is used.
    let surroundings = view.surroundings();
    surroundings.related_documents();
    let query = Query {
        script: view.script(),
        settings: &view.loaded.settings,
        options: &view.lint_options(),
        span: view.lines().span(params.range),
        only: only.as_deref(),
        is_automatic: params.context.trigger_kind == Some(CodeActionTriggerKind::AUTOMATIC),
    };
    let (abilities, cache) = (view.abilities(), &view.buffer().action_cache);
    let mut found = actions::code_actions(&query, &surroundings, &mut cache.lock());
    let shows_disabled = abilities.action_literals && abilities.disabled_actions;
    found.retain(|action| action.disabled.is_none() || shows_disabled);
    let literals = found.into_iter().map(|action| literal(view, action));
    match abilities.action_literals {
        true => literals.map(CodeActionOrCommand::CodeAction).collect(),
        false => literals.map(command).collect(),
    }
}

fn literal(view: View, action: Action) -> CodeAction {
    let source = view.document().source();
    let edit = action.disabled.is_none().then(|| {
        view.own_edit(match &action.edits[..] {
            [whole] if whole.span.len() == source.len() => diff(&source.text(), &whole.text),
            _ => action.edits,
        })
    });
    let mended = |found| convert::diagnostics(&[found], &view.uri(None), source, view.abilities());
    let kind = KINDS.into_iter().find(|(kind, _)| *kind == action.kind);
    CodeAction {
        title: action.title,
        kind: kind.map(|(_, kind)| kind),
        diagnostics: action.mends.map(mended),
        is_preferred: action.is_preferred.then_some(true),
        disabled: action.disabled.map(|reason| CodeActionDisabled { reason }),
        edit,
        ..Default::default()
    }
}

fn command(action: CodeAction) -> CodeActionOrCommand {
    let arguments = vec![serde_json::json!(action.edit)];
    Command::new(action.title, APPLY.into(), Some(arguments)).into()
}

/// The edit that one of our commands carries.
pub fn edit_of(argument: Option<serde_json::Value>) -> Result<WorkspaceEdit> {
    let edit = argument.and_then(|argument| serde_json::from_value(argument).ok());
    edit.ok_or_else(|| Error::invalid_params(format!("`{APPLY}` takes an edit")))
}
