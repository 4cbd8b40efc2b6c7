//! Names, rules' switches and variables.

pub mod cycle;
pub mod deleted_rule;
pub mod redefined;
pub mod rule_never_on;
pub mod unbound_variable;
pub mod undefined_name;
pub mod unused_name;
pub mod used_before_defined;

pub static LINTS: &[&super::Lint] = &[
    &undefined_name::LINT,
    &used_before_defined::LINT,
    &redefined::LINT,
    &unused_name::LINT,
    &cycle::LINT,
    &deleted_rule::LINT,
    &rule_never_on::LINT,
    &unbound_variable::LINT,
];
