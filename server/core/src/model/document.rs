//! A file as messages, kept up to date through edits.

use std::sync::Arc;

use super::earlier::Earlier;
use super::message::Message;
use super::segment::Segments;
use super::summary::{Flag, Summary};
use crate::language::limits;
use crate::syntax::{Change, Edit, Source, Span, apply_edits};

/// The scanner looks ahead through at most this many messages.
const LOOKAHEAD: usize = 3;
/// For more than this, parsing afresh is quicker than editing the tree.
const FEW_EDITS: usize = 200;

/// The messages tile the text: each owns the blanks and comments before it, and a last
/// one, which is empty, owns those at the end.
#[derive(Clone)]
pub struct Document {
    source: Source,
    messages: Vec<Arc<Message>>,
    starts: Vec<usize>,
    summaries: Vec<Summary>,
    /// The length of the text that `messages` were read from, and what has changed since.
    read_length: usize,
    unread: Option<Change>,
}

impl Document {
    /// A document that will be edited.
    pub fn open(text: &str) -> Self {
        Self::of(Source::new(text))
    }

    pub fn of(source: Source) -> Self {
        let mut document = Self {
            source,
            messages: Vec::new(),
            starts: Vec::new(),
            summaries: Vec::new(),
            read_length: 0,
            unread: Some(Change {
                same_before: 0,
                same_after: 0,
            }),
        };
        document.refresh();
        document
    }

    pub fn new(text: &str) -> Self {
        let mut document = Self::open(text);
        document.source.forget_tree();
        document
    }

    /// Only some of the messages, each where it is, for resolving a few names at little cost.
    /// They no longer tile the text, so the result cannot be edited.
    pub fn excerpt(&self, keep: impl Fn(&Message) -> bool) -> Self {
        let all = self.starts.iter().copied().zip(self.messages());
        let kept = all.filter(|(_, message)| keep(message));
        let (starts, messages): (_, Vec<_>) = kept
            .map(|(start, message)| (start, message.clone()))
            .unzip();
        Self {
            source: self.source.clone(),
            summaries: messages
                .iter()
                .map(|message| Summary::of(message))
                .collect(),
            messages,
            starts,
            read_length: self.read_length,
            unread: None,
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// A document past the size limit is not read: it has one empty message.
    pub fn is_too_large(&self) -> bool {
        self.source.len() > limits::FILE_BYTES
    }

    pub fn messages(&self) -> &[Arc<Message>] {
        debug_assert!(self.is_fresh());
        &self.messages
    }

    /// One for each message.
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    /// The messages that have a flag, with their indices.
    pub fn messages_with(&self, flag: Flag) -> impl Iterator<Item = (usize, &Message)> {
        let flagged = self
            .summaries
            .iter()
            .enumerate()
            .filter(move |(_, summary)| summary.has(flag));
        flagged.map(|(index, _)| (index, &*self.messages[index]))
    }

    pub fn start(&self, index: usize) -> usize {
        self.starts[index]
    }

    /// The message that owns `offset`; at a boundary, the earlier one.
    pub fn index_at(&self, offset: usize) -> usize {
        self.starts
            .partition_point(|&start| start < offset)
            .saturating_sub(1)
    }

    pub fn is_fresh(&self) -> bool {
        self.unread.is_none()
    }

    /// Changes the text. Call `refresh` before reading the messages.
    pub fn edit(&mut self, span: Span, text: &str) {
        let change = self.source.edit(span, text);
        self.unread = Some(self.unread.map_or(change, |earlier| earlier.and(change)));
    }

    /// The document after edits that do not overlap.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        if edits.len() > FEW_EDITS {
            return Self::open(&apply_edits(&self.source.text(), edits));
        }
        let (mut document, mut edits) = (self.clone(), edits.iter().collect::<Vec<_>>());
        edits.sort_by_key(|edit| edit.span);
        for edit in edits.into_iter().rev() {
            document.edit(edit.span, &edit.text);
        }
        document.refresh();
        document
    }

    /// Parses again, keeping each message that the edits cannot have touched.
    pub fn refresh(&mut self) {
        let Some(change) = self.unread.take() else {
            return;
        };
        let (old_length, length) = (self.read_length, self.source.len());
        if self.is_too_large() {
            let source = self.source.clone();
            *self = Self {
                source,
                ..Self::new("")
            };
            return self.source.forget_tree();
        }

        let open_comment = self.messages_with(Flag::OpenComment).next();
        let edited = self.index_at(change.same_before);
        let earlier = (0..open_comment.map_or(edited, |(index, _)| index.min(edited))).rev();
        let first = earlier
            .filter(|&i| self.messages[i].opens_segment)
            .nth(LOOKAHEAD)
            .unwrap_or(0);
        let tree = self.source.parse();
        let earlier = Earlier {
            messages: &self.messages,
            starts: &self.starts,
            change,
            lengths: [old_length, length],
        };
        let offset = self.starts.get(first).map_or(0, |s| *s);
        let mut segments = Segments::new(&self.source, &tree, offset, earlier);
        let (mut fresh, mut kept) = (Vec::new(), self.messages.len());
        while segments.read(&mut fresh) {
            let from_end = length - segments.offset;
            if from_end <= change.same_after.min(old_length)
                && let Ok(index) = self.starts.binary_search(&(old_length - from_end))
                && self.messages[index].opens_segment
            {
                kept = index;
                break;
            }
        }

        drop(segments);

        for start in &mut self.starts[kept..] {
            *start = *start + length - old_length;
        }
        self.starts
            .splice(first..kept, fresh.iter().map(|(start, _)| *start));
        self.summaries.splice(
            first..kept,
            fresh.iter().map(|(_, message)| Summary::of(message)),
        );
        self.messages
            .splice(first..kept, fresh.into_iter().map(|(_, message)| message));
        self.read_length = length;
    }
}
