//! The play modes that a condition leaves open.

use rustc_hash::FxHashMap;

use crate::analysis::{PlayMode, laws};
use crate::program::landmarks::{Term, TermId, Terms, mode_bit};

/// A union of `mode_bit`s.
pub type Modes = u32;

/// Those in the set, the most telling first.
pub fn each(set: Modes) -> Vec<PlayMode> {
    let mut modes = Vec::from_iter(laws::modes().filter(|mode| set & mode_bit(*mode) != 0));
    modes.sort_by_cached_key(|mode| match &*mode.to_string() {
        "play_on" => 0,
        "time_over" | "other" => 2,
        _ => 1,
    });
    modes
}

/// To follow "in".
pub fn in_words(set: Modes) -> String {
    let list = |modes: &[PlayMode]| {
        Vec::from_iter(modes.iter().map(|mode| format!("`{mode}`"))).join(", ")
    };
    let (inside, outside) = (each(set), each(!set));
    match outside.len() {
        0 => "every mode".into(),
        count if count < inside.len() => format!("every mode but {}", list(&outside)),
        _ => list(&inside),
    }
}

/// Terms share their parts, so each is worked out once.
#[derive(Default)]
pub struct Openings(FxHashMap<(TermId, bool), Modes>);

impl Openings {
    /// In any other mode the term cannot be `truth`.
    pub fn of(&mut self, terms: &Terms, term: TermId, truth: bool) -> Modes {
        if let Some(known) = self.0.get(&(term, truth)) {
            return *known;
        }
        let modes = match terms.get(term) {
            Term::Modes(set) if truth => *set,
            Term::Modes(set) => !*set,
            Term::Not(inner) if !terms.has_variables(*inner) => self.of(terms, *inner, !truth),
            whole @ (Term::And(parts) | Term::Scope(parts) | Term::Or(parts)) => {
                let needs_all = matches!(whole, Term::Or(_)) != truth;
                let mut modes = if needs_all { Modes::MAX } else { 0 };
                for part in parts {
                    let own = self.of(terms, *part, truth);
                    modes = if needs_all { modes & own } else { modes | own };
                }
                modes
            }
            _ => Modes::MAX,
        };
        self.0.insert((term, truth), modes);
        modes
    }
}
