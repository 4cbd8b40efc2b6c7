//! `coachlang diff`.
