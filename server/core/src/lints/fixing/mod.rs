//! Applies fixes in bulk, and makes sure that none adds an error or changes a reading.

mod errors;
mod search;

pub use errors::Errors;
pub use search::edited;

use super::diagnostic::Effect;
use super::garbled::{named_condition, quoted_variable};
use super::names::{unbound_variable, undefined_name};
use super::refused::NAME_TOO_LONG;
use super::{Diagnostic, Fix, Group, Lint, Options, Safety, check};
use crate::analysis::Script;
use crate::language::limits;
use crate::syntax::{Edit, Span};
use search::{Checked, Search};

/// The lints that `mend_names` mends.
pub static NAME_LINTS: [&Lint; 3] = [
    &NAME_TOO_LONG,
    &named_condition::LINT,
    &quoted_variable::LINT,
];

pub struct Fixed {
    pub script: Script,
    pub count: usize,
}

pub struct Outcome {
    /// `None` if no fix was applied.
    pub fixed: Option<Fixed>,
    /// False if fixing stopped at `limits::FIX_TRIALS`, so that fixing again may do more.
    pub is_complete: bool,
}

/// A round takes the fixes of one stage, the first that has any. So a script with a slip ends as it
/// would without, and no fix copies text that another is changing.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Slips,
    /// Misspelt names, which can be told only once the definitions are whole.
    Names,
    Conversion,
    Rest,
    Renames,
}

impl Stage {
    const ALL: [Self; 5] = [
        Self::Slips,
        Self::Names,
        Self::Conversion,
        Self::Rest,
        Self::Renames,
    ];

    fn of(lint: &Lint, fix: &Fix) -> Self {
        match fix.effect {
            Effect::Converts => Self::Conversion,
            _ if lint.group == Group::Refused && *lint != NAME_TOO_LONG => Self::Slips,
            _ if [&undefined_name::LINT, &unbound_variable::LINT].contains(&lint) => Self::Names,
            Effect::Local => Self::Rest,
            Effect::Renames => Self::Renames,
        }
    }
}

/// Fixes until nothing is left to fix.
pub fn fix(script: &Script, options: &Options, allow_unsafe: bool) -> Outcome {
    let least = if allow_unsafe {
        Safety::Guess
    } else {
        Safety::Safe
    };
    fix_chosen(script, options, |_, fix| fix.safety <= least)
}

/// One fix for all the long names, named conditions and quoted variables of a file under target 19.
pub fn mend_names(script: &Script, options: &Options) -> Option<Fix> {
    let outcome = fix_chosen(script, options, |found, _| NAME_LINTS.contains(&found.lint));
    let text = outcome.fixed?.script.main().document.source().text();
    let whole = Span::new(0, script.main().document.source().len());
    let title = match outcome.is_complete {
        true if options.is_shared || options.keeps_names => {
            "Write out all named conditions (long names stay, as another file uses this one)"
        }
        true => "Shorten all long names and write out all named conditions",
        false => "Shorten some long names and write out some named conditions; repeat for the rest",
    };
    Some(Fix::guess(title, vec![Edit::replace(whole, text)]))
}

fn fix_chosen(
    script: &Script,
    options: &Options,
    is_chosen: impl Fn(&Diagnostic, &Fix) -> bool,
) -> Outcome {
    let options = Options {
        fixes: true,
        every_occurrence: true,
        limit: usize::MAX,
        only: None,
        ..options.clone()
    };
    let mut found = check(script, &options);
    let (mut fixed, mut trials_left) = (None::<Fixed>, limits::FIX_TRIALS);
    // One fix can uncover another; real scripts need a handful of rounds.
    loop {
        let current = fixed.as_ref().map_or(script, |fixed| &fixed.script);
        let mut search = Search::new(current, &found, &options, trials_left);
        for stage in Stage::ALL {
            let best = found
                .iter()
                .filter_map(|found| Some((found, found.fixes.first()?)));
            let due = best.filter(|(found, fix)| {
                Stage::of(found.lint, fix) == stage && is_chosen(found, fix)
            });
            search.take_some(due.map(|(_, fix)| fix).collect());
            if search.best.is_some() {
                break;
            }
        }
        trials_left = search.trials_left;
        let count = search.taken.len() + fixed.as_ref().map_or(0, |fixed| fixed.count);
        let Some(Checked {
            script,
            found: left,
        }) = search.best
        else {
            return Outcome {
                fixed,
                is_complete: trials_left > 0,
            };
        };
        (fixed, found) = (Some(Fixed { script, count }), left);
    }
}
