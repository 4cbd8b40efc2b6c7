//! One lost bracket or quote makes much of a message look wrong. This finds that mistake
//! and drops those that merely follow from it.

use super::{Fit, Kind, Message, Mistake, MistakeKind, Node, TriviaKind, candidates, fit};
use crate::language::Sort;

pub(super) fn find_root_mistake(message: &mut Message) {
    let root = message.first_node();
    let is_balanced = root.is_closed() && root.onward().nth(1).is_none();
    if message.mistakes.is_empty() && is_balanced && root.descendants().all(Node::is_closed) {
        return;
    }
    if root.kind() != Kind::List {
        return message.mistakes.truncate(1);
    }
    if let Some(mistake) = overriding_mistake(root) {
        message.mistakes = vec![mistake];
        return;
    }
    let Some(bracket) = unbalanced(root) else {
        return;
    };
    let in_message = message.trivia_in(message.span());
    let comment_hides_bracket = in_message
        .iter()
        .any(|t| t.kind == TriviaKind::ForeignComment);
    // A definition outside `define` is a mistake of its own.
    message.mistakes.retain(|m| {
        !m.kind.is_structural() || m.element == 0 && matches!(m.kind, MistakeKind::Mismatch(_))
    });
    if !comment_hides_bracket {
        message.mistakes.push(bracket);
    }
}

/// After these, nothing in the message can be trusted.
fn overriding_mistake(root: Node) -> Option<Mistake> {
    root.whole_message().find_map(|node| {
        let kind = match node.kind() {
            Kind::Junk if node.text() == "\0" => MistakeKind::BadCharacter,
            Kind::Str if node.name_span().end == node.span().end => MistakeKind::UnclosedString,
            Kind::Set if !node.is_closed() => return list_in_set(node),
            _ => return None,
        };
        Some(Mistake {
            element: node.id,
            kind,
        })
    })
}

/// A set holds no lists, so the parser ends it at one, and its `}` is left over.
fn list_in_set(set: Node) -> Option<Mistake> {
    let mut later = set
        .onward()
        .skip(1)
        .take_while(|node| node.kind() != Kind::Set);
    let list = later.next().filter(|node| node.kind() == Kind::List)?;
    later.any(|node| node.text() == "}").then_some(Mistake {
        element: list.id,
        kind: MistakeKind::ListInSet,
    })
}

fn unbalanced(root: Node) -> Option<Mistake> {
    let open = |kind| {
        root.whole_message()
            .filter(move |n| n.kind() == kind && !n.is_closed())
    };
    let structural = root.message.mistakes.iter().filter(|m| {
        m.kind.is_structural() && (m.element > 0 || !matches!(m.kind, MistakeKind::Mismatch(_)))
    });
    let first = structural.min_by_key(|mistake| position(root, mistake));

    if let Some(set) = open(Kind::Set).next() {
        let at = Some(set.span().end as u32);
        return Some(Mistake {
            element: set.id,
            kind: MistakeKind::Unclosed { count: 1, at },
        });
    }
    if let Some(innermost) = open(Kind::List).next_back() {
        let count = open(Kind::List).count() as u32;
        let at = first.is_none().then_some(innermost.span().end as u32);
        let at_end = Mistake {
            element: innermost.id,
            kind: MistakeKind::Unclosed { count, at },
        };
        return Some(
            first
                .and_then(|first| closed_too_late(root, first, count))
                .unwrap_or(at_end),
        );
    }
    let stray = root.onward().find(|node| node.kind() == Kind::Stray)?;
    let lost_open = first.filter(|first| {
        let node = root.at(first.element);
        node.word().is_some_and(|word| word.role() == Sort::Head)
    });
    if let Some(lost_open) = lost_open {
        return Some(*lost_open);
    }
    let before = first.map_or(stray.span().end, |first| position(root, first));
    let lists = root
        .whole_message()
        .filter(|node| node.kind() == Kind::List);
    let closer = lists
        .map(|list| list.span().end)
        .filter(|end| *end <= before)
        .max();
    let at = closer
        .filter(|_| first.is_some())
        .map_or(stray.span().start, |end| end - 1);
    Some(Mistake {
        element: stray.id,
        kind: MistakeKind::ExtraBracket { at: at as u32 },
    })
}

/// Where a reader would notice the mistake.
fn position(root: Node, mistake: &Mistake) -> usize {
    match mistake.kind {
        MistakeKind::Missing {
            before: Some(next), ..
        } => root.at(next).span().start,
        MistakeKind::Missing { before: None, .. } => root.at(mistake.element).span().end,
        _ => root.at(mistake.element).span().start,
    }
}

/// An element that is out of place may belong to a list further out.
fn closed_too_late(root: Node, first: &Mistake, missing: u32) -> Option<Mistake> {
    if matches!(first.kind, MistakeKind::Missing { .. }) {
        return None;
    }
    let intruder = root.at(first.element);
    let holder = intruder.parent()?;
    let previous = holder
        .children()
        .take_while(|child| *child != intruder)
        .last()?;
    let inner_lists = holder.ancestors().take(missing as usize);
    let count = inner_lists.enumerate().find(|(_, inner)| {
        let Some((outer, sort)) = inner
            .parent()
            .and_then(|o| Some((o, o.sort().or(o.category())?)))
        else {
            return false;
        };
        let next = outer.args().take_while(|arg| arg != inner).count() + 1;
        let mut slots = candidates(outer, sort).filter_map(|form| form.info().slot(next));
        slots.any(|slot| fit(intruder, slot.sort) == Fit::Yes)
    });
    let kind = MistakeKind::Unclosed {
        count: count?.0 as u32 + 1,
        at: Some(previous.span().end as u32),
    };
    Some(Mistake {
        element: holder.id,
        kind,
    })
}
