//! Diagnostics in the four formats.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::args::Format;
use crate::lints::{Diagnostic, Severity};
use crate::syntax::{Encoding, Source, Span};

/// A snippet of more than this would be slow to draw and too long to read.
const MAX_SNIPPET_BYTES: usize = 20_000;

pub struct Reporter {
    pub format: Format,
    renderer: Renderer,
}

#[derive(serde::Serialize)]
struct Row<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    severity: &'static str,
    group: &'static str,
    code: &'static str,
    message: &'a str,
}

impl Reporter {
    pub fn for_stdout(format: Format) -> Self {
        Self::new(format, anstream::AutoStream::choice(&std::io::stdout()))
    }

    pub fn for_stderr(format: Format) -> Self {
        Self::new(format, anstream::AutoStream::choice(&std::io::stderr()))
    }

    fn new(format: Format, colour: anstream::ColorChoice) -> Self {
        Self {
            format,
            renderer: if colour == anstream::ColorChoice::Never {
                Renderer::plain()
            } else {
                Renderer::styled()
            },
        }
    }

    /// `source` starts at line `first_line` of the file, counted from 0. JSON has no line break.
    pub fn render(
        &self,
        file: &str,
        source: &Source,
        first_line: usize,
        found: &Diagnostic,
    ) -> String {
        if let Some(pretty) = (self.format == Format::Pretty)
            .then(|| self.pretty(file, source, first_line, found))
            .flatten()
        {
            return pretty;
        }
        let [start, end] = [found.span.start, found.span.end]
            .map(|offset| source.position(offset, Encoding::Chars));
        let (line, column, end_line, end_column) = (
            first_line + start.line + 1,
            start.column + 1,
            first_line + end.line + 1,
            end.column + 1,
        );
        let (severity, code) = (found.severity.name(), found.lint.code);
        let message = &if found.help.is_empty() {
            found.message.clone()
        } else {
            format!("{}; {}", found.message, found.help)
        };
        match self.format {
            Format::Json => {
                let row = Row {
                    file,
                    line,
                    column,
                    end_line,
                    end_column,
                    severity,
                    group: found.lint.group.name(),
                    code,
                    message,
                };
                serde_json::to_string(&row).expect("a row has only strings and numbers")
            }
            Format::Github => {
                let level = if found.severity == Severity::Hint {
                    "notice"
                } else {
                    severity
                };
                let data = |text: &str| {
                    text.replace('%', "%25")
                        .replace('\r', "%0D")
                        .replace('\n', "%0A")
                };
                let file = data(file).replace(':', "%3A").replace(',', "%2C");
                format!(
                    "::{level} file={file},line={line},col={column},endLine={end_line},endColumn={end_column},title={code}::{}\n",
                    data(message)
                )
            }
            Format::Pretty | Format::Concise => format!(
                "{file}:{line}:{column}: {severity}[{code}]: {}\n",
                message.replace(char::is_control, " ")
            ),
        }
    }

    fn pretty(
        &self,
        file: &str,
        source: &Source,
        first_line: usize,
        found: &Diagnostic,
    ) -> Option<String> {
        let lines = |span: Span| {
            Span::new(
                source.line_start(source.line_of(span.start)),
                source.line_end(source.line_of(span.end)).max(span.end),
            )
        };
        let main = Some(lines(found.span)).filter(|lines| lines.len() <= MAX_SNIPPET_BYTES)?;
        // Marks that are near share a snippet; each of the others has its own.
        let mut snippets = vec![(
            main,
            vec![AnnotationKind::Primary],
            vec![(found.span, &found.label)],
        )];
        for (span, label) in &found.related {
            let (own, main) = (lines(*span), &mut snippets[0]);
            let joined = Span::new(own.start.min(main.0.start), own.end.max(main.0.end));
            if joined.len() <= MAX_SNIPPET_BYTES {
                main.0 = joined;
                main.1.push(AnnotationKind::Context);
                main.2.push((*span, label));
            } else if own.len() <= MAX_SNIPPET_BYTES {
                snippets.push((own, vec![AnnotationKind::Context], vec![(*span, label)]));
            }
        }
        let snippets = snippets.into_iter().map(|(lines, kinds, marks)| {
            let marks = kinds.into_iter().zip(marks).map(|(kind, (span, label))| {
                kind.span(span.start - lines.start..span.end - lines.start)
                    .label(Some(label.as_str()).filter(|label| !label.is_empty()))
            });
            Snippet::source(with_plain_line_ends(source.slice(lines)))
                .path(file)
                .line_start(first_line + source.line_of(lines.start) + 1)
                .annotations(marks)
        });
        let level = match found.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Hint => Level::NOTE.with_name("hint"),
        };
        let help = (!found.help.is_empty()).then(|| Level::HELP.message(&found.help));
        let group = level
            .primary_title(&found.message)
            .id(found.lint.code)
            .elements(snippets)
            .elements(help);
        Some(self.renderer.render(&[group]) + "\n\n")
    }

    pub fn join(&self, rendered: &[String]) -> String {
        match self.format {
            Format::Json => json_array(rendered),
            _ => rendered.concat(),
        }
    }
}

/// One row a line.
pub fn json_array(rows: &[String]) -> String {
    if rows.is_empty() {
        "[]\n".into()
    } else {
        format!("[\n{}\n]\n", rows.join(",\n"))
    }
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
