//! How a file is to be read: what its target and its messages together say about its version.

use super::{Document, Flag, Message};
use crate::language::{Listeners, Target, Versions};

/// Where in a file `arc` and `htype` mean what they meant in 2001, unless its target decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// No message has a mark of 2001.
    Nowhere,
    /// Some message has a mark, and none is for the servers alone.
    Everywhere,
    /// There are both, so it holds only in the messages with a mark.
    MarkedMessages,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    pub target: Target,
    /// `None` if the settings do not say.
    pub players: Option<Listeners>,
    /// Some accepted message needs CLang 8, so the file is not from 2001.
    has_clang8: bool,
    pub reach: Reach,
    /// Some message is for the servers alone.
    pub has_server_message: bool,
    /// Some message has a mark, and none of the servers' forms.
    has_2001_message: bool,
}

impl Dialect {
    pub fn of(document: &Document, target: Target) -> Self {
        let (mut has_clang8, mut has_mark) = (false, false);
        let (mut has_server_message, mut has_2001_message) = (false, false);
        for summary in document.summaries() {
            let (is_marked, is_newer) =
                (summary.has(Flag::HasMark), summary.has(Flag::HasServerForm));
            has_clang8 |= summary.has(Flag::Clang8);
            has_mark |= is_marked;
            has_server_message |= is_newer && !is_marked;
            has_2001_message |= is_marked && !is_newer;
        }
        let reach = match (has_mark, has_server_message) {
            (false, _) => Reach::Nowhere,
            (true, false) => Reach::Everywhere,
            (true, true) => Reach::MarkedMessages,
        };
        Self {
            target,
            players: None,
            has_clang8,
            reach,
            has_server_message,
            has_2001_message,
        }
    }

    /// The same file under another target.
    pub fn under(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// The versions of which one must accept a message.
    pub fn versions(self) -> Versions {
        match self.target {
            Target::Any if self.has_clang8 => Versions::SERVERS,
            target => target.versions(),
        }
    }

    pub fn refuses(self, message: &Message) -> bool {
        !message.accepted.meets(self.versions())
    }

    /// Whether the whole file is read as 2001.
    pub fn is_2001(self) -> bool {
        self.target == Target::V2001
            || (self.target == Target::Any && self.reach == Reach::Everywhere)
    }

    /// Whether `arc` and `htype` mean in this message what they meant in 2001.
    pub fn means_2001(self, message: &Message) -> bool {
        self.is_2001() || (self.target == Target::Any && message.evidence.has_mark)
    }

    /// Whether a message could be meant either way. One for the servers alone is not from 2001.
    pub fn is_contested_in(self, message: &Message) -> bool {
        self.is_contested() && !message.evidence.is_for_servers()
    }

    /// Whether no target decides the reading, and the file gives evidence both ways.
    pub fn is_contested(self) -> bool {
        self.target == Target::Any
            && self.reach != Reach::Nowhere
            && (self.has_server_message || !self.has_2001_message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each message, `y` if it has 2001's meaning.
    fn readings(messages: &[&str]) -> String {
        let document = Document::new(&messages.join("\n"));
        let dialect = Dialect::of(&document, Target::Any);
        let written = document.messages().iter().filter(|m| !m.is_blank());
        written
            .map(|m| if dialect.means_2001(m) { 'y' } else { 'n' })
            .collect()
    }

    const NEUTRAL: &str = "(define (definer \"W\" (arc (pt 0 0) 0 20 45 180)))";
    const TIMED: &str = "(advice (9 (true) (do our {4} (pos (null)))))";

    #[test]
    fn only_three_things_are_marks_and_a_slip_hides_none() {
        for marked in [
            "(define (definec \"a\" (pmode bko)))",
            "(define (definec \"a\" (playm ki_out)))",
            "(info 9 ((true) (do our {4} (pos (null)))))",
            "(ADVICE, 9 ((true) (do our 4 (pos (null))))",
            "(define (definec \"a\" (and pmode bko))))",
        ] {
            assert_eq!(readings(&[NEUTRAL, marked]), "yy", "{marked}");
            assert_eq!(readings(&[NEUTRAL, marked, TIMED]), "nyn", "{marked}");
        }
        for unmarked in [
            "(define (defined \"a\" (do our {4} (mark 7))))",
            "(define (defined \"a\" (do our {4} (markl 7))))",
            "(define (definec \"a\" (bowner our {})))",
            "(define (definec \"a\" (ppos our {2} (null))))",
            "(define (definerule ki_out direc all)",
        ] {
            assert_eq!(readings(&[NEUTRAL, unmarked]), "nn", "{unmarked}");
        }
    }

    #[test]
    fn a_broken_message_counts_as_it_will_once_mended() {
        let marked = "(define (definec \"a\" (pmode bko)))";
        for (broken, expected) in [
            ("(advice (9 (true) (do our 4 (pos (null)))))", "nyn"),
            ("(rule (on all)", "nyn"),
            (
                "(define (definer \"q\" (quad (pt 0 0) (pt 1 0) (pt 1 1 (pt 0 1))))",
                "yyy",
            ),
        ] {
            assert_eq!(readings(&[NEUTRAL, marked, broken]), expected, "{broken}");
        }
    }
}
