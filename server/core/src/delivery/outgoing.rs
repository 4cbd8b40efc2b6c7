//! A message that is ready to send.

use std::fmt;
use std::sync::Arc;

use crate::analysis::Players;
use crate::builder::Built;
use crate::language::{Form, NameKind, Target, limits};
use crate::model::{Document, Node};
use crate::print::wire::relayed;
use crate::relay::{Kind, Needs, Speech};

#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub file: Arc<str>,
    pub line: usize,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Debug)]
pub struct Outgoing {
    /// A `(say …)`, as `build` prints it.
    pub text: String,
    /// `None` for a switch, `delete` or `clear` that a change calls for.
    pub origin: Option<Origin>,
    pub(super) kind: Kind,
    pub(super) needs: Needs,
    /// The larger of its lengths as sent and as relayed.
    pub(super) size: usize,
    pub(super) switches_on: bool,
}

impl Outgoing {
    /// `files` has the name to show for each file of the script.
    pub fn all_of(built: &Built, files: &[Arc<str>]) -> Vec<Self> {
        let document = Document::new(&built.script());
        let roots = document.messages().iter().filter_map(|read| read.root());
        let each = roots.zip(&built.messages).filter_map(|(root, sent)| {
            let (file, line) = (files[sent.file].clone(), sent.line);
            Self::of(root, Some(Origin { file, line }))
        });
        each.collect()
    }

    pub(super) fn of(root: Node, origin: Option<Origin>) -> Option<Self> {
        let Speech::Message(kind, needs) = Speech::of(root) else {
            return None;
        };
        let relayed = relayed(root, Target::V19).len() + "(say )".len();
        let mut items = root.unwrapped().args();
        Some(Self {
            text: root.text().to_owned(),
            origin,
            kind,
            needs,
            size: relayed.max(root.text().len()),
            switches_on: items.any(|item| item.form() == Some(Form::On)),
        })
    }

    /// `freeform` and `meta`, on which no other message depends.
    pub(super) fn is_remark(&self) -> bool {
        matches!(self.kind, Kind::Freeform | Kind::Meta)
    }

    /// Whether players who hear it twice running are left as by hearing it once.
    pub(super) fn can_repeat(&self) -> bool {
        let document = Document::new(&self.text);
        let message = &document.messages()[0];
        match self.kind {
            Kind::Rule | Kind::Delete | Kind::Meta => true,
            Kind::Freeform => false,
            Kind::Advice | Kind::Info => {
                let mut tokens = message.first_node().unwrapped().args();
                tokens.any(|token| token.form() == Some(Form::Forget))
            }
            // The second time, a name that is used and then defined would mean the new thing.
            Kind::Define => message.definitions.iter().all(|definition| {
                let earlier = &message.references[..definition.end_reference as usize];
                earlier.iter().all(|usage| match usage.key {
                    Some(key) => key != definition.key,
                    None => definition.kind != NameKind::Rule,
                })
            }),
        }
    }

    /// Makes one message of neighbours, where the same players would hear it.
    pub(super) fn pack(messages: Vec<Self>, hearers: impl Fn(Needs) -> Players) -> Vec<Self> {
        let mut packed: Vec<Self> = Vec::new();
        for next in messages {
            let is_list = matches!(
                next.kind,
                Kind::Define | Kind::Rule | Kind::Advice | Kind::Info
            );
            let fits = |last: &&mut Self| {
                is_list
                    && last.kind == next.kind
                    && last.size + next.size <= limits::MESSAGE_BYTES
                    && hearers(last.needs) == hearers(next.needs)
            };
            match packed.last_mut().filter(fits) {
                Some(last) => last.extend(next),
                None => packed.push(next),
            }
        }
        packed
    }

    fn extend(&mut self, next: Self) {
        let start = "(say (".len() + self.kind.keyword().len();
        self.text.truncate(self.text.len() - "))".len());
        self.text += &next.text[start..];
        self.size += next.size - start;
        self.origin = self.origin.take().or(next.origin);
        self.switches_on |= next.switches_on;
        self.needs = match (self.needs, next.needs) {
            (Needs::Either, needs) | (needs, Needs::Either) => needs,
            (first, second) if first == second => first,
            _ => Needs::Both,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outgoing(message: &str) -> Outgoing {
        let document = Document::new(&format!("(say {message})"));
        Outgoing::of(document.messages()[0].first_node(), None).unwrap()
    }

    #[test]
    fn what_a_second_copy_would_change_is_not_repeated() {
        for (message, can_repeat) in [
            (r#"(define (definer "a" (null)) (definer "b" "a"))"#, true),
            (r#"(define (definer "b" "a") (definer "a" (null)))"#, false),
            (r#"(define (definer "a" (reg "a" (pt 1 1))))"#, false),
            ("(define (definerule A direc all))", false),
            ("(advice (9 (true) (do our {1} (mark {2}))))", false),
            ("(info (clear) (9 (true) (do our {1} (mark {2}))))", true),
            (r#"(freeform "go")"#, false),
            ("(rule (on all))", true),
        ] {
            assert_eq!(outgoing(message).can_repeat(), can_repeat, "{message}");
        }
    }

    #[test]
    fn packing_costs_no_player_a_message() {
        let messages = [
            r#"(define (definer "a" (null)))"#,
            "(define (definerule A direc B))",
        ];
        let packed = |seven_only| {
            let hearers = |needs| match needs {
                Needs::Eight => Players::ALL.without(seven_only),
                _ => Players::ALL,
            };
            Outgoing::pack(messages.map(outgoing).into(), hearers)
        };
        assert_eq!(packed(Players::numbered(3)).len(), 2);
        let one = &packed(Players::NONE)[0];
        assert_eq!(
            (one.text.as_str(), one.needs),
            (
                r#"(say (define (definer "a" (null)) (definerule A direc B)))"#,
                Needs::Eight
            )
        );
    }
}
