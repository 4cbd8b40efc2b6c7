//! Definition, references, highlights and rename.

use std::sync::Arc;

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use crate::lsp::convert::Lines;
use crate::lsp::workspace::View;
use coachlang_core::host::Parts;
use coachlang_core::ide::Surroundings;
use coachlang_core::ide::definition::{self, Jump};
use coachlang_core::ide::references::{self, name_at};
use coachlang_core::ide::{self, rename, tested};
use coachlang_core::syntax::Edit;

pub fn definition(view: View, offset: usize) -> Option<GotoDefinitionResponse> {
    let (name, jump) = definition::definition(view.script(), offset)?;
    let elsewhere = || {
        let documents = view.surroundings().documents();
        let found = documents.into_iter().filter_map(|(path, document)| {
            let (span, whole) = definition::in_document(&document, name)?;
            Some(Jump {
                name: ide::Location {
                    path: Some(path),
                    document,
                    span,
                },
                whole,
            })
        });
        found.collect()
    };
    let jumps: Vec<_> = jump.map_or_else(elsewhere, |jump| vec![jump]);
    let link = |jump: &Jump| {
        let Location { uri, range } = view.location(&jump.name);
        let target_range = view.lines_of(&jump.name.document).range(jump.whole);
        LocationLink {
            origin_selection_range: Some(view.lines().range(view.script().span(name))),
            target_uri: uri,
            target_range,
            target_selection_range: range,
        }
    };
    match view.abilities().definition_links {
        _ if jumps.is_empty() => None,
        true => Some(GotoDefinitionResponse::Link(
            jumps.iter().map(link).collect(),
        )),
        false => Some(GotoDefinitionResponse::Array(
            jumps.iter().map(|jump| view.location(&jump.name)).collect(),
        )),
    }
}

pub fn references(
    view: View,
    others: &[Parts],
    offset: usize,
    with_definitions: bool,
) -> Option<Vec<Location>> {
    let name = name_at(view.script(), offset)?;
    let found = references::in_all_scripts(view.script(), name, others);
    let wanted = found
        .iter()
        .filter(|found| with_definitions || !found.defines);
    let mut locations = Vec::from_iter(wanted.map(|found| view.location(&found.location)));
    let definitions = found.into_iter().filter(|found| found.defines);
    let definitions = Vec::from_iter(definitions.map(|found| found.location));
    for (suite, spans) in tested::mentions(&view.snapshot.host, name, &definitions) {
        let uri = view.snapshot.uri(&suite.path);
        let lines = Lines::new(&suite.source, view.abilities());
        let locate = |span| Location::new(uri.clone(), lines.range(span));
        locations.extend(spans.into_iter().map(locate));
    }
    Some(locations)
}

pub fn highlights(view: View, offset: usize) -> Option<Vec<DocumentHighlight>> {
    let script = view.script();
    let here = references::in_script(script, name_at(script, offset)?)
        .into_iter()
        .filter(|node| script.is_in_main(*node));
    let highlight = |node| DocumentHighlight {
        range: view.lines().range(script.span(node)),
        kind: Some(if references::defines(node) {
            DocumentHighlightKind::WRITE
        } else {
            DocumentHighlightKind::READ
        }),
    };
    Some(here.map(highlight).collect())
}

pub fn prepare_rename(view: View, offset: usize) -> Option<PrepareRenameResponse> {
    let name = name_at(view.script(), offset)?;
    let range = view
        .location(&ide::Location::within(
            view.script(),
            name,
            name.name_span(),
        ))
        .range;
    Some(PrepareRenameResponse::RangeWithPlaceholder {
        range,
        placeholder: name.name().into(),
    })
}

pub fn rename(view: View, others: &[Parts], offset: usize, name: &str) -> Result<WorkspaceEdit> {
    let (found, text) =
        rename::rename(view.script(), offset, name, others).map_err(super::failed)?;
    let (snapshot, edit) = (view.snapshot, |span| Edit::replace(span, &text));
    let scripts = found.chunk_by(|a, b| Arc::ptr_eq(&a.document, &b.document));
    let scripts = scripts
        .map(|file| view.file_edits(&file[0], file.iter().map(|it| edit(it.span)).collect()));
    let old = name_at(view.script(), offset);
    let tests = old.map(|old| tested::mentions(&snapshot.host, old, &found));
    let tests = tests.into_iter().flatten().map(|(suite, spans)| {
        let edits = spans.into_iter().map(edit).collect();
        (snapshot.versioned(&suite.path), suite.source.clone(), edits)
    });
    Ok(snapshot.workspace_edit(scripts.chain(tests)))
}
