//! Diagnostics in the four formats.

use annotate_snippets::Renderer;

use super::args::Format;
use super::pretty;
pub use coachlang_core::lints::Row;
use coachlang_core::lints::{Diagnostic, Severity};
use coachlang_core::syntax::Source;

pub struct Reporter {
    pub format: Format,
    renderer: Renderer,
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
        if self.format == Format::Pretty {
            return pretty::render(&self.renderer, file, source, first_line, found, &[]);
        }
        let row = Row::new(file, source, first_line, found);
        let Row {
            line,
            column,
            end_line,
            end_column,
            severity,
            code,
            ref message,
            ..
        } = row;
        match self.format {
            Format::Json => {
                serde_json::to_string(&row).expect("a row has only strings and numbers")
            }
            Format::Github => {
                let level = if found.severity == Severity::Hint {
                    "notice"
                } else {
                    severity
                };
                let properties = format!(
                    "line={line},col={column},endLine={end_line},endColumn={end_column},title={code}"
                );
                annotation(level, file, &properties, message)
            }
            Format::Pretty | Format::Concise => format!(
                "{file}:{line}:{column}: {severity}[{code}]: {}\n",
                message.replace(char::is_control, " ")
            ),
        }
    }

    /// The pretty form, with facts below the source.
    pub fn render_with_notes(
        &self,
        file: &str,
        source: &Source,
        found: &Diagnostic,
        notes: &[String],
    ) -> String {
        pretty::render(&self.renderer, file, source, 0, found, notes)
    }

    pub fn join(&self, rendered: &[String]) -> String {
        match self.format {
            Format::Json => json_array(rendered),
            _ => rendered.concat(),
        }
    }
}

/// A command to GitHub Actions.
pub fn annotation(level: &str, file: &str, properties: &str, message: &str) -> String {
    let data = |text: &str| {
        text.replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A")
    };
    let file = data(file).replace(':', "%3A").replace(',', "%2C");
    format!("::{level} file={file},{properties}::{}\n", data(message))
}

/// One row a line.
pub fn json_array(rows: &[String]) -> String {
    if rows.is_empty() {
        "[]\n".into()
    } else {
        format!("[\n{}\n]\n", rows.join(",\n"))
    }
}
