//! Names, rules' switches and variables.

pub mod cycle;
pub mod deleted_rule;
pub mod redefined;
pub mod rule_never_on;
pub mod unbound_variable;
pub mod undefined_name;
pub mod unused_name;
pub mod used_before_defined;

pub static LINTS: &[(&super::Lint, super::Check)] = &[
    (&undefined_name::LINT, undefined_name::CHECK),
    (&used_before_defined::LINT, used_before_defined::CHECK),
    (&redefined::LINT, redefined::CHECK),
    (&unused_name::LINT, unused_name::CHECK),
    (&cycle::LINT, cycle::CHECK),
    (&deleted_rule::LINT, deleted_rule::CHECK),
    (&rule_never_on::LINT, rule_never_on::CHECK),
    (&unbound_variable::LINT, unbound_variable::CHECK),
];
