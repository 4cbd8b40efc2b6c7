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

pub static LINTS: &[&super::Lint] = &[
    &never_true::LINT,
    &always_true::LINT,
    &contradictory_directives::LINT,
    &empty_region::LINT,
    &off_pitch::LINT,
    &division_by_zero::LINT,
    &orders_opponents::LINT,
    &team_as_point::LINT,
];
