//! `coachlang test`.
