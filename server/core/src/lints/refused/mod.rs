//! Puts the model's refusals into words: what was found, what belongs there and what to do.

mod arguments;
mod brackets;
mod characters;
mod comments;
mod entry;
mod lengths;
mod misfit;
mod sets;
mod slips;
mod tokens;
mod versions;
mod words;

pub use arguments::EXTRA_ARGUMENT;
pub use characters::INVALID_CHARACTER;
pub use entry::refusal;
pub use lengths::{FREEFORM_TOO_LONG, NAME_TOO_LONG};
pub use versions::reported_quirks;

use super::{Context, Lint};
use crate::model::{Kind, Mistake, MistakeKind, Node};

pub static LINTS: &[&Lint] = &[
    &brackets::UNCLOSED_BRACKET,
    &brackets::EXTRA_BRACKET,
    &brackets::NESTING_LIMIT,
    &words::UNKNOWN_WORD,
    &words::WRONG_CASE,
    &words::MISSING_SPACE,
    &misfit::WRONG_ARGUMENT,
    &misfit::MISSING_DEFINE,
    &sets::EXPECTED_SET,
    &arguments::MISSING_ARGUMENT,
    &arguments::EXTRA_ARGUMENT,
    &arguments::PLAYER_HEAR,
    &tokens::INVALID_NAME,
    &tokens::INVALID_STRING,
    &characters::INVALID_CHARACTER,
    &comments::FOREIGN_COMMENT,
    &lengths::NAME_TOO_LONG,
    &lengths::FREEFORM_TOO_LONG,
    &versions::WRONG_VERSION,
];

/// Whether so little of a message is understood that other lints would only add noise.
pub(super) fn is_unreadable(root: Node) -> bool {
    let is_fatal = |kind| {
        matches!(
            kind,
            MistakeKind::TooDeep | MistakeKind::UnclosedString | MistakeKind::ListInSet
        )
    };
    root.kind() != Kind::List
        || root
            .message
            .mistakes
            .iter()
            .any(|mistake| is_fatal(mistake.kind))
}

pub(super) fn check<'a>(cx: &mut Context<'a>, root: Node<'a>) {
    comments::check(cx, root);
    characters::odd_spaces(cx, root);
    let mistakes = &root.message.mistakes;
    for (position, mistake) in mistakes.iter().enumerate() {
        let node = root.at(mistake.element);
        // A habit, such as upper case or commas, is one mistake however often it shows.
        let is_alike = |other: &&Mistake| match (mistake.kind, other.kind) {
            (MistakeKind::WrongCase(_), MistakeKind::WrongCase(_))
            | (MistakeKind::ForeignQuotes, MistakeKind::ForeignQuotes) => true,
            (MistakeKind::BadCharacter, MistakeKind::BadCharacter) => {
                characters::are_alike(node, root.at(other.element))
            }
            _ => false,
        };
        if mistakes[..position].iter().any(|other| is_alike(&other)) {
            continue;
        }
        let alike = mistakes[position..]
            .iter()
            .filter(is_alike)
            .map(|other| root.at(other.element));
        if let Some(slot) = node.placeholder() {
            misfit::placeholder(cx, node, slot.sort);
            continue;
        }
        match mistake.kind {
            MistakeKind::Mismatch(sort) => misfit::mismatch(cx, node, sort),
            MistakeKind::BareSet { last } => sets::bare_set(cx, node, root.at(last)),
            MistakeKind::ListInSet => sets::list_in_set(cx, node),
            MistakeKind::Missing { slot, before } => {
                arguments::missing(cx, node, slot.into(), before.map(|next| root.at(next)))
            }
            MistakeKind::Surplus => arguments::surplus(cx, node),
            MistakeKind::PlayerHear => arguments::player_hear(cx, node),
            MistakeKind::UnknownWord(sort) => words::unknown(cx, node, sort),
            MistakeKind::WrongCase(_) => words::wrong_case(cx, node, alike),
            MistakeKind::BadName(mistake) => tokens::bad_name(cx, node, mistake),
            MistakeKind::BadText => tokens::bad_text(cx, node),
            MistakeKind::UnclosedString => tokens::unclosed_string(cx, node),
            MistakeKind::ForeignQuotes => characters::foreign_quotes(cx, node, alike),
            MistakeKind::BadCharacter => characters::bad_character(cx, node, alike),
            MistakeKind::Unclosed { count, at } => {
                brackets::unclosed(cx, node, count as usize, at.map(|at| at as usize))
            }
            MistakeKind::ExtraBracket { at } => brackets::extra(cx, node, at as usize),
            MistakeKind::TooDeep => brackets::too_deep(cx, node),
        }
    }
    versions::check(cx, root);
}
