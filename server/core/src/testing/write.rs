//! Writes tests.

use std::collections::BTreeSet;
use std::fmt::Write;

use toml::Value;

use crate::analysis::{Players, Situation};
use crate::program::{Order, Program, RuleState, Verdict};

/// The start of a new file. `script` is a path from its folder.
pub fn header(script: &str) -> String {
    format!("script = {}\n", Value::from(script))
}

/// One `[[test]]` that passes: the situation, the rules that hold in it and all that is told, or
/// else the rules that do not hold. `None` if every rule is undecided.
pub fn test(name: &str, program: &Program, situation: &Situation) -> Option<String> {
    let mut evaluator = program.evaluator();
    let evaluation = evaluator.evaluate(situation);
    let rules = Vec::from_iter(evaluation.rules().flat_map(RuleState::with_nested));
    let named = |is_wanted: fn(Verdict) -> bool| -> BTreeSet<_> {
        let wanted = rules.iter().filter(|rule| is_wanted(rule.verdict()));
        wanted.map(|rule| rule.name()).collect()
    };
    let (key, names) = match named(|verdict| verdict == Verdict::Holds) {
        holding if !holding.is_empty() => ("holds", holding),
        _ => (
            "fails",
            &named(|_| true) - &named(|it| matches!(it, Verdict::Undecided(_))),
        ),
    };
    if names.is_empty() {
        return None;
    }

    let name = if name.trim().is_empty() {
        "unnamed"
    } else {
        name
    };
    let mut out = format!("[[test]]\nname = {}\n", Value::from(name));
    let parts = Value::try_from(situation).expect("a situation is a table");
    for key in ["ball", "mode", "owner", "time", "score", "players"] {
        if let Some(value) = parts.get(key) {
            let _ = writeln!(out, "{key} = {value}");
        }
    }
    let _ = writeln!(out, "{key} = {}", Value::from(Vec::from_iter(names)));
    let told = directives(&evaluation.orders_by_player(), situation);
    if !told.is_empty() {
        let lines = told
            .into_iter()
            .map(|it| format!("  {},\n", Value::from(it)));
        let _ = writeln!(out, "told = [\n{}]", String::from_iter(lines));
    }
    Some(out)
}

/// One for each action, with all the players who are told it.
fn directives(orders: &[Order], situation: &Situation) -> Vec<String> {
    let (mut groups, mut indices) = (Vec::new(), rustc_hash::FxHashMap::default());
    for order in orders {
        let Some(action) = action(order, situation) else {
            continue;
        };
        let key = (order.negated, order.team, action);
        let index = *indices.entry(key.clone()).or_insert(groups.len());
        if index == groups.len() {
            groups.push((key, Players::NONE));
        }
        groups[index].1 = groups[index].1.or(Players::numbered(order.player.into()));
    }
    Vec::from_iter(
        groups
            .into_iter()
            .map(|((negated, team, action), players)| {
                let verb = if negated { "dont" } else { "do" };
                let players = if players == Players::ALL {
                    "0".into()
                } else {
                    players.to_string()
                };
                format!("({verb} {} {{{players}}} {action})", team.name())
            }),
    )
}

/// A point is worked out, to the centimetre, so that the test does not repeat the script's sums.
fn action(order: &Order, situation: &Situation) -> Option<String> {
    let meaning = order.meaning(situation).ok()?;
    let Some(at) = order.at.filter(|at| at.length() < 1e6) else {
        return Some(order.text()).filter(|text| !text.contains("{}"));
    };
    let [x, y] = [at.x, at.y].map(|value| (value * 100.0).round() / 100.0 + 0.0);
    let moves = meaning.detail.map(|moves| format!(" {moves}"));
    Some(format!(
        "({} (pt {x} {y}){})",
        order.action,
        moves.unwrap_or_default()
    ))
}
