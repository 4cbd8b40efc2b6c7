//! What is proved about conditions, directives and regions.

pub mod against_the_laws;
pub mod always_true;
mod constant;
pub mod contradictory_directives;
pub mod division_by_zero;
pub mod empty_region;
pub mod never_true;
pub mod off_pitch;
pub mod orders_opponents;
pub mod over_halfway;
pub mod pass_to_self;
pub mod team_as_point;
pub mod unknown_type;
pub mod zero_cycles;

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
    (&against_the_laws::LINT, against_the_laws::CHECK),
    (&over_halfway::LINT, over_halfway::CHECK),
    (&pass_to_self::LINT, pass_to_self::CHECK),
    (&unknown_type::LINT, unknown_type::CHECK),
    (&zero_cycles::LINT, zero_cycles::CHECK),
];
