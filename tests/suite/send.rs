//! `coachlang send`.
