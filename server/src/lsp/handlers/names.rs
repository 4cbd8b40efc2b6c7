//! Definition, references, highlights and rename.

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use crate::lsp::workspace::View;
use coachlang_core::ide::Surroundings;
use coachlang_core::ide::definition::{self, Jump};
use coachlang_core::ide::references::{self, Occurrence, name_at};
use coachlang_core::ide::{self, rename};
use coachlang_core::syntax::Edit;

pub fn definition(view: View, offset: usize) -> Option<GotoDefinitionResponse> {
    let (name, jump) = definition::definition(view.script(), offset)?;
    let elsewhere = || {
        let found = view.documents().into_iter().filter_map(|(path, document)| {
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

pub fn references(view: View, offset: usize, with_definitions: bool) -> Option<Vec<Location>> {
    let name = name_at(view.script(), offset)?;
    let others = view.workspace.related_scripts(view.key, view.script());
    let found = references::distinct(references::in_all_scripts(view.script(), name, &others));
    let wanted = found
        .into_iter()
        .filter(|found| with_definitions || !found.defines());
    Some(
        wanted
            .map(|found| view.location(&ide::Location::of(found.script, found.node)))
            .collect(),
    )
}

pub fn highlights(view: View, offset: usize) -> Option<Vec<DocumentHighlight>> {
    let script = view.script();
    let here = references::in_script(script, name_at(script, offset)?)
        .into_iter()
        .filter(|node| script.is_in_main(*node));
    let highlight = |node| DocumentHighlight {
        range: view.lines().range(script.span(node)),
        kind: Some(if (Occurrence { script, node }).defines() {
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

pub fn rename(view: View, offset: usize, new_name: &str) -> Result<WorkspaceEdit> {
    view.workspace.find_all_users(view.key);
    let others = view.workspace.related_scripts(view.key, view.script());
    let (places, text) =
        rename::rename(view.script(), offset, new_name, &others).map_err(super::failed)?;
    let files = places.chunk_by(|a, b| a.path == b.path);
    Ok(view.workspace_edit(files.map(|places| {
        (
            places[0].clone(),
            places
                .iter()
                .map(|place| Edit::replace(place.span, &text))
                .collect(),
        )
    })))
}
