//! Formatting. The indentation is CLang's own, so the client's options do not apply.

use tower_lsp_server::ls_types::{Range, TextEdit};

use crate::lsp::workspace::View;
use coachlang_core::print::format::format_document;

pub fn format(view: View, range: Option<Range>) -> Vec<TextEdit> {
    let lines = view.lines();
    let (style, span) = (
        view.loaded.settings.style,
        range.map(|range| lines.span(range)),
    );
    lines.edits(format_document(view.document(), style, span).edits)
}
