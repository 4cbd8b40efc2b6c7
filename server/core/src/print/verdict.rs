//! The results of an evaluation, in words.

use super::flat::write_with;
use super::wire::number;
use crate::analysis::{Order, Vec2, Verdict};
use crate::language::Sort;
use crate::model::Node;

pub fn point(at: Vec2) -> String {
    let to_centimetres = |value: f64| {
        number(if value.abs() < 1e6 {
            (value * 100.0).round() / 100.0 + 0.0
        } else {
            value
        })
    };
    format!("({}, {})", to_centimetres(at.x), to_centimetres(at.y))
}

/// The state in one word, and the reason for it.
pub fn verdict(verdict: &Verdict) -> (&'static str, String) {
    match verdict {
        Verdict::Holds => ("holds", String::new()),
        Verdict::Off => ("off", String::new()),
        Verdict::Expired => ("fails", "its time has run out".into()),
        Verdict::Fails(part) => ("fails", format!("{} is false", part.excerpt())),
        Verdict::Undecided(needs) => {
            let named: Vec<_> = needs.iter().take(3).map(ToString::to_string).collect();
            let more = if needs.len() > 3 {
                format!(" and {} more", needs.len() - 3)
            } else {
                String::new()
            };
            (
                "undecided",
                format!("depends on {}{more}", named.join("; ")),
            )
        }
    }
}

/// The action, with its place worked out and its variables filled in.
pub fn order(order: &Order) -> String {
    let not = if order.negated { "dont " } else { "" };
    let mut text = format!("{not}{}", order.keyword());
    for arg in order.action.args() {
        text.push(' ');
        match (arg.sort(), order.at()) {
            (Some(Sort::Region), Some(at)) => text += &format!("at {}", point(at)),
            _ => write_bound(arg, order, &mut text),
        }
    }
    match &order.region {
        Some(Err(why)) => format!("{text}; where depends on {why}"),
        _ => text,
    }
}

fn write_bound(node: Node, order: &Order, out: &mut String) {
    match order
        .bindings
        .get(node.text())
        .filter(|bound| node.is_variable() && !bound.sure.is_empty())
    {
        Some(bound) => {
            *out += &bound
                .sure
                .iter()
                .map(|number| number.to_string())
                .collect::<Vec<_>>()
                .join(" ")
        }
        None => write_with(node, out, |child, out| write_bound(child, order, out)),
    }
}
