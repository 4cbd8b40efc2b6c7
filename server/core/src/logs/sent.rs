//! What one datagram of a coach comes to, apart from the others.

use std::sync::Arc;

use super::records::{LOGGED_BYTES, Record, open_brackets};
use crate::analysis::Script;
use crate::language::limits::MESSAGE_BYTES;
use crate::language::{Form, NameKind, Target};
use crate::lints::garbled::message_size;
use crate::lints::{self, Diagnostic, Group, Levels, Options, refused};
use crate::model::{NameKey, Node, TriviaKind, Usage};
use crate::relay::{Command, Parameters, Speech};
use crate::syntax::Span;

const ALONE: &str = "send each message by itself";

/// Its spans count from the start of the record.
pub(super) struct Sent {
    pub record: Arc<Record>,
    pub command: Command,
    pub speech: Speech,
    /// The keyword of the message, or else the start of the datagram.
    pub head: Span,
    /// What the parser refuses or garbles.
    pub found: Vec<Diagnostic>,
    pub defined: Vec<NameKey>,
    pub uses: Vec<NameUse>,
}

#[derive(Clone, Copy)]
pub(super) struct NameUse {
    pub key: NameKey,
    pub kind: NameKind,
    pub usage: Usage,
    pub span: Span,
}

pub(super) struct Judge<'a> {
    target: Target,
    pub parameters: &'a Parameters,
    options: Options,
}

impl<'a> Judge<'a> {
    pub fn new(target: Target, parameters: &'a Parameters, levels: &Levels) -> Self {
        let is_judged = |lint: &lints::Lint| {
            matches!(lint.group, Group::Refused | Group::Garbled)
                && *lint != refused::FREEFORM_TOO_LONG
        };
        let off = lints::all()
            .filter(|lint| !is_judged(lint))
            .map(|lint| (lint, None));
        let options = Options {
            levels: Levels(off.chain(levels.0.iter().copied()).collect()),
            ..Options::default()
        };
        Self {
            target,
            parameters,
            options,
        }
    }

    pub fn read(&self, record: &Arc<Record>, command: Command) -> Sent {
        let said = record.said();
        let closed = record.is_cut.then(|| close(said)).flatten();
        let script = Script::of_text(closed.as_ref().map_or(said, |(text, _)| text), self.target);
        let root = script.roots().next();
        let head = root.map_or(Span::at(0), |root| {
            script.span_in(root.message, root.unwrapped().head_span())
        });
        let mut found = match datagram_mistake(said, &script) {
            Some(refusal) => vec![refusal],
            None => lints::check(&script, &self.options),
        };
        let end = root.map_or(0, |root| script.span(root).end);
        for found in &mut found {
            // A file may keep it as a comment, but a datagram may not.
            if *found.lint == refused::EXTRA_ARGUMENT && found.span.start >= end {
                found.help = ALONE.into();
            }
        }
        found.extend(root.and_then(|root| self.long_freeform(&script, root)));
        if let Some((_, kept)) = closed {
            // What the open lists lack may be in the part that is gone.
            let is_sure = |found: &Diagnostic| {
                found.span.end <= kept && found.related.iter().all(|(span, _)| span.end <= kept)
            };
            found.retain(|found| {
                is_sure(found) && !["missing-argument", "message-size"].contains(&found.lint.code)
            });
            found.extend(self.too_long(head));
        }
        let is_refused = found.iter().any(|found| found.lint.group == Group::Refused);

        let in_record = |span: Span| {
            let [start, end] = [span.start, span.end]
                .map(|offset| record.start + said.floor_char_boundary(offset));
            Span::new(start, end)
        };
        let (mut defined, mut uses) = (Vec::new(), Vec::new());
        for message in script.main().messages() {
            defined.extend(message.definitions.iter().map(|definition| definition.key));
            for reference in message.references.iter().filter(|_| !is_refused) {
                uses.extend(reference.key.map(|key| NameUse {
                    key,
                    kind: reference.kind,
                    usage: reference.usage,
                    span: in_record(script.span(message.node(reference.element))),
                }));
            }
        }
        Sent {
            command,
            speech: root
                .filter(|_| !is_refused)
                .map_or(Speech::NotClang, Speech::of),
            head: in_record(head),
            found: found
                .into_iter()
                .map(|found| found.moved(0, record.start))
                .collect(),
            defined,
            uses,
            record: record.clone(),
        }
    }

    /// The lint knows only the default length.
    fn long_freeform(&self, script: &Script, root: Node) -> Option<Diagnostic> {
        let text = Some(root.unwrapped())
            .filter(|message| message.sound_form() == Some(Form::Freeform))?
            .arg(0)?;
        let (length, limit) = (text.name().len(), self.parameters.freeform_length);
        (length > limit).then(|| Diagnostic {
            label: format!("{length} characters"),
            help: "shorten it, or send it in parts".into(),
            ..Diagnostic::new(
                &refused::FREEFORM_TOO_LONG,
                script.span(text),
                format!("it takes at most {limit} characters of freeform text"),
            )
        })
    }

    fn too_long(&self, head: Span) -> Option<Diagnostic> {
        let message = format!("this message is past the limit of {MESSAGE_BYTES} bytes");
        Some(Diagnostic {
            severity: self.options.levels.of(&message_size::LINT)?,
            label: format!("the log has only the first {LOGGED_BYTES} bytes of its record"),
            help: "split it, or let `coachlang build` do so".into(),
            ..Diagnostic::new(&message_size::LINT, head, message)
        })
    }
}

/// A message that has lost its end, closed after its last whole list; and the bytes that it keeps.
fn close(said: &str) -> Option<(String, usize)> {
    if open_brackets(said) == 0 {
        return None;
    }
    let (mut kept, mut is_quoted) = (said, false);
    for (offset, byte) in said.bytes().enumerate() {
        is_quoted ^= byte == b'"';
        if byte == b')' && !is_quoted {
            kept = &said[..=offset];
        }
    }
    Some((
        kept.to_owned() + &")".repeat(open_brackets(kept)),
        kept.len(),
    ))
}

/// What is fine in a file, but not in what is sent.
fn datagram_mistake(said: &str, script: &Script) -> Option<Diagnostic> {
    let refusal = |lint, at: usize, message: &str, help: &str| Diagnostic {
        help: help.into(),
        ..Diagnostic::new(lint, Span::new(at, at + 1), message)
    };
    if let Some(at) = said.find('\r') {
        return Some(refusal(
            &refused::INVALID_CHARACTER,
            at,
            "the server refuses a carriage return",
            "strip CR from each line before sending it",
        ));
    }
    let comment = script.main().messages().find_map(|message| {
        let comment = message
            .trivia
            .iter()
            .find(|trivia| trivia.kind == TriviaKind::Comment)?;
        Some(script.base(message) + comment.span.start)
    });
    if let Some(at) = comment {
        return Some(refusal(
            &refused::INVALID_CHARACTER,
            at,
            "the server knows no comments",
            "strip comments before sending",
        ));
    }
    let mut roots = script.roots();
    let second = roots
        .next()
        .filter(|first| first.message.mistakes.is_empty())
        .and(roots.next())?;
    Some(refusal(
        &refused::EXTRA_ARGUMENT,
        script.span(second).start,
        "the server takes one message in a datagram",
        ALONE,
    ))
}
