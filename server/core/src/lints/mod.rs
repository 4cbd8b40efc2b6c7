//! The diagnostics. Each lint is one file with its manual entry, check, fix and tests.

mod allow;
mod check;
mod context;
mod diagnostic;
mod draft;
pub mod fixing;
#[cfg(test)]
pub mod fixture;
pub mod garbled;
mod lint;
pub mod logged;
pub mod logic;
pub mod names;
mod options;
pub mod portability;
pub mod refused;
mod remedies;
mod row;
mod run;
pub mod settings;
pub mod tactics;

pub use check::Check;
pub use context::{Context, ScriptContext};
pub use diagnostic::{Diagnostic, Fix, Safety};
pub use draft::{Draft, FixContext};
pub use lint::{Group, Levels, Lint, Severity};
pub use options::Options;
pub use row::Row;
pub use run::{Cache, check, check_cached, check_file};

pub fn all() -> impl Iterator<Item = &'static Lint> + Clone {
    let (checked, rest) = (
        checks().map(|(lint, _)| lint),
        [logged::LINTS, tactics::LINTS, settings::LINTS],
    );
    (refused::LINTS.iter().copied().chain(checked)).chain(rest.into_iter().flatten().copied())
}

/// The lints that have a check each. The others share one, or come from a log, a test or a survey.
fn checks() -> impl Iterator<Item = (&'static Lint, Check)> + Clone {
    let groups = [
        garbled::LINTS,
        names::LINTS,
        logic::LINTS,
        portability::LINTS,
    ];
    groups.into_iter().flatten().copied()
}

pub fn find(code: &str) -> Option<&'static Lint> {
    all().find(|lint| lint.code == code)
}

/// The lint whose level a user wants to set.
pub fn adjustable(code: &str) -> Result<&'static Lint, String> {
    match find(code) {
        Some(lint) if lint.group.is_adjustable() => Ok(lint),
        Some(lint) => Err(format!(
            "`{code}` is in the group `{}`, whose level is fixed",
            lint.group.name()
        )),
        None => Err(
            match crate::language::closest(code, all().map(|lint| (lint.code, lint.code))) {
                Some(known) => format!("there is no lint `{code}`; did you mean `{known}`?"),
                None => format!("there is no lint `{code}`"),
            },
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_manual_example_shows_its_lint_and_the_better_one_does_not() {
        for lint in all().filter(|lint| !lint.example.is_empty()) {
            let found = fixture::diagnostics(lint.example);
            assert!(
                found.iter().any(|d| d.lint == lint),
                "{}: {found:#?}",
                lint.code
            );
            let left = fixture::diagnostics(lint.instead);
            assert!(
                !left
                    .iter()
                    .any(|d| d.lint == lint || d.severity == Severity::Error),
                "{}: {left:#?}",
                lint.code
            );
        }
    }

    #[test]
    fn codes_are_unique() {
        assert!(all().all(|lint| all().filter(|other| other.code == lint.code).count() == 1));
    }
}
