//! A message that is too long, as several that are not.

use crate::language::{Form, Sort, Target, limits};
use crate::model::Node;
use crate::print::flat::flat;
use crate::print::wire::relayed;

/// Text, with the larger of its lengths as sent and as relayed.
type Sized = (String, usize);

/// The messages, each on one line. An error is the part that cannot be divided.
pub fn message(root: Node<'_>, target: Target) -> Result<Vec<String>, Node<'_>> {
    let wrapper = if root.category() == Some(Sort::Command) {
        0
    } else {
        "(say )".len()
    };
    let parts = divide(root, limits::MESSAGE_BYTES - wrapper, target)?;
    Ok(parts.into_iter().map(|(text, _)| text).collect())
}

fn sized(node: Node, target: Target) -> Sized {
    let text = flat(node);
    let size = text.len().max(relayed(node, target).len());
    (text, size)
}

/// Whether saying it twice, each time with some of its last arguments, means the same.
fn is_divisible(form: Form) -> bool {
    matches!(
        form.info().category,
        Sort::Command | Sort::Message | Sort::Switch | Sort::Token | Sort::UntimedToken | Sort::Ids
    )
}

fn divide(node: Node<'_>, room: usize, target: Target) -> Result<Vec<Sized>, Node<'_>> {
    let whole = sized(node, target);
    if whole.1 <= room {
        return Ok(vec![whole]);
    }
    let info = node
        .sound_form()
        .filter(|form| is_divisible(*form))
        .ok_or(node)?
        .info();
    let fixed = usize::from(!info.head.is_empty()) + info.slots.len().saturating_sub(1);
    let (mut prefix, mut overhead) = (String::from("("), 2);
    for (text, size) in node
        .children()
        .take(fixed)
        .map(|child| sized(child, target))
    {
        prefix = prefix + &text + " ";
        overhead += size + 1;
    }
    let room = room.checked_sub(overhead).ok_or(node)?;

    let mut groups: Vec<Sized> = Vec::new();
    for item in node.children().skip(fixed) {
        for (text, size) in divide(item, room, target)? {
            match groups
                .last_mut()
                .filter(|group| info.repeated > 0 && group.1 + 1 + size <= room)
            {
                Some(group) => {
                    group.0.extend([" ", &text]);
                    group.1 += 1 + size;
                }
                None => groups.push((text, size)),
            }
        }
    }
    Ok(groups
        .into_iter()
        .map(|(text, size)| (format!("{prefix}{text})"), overhead + size))
        .collect())
}
