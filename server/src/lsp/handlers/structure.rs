//! Symbols, folding, selection ranges and links.

use tower_lsp_server::ls_types::*;

use crate::lsp::abilities::Kinds;
use crate::lsp::convert::Lines;
use crate::lsp::workspace::{Snapshot, View};
use coachlang_core::cancel;
use coachlang_core::host::Import;
use coachlang_core::ide::symbols::{self, Symbol};
use coachlang_core::ide::{folding, selection};
use coachlang_core::language::NameKind;

/// The client asks again as the query grows.
const MAX_WORKSPACE_SYMBOLS: usize = 1_000;

fn kind(symbol: &Symbol, known: Kinds) -> SymbolKind {
    match symbol.kind {
        Some(NameKind::Rule) => SymbolKind::FUNCTION,
        Some(NameKind::Condition) => SymbolKind::BOOLEAN,
        Some(NameKind::Region) => known.choose(SymbolKind::STRUCT, SymbolKind::CLASS),
        Some(NameKind::Directive) => SymbolKind::METHOD,
        Some(NameKind::Action) => known.choose(SymbolKind::EVENT, SymbolKind::PROPERTY),
        None => SymbolKind::NAMESPACE,
    }
}

#[expect(deprecated, reason = "the field must be given all the same")]
fn information(symbol: &Symbol, uri: Uri, lines: Lines, known: Kinds) -> SymbolInformation {
    let location = Location::new(uri, lines.range(symbol.whole));
    SymbolInformation {
        name: symbol.name.name().into(),
        kind: kind(symbol, known),
        location,
        tags: None,
        deprecated: None,
        container_name: None,
    }
}

#[expect(deprecated, reason = "the field must be given all the same")]
pub fn document_symbols(view: View) -> DocumentSymbolResponse {
    let (all, lines) = (symbols::symbols(view.document()), view.lines());
    let known = view.abilities().document_symbol_kinds;
    if !view.abilities().symbol_trees {
        return DocumentSymbolResponse::Flat(
            all.map(|symbol| information(&symbol, view.uri(None), lines, known))
                .collect(),
        );
    }
    let nested = all.map(|symbol| DocumentSymbol {
        name: symbol.name.name().into(),
        detail: Some(symbol.detail().into()),
        kind: kind(&symbol, known),
        range: lines.range(symbol.whole),
        selection_range: lines.range(symbol.name_span),
        tags: None,
        deprecated: None,
        children: None,
    });
    DocumentSymbolResponse::Nested(nested.collect())
}

pub fn workspace_symbols(snapshot: &Snapshot, query: &str) -> WorkspaceSymbolResponse {
    snapshot.host.scan();
    let (documents, mut found) = (snapshot.host.documents(), Vec::new());
    for (path, document) in &documents {
        cancel::checkpoint();
        let named = symbols::symbols(document).filter(|symbol| symbol.kind.is_some());
        let matching = named.filter(|symbol| symbols::matches(query, symbol.name.name()));
        found.extend(matching.map(|symbol| (path, document, symbol)));
    }
    found.sort_by_key(|(.., symbol)| symbol.name.name().len());
    found.truncate(MAX_WORKSPACE_SYMBOLS);
    let known = snapshot.abilities.workspace_symbol_kinds;
    let located = found.into_iter().map(|(path, document, symbol)| {
        information(&symbol, snapshot.uri(path), snapshot.lines(document), known)
    });
    WorkspaceSymbolResponse::Flat(located.collect())
}

pub fn folds(view: View) -> Vec<FoldingRange> {
    let fold = |(first, last, is_comment): folding::Fold| FoldingRange {
        start_line: first as u32,
        end_line: last as u32,
        kind: is_comment.then_some(FoldingRangeKind::Comment),
        ..Default::default()
    };
    folding::folds(view.document())
        .into_iter()
        .take(view.abilities().max_folds)
        .map(fold)
        .collect()
}

pub fn selection(view: View, position: Position) -> Option<SelectionRange> {
    let outermost_first = selection::selections(view.script(), view.lines().offset(position))
        .into_iter()
        .rev();
    outermost_first.fold(None, |parent, span| {
        Some(SelectionRange {
            range: view.lines().range(span),
            parent: parent.map(Box::new),
        })
    })
}

pub fn links(view: View) -> Vec<DocumentLink> {
    let host = &view.snapshot.host;
    let link = |import: &Import| DocumentLink {
        range: view.lines().range(import.span),
        target: Some(view.snapshot.uri(&host.path(import.file))),
        tooltip: None,
        data: None,
    };
    host.imports(view.id).iter().map(link).collect()
}
