//! A program over the frames of a match: when each rule held, and what the players made of it.
//!
//! `docs/replay.md` defines each measure.

mod conduct;
mod held;
mod kicks;
mod places;
mod report;
mod run;
mod timeline;

pub use conduct::{Conduct, Deed, Ratio};
pub use held::{Held, held, percent};
pub use places::told_places;
pub use report::{Reason, Report, RuleReport};
pub use run::{Advice, replay};
pub use timeline::Timeline;
