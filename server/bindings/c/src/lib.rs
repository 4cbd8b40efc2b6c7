//! The C face of `coachlang_core::advisor`. cbindgen makes `include/coachlang.h` of it, so the
//! comments are written for C.

#![allow(
    clippy::missing_safety_doc,
    reason = "the header's first comment states it once"
)]

mod advisor;
mod check;
mod situation;
mod texts;
