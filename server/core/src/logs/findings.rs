//! The diagnostics of a log, up to a limit.

use std::sync::Arc;

use super::Record;
use crate::lints::{Diagnostic, Levels, Lint, Severity, settings};
use crate::syntax::Span;

/// Room for one diagnostic, whose words may be known only later.
pub(super) struct Slot(Severity);

pub(super) struct Findings<'a, T> {
    levels: &'a Levels,
    /// For the errors, and again for the rest.
    pub limit: usize,
    show: &'a dyn Fn(&Record, Diagnostic) -> T,
    shown: Vec<((usize, Span), T)>,
    counts: [usize; 2],
    /// The first record with a diagnostic past the limit, and how many there are in all.
    dropped: Option<(Arc<Record>, usize)>,
}

impl<'a, T> Findings<'a, T> {
    pub fn new(
        levels: &'a Levels,
        limit: usize,
        show: &'a dyn Fn(&Record, Diagnostic) -> T,
    ) -> Self {
        Self {
            levels,
            limit,
            show,
            shown: Vec::new(),
            counts: [0; 2],
            dropped: None,
        }
    }

    pub fn is_on(&self, lint: &Lint) -> bool {
        self.levels.of(lint).is_some()
    }

    /// `None` if the lint is off, or the limit is reached.
    pub fn reserve(&mut self, record: &Arc<Record>, lint: &Lint) -> Option<Slot> {
        let severity = self.levels.of(lint)?;
        let count = &mut self.counts[usize::from(severity == Severity::Error)];
        if *count == self.limit {
            self.leave_out(record, 1);
            return None;
        }
        *count += 1;
        Some(Slot(severity))
    }

    pub fn leave_out(&mut self, record: &Arc<Record>, count: usize) {
        self.dropped.get_or_insert_with(|| (record.clone(), 0)).1 += count;
    }

    pub fn fill(&mut self, slot: Slot, record: &Record, found: Diagnostic) {
        let message = format!(
            "cycle {}, team {}: {}",
            record.clock.time,
            record.team(),
            found.message
        );
        self.add(
            record,
            Diagnostic {
                severity: slot.0,
                message,
                ..found
            },
        );
    }

    /// `write` runs only if the diagnostic will be shown.
    pub fn report(
        &mut self,
        record: &Arc<Record>,
        lint: &Lint,
        write: impl FnOnce() -> Diagnostic,
    ) {
        if let Some(slot) = self.reserve(record, lint) {
            self.fill(slot, record, write());
        }
    }

    /// For what is about the log itself, and never left out.
    pub fn add(&mut self, record: &Record, found: Diagnostic) {
        self.shown
            .push(((record.line, found.span), (self.show)(record, found)));
    }

    pub fn finish(mut self) -> Vec<T> {
        self.shown.sort_by_key(|(position, _)| *position);
        let more = self.dropped.map(|(record, count)| {
            (self.show)(
                &record,
                settings::too_many(Span::at(record.start), self.limit, count),
            )
        });
        self.shown
            .into_iter()
            .map(|(_, shown)| shown)
            .chain(more)
            .collect()
    }
}
