//! Symbols, folding, selection ranges and links.

use tower_lsp_server::ls_types::*;

use crate::lsp::convert::Lines;
use crate::lsp::workspace::{View, Workspace};
use coachlang_core::host::used_paths;
use coachlang_core::ide::Surroundings;
use coachlang_core::ide::symbols::{self, Symbol};
use coachlang_core::ide::{folding, selection};
use coachlang_core::language::NameKind;

/// The client asks again as the query grows.
const MAX_WORKSPACE_SYMBOLS: usize = 1_000;

fn kind(symbol: &Symbol) -> SymbolKind {
    match symbol.kind {
        Some(NameKind::Rule) => SymbolKind::FUNCTION,
        Some(NameKind::Condition) => SymbolKind::BOOLEAN,
        Some(NameKind::Region) => SymbolKind::STRUCT,
        Some(NameKind::Directive) => SymbolKind::METHOD,
        Some(NameKind::Action) => SymbolKind::EVENT,
        None => SymbolKind::NAMESPACE,
    }
}

#[expect(deprecated, reason = "the field must be given all the same")]
fn information(symbol: &Symbol, uri: &Uri, lines: Lines) -> SymbolInformation {
    let location = Location::new(uri.clone(), lines.range(symbol.whole));
    SymbolInformation {
        name: symbol.name.name().into(),
        kind: kind(symbol),
        location,
        tags: None,
        deprecated: None,
        container_name: None,
    }
}

#[expect(deprecated, reason = "the field must be given all the same")]
pub fn document_symbols(view: View) -> DocumentSymbolResponse {
    let (all, lines) = (symbols::symbols(view.document()), view.lines());
    if !view.abilities().symbol_trees {
        return DocumentSymbolResponse::Flat(
            all.map(|symbol| information(&symbol, &view.buffer.uri, lines))
                .collect(),
        );
    }
    let nested = all.map(|symbol| DocumentSymbol {
        name: symbol.name.name().into(),
        detail: Some(symbol.detail().into()),
        kind: kind(&symbol),
        range: lines.range(symbol.whole),
        selection_range: lines.range(symbol.name_span),
        tags: None,
        deprecated: None,
        children: None,
    });
    DocumentSymbolResponse::Nested(nested.collect())
}

pub fn workspace_symbols(workspace: &mut Workspace, query: &str) -> WorkspaceSymbolResponse {
    workspace.refresh();
    let documents = workspace.documents();
    let all = documents.iter().flat_map(|(path, document)| {
        symbols::symbols(document).map(move |symbol| (path, document, symbol))
    });
    let mut found: Vec<_> = all
        .filter(|(.., symbol)| symbol.kind.is_some() && symbols::matches(query, symbol.name.name()))
        .collect();
    found.sort_by_key(|(.., symbol)| symbol.name.name().len());
    let located =
        found
            .iter()
            .take(MAX_WORKSPACE_SYMBOLS)
            .filter_map(|(path, document, symbol)| {
                Some(information(
                    symbol,
                    &workspace.uri(path)?,
                    Lines {
                        source: document.source(),
                        encoding: workspace.abilities.encoding,
                    },
                ))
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

pub fn links(view: View) -> Option<Vec<DocumentLink>> {
    let link = |(span, path): (_, std::path::PathBuf)| DocumentLink {
        range: view.lines().range(span),
        target: view.workspace.uri(&path),
        tooltip: None,
        data: None,
    };
    Some(
        used_paths(view.document(), view.folder()?)
            .into_iter()
            .map(link)
            .collect(),
    )
}
