//! Between our data and the protocol's.

use tower_lsp_server::ls_types as lsp;

use super::abilities::Abilities;
use coachlang_core::lints::names::unused_name;
use coachlang_core::lints::{Diagnostic, Severity};
use coachlang_core::print::markdown::Page;
use coachlang_core::syntax::{Edit, Encoding, Position, Source, Span};

/// The positions of one text.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub source: &'a Source,
    pub encoding: Encoding,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a Source, abilities: &Abilities) -> Self {
        let encoding = abilities.encoding;
        Self { source, encoding }
    }

    pub fn offset(self, position: lsp::Position) -> usize {
        self.source.offset(
            Position {
                line: position.line as usize,
                column: position.character as usize,
            },
            self.encoding,
        )
    }

    pub fn span(self, range: lsp::Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Span::new(start.min(end), start.max(end))
    }

    pub fn position(self, offset: usize) -> lsp::Position {
        position(self.source.position(offset, self.encoding))
    }

    pub fn range(self, span: Span) -> lsp::Range {
        let [start, end] = self.source.range(span, self.encoding).map(position);
        lsp::Range::new(start, end)
    }

    pub fn edits(self, edits: impl IntoIterator<Item = Edit>) -> Vec<lsp::TextEdit> {
        edits
            .into_iter()
            .map(|edit| lsp::TextEdit::new(self.range(edit.span), edit.text))
            .collect()
    }
}

fn position(Position { line, column }: Position) -> lsp::Position {
    lsp::Position::new(line as u32, column as u32)
}

pub fn markup(page: &Page, is_markdown: bool) -> lsp::MarkupContent {
    markup_of(page.finish(), is_markdown)
}

pub fn markup_of(value: String, is_markdown: bool) -> lsp::MarkupContent {
    lsp::MarkupContent {
        kind: if is_markdown {
            lsp::MarkupKind::Markdown
        } else {
            lsp::MarkupKind::PlainText
        },
        value,
    }
}

pub fn diagnostics(
    found: &[Diagnostic],
    uri: &lsp::Uri,
    source: &Source,
    abilities: &Abilities,
) -> Vec<lsp::Diagnostic> {
    let convert = |found| diagnostic(found, uri, Lines::new(source, abilities), abilities);
    found.iter().map(convert).collect()
}

fn diagnostic(
    found: &Diagnostic,
    uri: &lsp::Uri,
    lines: Lines,
    abilities: &Abilities,
) -> lsp::Diagnostic {
    let related = found
        .related
        .iter()
        .map(|(span, message)| lsp::DiagnosticRelatedInformation {
            location: lsp::Location::new(uri.clone(), lines.range(*span)),
            message: message.clone(),
        });
    let more = |separator, text: &str| if text.is_empty() { "" } else { separator };
    let (label, help) = (more("\n", &found.label), more("\nhelp: ", &found.help));
    let message = [&found.message, label, &found.label, help, &found.help].concat();
    lsp::Diagnostic {
        range: lines.range(found.span),
        severity: Some(match found.severity {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
            Severity::Hint => lsp::DiagnosticSeverity::HINT,
        }),
        code: Some(lsp::NumberOrString::String(found.lint.code.into())),
        source: Some("coachlang".into()),
        message,
        related_information: (abilities.related_information && !found.related.is_empty())
            .then(|| related.collect()),
        tags: (abilities.diagnostic_tags && *found.lint == unused_name::LINT)
            .then(|| vec![lsp::DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    }
}
