//! The forms that the list at the cursor can take, and the argument that comes next.

use super::cursor::Cursor;
use crate::analysis::Script;
use crate::language::Form;
use crate::model::Kind;
use crate::syntax::Span;

pub struct Signature {
    pub form: Form,
    pub label: String,
    /// Where each slot is in the label.
    pub slots: Vec<Span>,
    pub active_slot: Option<usize>,
}

/// The overloads, and which of them fits best.
pub fn signatures(script: &Script, offset: usize) -> Option<(Vec<Signature>, usize)> {
    let cursor = Cursor::new(script, offset);
    let lists = cursor
        .list
        .filter(|_| cursor.comment.is_none())?
        .ancestors()
        .filter(|list| list.kind() == Kind::List);
    lists
        .filter(|list| list.head().is_some() || !cursor.is_at_head(*list))
        .find_map(|list| {
            let args = cursor.args_before(list);
            let mut overloads = cursor.forms(
                list,
                if list.head().is_some() {
                    &[]
                } else {
                    &args[..args.len().min(1)]
                },
            );
            overloads.retain(|form| *form != Form::Bracketed);
            let fitting = cursor.forms(list, &args);
            let is_best = |form: &Form| Some(*form) == list.sound_form();
            let has_room =
                |form: &Form| fitting.contains(form) && form.info().slot(args.len()).is_some();
            let active = overloads
                .iter()
                .position(|form| is_best(form) && has_room(form))
                .or_else(|| overloads.iter().position(has_room));
            let active = active
                .or_else(|| overloads.iter().position(is_best))
                .unwrap_or(0);
            (!overloads.is_empty()).then(|| {
                (
                    overloads
                        .into_iter()
                        .map(|form| signature(form, args.len()))
                        .collect(),
                    active,
                )
            })
        })
}

fn signature(form: Form, position: usize) -> Signature {
    let info = form.info();
    let mut start = if info.head.is_empty() {
        1
    } else {
        info.head.len() + 2
    };
    let slots = info.slots.iter().enumerate().map(|(index, slot)| {
        let span = Span::new(start, start + info.slot_label(index, *slot).len());
        start = span.end + 1;
        span
    });
    Signature {
        form,
        label: info.signature(),
        slots: slots.collect(),
        active_slot: info.slot_index(position),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::at_cursor;

    #[track_caller]
    fn check(fixture: &str, overloads: usize, label: &str, slot: &str) {
        let (script, offset) = at_cursor(fixture);
        let (all, active) = signatures(&script, offset).unwrap();
        let found = &all[active];
        assert_eq!(
            (
                all.len(),
                &*found.label,
                &found.label[found.slots[found.active_slot.unwrap()].range()]
            ),
            (overloads, label, slot)
        );
    }

    #[test]
    fn follows_the_cursor_through_unfinished_text() {
        check(
            "(define (definer \"a\" (arc (pt 0 0) 1 $0",
            1,
            "(arc centre inner outer begin span)",
            "outer",
        );
        check(
            "(define (definer \"a\" (pt opp $0)))",
            4,
            "(pt team player)",
            "player",
        );
        check(
            "(define (definer \"a\" (pt 1 2 $0)))",
            4,
            "(pt dx dy origin)",
            "origin",
        );
        check(
            "(define (defined \"a\" (do our {1 $0} (hold))))",
            1,
            "(do team {players} action…)",
            "{players}",
        );
        check(
            "(define (defined \"a\" (do our {1} (hold) ($0))))",
            1,
            "(do team {players} action…)",
            "action…",
        );
        check(
            "(define (definerule R direc ((true) $0)))",
            2,
            "(condition directive…)",
            "directive…",
        );
    }
}
