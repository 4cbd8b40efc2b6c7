//! Looks over all lawful situations for gaps, clashes and places off the pitch. `docs/survey.md`
//! defines them.
//!
//! The explorer proposes situations, and only what the evaluator shows in one becomes a finding.

mod clashes;
mod finding;
mod gaps;
mod modes;
mod off_pitch;
mod surveyor;
mod units;

use crate::analysis::Script;
use crate::lints::Levels;
use crate::program::Program;
pub use finding::{Case, Finding, Kind, Survey};
use surveyor::Surveyor;

/// `program` is that of `script`. It does not look for a kind whose level is off.
pub fn survey(script: &Script, program: &Program, levels: &Levels) -> Survey {
    let mut surveyor = Surveyor::new(script, program);
    if surveyor.explorer.landmarks.has_gaps {
        let note = "part of the script stays undecided in every situation, as where a name stands for nothing";
        surveyor.result.open.push(note.into());
    }
    for kind in Kind::ALL
        .into_iter()
        .filter(|it| levels.of(it.lint()).is_some())
    {
        surveyor.start(kind);
        match kind {
            Kind::Gap => gaps::find(&mut surveyor),
            Kind::Clash => clashes::find(&mut surveyor),
            Kind::OffPitch => off_pitch::find(&mut surveyor),
        }
    }
    surveyor.result
}
