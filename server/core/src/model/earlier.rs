//! The messages as they were before an edit, for the parts that it left alone.

use std::sync::Arc;

use super::{Kind, Message, Node};
use crate::syntax::{Change, Span};

#[derive(Clone, Copy)]
pub(super) struct Earlier<'a> {
    pub messages: &'a [Arc<Message>],
    pub starts: &'a [usize],
    pub change: Change,
    /// The length of the text before the edit, and after it.
    pub lengths: [usize; 2],
}

impl<'a> Earlier<'a> {
    /// The message whose whole text was this, and lies before the edit.
    pub fn message(self, span: Span) -> Option<&'a Arc<Message>> {
        let message = &self.messages[self.starts.binary_search(&span.start).ok()?];
        (span.end <= self.change.same_before && message.text.len() == span.len()).then_some(message)
    }

    /// The closed list with no comment in it that had this text. What lies around such a list
    /// cannot change how it is parsed.
    pub fn list(self, span: Span) -> Option<Node<'a>> {
        let [before, after] = self.lengths;
        let start = match span {
            _ if span.end <= self.change.same_before => span.start,
            _ if after - span.start <= self.change.same_after => {
                before.checked_sub(after - span.start)?
            }
            _ => return None,
        };
        let index = self
            .starts
            .partition_point(|it| *it <= start)
            .checked_sub(1)?;
        let (message, start) = (&self.messages[index], start - self.starts[index]);
        let list = (!message.is_blank()).then(|| message.first_node().last_started(start))??;
        let is_same = list.span().range() == (start..start + span.len())
            && list.kind() == Kind::List
            && list.is_closed()
            && message.deep.is_none()
            && message.trivia_in(list.span()).is_empty();
        is_same.then_some(list)
    }
}
