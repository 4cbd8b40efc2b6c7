//! Why a rule never held, in words.

use coachlang_core::print::flat::flat;
use coachlang_core::replay::{Reason, RuleReport};
use serde::Serialize;

use super::coaching::Coaching;
use crate::cli::count;

#[derive(Serialize)]
pub struct Blame<'a> {
    part: String,
    #[serde(skip)]
    excerpt: String,
    file: String,
    line: usize,
    /// In how many frames it was true, of those in which the conditions around it held.
    pub true_frames: u32,
    pub closest: Option<Closest<'a>>,
}

#[derive(Serialize)]
pub struct Closest<'a> {
    #[serde(rename = "match")]
    pub file: &'a str,
    pub cycle: u32,
    pub shortfall: Option<String>,
}

/// For a rule that never held: the reason, and the parts that are to blame, if any are. `files`
/// are the matches of its report.
pub fn explain<'a>(
    rule: &RuleReport,
    coaching: &Coaching,
    files: &'a [String],
) -> Option<(String, Vec<Blame<'a>>)> {
    let plain = |words: &str| Some((words.into(), Vec::new()));
    let misses = match rule.reason()? {
        Reason::NeverOn if rule.token.is_some() => return plain("it lasted for no frame"),
        Reason::NeverOn => return plain("it was never switched on"),
        Reason::NeverReached => return plain("the conditions around it never held"),
        Reason::NeverNamed => return plain("it is off, and no rule that names it got that far"),
        Reason::NothingInside => return plain("its condition held, but no rule inside it did"),
        Reason::Undecided => return plain(&undecided(rule)),
        Reason::Parts(misses) => misses,
    };
    let blame = misses.iter().map(|miss| {
        let (file, line) = coaching.location(miss.part);
        let node = coaching.script().node(miss.part);
        Blame {
            part: flat(node),
            excerpt: node.excerpt(),
            file,
            line,
            true_frames: miss.true_frames,
            closest: miss.closest().map(|closest| Closest {
                file: &files[closest.game],
                cycle: closest.time,
                shortfall: closest.shortfall.map(|by| by.to_string()),
            }),
        }
    });
    let blame = Vec::from_iter(blame);
    let sentences = Vec::from_iter(blame.iter().map(|part| part.words(rule)));
    Some((sentences.join("; "), blame))
}

pub fn undecided(rule: &RuleReport) -> String {
    let frames = count(rule.undecided as usize, "frame");
    let doubt = rule.doubt.as_deref().unwrap_or_default();
    format!("it was undecided in {frames}, as it depends on {doubt}")
}

impl Blame<'_> {
    pub fn words(&self, rule: &RuleReport) -> String {
        let outer = rule.name.rsplit_once('.').filter(|_| rule.depth > 0);
        let when = outer.map(|(outer, _)| format!(" while the condition of {outer} held"));
        let (part, when) = (&self.excerpt, when.unwrap_or_default());
        match self.true_frames {
            0 => format!("{part} was never true{when}"),
            frames => format!(
                "{part} was true in {}{when}, but never with the rest",
                count(frames as usize, "frame")
            ),
        }
    }
}
