//! `coachlang survey`.
