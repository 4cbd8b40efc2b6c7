//! A diagnostic with its source drawn under it.

use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};

use coachlang_core::lints::{Diagnostic, Severity};
use coachlang_core::syntax::{Encoding, Source, Span};

/// The bytes shown on each side of a mark in a long line, and of the mark itself.
const CONTEXT: usize = 40;
const LONGEST_MARK: usize = 600;
const LONG_LINE: usize = 130;
/// Marks with less text between their windows share a snippet.
const NEARBY: usize = 20;

pub fn render(
    renderer: &Renderer,
    file: &str,
    source: &Source,
    first_line: usize,
    found: &Diagnostic,
    notes: &[String],
) -> String {
    let related = found
        .related
        .iter()
        .map(|(span, label)| Mark::new(source, *span, label, false));
    let mut marks: Vec<_> = related
        .chain([Mark::new(source, found.span, &found.label, true)])
        .collect();
    marks.sort_by_key(|mark| mark.window);
    let mut groups: Vec<_> = marks
        .chunk_by(|a, b| b.window.start <= a.window.end + NEARBY)
        .collect();
    groups.sort_by_key(|marks| !marks.iter().any(|mark| mark.is_primary));

    let level = match found.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::NOTE.with_name("hint"),
    };
    let snippets = groups
        .iter()
        .map(|marks| snippet(source, first_line, marks).path(file));
    let notes = notes.iter().map(|note| Level::NOTE.message(note));
    let help = (!found.help.is_empty()).then(|| Level::HELP.message(&found.help));
    let title = level.primary_title(&found.message).id(found.lint.code);
    let mut text = renderer.render(&[title.elements(snippets).elements(notes).elements(help)]);

    // The renderer counts columns in what it is shown, which may be the middle of a line.
    let mut done = text.find('\n').unwrap_or_default();
    for marks in groups {
        let at = source.position(
            marks
                .iter()
                .find(|mark| mark.is_primary)
                .unwrap_or(&marks[0])
                .span
                .start,
            Encoding::Chars,
        );
        let location = format!("{file}:{}:", first_line + at.line + 1);
        if let Some(column) = text[done..]
            .find(&location)
            .map(|start| done + start + location.len())
        {
            done = column;
            let digits = text[column..]
                .bytes()
                .take_while(u8::is_ascii_digit)
                .count();
            text.replace_range(column..column + digits, &(at.column + 1).to_string());
        }
    }
    text + "\n\n"
}

struct Mark<'a> {
    span: Span,
    label: &'a str,
    is_primary: bool,
    /// The text to show around it. Drawing costs by the character, and lines may be very long.
    window: Span,
}

impl<'a> Mark<'a> {
    fn new(source: &Source, span: Span, label: &'a str, is_primary: bool) -> Self {
        let end = span.end.min(span.start + LONGEST_MARK);
        let lines: Span = Span::new(
            source.line_start(source.line_of(span.start)),
            source.line_end(source.line_of(end)).max(end),
        );
        let context = if lines.len() > LONG_LINE {
            CONTEXT
        } else {
            LONG_LINE
        };
        let [start, end] = [
            lines.start.max(span.start.saturating_sub(context)),
            lines.end.min(end + context),
        ]
        .map(|offset| source.char_start(offset));
        Self {
            span,
            label,
            is_primary,
            window: Span::new(start, end),
        }
    }
}

fn snippet<'a>(
    source: &Source,
    first_line: usize,
    marks: &[Mark<'a>],
) -> Snippet<'a, Annotation<'a>> {
    let shown = Span::new(
        marks[0].window.start,
        marks
            .iter()
            .map(|mark| mark.window.end)
            .max()
            .unwrap_or_default(),
    );
    let line = source.line_of(shown.start);
    let cut = |is_cut| if is_cut { "..." } else { "" };
    let (before, after) = (
        cut(shown.start > source.line_start(line)),
        cut(shown.end < source.line_end(source.line_of(shown.end))),
    );
    let annotations = marks.iter().map(|mark| {
        let [start, end] = [mark.span.start, mark.span.end.min(shown.end)]
            .map(|offset| before.len() + offset - shown.start);
        let kind = if mark.is_primary {
            AnnotationKind::Primary
        } else {
            AnnotationKind::Context
        };
        kind.span(start..end)
            .label(Some(mark.label).filter(|label| !label.is_empty()))
    });
    let text = format!(
        "{before}{}{after}",
        without_c1_controls(&with_plain_line_ends(source.slice(shown)))
    );
    Snippet::source(text)
        .line_start(first_line + line + 1)
        .annotations(annotations)
}

/// The renderer disarms only the ASCII controls. The stand-in has as many bytes, so marks stay put.
fn without_c1_controls(text: &str) -> String {
    text.replace(|letter| ('\u{80}'..='\u{9F}').contains(&letter), "¤")
}

/// The renderer does not take a lone CR for a line end.
fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') {
        text.split("\r\n")
            .map(|part| part.replace('\r', "\n"))
            .collect::<Vec<_>>()
            .join("\r\n")
    } else {
        text
    }
}
