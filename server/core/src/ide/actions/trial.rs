//! Tries an action on a copy of the script.

use rustc_hash::FxHashSet;

use super::action::Query;
use crate::analysis::Script;
use crate::ide::Surroundings;
use crate::lints::fixing::Errors;
use crate::lints::{self, Cache, Diagnostic, Options};
use crate::model::Node;
use crate::rewrite::reading::{self, Renumbering};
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
        self.world.reload(self.script.main().document.edited(edits))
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
        let is_kept = reading::is_kept(self.script.main(), edited.main());
        match is_kept && new_text_is_read_so(&edited, edits, means_2001) {
            true => Ok(()),
            false => Err("It would change which arcs and types have their 2001 meaning".into()),
        }
    }
}

fn errors(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.retain(Diagnostic::is_error);
    diagnostics
}

/// Whether each `arc` and `htype` that the edits write has the meaning that it was written for.
fn new_text_is_read_so(edited: &Script, edits: &[Edit], means_2001: bool) -> bool {
    let (file, mut edits) = (edited.main(), edits.iter().collect::<Vec<_>>());
    edits.sort_by_key(|edit| edit.span);
    let (mut lost, mut gained) = (0, 0);
    for edit in edits {
        let start = edit.span.start + gained - lost;
        let written = Span::new(start, start + edit.text.len());
        let mut misread = file
            .messages_in(written)
            .filter(|message| file.dialect.means_2001(message) != means_2001)
            .flat_map(Renumbering::all_in);
        if misread.any(|number| written.covers(edited.span(number.list))) {
            return false;
        }
        (lost, gained) = (lost + edit.span.len(), gained + edit.text.len());
    }
    true
}
