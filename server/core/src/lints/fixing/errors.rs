//! Whether edits add an error, and where.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lints::{Diagnostic, Group};
use crate::model::Document;
use crate::syntax::Edit;

/// The number of errors of each code.
pub struct Errors(FxHashMap<&'static str, usize>);

impl Errors {
    pub fn of<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Self {
        let mut counts = FxHashMap::default();
        for error in diagnostics.into_iter().filter(|found| found.is_error()) {
            *counts.entry(error.lint.code).or_default() += 1;
        }
        Self(counts)
    }

    pub fn exceed(&self, before: &Errors) -> bool {
        self.0.keys().any(|code| self.exceed_in(code, before))
    }

    fn exceed_in(&self, code: &str, before: &Errors) -> bool {
        self.0.get(code) > before.0.get(code)
    }
}

/// The errors of a document, by the index of their message.
pub(super) struct Baseline<'a> {
    document: &'a Document,
    pub total: Errors,
    by_message: FxHashMap<(usize, &'static str), usize>,
}

impl<'a> Baseline<'a> {
    pub fn new(document: &'a Document, found: &[Diagnostic]) -> Self {
        let mut by_message = FxHashMap::default();
        for error in found.iter().filter(|found| found.is_error()) {
            let message = message_at(document, error.span.start);
            *by_message.entry((message, error.lint.code)).or_default() += 1;
        }
        Self {
            document,
            total: Errors::of(found),
            by_message,
        }
    }

    /// The messages that gain an error, given the `errors` after `edits`.
    pub fn harmed<'d>(
        &self,
        edits: &[Edit],
        errors: impl Iterator<Item = &'d Diagnostic> + Clone,
    ) -> FxHashSet<usize> {
        let (origins, total) = (Origins::new(edits), Errors::of(errors.clone()));
        let (mut allowed, mut harmed) = (self.by_message.clone(), FxHashSet::default());
        for error in errors {
            let (code, offset) = (error.lint.code, origins.of(error.span.start));
            let message = message_at(self.document, offset);
            match allowed.get_mut(&(message, code)) {
                Some(left @ 1..) => *left -= 1,
                // An error that is reported once in a file may move on without being new.
                _ if error.lint.group != Group::Refused && !total.exceed_in(code, &self.total) => {}
                _ => {
                    harmed.insert(message);
                }
            }
        }
        harmed
    }
}

/// A byte of the message that an edit changes. An insertion belongs to what it follows.
pub(super) fn anchor(edit: &Edit) -> usize {
    edit.span
        .start
        .saturating_sub(usize::from(edit.span.is_empty()))
}

/// The message that holds the byte at `offset`.
pub(super) fn message_at(document: &Document, offset: usize) -> usize {
    document.index_at(offset + 1)
}

/// Leads from offsets after some edits back to offsets before them.
struct Origins<'a>(Vec<(usize, &'a Edit)>);

impl<'a> Origins<'a> {
    fn new(edits: &'a [Edit]) -> Self {
        let mut sorted: Vec<_> = edits.iter().collect();
        sorted.sort_by_key(|edit| edit.span);
        let (mut starts, mut added, mut removed) = (Vec::new(), 0, 0);
        for edit in sorted {
            starts.push((edit.span.start + added - removed, edit));
            added += edit.text.len();
            removed += edit.span.len();
        }
        Self(starts)
    }

    fn of(&self, offset: usize) -> usize {
        let begun = self.0.partition_point(|(start, _)| *start <= offset);
        let Some((start, edit)) = self.0[..begun].last() else {
            return offset;
        };
        match offset.checked_sub(start + edit.text.len()) {
            Some(past) => edit.span.end + past,
            None => anchor(edit),
        }
    }
}
