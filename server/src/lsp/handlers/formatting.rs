//! Formatting. The indentation is CLang's own, so the client's options do not apply.

use tower_lsp_server::ls_types::{Range, TextEdit};

use crate::lsp::workspace::View;
use coachlang_core::print::format;

pub fn format(view: View, range: Option<Range>) -> Vec<TextEdit> {
    let lines = view.lines();
    lines.edits(format::format(
        view.document(),
        view.loaded.settings.style,
        range.map(|range| lines.span(range)),
    ))
}
