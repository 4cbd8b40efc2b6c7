//! The vocabulary and the targets: data, with no logic about trees.

mod form;
mod forms;
pub mod limits;
mod listeners;
pub mod pitch;
mod replies;
mod sort;
mod synonyms;
mod target;
mod word;

pub use form::{Clang, FormInfo, Slot};
pub use forms::Form;
pub use listeners::Listeners;
pub use replies::{REPLIES, Reply};
pub use sort::{NameKind, Sort};
pub use synonyms::{all_closest, are_twins, closest, suggest, suggestions, synonym};
pub use target::{Target, Versions};
pub use word::{Mode, Word};
