//! The manual entry of a refusal.

use crate::lints::{Group, Lint, Severity};

pub const fn refusal(
    code: &'static str,
    what: &'static str,
    why: &'static str,
    example: &'static str,
    instead: &'static str,
) -> Lint {
    Lint {
        code,
        group: Group::Refused,
        severity: Severity::Error,
        what,
        why,
        example,
        instead,
    }
}
