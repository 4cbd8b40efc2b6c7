//! Messages that the server takes, but that players hear otherwise.

pub mod deep_nesting;
pub mod dropped_message;
mod heard;
pub mod infinite_number;
pub mod integer_overflow;
pub mod message_size;
pub mod mixed_versions;
pub mod named_condition;
pub mod numbers_run_together;
pub mod quad;
pub mod quoted_variable;
pub mod shared_line;
pub mod unum_range;

pub static LINTS: &[&super::Lint] = &[
    &unum_range::LINT,
    &named_condition::LINT,
    &quoted_variable::LINT,
    &quad::LINT,
    &message_size::LINT,
    &mixed_versions::LINT,
    &infinite_number::LINT,
    &integer_overflow::LINT,
    &numbers_run_together::LINT,
    &dropped_message::LINT,
    &deep_nesting::LINT,
    &shared_line::LINT,
];
