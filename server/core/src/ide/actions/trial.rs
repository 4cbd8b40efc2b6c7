//! Tries an action on a copy of the script.

use rustc_hash::FxHashSet;

use super::action::Query;
use crate::analysis::{File, Script};
use crate::ide::Surroundings;
use crate::lints::fixing::{Errors, edited_document};
use crate::lints::{self, Cache, Diagnostic, Options};
use crate::model::Node;
use crate::rewrite::from_2001;
use crate::syntax::{Edit, Span};

pub(super) struct Trial<'a> {
    script: &'a Script,
    world: &'a dyn Surroundings,
    options: Options,
    cache: &'a mut Cache,
    /// The errors of the script as it is.
    before: Option<Vec<Diagnostic>>,
}

impl<'a> Trial<'a> {
    pub fn new(query: &Query<'a>, world: &'a dyn Surroundings, cache: &'a mut Cache) -> Self {
        Self {
            script: query.script,
            world,
            options: Options {
                limit: usize::MAX,
                every_occurrence: false,
                ..query.options.clone()
            },
            cache,
            before: None,
        }
    }

    pub fn apply(&self, edits: &[Edit]) -> Script {
        let document = edited_document(&self.script.main().document, edits);
        self.world.reload(document)
    }

    /// The errors of a script with another target, for which the cache is of no use.
    pub fn errors_afresh(&self, script: &Script) -> Vec<Diagnostic> {
        errors(lints::check(script, &self.options))
    }

    pub fn errors_before(&mut self) -> &[Diagnostic] {
        let check = || errors(lints::check_cached(self.script, &self.options, self.cache));
        self.before.get_or_insert_with(check)
    }

    /// The message of an error that the edited script has and the script has not.
    pub fn new_error(&mut self, edited: &Script) -> Option<String> {
        let after = errors(lints::check_cached(edited, &self.options, self.cache));
        if after.is_empty() {
            return None;
        }
        let before = self.errors_before();
        if !Errors::of(&after).exceed(&Errors::of(before)) {
            return None;
        }
        let known: FxHashSet<_> = before.iter().map(|error| &error.message).collect();
        let new = after.iter().find(|error| !known.contains(&error.message));
        new.or(after.last()).map(|error| error.message.clone())
    }

    /// Why a refactoring at a node would do harm, if it would.
    pub fn refactor(&mut self, node: Node, edits: &[Edit]) -> Result<(), String> {
        let edited = self.apply(edits);
        if let Some(error) = self.new_error(&edited) {
            return Err(format!("It would add an error: {error}"));
        }
        let means_2001 = self.script.main().dialect.means_2001(node.message);
        match self.keeps_readings(&edited, edits, means_2001) {
            true => Ok(()),
            false => Err("It would change which arcs and types have their 2001 meaning".into()),
        }
    }

    /// Whether each `arc` and `htype` is read as it was, and each new one as `means_2001` says.
    pub fn keeps_readings(&self, edited: &Script, edits: &[Edit], means_2001: bool) -> bool {
        let (old, new) = (self.script.main(), edited.main());
        let has_2001 = |file: &File| {
            file.messages()
                .any(|message| file.dialect.means_2001(message))
        };
        if !has_2001(old) && !has_2001(new) {
            return true;
        }
        let mut edits: Vec<_> = edits.iter().collect();
        edits.sort_by_key(|edit| edit.span);
        let (mut removed, mut inserted) = (Vec::new(), Vec::new());
        let (mut lost, mut gained) = (0, 0);
        for edit in edits {
            let start = edit.span.start + gained - lost;
            removed.push(edit.span);
            inserted.push(Span::new(start, start + edit.text.len()));
            (lost, gained) = (lost + edit.span.len(), gained + edit.text.len());
        }
        let (_, before) = readings(self.script, &removed);
        let (added, after) = readings(edited, &inserted);
        before == after && added.iter().all(|reading| *reading == means_2001)
    }
}

fn errors(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.retain(Diagnostic::is_error);
    diagnostics
}

/// For each node on whose meaning the versions differ, whether it has that of 2001: first for
/// those within the sorted spans, then for the others.
fn readings(script: &Script, spans: &[Span]) -> (Vec<bool>, Vec<bool>) {
    let (file, mut within, mut outside) = (script.main(), Vec::new(), Vec::new());
    let nodes = file.roots().flat_map(Node::descendants);
    for node in nodes.filter(|node| from_2001::meaning(*node).is_some()) {
        let start = script.span(node).start;
        let next = spans.get(spans.partition_point(|span| span.end <= start));
        let reading = file.dialect.means_2001(node.message);
        match next.is_some_and(|span| span.start <= start) {
            true => within.push(reading),
            false => outside.push(reading),
        }
    }
    (within, outside)
}
