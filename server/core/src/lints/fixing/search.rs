//! One round of fixing: finds the fixes that can be applied together and do no harm.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::errors::{Baseline, Errors, anchor, message_at};
use crate::analysis::Script;
use crate::cancel;
use crate::lints::garbled::message_size;
use crate::lints::{Diagnostic, Fix, Options, check};
use crate::rewrite::reading;
use crate::syntax::Edit;

/// The script after edits to its main file.
pub fn edited(script: &Script, edits: &[Edit]) -> Script {
    script.with_main(script.main().document.edited(edits))
}

/// A script with its diagnostics and their fixes.
pub struct Checked {
    pub script: Script,
    pub found: Vec<Diagnostic>,
}

pub struct Search<'a> {
    script: &'a Script,
    options: &'a Options,
    baseline: Baseline<'a>,
    /// How many more times the script may be checked.
    pub trials_left: usize,
    pub taken: Vec<&'a Fix>,
    /// The result of the fixes that are taken.
    pub best: Option<Checked>,
}

impl<'a> Search<'a> {
    pub fn new(
        script: &'a Script,
        found: &[Diagnostic],
        options: &'a Options,
        trials_left: usize,
    ) -> Self {
        Self {
            script,
            options,
            baseline: Baseline::new(&script.main().document, found),
            trials_left,
            taken: Vec::new(),
            best: None,
        }
    }

    /// Takes at least one of the fixes, if any does no harm.
    pub fn take_some(&mut self, mut waiting: Vec<&'a Fix>) {
        while self.best.is_none() && !waiting.is_empty() && self.trials_left > 0 {
            let free;
            (free, waiting) = compatible(waiting);
            self.take(&free);
        }
    }

    /// Takes all of the fixes if together they do no harm, or else tries them in parts.
    fn take(&mut self, fixes: &[&'a Fix]) {
        if fixes.is_empty() || self.trials_left == 0 {
            return;
        }
        self.trials_left -= 1;
        cancel::checkpoint();
        let all = self.taken.iter().chain(fixes);
        match self.trial(&all.flat_map(|fix| fix.edits.clone()).collect::<Vec<_>>()) {
            Ok(checked) => {
                self.taken.extend(fixes);
                self.best = Some(checked);
            }
            Err(_) if fixes.len() == 1 => {}
            Err(harmed) => {
                for part in self.divide(fixes, &harmed) {
                    self.take(&part);
                }
            }
        }
    }

    /// An error gives the messages that are harmed, as far as that is known.
    fn trial(&self, edits: &[Edit]) -> Result<Checked, FxHashSet<usize>> {
        let script = edited(self.script, edits);
        let found = check(&script, self.options);
        // A fix may make its message too long, which is no harm if splitting mends it.
        let is_mendable =
            |found: &&Diagnostic| *found.lint == message_size::LINT && !found.fixes.is_empty();
        let lasting = found
            .iter()
            .filter(|found| found.is_error() && !is_mendable(found));
        let harmed = self.baseline.harmed(edits, lasting);
        if !harmed.is_empty() || !reading::is_kept(self.script.main(), script.main()) {
            return Err(harmed);
        }
        let splits = found
            .iter()
            .filter(is_mendable)
            .flat_map(|found| &found.fixes[0].edits);
        let splits: Vec<_> = splits.cloned().collect();
        if splits.is_empty() || !Errors::of(&found).exceed(&self.baseline.total) {
            return Ok(Checked { script, found });
        }
        let split = edited(&script, &splits);
        let found = check(&split, self.options);
        if Errors::of(&found).exceed(&self.baseline.total)
            || !reading::is_kept(script.main(), split.main())
        {
            return Err(harmed);
        }
        Ok(Checked {
            script: split,
            found,
        })
    }

    /// Parts fixes that do harm together, so that few trials tell which of them do.
    fn divide(&self, fixes: &[&'a Fix], harmed: &FxHashSet<usize>) -> [Vec<&'a Fix>; 2] {
        let document = &self.script.main().document;
        let (mut suspects, mut others) = (FxHashMap::<usize, Vec<&Fix>>::default(), Vec::new());
        for &fix in fixes {
            let mut messages = fix
                .edits
                .iter()
                .map(|edit| message_at(document, anchor(edit)));
            match messages.find(|message| harmed.contains(message)) {
                Some(message) => suspects.entry(message).or_default().push(fix),
                None => others.push(fix),
            }
        }
        if suspects.is_empty() {
            let later = others.split_off(others.len() / 2);
            return [others, later];
        }
        if !others.is_empty() {
            return [others, suspects.into_values().flatten().collect()];
        }
        // Each message is halved at the same time. A fix that is alone in its message did the harm.
        let (mut earlier, mut later) = (Vec::new(), Vec::new());
        for together in suspects.into_values().filter(|together| together.len() > 1) {
            let (first, second) = together.split_at(together.len() / 2);
            earlier.extend(first);
            later.extend(second);
        }
        [earlier, later]
    }
}

/// As many fixes as do not touch each other, and the rest.
fn compatible(fixes: Vec<&Fix>) -> (Vec<&Fix>, Vec<&Fix>) {
    let (mut claimed, mut free, mut waiting) = (BTreeMap::new(), Vec::new(), Vec::new());
    for fix in fixes {
        let clashes = |edit: &Edit| {
            let nearest = claimed.range(..=edit.span.end).next_back();
            nearest.is_some_and(|(_, end)| *end >= edit.span.start)
        };
        if fix.edits.iter().any(clashes) {
            waiting.push(fix);
        } else {
            claimed.extend(
                fix.edits
                    .iter()
                    .map(|edit| (edit.span.start, edit.span.end)),
            );
            free.push(fix);
        }
    }
    (free, waiting)
}
