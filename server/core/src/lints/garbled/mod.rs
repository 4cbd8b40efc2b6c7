//! Messages that the server takes, but that players hear otherwise.

pub mod deep_nesting;
pub mod dropped_message;
mod heard;
pub mod infinite_number;
pub mod integer_overflow;
pub mod message_size;
pub mod mixed_versions;
pub mod named_condition;
pub mod not_understood;
pub mod numbers_run_together;
pub mod quad;
pub mod quoted_variable;
pub mod shared_line;
pub mod unum_range;

pub static LINTS: &[(&super::Lint, super::Check)] = &[
    (&unum_range::LINT, unum_range::CHECK),
    (&named_condition::LINT, named_condition::CHECK),
    (&quoted_variable::LINT, quoted_variable::CHECK),
    (&quad::LINT, quad::CHECK),
    (&message_size::LINT, message_size::CHECK),
    (&mixed_versions::LINT, mixed_versions::CHECK),
    (&not_understood::LINT, not_understood::CHECK),
    (&infinite_number::LINT, infinite_number::CHECK),
    (&integer_overflow::LINT, integer_overflow::CHECK),
    (&numbers_run_together::LINT, numbers_run_together::CHECK),
    (&dropped_message::LINT, dropped_message::CHECK),
    (&deep_nesting::LINT, deep_nesting::CHECK),
    (&shared_line::LINT, shared_line::CHECK),
];
