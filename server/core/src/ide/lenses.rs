//! What each rule did in a match, in a few words.

use crate::analysis::File;
use crate::host::Loaded;
use crate::recording::{Match, Side};
use crate::replay::{Held, held, percent};
use crate::syntax::Span;

pub struct Lens {
    /// The whole rule.
    pub span: Span,
    pub title: String,
    /// It held in no frame, and was undecided in none.
    pub never_held: bool,
    pub is_off: bool,
}

/// One for each rule and nested rule in a file of the script, in order.
pub fn lenses(loaded: &Loaded, file: &File, game: &Match, side: Side) -> Vec<Lens> {
    let script = &loaded.script;
    let mut rules = held(loaded.program(), game, side);
    rules.retain(|rule| file.holds(rule.origin.message));
    rules.sort_by_key(|rule| rule.origin);
    let line = |rule: &Held| script.line(script.node(rule.origin));
    let mut lenses = Vec::new();
    for neighbours in rules.chunk_by(|a, b| line(a) == line(b)) {
        for rule in neighbours {
            let summary = summary(rule, game.frames.len() as u64);
            lenses.push(Lens {
                span: script.span(script.node(rule.origin)),
                title: match neighbours.len() {
                    1 => summary,
                    _ => format!("{}: {summary}", rule.name),
                },
                never_held: rule.frames == 0 && rule.undecided == 0,
                is_off: rule.is_off,
            });
        }
    }
    lenses
}

fn summary(rule: &Held, frames: u64) -> String {
    let share = |part: u32| percent(part.into(), frames);
    let parts = [
        (rule.frames > 0).then(|| format!("held {}", share(rule.frames))),
        rule.first.map(|cycle| format!("first at {cycle}")),
        (rule.undecided > 0).then(|| format!("undecided {}", share(rule.undecided))),
    ];
    match Vec::from_iter(parts.into_iter().flatten()).join(" · ") {
        _ if rule.is_off => "never held · not switched on".into(),
        nothing if nothing.is_empty() => "never held".into(),
        summary => summary,
    }
}
