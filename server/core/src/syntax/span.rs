//! Byte ranges, and replacements of them.

use std::marker::PhantomData;
use std::ops::Range;

/// Offsets that count from the start of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InFile;

/// Offsets that count from the start of a message, and so outlast edits elsewhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InMessage;

pub type MessageSpan = Span<InMessage>;
pub type MessageEdit = Edit<InMessage>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span<In = InFile> {
    pub start: usize,
    pub end: usize,
    origin: PhantomData<In>,
}

impl MessageSpan {
    /// For a message that starts at `base`.
    pub fn in_file(self, base: usize) -> Span {
        Span::new(self.start + base, self.end + base)
    }
}

impl<In> Span<In> {
    pub fn new(start: usize, end: usize) -> Self {
        Self {
            start,
            end,
            origin: PhantomData,
        }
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

    pub fn through(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    /// Whether the spans overlap or meet, as a cursor meets the word before it.
    pub fn touches(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    pub fn covers(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit<In = InFile> {
    pub span: Span<In>,
    pub text: String,
}

impl<In> Edit<In> {
    pub fn replace(span: Span<In>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { span, text }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::at(offset), text)
    }
}

impl MessageEdit {
    pub fn in_file(self, base: usize) -> Edit {
        Edit::replace(self.span.in_file(base), self.text)
    }
}

/// Applies edits that do not overlap. Insertions at one offset keep their order.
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
