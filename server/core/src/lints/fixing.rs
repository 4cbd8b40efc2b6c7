//! Applies fixes, and makes sure that none adds an error.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::garbled::{message_size, named_condition, quoted_variable};
use super::refused::NAME_TOO_LONG;
use super::{Diagnostic, Fix, Lint, Options, check};
use crate::analysis::Script;
use crate::model::Document;
use crate::syntax::{Edit, Span, apply_edits};

/// One fix can uncover another; real scripts need three or four rounds.
const MAX_ROUNDS: usize = 50;
/// How often one round may check the script in search of the fixes that do harm.
const MAX_TRIALS: usize = 64;

/// For more than this, parsing afresh is quicker than editing the tree.
const FEW_EDITS: usize = 200;

/// The number of errors of each code.
pub struct Errors(FxHashMap<&'static str, usize>);

impl Errors {
    pub fn of(diagnostics: &[Diagnostic]) -> Self {
        let mut counts = FxHashMap::default();
        for diagnostic in diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.is_error())
        {
            *counts.entry(diagnostic.lint.code).or_default() += 1;
        }
        Self(counts)
    }

    pub fn exceed(&self, before: &Errors) -> bool {
        self.0
            .iter()
            .any(|(code, count)| before.0.get(code).is_none_or(|before| count > before))
    }
}

pub fn edited_document(old: &Document, edits: &[Edit]) -> Document {
    if edits.len() > FEW_EDITS {
        return Document::open(&apply_edits(&old.source().text(), edits));
    }
    let (mut document, mut edits) = (old.clone(), edits.iter().collect::<Vec<_>>());
    edits.sort_by_key(|edit| edit.span);
    edits
        .into_iter()
        .rev()
        .for_each(|edit| document.edit(edit.span, &edit.text));
    document.refresh();
    document
}

/// The script after edits to its main file.
pub fn edited(script: &Script, edits: &[Edit]) -> Script {
    script.with_main(edited_document(&script.main().document, edits))
}

/// Fixes until nothing is left to fix. Returns the new script and the number of fixes, if any.
pub fn fix_all(script: &Script, options: &Options, allow_unsafe: bool) -> Option<(Script, usize)> {
    fix_chosen(script, options, |_, fix| fix.is_safe || allow_unsafe)
}

/// The lints that `mend_names` mends.
pub static NAME_LINTS: [&Lint; 3] = [
    &NAME_TOO_LONG,
    &named_condition::LINT,
    &quoted_variable::LINT,
];

/// One fix for all the long names, named conditions and quoted variables of a file under target 19.
pub fn mend_names(script: &Script, options: &Options) -> Option<Fix> {
    let (fixed, _) = fix_chosen(script, options, |found, _| NAME_LINTS.contains(&found.lint))?;
    let whole = Span::new(0, script.main().document.source().len());
    Some(Fix::guess(
        "Shorten all long names and write out all named conditions",
        vec![Edit::replace(whole, fixed.main().document.source().text())],
    ))
}

fn fix_chosen(
    script: &Script,
    options: &Options,
    is_chosen: impl Fn(&Diagnostic, &Fix) -> bool,
) -> Option<(Script, usize)> {
    let options = Options {
        fixes: true,
        every_occurrence: true,
        limit: usize::MAX,
        only: None,
        ..options.clone()
    };
    let mut result: Option<(Script, usize)> = None;
    for _ in 0..MAX_ROUNDS {
        let current = result.as_ref().map_or(script, |(script, _)| script);
        let found = check(current, &options);
        let fixes = compatible(
            found
                .iter()
                .filter_map(|found| found.fixes.first().filter(|fix| is_chosen(found, fix))),
        );
        let mut search = Search {
            script: current,
            options: Options {
                fixes: false,
                ..options.clone()
            },
            errors: Errors::of(&found),
            trials: 0,
            taken: Vec::new(),
            best: None,
        };
        search.take(&fixes);
        let (count, Some(fixed)) = (search.taken.len(), search.best) else {
            break;
        };
        result = Some((fixed, count + result.map_or(0, |(_, count)| count)));
    }
    result
}

/// As many fixes as do not touch each other. The rest wait for the next round.
fn compatible<'f>(fixes: impl Iterator<Item = &'f Fix>) -> Vec<&'f Fix> {
    let mut claimed = BTreeMap::new();
    let is_free = |fix: &&Fix| {
        let clashes = |edit: &Edit| {
            claimed
                .range(..=edit.span.end)
                .next_back()
                .is_some_and(|(_, end)| *end >= edit.span.start)
        };
        let is_free = !fix.edits.iter().any(clashes);
        if is_free {
            claimed.extend(
                fix.edits
                    .iter()
                    .map(|edit| (edit.span.start, edit.span.end)),
            );
        }
        is_free
    };
    fixes.filter(is_free).collect()
}

struct Search<'a> {
    script: &'a Script,
    options: Options,
    errors: Errors,
    trials: usize,
    taken: Vec<&'a Fix>,
    best: Option<Script>,
}

impl<'a> Search<'a> {
    /// Takes all of the fixes if together they add no error, or else tries each half.
    fn take(&mut self, fixes: &[&'a Fix]) {
        if fixes.is_empty() || self.trials == MAX_TRIALS {
            return;
        }
        self.trials += 1;
        let edits: Vec<_> = self
            .taken
            .iter()
            .chain(fixes)
            .flat_map(|fix| fix.edits.clone())
            .collect();
        let mut trial = edited(self.script, &edits);
        let mut found = check(&trial, &self.options);
        // A fix may make its message too long, which splitting mends.
        if Errors::of(&found).exceed(&self.errors)
            && found.iter().any(|found| *found.lint == message_size::LINT)
        {
            let oversized = check(
                &trial,
                &Options {
                    fixes: true,
                    ..self.options.clone()
                },
            )
            .into_iter()
            .filter(|found| *found.lint == message_size::LINT);
            trial = edited(
                &trial,
                &oversized
                    .flat_map(|found| found.fixes)
                    .flat_map(|fix| fix.edits)
                    .collect::<Vec<_>>(),
            );
            found = check(&trial, &self.options);
        }
        if !Errors::of(&found).exceed(&self.errors) {
            self.taken.extend(fixes);
            self.best = Some(trial);
        } else if fixes.len() > 1 {
            let (first, second) = fixes.split_at(fixes.len() / 2);
            self.take(first);
            self.take(second);
        }
    }
}
