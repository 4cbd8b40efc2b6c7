//! The `coachlang` command: the command line and the language server, over `coachlang_core`.
//!
//! It is a library only so that the Python package can hold it too, and promises no stable interface.

mod cli;
mod disk;
mod logging;
mod lsp;

use std::ffi::OsString;

use coachlang_core::language::limits::STACK_BYTES;

pub use cli::{files, load};
pub use disk::recording::{Bytes, open as open_recording};

/// Runs a command, once in a process, and gives its exit status. The first argument is its name.
pub fn run(arguments: Vec<OsString>) -> u8 {
    logging::start();

    // The main thread's stack is too small on some systems for names that nest to our limit.
    let worker = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(|| cli::run(arguments));
    worker
        .ok()
        .and_then(|worker| worker.join().ok())
        .unwrap_or(2)
}
