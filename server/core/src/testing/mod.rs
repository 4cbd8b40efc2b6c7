//! Tests of what a script tells the players, from `*.test.toml` files. `docs/testing.md` has the format.
//!
//! ```
//! use coachlang_core::analysis::Script;
//! use coachlang_core::language::Target;
//! use coachlang_core::testing::{Status, TestFile};
//!
//! let script = Script::of_text("(advice (9 (bowner our {9}) (do our {9} (shoot))))", Target::Any);
//! let file = TestFile::read(
//!     "[[test]]
//!      name = 'the striker shoots'
//!      owner = 'our:9'
//!      told = ['(do our {9} (shoot))']",
//! );
//! let run = file.run(&script, &Default::default(), |_| true);
//! assert_eq!(run.outcomes[0].status, Status::Passed);
//! ```

mod coverage;
mod directive;
mod file;
mod judge;
mod mentions;
mod mistake;
mod read;
mod run;
mod text;
pub mod write;

pub use coverage::{Untested, untested};
pub use file::{Test, TestFile, is_test_file, usual_path};
pub use judge::Failure;
pub use mentions::Mention;
pub use run::{Outcome, Run, Status, script_errors};
pub use text::Text;
