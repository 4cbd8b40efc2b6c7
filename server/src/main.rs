//! The `coachlang` binary: the command line and the language server, over `coachlang_core`.

mod cli;
mod disk;
mod logging;
mod lsp;

use std::process::ExitCode;

use coachlang_core::language::limits::STACK_BYTES;
use libmimalloc_sys::{mi_calloc, mi_free, mi_malloc, mi_realloc};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let allocator = tree_sitter::Allocator {
        malloc: mi_malloc,
        calloc: mi_calloc,
        realloc: mi_realloc,
        free: mi_free,
    };
    // SAFETY: no other thread runs yet, and tree-sitter has allocated nothing.
    unsafe { tree_sitter::set_allocator(Some(allocator)) };

    logging::start();

    // The main thread's stack is too small on some systems for names that nest to our limit.
    let worker = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(cli::run);
    worker
        .ok()
        .and_then(|worker| worker.join().ok())
        .unwrap_or(ExitCode::from(2))
}
