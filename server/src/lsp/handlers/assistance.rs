//! Help while reading and typing: hover, completion, signatures and inlay hints.

use tower_lsp_server::ls_types::*;

use crate::lsp::convert::{markup, markup_of};
use crate::lsp::workspace::View;
use coachlang_core::ide::completion::{self, Subject};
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

pub fn completion(view: View, offset: usize) -> Option<CompletionResponse> {
    let (found, abilities) = (
        completion::complete(view.script(), offset, &view),
        view.abilities(),
    );
    let range = view.lines().range(found.span);
    let items = found.items.into_iter().enumerate().map(|(position, item)| {
        let mut page = Page::new(abilities.markdown_completions);
        let kind = match item.subject {
            Subject::Form(form) => {
                page.prose(form.info().doc)
                    .code("clang", form.info().example);
                CompletionItemKind::FUNCTION
            }
            Subject::Word(word) => {
                page.word(word);
                CompletionItemKind::ENUM_MEMBER
            }
            Subject::Lint(lint) => {
                lint.explain(&mut page);
                CompletionItemKind::VALUE
            }
            Subject::Name(_) => CompletionItemKind::REFERENCE,
            Subject::Variable => CompletionItemKind::VARIABLE,
            Subject::Value => CompletionItemKind::VALUE,
        };
        if !item.comment.is_empty() {
            page.text(&item.comment);
        }
        let snippet = item.snippet.filter(|_| abilities.snippets);
        CompletionItem {
            label: item.label,
            kind: Some(kind),
            detail: Some(item.detail).filter(|detail| !detail.is_empty()),
            documentation: (!page.is_empty()).then(|| {
                Documentation::MarkupContent(markup(&page, abilities.markdown_completions))
            }),
            sort_text: Some(format!("{position:04}")),
            insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(TextEdit::new(range, snippet.unwrap_or(item.text)).into()),
            ..Default::default()
        }
    });
    Some(
        CompletionList {
            is_incomplete: found.is_incomplete,
            items: items.collect(),
        }
        .into(),
    )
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
