//! A TOML string, and where each part of it is written.

use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Text {
    pub value: String,
    /// With its quotes.
    pub span: Span,
    /// Offsets in the value and in the file, from which on both run alike.
    anchors: Vec<(usize, usize)>,
}

impl Text {
    /// `span` is that of a valid string in `file`.
    pub(super) fn new(value: &str, span: Span, file: &str) -> Self {
        let written = &file[span.range()];
        let is_long = written.starts_with("'''") || written.starts_with("\"\"\"");
        let mut rest = &written[if is_long { 3 } else { 1 }..];
        if is_long {
            rest = (rest.strip_prefix('\n').or(rest.strip_prefix("\r\n"))).unwrap_or(rest);
        }
        let (mut anchors, mut done) = (vec![(0, span.end - rest.len())], 0);
        while written.starts_with('"')
            && let Some((plain, escape)) = rest.split_once('\\')
        {
            done += plain.len();
            let digits = match escape.as_bytes()[0] {
                b' ' | b'\t' | b'\r' | b'\n' => None,
                b'x' => Some(2),
                b'u' => Some(4),
                b'U' => Some(8),
                _ => Some(0),
            };
            match digits {
                Some(digits) => {
                    rest = &escape[1 + digits..];
                    done = value.ceil_char_boundary(done + 1);
                }
                None => rest = escape.trim_start_matches([' ', '\t', '\r', '\n']),
            }
            anchors.push((done, span.end - rest.len()));
        }
        Self {
            value: value.to_owned(),
            span,
            anchors,
        }
    }

    /// Where a part of the value is in the file.
    pub fn span_of(&self, part: std::ops::Range<usize>) -> Span {
        let in_file = |offset: usize| {
            let after = self.anchors.partition_point(|(start, _)| *start <= offset);
            let (start, written) = self.anchors[after - 1];
            written + offset - start
        };
        Span::new(in_file(part.start), in_file(part.end))
    }

    /// Without its quotes.
    pub fn inner_span(&self) -> Span {
        self.span_of(0..self.value.len())
    }

    /// On one line, and safe to print.
    pub fn shown(&self) -> String {
        shown(&self.value)
    }
}

pub(super) fn shown(text: &str) -> String {
    Vec::from_iter(text.split_whitespace())
        .join(" ")
        .replace(char::is_control, "\u{FFFD}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_part_in_every_kind_of_string() {
        for (written, part) in [
            (r#""é Box""#, "Box"),
            (r#"'\ "Box"'"#, "Box"),
            (r#""\u00e9\t\\\"Box\"""#, "Box"),
            (r#""\U0001F600\x42o\u0078\n""#, r"\x42o\u0078"),
            ("'''\r\n(a\r\n \"Box\")'''", "Box"),
            ("\"\"\"\n(a \\  \r\n\n  \"Box\"\"\"\"", "Box"),
        ] {
            let file = format!("key = {written}");
            let table: toml::Table = file.parse().unwrap();
            let value = table["key"].as_str().unwrap();
            let text = Text::new(value, Span::new(6, file.len()), &file);
            let start = value.find("Box").unwrap();
            let span = text.span_of(start..start + 3);
            assert_eq!(
                span.range(),
                file.find(part).map(|at| at..at + part.len()).unwrap()
            );
        }
    }
}
