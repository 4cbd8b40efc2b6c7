//! What is proved about conditions, directives and regions.

pub mod always_true;
mod constant;
pub mod contradictory_directives;
pub mod division_by_zero;
pub mod empty_region;
pub mod never_true;
pub mod off_pitch;
pub mod orders_opponents;
pub mod team_as_point;

pub static LINTS: &[(&super::Lint, super::Check)] = &[
    (&never_true::LINT, never_true::CHECK),
    (&always_true::LINT, always_true::CHECK),
    (
        &contradictory_directives::LINT,
        contradictory_directives::CHECK,
    ),
    (&empty_region::LINT, empty_region::CHECK),
    (&off_pitch::LINT, off_pitch::CHECK),
    (&division_by_zero::LINT, division_by_zero::CHECK),
    (&orders_opponents::LINT, orders_opponents::CHECK),
    (&team_as_point::LINT, team_as_point::CHECK),
];
