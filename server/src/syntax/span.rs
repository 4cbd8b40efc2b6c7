//! Byte ranges, and replacements of them.

use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    pub fn through(self, last: Span) -> Self {
        Self::new(self.start, last.end)
    }

    /// Whether the spans overlap or meet, as a cursor meets the word before it.
    pub fn touches(self, other: Span) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    pub fn covers(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { span, text }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::at(offset), text)
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::replace(self.span.shifted(by), self.text)
    }
}

/// Applies edits that do not overlap. Insertions at one place keep their order.
pub fn apply_edits(text: &str, edits: &[Edit]) -> String {
    let mut edits: Vec<_> = edits.iter().collect();
    edits.sort_by_key(|edit| edit.span);
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        result += &text[done..edit.span.start];
        result += &edit.text;
        done = edit.span.end;
    }
    result + &text[done..]
}

/// Edits of whole lines that turn `old` into `new`.
pub fn diff(old: &str, new: &str) -> Vec<Edit> {
    fn lines(text: &str) -> (Vec<&str>, Vec<usize>) {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let ends = lines.iter().scan(0, |end, line| {
            Some(*end + line.len()).inspect(|next| *end = *next)
        });
        let starts = [0].into_iter().chain(ends).collect();
        (lines, starts)
    }
    let ((old_lines, old_starts), (new_lines, new_starts)) = (lines(old), lines(new));
    let deadline = std::time::Instant::now() + std::time::Duration::from_millis(50);
    let changes = similar::capture_diff_slices_deadline(
        similar::Algorithm::Myers,
        &old_lines,
        &new_lines,
        Some(deadline),
    );
    let changes = changes
        .iter()
        .map(similar::DiffOp::as_tag_tuple)
        .filter(|(tag, ..)| *tag != similar::DiffTag::Equal);
    changes
        .map(|(_, from, to)| {
            Edit::replace(
                Span::new(old_starts[from.start], old_starts[from.end]),
                &new[new_starts[to.start]..new_starts[to.end]],
            )
        })
        .collect()
}
