//! A quick look at whether an element could be of a sort. It chooses between overloads, for
//! the checker and for completion alike; it never decides that something is valid.

use super::{Kind, Node};
use crate::language::{Form, FormInfo, NameKind, Slot, Sort, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Yes,
    /// Probably meant as that sort, such as an unknown word where a keyword belongs.
    Maybe,
    No,
}

impl Fit {
    fn when(yes: bool) -> Fit {
        if yes { Fit::Yes } else { Fit::No }
    }

    fn cost(self) -> usize {
        [0, 1, 3][self as usize]
    }
}

/// The forms of `sort` that start with `head`, or with no keyword.
pub fn forms_of(head: Option<Word>, sort: Sort) -> impl Iterator<Item = Form> + Clone {
    let forms = head.map_or(Form::headless(), Word::forms);
    forms
        .iter()
        .copied()
        .filter(move |form| sort.admits(form.info().category))
}

/// The forms that a list or set could have where `sort` belongs.
pub fn candidates(list: Node, sort: Sort) -> impl Iterator<Item = Form> + Clone + use<> {
    let is_set = list.kind() == Kind::Set;
    forms_of(list.head(), sort).filter(move |_| sort.is_set() == is_set)
}

/// Whether the keyword before a node takes a region as well as players, as `pass` does.
pub fn takes_region(argument: Node) -> bool {
    let forms = argument
        .parent()
        .and_then(Node::head)
        .map_or(&[][..], |head| head.forms());
    let starts_with = |sort| {
        let mut first_slots = forms.iter().filter_map(|form| form.info().slots.first());
        first_slots.any(|slot| slot.sort == sort)
    };
    starts_with(Sort::Region) && starts_with(Sort::Players)
}

/// Like `fit`, for a slot, whose own label fits it: completion leaves labels as placeholders.
pub fn slot_fit(node: Node, slot: Option<Slot>) -> Fit {
    match slot {
        Some(slot) if node.kind() == Kind::Word && node.text() == slot.label => Fit::Yes,
        Some(slot) => fit(node, slot.sort),
        None => Fit::No,
    }
}

/// How badly the arguments fit a form; 0 if each looks right.
pub(super) fn cost(list: Node, info: &FormInfo) -> usize {
    let (mut cost, mut count) = (0, 0);
    for arg in list.args().filter(|arg| arg.kind() != Kind::Junk) {
        cost += slot_fit(arg, info.slot(count)).cost();
        count += 1;
    }
    let missing = info.slots.len().saturating_sub(count).max(1);
    cost + if info.is_full_with(count) { 0 } else { missing }
}

pub fn fit(node: Node, sort: Sort) -> Fit {
    use Sort::*;
    match node.kind() {
        Kind::List => list_fit(node, sort),
        Kind::Set if sort.is_set() => Fit::Yes,
        Kind::Word => word_fit(node, sort),
        Kind::Int if sort == Players => Fit::Maybe,
        Kind::Int => Fit::when(matches!(sort, Int | Number | Player | Uniform)),
        Kind::Real if sort == Int => Fit::Maybe,
        Kind::Real => Fit::when(sort == Number),
        Kind::Str => match sort {
            New(NameKind::Rule) | Rule | Ids | RuleId => Fit::Maybe,
            Text | Player | Variable | New(_) => Fit::Yes,
            _ => Fit::when(sort.name_kind().is_some()),
        },
        Kind::Operator => Fit::when(sort == Operator),
        Kind::Comparison => Fit::when(sort == Comparison),
        Kind::Set | Kind::Stray | Kind::Junk => Fit::No,
    }
}

fn word_fit(node: Node, sort: Sort) -> Fit {
    use Sort::*;
    let keyword = node
        .word()
        .filter(|word| word.is_reserved() || word.role() == sort);
    match (sort, keyword) {
        (Move, _) if node.text().bytes().all(|c| b"pdcs".contains(&c)) => Fit::Yes,
        (_, Some(word)) if sort.admits(word.role()) => Fit::Yes,
        (New(NameKind::Rule) | Rule | Ids | RuleId | Player | Variable, None) => Fit::Yes,
        (New(_) | Move, _) | (Players | Text, None) => Fit::Maybe,
        (_, None) if sort.is_keyword() || sort.name_kind().is_some() => Fit::Maybe,
        _ => Fit::No,
    }
}

fn list_fit(list: Node, sort: Sort) -> Fit {
    if !sort.is_list() {
        return Fit::No;
    }
    if list.head().is_some() {
        return Fit::when(candidates(list, sort).next().is_some());
    }
    let Some(first) = list.first() else {
        return Fit::Maybe;
    };
    let starts = |form: Form| {
        let expected = form.info().slots[0].sort;
        match (first.kind(), form) {
            (Kind::List, _) => expected.is_list(),
            (Kind::Real, Form::Timed) => true,
            (_, Form::IdList) => list.children().all(|id| fit(id, expected) == Fit::Yes),
            _ => fit(first, expected) == Fit::Yes,
        }
    };
    if candidates(list, sort).any(starts) {
        Fit::Yes
    } else if first.kind() == Kind::Word && first.word().is_none() {
        Fit::Maybe
    } else {
        Fit::No
    }
}
