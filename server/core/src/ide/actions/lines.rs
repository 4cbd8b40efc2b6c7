//! Text that moves with its line breaks and comments.

use crate::analysis::Script;
use crate::syntax::Span;

/// What comes before an offset of the main file on its line.
pub(super) fn before(script: &Script, offset: usize) -> String {
    let source = script.main().document.source();
    source.slice(Span::new(source.line_start(source.line_of(offset)), offset))
}

/// What comes after an offset of the main file on its line.
pub(super) fn after(script: &Script, offset: usize) -> String {
    let source = script.main().document.source();
    source.slice(Span::new(offset, source.line_end(source.line_of(offset))))
}

/// The last line of a text, which is all of it if it has one line.
pub(super) fn last(text: &str) -> &str {
    text.rsplit(['\n', '\r']).next().unwrap_or(text)
}

pub(super) fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// The text with each line but the first moved from `from` blanks to `to`.
pub(super) fn shift(text: &str, from: usize, to: &str, line_break: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let mut lines = text.split(['\n', '\r']);
    let mut shifted = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        shifted += line_break;
        if !line.trim().is_empty() {
            let blanks = line.len() - line.trim_start_matches([' ', '\t']).len();
            shifted += to;
            shifted += &line[blanks.min(from)..];
        }
    }
    shifted
}
