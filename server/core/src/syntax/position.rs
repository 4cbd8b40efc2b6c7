//! The one place that converts between byte offsets and lines and columns.

use memchr::{memchr2, memrchr2};
use ropey::str_utils::byte_to_line_idx;

use super::{Encoding, Source, Span};

/// Gives the positions of many offsets in rising order, far faster than one search for each.
pub struct Walker<'a> {
    chars: std::iter::Peekable<ropey::iter::Chars<'a>>,
    offset: usize,
    position: Position,
    encoding: Encoding,
}

impl Walker<'_> {
    pub fn position(&mut self, offset: usize) -> Position {
        while self.offset < offset
            && let Some(c) = self.chars.next()
        {
            self.offset += c.len_utf8();
            self.position = match c == '\n' || (c == '\r' && self.chars.peek() != Some(&'\n')) {
                true => Position {
                    line: self.position.line + 1,
                    column: 0,
                },
                false => Position {
                    column: self.position.column + self.encoding.units(c),
                    ..self.position
                },
            };
        }
        self.position
    }
}

/// Counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Source {
    pub fn line_of(&self, offset: usize) -> usize {
        self.rope().byte_to_line(offset.min(self.len()))
    }

    pub fn line_start(&self, line: usize) -> usize {
        self.rope().line_to_byte(line.min(self.rope().len_lines()))
    }

    /// The end of a line's text, before its line break.
    pub fn line_end(&self, line: usize) -> usize {
        let (start, mut end) = (self.line_start(line), self.line_start(line + 1));
        while end > start && matches!(self.rope().byte(end - 1), b'\r' | b'\n') {
            end -= 1;
        }
        end
    }

    /// The start of the character that holds a byte.
    pub fn char_start(&self, offset: usize) -> usize {
        self.rope().char_to_byte(self.rope().byte_to_char(offset))
    }

    /// The line break that the text uses.
    pub fn line_break(&self) -> &'static str {
        // That of the first line with text, as the formatter may remove blank ones before it.
        let line = self.line_of(
            self.rope()
                .bytes()
                .position(|byte| !byte.is_ascii_whitespace())
                .unwrap_or(0),
        );
        let (end, next) = (self.line_end(line), self.line_start(line + 1));
        match next - end {
            2 => "\r\n",
            1 if self.rope().byte(end) == b'\r' => "\r",
            _ => "\n",
        }
    }

    fn units_before(&self, offset: usize, encoding: Encoding) -> usize {
        let rope = self.rope();
        match encoding {
            _ if rope.len_bytes() == rope.len_chars() => offset,
            Encoding::Utf8 => offset,
            Encoding::Chars => rope.byte_to_char(offset),
            Encoding::Utf16 => rope.char_to_utf16_cu(rope.byte_to_char(offset)),
        }
    }

    pub fn position(&self, offset: usize, encoding: Encoding) -> Position {
        self.position_and_rest(offset, encoding).0
    }

    /// The positions of both ends, with one search where they are on one line.
    pub fn range(&self, span: Span, encoding: Encoding) -> [Position; 2] {
        let (start, rest) = self.position_and_rest(span.start, encoding);
        let end = match rest.and_then(|rest| rest.get(..span.len())) {
            Some(text) if memchr2(b'\r', b'\n', text.as_bytes()).is_none() => Position {
                column: start.column + text.chars().map(|c| encoding.units(c)).sum::<usize>(),
                ..start
            },
            _ => self.position(span.end, encoding),
        };
        [start, end]
    }

    /// A position, and what follows it in its chunk of the rope.
    fn position_and_rest(&self, offset: usize, encoding: Encoding) -> (Position, Option<&str>) {
        let offset = offset.min(self.len());
        let (chunk, chunk_start, _, chunk_line) = self.rope().chunk_at_byte(offset);
        let within = offset - chunk_start;
        let line = chunk_line + byte_to_line_idx(chunk, within);
        // Looking back for the line's start is quicker than asking the rope.
        let start = match memrchr2(b'\r', b'\n', &chunk.as_bytes()[..within]) {
            Some(at) if chunk.as_bytes()[at] == b'\n' => chunk_start + at + 1,
            _ => self.line_start(line),
        };
        let column = self.units_before(offset, encoding) - self.units_before(start, encoding);
        (Position { line, column }, chunk.get(within..))
    }

    /// For offsets from the start of the line that holds `offset`.
    pub fn walker(&self, offset: usize, encoding: Encoding) -> Walker<'_> {
        let line = self.line_of(offset);
        let chars = self
            .rope()
            .chars_at(self.rope().line_to_char(line))
            .peekable();
        Walker {
            chars,
            offset: self.line_start(line),
            position: Position { line, column: 0 },
            encoding,
        }
    }

    /// Clamps to the line, to the text and to a whole character.
    pub fn offset(&self, position: Position, encoding: Encoding) -> usize {
        let rope = self.rope();
        let start = self.units_before(self.line_start(position.line), encoding);
        let end = self.units_before(self.line_end(position.line), encoding);
        let units = start.saturating_add(position.column).min(end);
        rope.char_to_byte(match encoding {
            Encoding::Utf8 => rope.byte_to_char(units),
            Encoding::Chars => units,
            Encoding::Utf16 => rope.utf16_cu_to_char(units),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_in_the_encoding() {
        let source = Source::new("a\r\n# é😀x\n");
        for (encoding, column) in [
            (Encoding::Utf8, 8),
            (Encoding::Utf16, 5),
            (Encoding::Chars, 4),
        ] {
            let position = Position { line: 1, column };
            assert_eq!(source.position(11, encoding), position);
            assert_eq!(source.offset(position, encoding), 11);
            assert_eq!(source.walker(0, encoding).position(11), position);
        }
    }

    #[test]
    fn a_search_agrees_with_a_walk_over_many_chunks() {
        let text = format!("a\r\né😀\r\rb\n\n{}\n", "x".repeat(1500)).repeat(3);
        let source = Source::new(&text);
        let mut walker = source.walker(0, Encoding::Utf16);
        let offsets = text.char_indices().map(|(at, _)| at).chain([text.len()]);
        let walked: Vec<_> = offsets.map(|at| (at, walker.position(at))).collect();
        for (index, &(from, start)) in walked.iter().enumerate() {
            for &(to, end) in walked[index..].iter().take(4) {
                let range = source.range(Span::new(from, to), Encoding::Utf16);
                assert_eq!(range, [start, end], "{from}..{to}");
            }
        }
    }

    #[test]
    fn positions_out_of_range_are_clamped() {
        let source = Source::new("a\r\n😀\u{2028}b");
        let offset = |line, column| source.offset(Position { line, column }, Encoding::Utf16);
        assert_eq!(offset(0, 99), 1);
        assert_eq!(offset(1, 1), 3);
        assert_eq!(offset(1, 99), 11);
        assert_eq!(offset(99, 0), 11);
    }
}
