//! A program that hears for a whole match, and stays the size of what is in force.
//!
//! A `Program` only grows. So the text of each definition and token is kept beside it, and once
//! half of it is no longer needed, a new one is made from the rest. That costs no more than it
//! cost to hear what is dropped.

use self_cell::self_cell;

use super::{Error, Situation, Target, datagram};
use crate::analysis::{MessageId, NodeId};
use crate::language::{Form, limits};
use crate::model::{Dialect, Document, Node};
use crate::program::{Evaluation, Evaluator, Need, Program};

/// So many bytes are not worth a look for what to drop.
const SLACK: usize = 8 << 10;

self_cell!(
    struct Running {
        owner: Program,
        #[not_covariant]
        dependent: Evaluator,
    }
);

pub struct Knowledge {
    /// The program is in `running` from a question until the next message, and else here.
    program: Program,
    running: Option<Running>,
    /// In the order in which they were heard.
    items: Vec<Item>,
    messages: usize,
    /// The length of the messages that the program was made from.
    bytes: usize,
    tidy_at: usize,
    byte_limit: usize,
    /// That of the last message. Advice that had run out by then is gone.
    time: u32,
    deepest_message: u32,
    deepest_token: u32,
    depth: Option<u32>,
}

/// A definition or a token, as a message of its own.
struct Item {
    origin: NodeId,
    time: u32,
    text: Box<str>,
}

impl Default for Knowledge {
    fn default() -> Self {
        Self {
            program: Program::default(),
            running: None,
            items: Vec::new(),
            messages: 0,
            bytes: 0,
            tidy_at: SLACK,
            byte_limit: limits::FILE_BYTES,
            time: 0,
            deepest_message: 0,
            deepest_token: 0,
            depth: None,
        }
    }
}

impl Knowledge {
    pub fn deepest_message(&self) -> u32 {
        self.deepest_message
    }

    /// No evaluation recurses further: a token may have a name at its deepest.
    pub fn depth(&mut self) -> u32 {
        let of_all = || {
            self.program
                .deepest_definition()
                .saturating_add(self.deepest_token)
        };
        *self.depth.get_or_insert_with(of_all)
    }

    pub fn evaluate<T>(&mut self, situation: &Situation, read: impl FnOnce(&Evaluation) -> T) -> T {
        let running = self.running.get_or_insert_with(|| {
            self.program.forget_tokens_before(self.time);
            // Planned in place, so that a panic could not take the program with it.
            self.program.evaluator();
            Running::new(std::mem::take(&mut self.program), Program::evaluator)
        });
        running.with_dependent_mut(|_, evaluator| read(evaluator.evaluate(situation)))
    }

    /// Takes a message whose brackets nest to `depth`.
    pub fn learn(
        &mut self,
        document: &Document,
        time: Option<u32>,
        depth: u32,
    ) -> Result<(), Error> {
        if let Some(running) = self.running.take() {
            self.program = running.into_owner();
        }
        self.depth = None;
        let time = time.unwrap_or(self.time);
        if time < self.time {
            self.program.forget_tokens_before(self.time);
        }
        self.time = time;

        let length = document.source().len();
        let is_full = |own: &Self| own.bytes + length > own.byte_limit;
        let adds = !items(datagram::root(document)).is_empty();
        if self.bytes > self.tidy_at || (adds && is_full(self)) {
            self.tidy(is_full(self));
        }
        if adds && is_full(self) {
            return Err(Error::Full);
        }
        self.apply(document, time, depth);
        Ok(())
    }

    fn apply(&mut self, document: &Document, time: u32, depth: u32) {
        let (root, message) = (datagram::root(document), MessageId::new(self.messages));
        self.program
            .apply(root.message, Dialect::of(document, Target::V11), time);
        let form = root.unwrapped().form();
        let head = form.map_or("", |form| form.info().head);
        self.items
            .extend(items(root).into_iter().map(|(origin, whole)| Item {
                origin: NodeId {
                    message,
                    element: origin.id,
                },
                time,
                text: format!("({head} {})", whole.text()).into(),
            }));
        self.messages += 1;
        self.bytes += document.source().len();
        self.deepest_message = self.deepest_message.max(depth);
        if matches!(form, Some(Form::Advice | Form::Info)) {
            self.deepest_token = self.deepest_token.max(depth);
        }
    }

    fn tidy(&mut self, is_urgent: bool) {
        self.program.forget_tokens_before(self.time);
        let needed = self.needed_messages();
        let bytes: usize = needed.iter().map(|(text, _)| text.len()).sum();
        if 2 * bytes <= self.bytes || (is_urgent && bytes < self.bytes) {
            let mut fresh = Self {
                time: self.time,
                byte_limit: self.byte_limit,
                ..Self::default()
            };
            for (text, time) in needed {
                fresh.apply(&Document::new(&text), time, datagram::depth(&text));
            }
            *self = fresh;
        }
        self.tidy_at = 2 * self.bytes + SLACK;
    }

    /// Each with its time.
    fn needed_messages(&self) -> Vec<(String, u32)> {
        let mut messages = Vec::new();
        for (origin, need) in self.program.needs() {
            let item = &self.items[self.items.partition_point(|item| item.origin < origin)];
            let (definition, change) = match need {
                Need::Whole => (item.text.to_string(), None),
                Need::On(name) => (item.text.to_string(), Some(format!("(rule (on {name}))"))),
                Need::NameOnly(name) => (
                    format!("(define (definerule {name} direc ((false) (do our {{0}} (hold)))))"),
                    Some(format!("(delete {name})")),
                ),
            };
            messages.push((definition, item.time));
            messages.extend(change.map(|text| (text, item.time)));
        }
        messages
    }
}

/// Each definition or token of a message: the node by which the program knows it, and all of it.
fn items(root: Node<'_>) -> Vec<(Node<'_>, Node<'_>)> {
    let names = root
        .message
        .definitions
        .iter()
        .map(|definition| root.at(definition.name));
    let tokens = root
        .unwrapped()
        .args()
        .filter(|token| token.form() == Some(Form::Timed));
    let definitions = names.filter_map(|name| Some((name, name.parent()?)));
    definitions
        .chain(tokens.map(|token| (token, token)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_the_limit_nothing_is_added_until_something_has_gone() {
        let mut knowledge = Knowledge {
            byte_limit: 1_000,
            ..Knowledge::default()
        };
        let mut learn = |time, text| knowledge.learn(&Document::new(text), Some(time), 4);
        let advice = "(advice (100 (true) (do our {7} (pos (pt 10 20)))))";
        // First a `(clear)` makes room, and then time does.
        for (time, next) in [
            (0, "(advice (clear))"),
            (0, "(rule (off all))"),
            (101, "(delete all)"),
        ] {
            for _ in 0..1_000 / advice.len() {
                assert_eq!(learn(time, advice), Ok(()));
            }
            assert_eq!(learn(time, advice), Err(Error::Full));
            assert_eq!(learn(time, next), Ok(()));
        }
    }
}
