//! Help while reading and typing: hover, completion, signatures and inlay hints.

use tower_lsp_server::ls_types::*;

use crate::lsp::abilities::{Abilities, Kinds};
use crate::lsp::convert::{Lines, markup, markup_of};
use crate::lsp::workspace::{Snapshot, View};
use coachlang_core::host::BufferId;
use coachlang_core::ide::completion::{self, Completions, ItemKind};
use coachlang_core::ide::{self, signature};
use coachlang_core::print::markdown::Page;

pub fn hover(view: View, offset: usize) -> Option<Hover> {
    let display = view.abilities().hover;
    let (span, text) = ide::hover::hover(view.script(), offset, display)?;
    Some(Hover {
        contents: HoverContents::Markup(markup_of(text, display.markdown)),
        range: Some(view.lines().range(span)),
    })
}

/// In a script or a `coachlang.toml`.
pub fn completion(snapshot: &Snapshot, id: BufferId, at: Position) -> Option<CompletionResponse> {
    let abilities = &snapshot.abilities;
    if let Some(config) = snapshot.host.config(id) {
        let lines = Lines::new(&config.source, abilities);
        let found = completion::complete_config(&config.source.text(), lines.offset(at));
        return Some(completion_list(found, lines, abilities));
    }
    let loaded = snapshot.host.load(id)?;
    let view = snapshot.view(id, &loaded);
    let found = completion::complete(view.script(), view.lines().offset(at), &view.surroundings());
    Some(completion_list(found, view.lines(), abilities))
}

fn completion_kind(kind: ItemKind, known: Kinds) -> CompletionItemKind {
    use CompletionItemKind as Kind;
    match kind {
        ItemKind::Form => Kind::FUNCTION,
        ItemKind::Word => known.choose(Kind::ENUM_MEMBER, Kind::ENUM),
        ItemKind::Name => Kind::REFERENCE,
        ItemKind::Variable => Kind::VARIABLE,
        ItemKind::Value => Kind::VALUE,
        ItemKind::Template => Kind::SNIPPET,
        ItemKind::Setting => Kind::PROPERTY,
        ItemKind::File => Kind::FILE,
        ItemKind::Folder => known.choose(Kind::FOLDER, Kind::FILE),
    }
}

fn completion_list(found: Completions, lines: Lines, abilities: &Abilities) -> CompletionResponse {
    let range = lines.range(found.span);
    let items = found.items.into_iter().enumerate().map(|(position, item)| {
        let mut page = Page::new(abilities.markdown_completions);
        item.describe(&mut page);
        let kind = completion_kind(item.kind(), abilities.completion_kinds);
        let snippet = item.snippet.filter(|_| abilities.snippets);
        CompletionItem {
            label: item.label,
            kind: Some(kind),
            detail: Some(item.detail).filter(|detail| !detail.is_empty()),
            documentation: (!page.is_empty()).then(|| {
                Documentation::MarkupContent(markup(&page, abilities.markdown_completions))
            }),
            filter_text: item.filter,
            sort_text: Some(format!("{position:04}")),
            insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(TextEdit::new(range, snippet.unwrap_or(item.text)).into()),
            ..Default::default()
        }
    });
    CompletionResponse::List(CompletionList {
        is_incomplete: found.is_incomplete,
        items: items.collect(),
    })
}

pub fn signature_help(view: View, offset: usize) -> Option<SignatureHelp> {
    let (found, active) = signature::signatures(view.script(), offset)?;
    let abilities = view.abilities();
    let active_slot =
        |found: &signature::Signature| Some(found.active_slot.unwrap_or(found.slots.len()) as u32);
    let signatures = found.iter().map(|found| {
        let units = |offset| abilities.encoding.length(&found.label[..offset]) as u32;
        let parameters = found.slots.iter().map(|slot| ParameterInformation {
            label: match abilities.label_offsets {
                true => ParameterLabel::LabelOffsets([units(slot.start), units(slot.end)]),
                false => ParameterLabel::Simple(found.label[slot.range()].into()),
            },
            documentation: None,
        });
        SignatureInformation {
            label: found.label.clone(),
            documentation: Some(Documentation::MarkupContent(markup_of(
                found.form.info().doc.into(),
                abilities.markdown_signatures,
            ))),
            parameters: Some(parameters.collect()),
            active_parameter: active_slot(found),
        }
    });
    Some(SignatureHelp {
        signatures: signatures.collect(),
        active_signature: Some(active as u32),
        active_parameter: active_slot(&found[active]),
    })
}

pub fn inlay_hints(view: View, range: Range) -> Vec<InlayHint> {
    let hint = |(offset, label)| InlayHint {
        position: view.lines().position(offset),
        label: format!("{label}:").into(),
        kind: Some(InlayHintKind::PARAMETER),
        padding_right: Some(true),
        padding_left: None,
        text_edits: None,
        tooltip: None,
        data: None,
    };
    ide::inlay_hints::hints(view.script(), view.lines().span(range))
        .into_iter()
        .map(hint)
        .collect()
}
