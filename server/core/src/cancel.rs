//! Stops work that nobody waits for any more.
//!
//! Long loops call `checkpoint`, which unwinds to `Token::run` once the token is cancelled. Outside
//! `Token::run` it does nothing, so a caller that never cancels never sees an unwind.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static CURRENT: RefCell<Option<Token>> = const { RefCell::new(None) };
}

#[derive(Clone, Debug, Default)]
pub struct Token(Arc<AtomicBool>);

#[derive(Debug, PartialEq, Eq)]
pub struct Cancelled;

impl Token {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Runs `work` on this thread. Any other panic passes through.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Result<T, Cancelled> {
        let outer = CURRENT.replace(Some(self.clone()));
        let result = catch_unwind(AssertUnwindSafe(work));
        CURRENT.set(outer);
        result.map_err(|payload| match payload.downcast() {
            Ok(cancelled) => *cancelled,
            Err(panic) => resume_unwind(panic),
        })
    }
}

pub fn checkpoint() {
    let is_cancelled = |token: &Token| token.0.load(Ordering::Relaxed);
    if CURRENT.with_borrow(|token| token.as_ref().is_some_and(is_cancelled)) {
        resume_unwind(Box::new(Cancelled));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_stops_at_the_first_checkpoint_after_it_is_cancelled() {
        let (token, mut steps) = (Token::default(), 0);
        let result = token.run(|| {
            for _ in 0..10 {
                checkpoint();
                steps += 1;
                if steps == 3 {
                    token.cancel();
                }
            }
        });
        assert_eq!((result, steps), (Err(Cancelled), 3));
        assert_eq!(Token::default().run(checkpoint), Ok(()));
    }
}
