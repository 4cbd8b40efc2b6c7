//! Code actions.

use tower_lsp_server::ls_types::*;

use crate::lsp::convert;
use crate::lsp::diff::diff;
use crate::lsp::workspace::View;
use coachlang_core::ide::actions::{ActionKind, Request, actions};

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
    let (style, span) = (view.loaded.settings.style, view.lines().span(params.range));
    let request = Request {
        script: view.script(),
        options: &view.lint_options(),
        style,
        span,
        only: only.as_deref(),
    };
    let found = actions(&request, &view, &mut view.buffer.action_cache.borrow_mut());
    let literals = found.into_iter().map(|action| CodeAction {
        title: action.title,
        kind: KINDS
            .into_iter()
            .find(|(kind, _)| *kind == action.kind)
            .map(|(_, kind)| kind),
        diagnostics: action.mends.map(|mended| {
            vec![convert::diagnostic(
                &mended,
                &view.buffer.uri,
                view.lines(),
                view.abilities(),
            )]
        }),
        is_preferred: action.is_preferred.then_some(true),
        edit: Some(view.own_edit(match action.kind {
            ActionKind::FixAll => diff(&view.document().source().text(), &action.edits[0].text),
            _ => action.edits,
        })),
        ..Default::default()
    });
    literals.map(CodeActionOrCommand::CodeAction).collect()
}
