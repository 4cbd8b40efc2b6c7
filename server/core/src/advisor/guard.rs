//! Keeps deep recursion and panics from the caller.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use super::Error;
use crate::language::limits::{CALLERS_DEPTH, STACK_BYTES};

/// Does work that recurses through `depth` levels of CLang. Real scripts are shallow, and so
/// seldom need the thread.
pub fn guarded<T: Send>(depth: u32, work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    let outcome = if depth <= CALLERS_DEPTH {
        catch_unwind(AssertUnwindSafe(work))
    } else {
        let roomy = thread::Builder::new().stack_size(STACK_BYTES);
        thread::scope(|scope| roomy.spawn_scoped(scope, work).map(|worker| worker.join()))
            .map_err(|error| Error::Internal(format!("cannot start a thread: {error}")))?
    };
    outcome.map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let text = formatted.or(panic.downcast_ref::<&str>().copied());
        Error::Internal(text.unwrap_or("a panic").into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_error_at_any_depth() {
        for depth in [0, u32::MAX] {
            let outcome = guarded(depth, || assert!(depth == 1, "at {depth}"));
            assert_eq!(outcome, Err(Error::Internal(format!("at {depth}"))));
        }
    }
}
