//! The numbers that 2001 and the servers read differently, and whether an edit changes their reading.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::analysis::{File, Script, Sector};
use crate::language::{Form, Target};
use crate::model::{Message, Node, Reach, Trivia, TriviaKind};
use crate::print::wire;
use crate::syntax::Edit;

/// The last number of an `arc` or `htype`, where the servers need another for what 2001 meant.
pub struct Renumbering<'a> {
    pub list: Node<'a>,
    pub written: Node<'a>,
    pub converted: String,
}

impl<'a> Renumbering<'a> {
    pub fn of(list: Node<'a>) -> Option<Self> {
        let (written, converted) = match list.sound_form()? {
            Form::PlayerType => {
                let kind = list.arg(0)?;
                (kind, kind.int().wrapping_sub(1).to_string())
            }
            Form::Arc => {
                let (begin, end) = (list.arg(3)?, list.arg(4)?);
                let span = Sector::span_between(begin.number(), end.number());
                if span == end.number() || !span.is_finite() {
                    return None;
                }
                (end, wire::number(span))
            }
            _ => return None,
        };
        Some(Self {
            list,
            written,
            converted,
        })
    }

    pub fn all_in(message: &'a Message) -> impl Iterator<Item = Self> {
        message.first_node().whole_message().filter_map(Self::of)
    }

    /// What the number is in 2001, or for the servers, in words.
    pub fn sense(&self, in_2001: bool) -> &'static str {
        match (self.list.form(), in_2001) {
            (Some(Form::Arc), true) => "the angle at which the arc ends",
            (Some(Form::Arc), false) => "the angle that the arc spans",
            (_, true) => "a type counted from 1",
            (_, false) => "a type counted from 0",
        }
    }
}

/// Whether a message has a number that depends on the reading.
pub fn matters_in(message: &Message) -> bool {
    Renumbering::all_in(message).next().is_some()
}

/// Whether edits of the main file leave each `arc` and `htype` its meaning.
pub fn survives(script: &Script, edits: &[Edit]) -> bool {
    let before = script.main();
    let is_unmarked = |file: &File| file.dialect.reach == Reach::Nowhere;
    if before.dialect.target != Target::Any || script.files().iter().all(is_unmarked) {
        return true;
    }
    let after = File::new(None, Arc::new(before.document.edited(edits)), Target::Any);
    is_kept(before, &after)
}

/// Whether each `arc` and `htype` of `before` is still in `after` with the same meaning.
pub fn is_kept(before: &File, after: &File) -> bool {
    let has_2001 = |file: &File| {
        file.messages()
            .any(|message| file.dialect.means_2001(message))
    };
    if !(has_2001(before) || has_2001(after)) || uncovers_mark(before, after) {
        return true;
    }
    let kept = meanings(after);
    let mut wanted = meanings(before).into_iter();
    wanted.all(|(meaning, count)| kept.get(&meaning).is_some_and(|kept| *kept >= count))
}

/// Some slips hide what follows them, as an unclosed string does, or a `;` before a message.
pub fn may_hide_mark(message: &Message) -> bool {
    let is_foreign = |trivia: &Trivia| trivia.kind == TriviaKind::ForeignComment;
    message.is_broken() || message.trivia.iter().any(is_foreign)
}

/// Mending a slip that hid a mark shows what the file meant.
fn uncovers_mark(before: &File, after: &File) -> bool {
    let marks = |file: &File| file.messages().filter(|m| m.evidence.has_mark).count();
    marks(after) > marks(before) && before.messages().any(may_hide_mark)
}

/// How often each `arc` and `htype` occurs, by its last number as the servers would need it.
fn meanings(file: &File) -> FxHashMap<(Form, String), usize> {
    let mut counts = FxHashMap::default();
    for list in file.roots().flat_map(Node::whole_message) {
        let Some(form @ (Form::Arc | Form::PlayerType)) = list.sound_form() else {
            continue;
        };
        let change = Renumbering::of(list).filter(|_| file.dialect.means_2001(list.message));
        let number = match change {
            Some(change) => change.converted.parse().ok(),
            None => list.args().last().map(Node::number),
        };
        *counts
            .entry((form, wire::number(number.unwrap_or_default())))
            .or_default() += 1;
    }
    counts
}
