//! What `test` and `survey` report. `check` runs neither, but knows their codes.

pub use super::allow::Allowances;
use super::settings::entry;
use super::{Group, Lint, Severity};
use crate::analysis::{NodeId, Script};

pub static LINTS: &[&Lint] = &[&GAP, &CLASH, &FAILED_TEST, &INVALID_TEST];

pub static GAP: Lint = Lint {
    group: Group::Logic,
    severity: Severity::Warning,
    ..entry(
        "gap",
        "In some situation a player has no place, though the script gives him one in others. Only `coachlang survey` reports it.",
        "He is left to his own devices, often in a play mode that no rule speaks of.",
    )
};

pub static CLASH: Lint = Lint {
    group: Group::Logic,
    severity: Severity::Warning,
    ..entry(
        "clash",
        "In some situation a player has two places that do not overlap, or is told both to do and not to do something. Only `coachlang survey` reports it.",
        "He cannot follow both orders, and CLang does not say which one wins.",
    )
};

pub static FAILED_TEST: Lint = entry(
    "failed-test",
    "The script does not do what a test in a `*.test.toml` file expects.",
    "An expectation that depends on something which the test leaves out fails too.",
);

pub static INVALID_TEST: Lint = entry(
    "invalid-test",
    "A `*.test.toml` file has a mistake, or its script has errors.",
    "A test that cannot be run as it is written never passes.",
);

/// A rule, with the file and line of a part of it.
pub fn cite(script: &Script, rule: &str, part: NodeId) -> String {
    let file = script.file_with(part.message).name();
    format!("{rule} ({file}:{})", script.line(script.node(part)))
}
