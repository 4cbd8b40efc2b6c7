//! The results of an evaluation, in words.

use super::flat::write_with;
use super::wire::number;
use crate::analysis::{Script, Unknown, Vec2};
use crate::language::Sort;
use crate::model::{Node, Team};
use crate::program::{Doubt, Evaluation, Failure, Order, RuleState, Verdict};

/// The failing parts of the rules around a rule that its own reason repeats.
const REPEATED_FAILURES: usize = 8;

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

/// A rule's name, and its line unless it is a definition.
pub fn label(script: &Script, rule: RuleState) -> String {
    let node = script.node(rule.origin());
    match node.category() {
        Some(Sort::Definition) => rule.name().to_owned(),
        _ => format!("{} on line {}", rule.name(), script.line(node)),
    }
}

/// The state in one word, and the reason for it.
pub fn verdict(script: &Script, rule: RuleState) -> (&'static str, String) {
    match rule.verdict() {
        Verdict::Holds => ("holds", String::new()),
        Verdict::Off => ("off", String::new()),
        Verdict::Expired => ("fails", "its time has run out".into()),
        Verdict::Fails => ("fails", why_not(script, rule)),
        Verdict::Undecided(doubt) => (
            "undecided",
            format!("depends on {}", unknowns(script, rule.evaluation, doubt)),
        ),
    }
}

fn why_not(script: &Script, rule: RuleState) -> String {
    let mut reasons: Vec<_> = rule
        .failures()
        .iter()
        .map(|part| failure(script, part))
        .collect();
    let mut outer = rule.blockers().flat_map(|outer| {
        outer
            .failures()
            .iter()
            .map(move |part| (outer.name(), part))
    });
    for (name, part) in outer.by_ref().take(REPEATED_FAILURES) {
        reasons.push(format!("in {name}, {}", failure(script, part)));
    }
    reasons.extend(outer.next().map(|(name, _)| format!("see {name} for more")));
    if reasons.is_empty() {
        "no rule inside it holds".into()
    } else {
        reasons.join("; ")
    }
}

fn failure(script: &Script, failure: &Failure) -> String {
    let part = script.node(failure.part).excerpt();
    let count = match failure.counts[..] {
        [] => return format!("{part} is false"),
        [only] => only.to_string(),
        [first, .., last] if usize::from(last - first) + 1 == failure.counts.len() => {
            format!("{first} to {last}")
        }
        _ => failure
            .counts
            .iter()
            .map(u8::to_string)
            .collect::<Vec<_>>()
            .join(" or "),
    };
    format!("{part} is false, with {count} there")
}

/// All that a doubt is about, with each team's players together.
pub fn unknowns(script: &Script, evaluation: &Evaluation, doubt: Doubt) -> String {
    let (mut named, mut players) = (Vec::new(), [Vec::new(), Vec::new()]);
    for unknown in evaluation.unknowns(doubt, script) {
        match unknown {
            Unknown::Player(team, number) => players[team as usize].push(number.to_string()),
            _ => named.push(unknown.to_string()),
        }
    }
    for (team, numbers) in [Team::Our, Team::Opp].into_iter().zip(players) {
        let (team, count) = (team.name(), numbers.len());
        match count {
            0 => {}
            1 => named.push(format!("the position of {team} {}", numbers[0])),
            11 => named.push(format!("the positions of {team} 1 to 11")),
            _ => named.push(format!("the positions of {team} {}", numbers.join(", "))),
        }
    }
    match &named[..] {
        [others @ .., last] if !others.is_empty() && !named.iter().any(|one| one.contains(',')) => {
            format!("{} and {last}", others.join(", "))
        }
        _ => named.join("; "),
    }
}

/// The action with its names as they are written, its place worked out and its variables filled in.
pub fn order(script: &Script, evaluation: &Evaluation, order: &Order) -> String {
    let not = if order.negated { "dont " } else { "" };
    let mut text = format!("{not}{}", order.action);
    for arg in script.node(order.origin).args() {
        text.push(' ');
        match (arg.sort(), order.at) {
            (Some(Sort::Region), Some(at)) => text += &format!("at {}", point(at)),
            (Some(Sort::Players), _) if arg.args().any(Node::is_variable) => {
                text += &format!("{{{}}}", order.players)
            }
            _ => write_bound(arg, order, &mut text),
        }
    }
    match order.doubt {
        Some(doubt) => format!(
            "{text}; where depends on {}",
            unknowns(script, evaluation, doubt)
        ),
        None => text,
    }
}

fn write_bound(node: Node, order: &Order, out: &mut String) {
    match node
        .is_variable()
        .then(|| order.variable(node.text()).only())
        .flatten()
    {
        Some(number) => *out += &number.to_string(),
        None => write_with(node, out, |child, out| write_bound(child, order, out)),
    }
}
