//! `coachlang send`. The tests in `matches` run against rcssserver when `RCSSSERVER` names it.

mod changes;
#[cfg(unix)]
mod matches;
mod network;
#[cfg(unix)]
mod pitch;
mod stand_in;
mod weather;

use std::collections::BTreeSet;

use coachlang_core::analysis::{Owner, Script, Situation, Vec2};
use coachlang_core::builder::{self, Built};
use coachlang_core::delivery::Outgoing;
use coachlang_core::language::Target;
use coachlang_core::lints::Levels;
use coachlang_core::model::Team;
use coachlang_core::print::wire::relayed;
use coachlang_core::program::Program;
use fastrand::Rng;

const TEAM: &str = "Red";

fn build(text: &str) -> Option<Built> {
    let script = Script::of_text(text, Target::V11);
    builder::build(&script, &Levels::default(), Target::V19).ok()
}

fn outgoing(text: &str) -> Option<Vec<Outgoing>> {
    Some(Outgoing::all_of(&build(text)?, &["a.clang".into()]))
}

/// The messages of a text as players hear them.
fn as_relayed(text: &str) -> Vec<String> {
    let script = Script::of_text(text, Target::V19);
    let each = script.roots().map(|root| relayed(root, Target::V19));
    each.collect()
}

/// What a text tells the players in some situations, whatever its rules are called.
fn orders(text: &str) -> Vec<BTreeSet<String>> {
    let program = Program::of(&Script::of_text(text, Target::V11));
    let (mut evaluator, mut rng) = (program.evaluator(), Rng::with_seed(0));
    let mut place = || Vec2::new(rng.i32(-4..=4).into(), rng.i32(-4..=4).into());
    let mut all = Vec::new();
    for number in 0..12 {
        let teams = [Team::Our, Team::Opp].into_iter();
        let players = teams.flat_map(|team| (1..=11).map(move |number| (team, number)));
        let situation = Situation {
            ball: Some(place()),
            mode: ["play_on", "play_on", "bko"][number % 3].parse().ok(),
            owner: Some(Owner::Player(Team::Our, 1 + number as u8 % 4)),
            time: Some(number as u32 * 3),
            score: None,
            players: players.map(|player| (player, place())).collect(),
        };
        let orders = evaluator.evaluate(&situation).orders();
        all.push(BTreeSet::from_iter(orders.map(|order| {
            let (player, negated, at) = (order.player, order.negated, order.at);
            format!("{player} {negated} {} {at:?}", order.text())
        })));
    }
    all
}
