//! What can go wrong between the versions, under the default target.

mod today;
mod two_readings;

pub use today::LINT;

pub static LINTS: &[(&super::Lint, super::Check)] = &[
    (&today::LINT, today::CHECK),
    (&two_readings::LINT, two_readings::CHECK),
];
