//! Tells when two things are the same, however they are spaced, spelt or named.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Definitions, Players};
use crate::language::{Form, Sort};
use crate::model::{Kind, Node};

/// A hash of a node with its names written out. `None` if any of it is broken.
pub fn canonical(definitions: Definitions, node: Node) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    feed(definitions, node, &mut hasher)?;
    Some(hasher.finish())
}

fn feed(definitions: Definitions, node: Node, hasher: &mut DefaultHasher) -> Option<()> {
    match node.kind() {
        Kind::Str if node.reference_kind().is_some() => {
            return feed(definitions, definitions.follow(node).ok()?, hasher);
        }
        Kind::Int | Kind::Real => node.number().to_bits().hash(hasher),
        Kind::Set if node.sort() == Some(Sort::Players) && !Players::written(node).1 => {
            Players::written(node).hash(hasher)
        }
        Kind::List | Kind::Set => {
            let form = node.sound_form()?;
            let differs_in_2001 = matches!(form, Form::Arc | Form::PlayerType);
            (form, differs_in_2001 && definitions.means_2001(node)).hash(hasher);
            node.args()
                .try_for_each(|arg| feed(definitions, arg, hasher))?;
            ')'.hash(hasher);
        }
        _ => node.text().hash(hasher),
    }
    Some(())
}
