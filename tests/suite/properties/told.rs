//! What a script tells the players, in a form that can be compared.

use std::collections::BTreeSet;

use coachlang_core::analysis::{Locator, Owner, Script, Situation, Vec2};
use coachlang_core::language::{Sort, Target};
use coachlang_core::model::Team;
use coachlang_core::program::Program;
use fastrand::Rng;

use crate::support::generate::{Generator, Shape};

/// What is told in a dozen situations. A region counts by which of some points it holds.
pub fn told(script: &Script) -> BTreeSet<String> {
    let mut rng = Rng::with_seed(7);
    let place = |rng: &mut Rng| Vec2::new(rng.f64() * 105.0 - 52.5, rng.f64() * 68.0 - 34.0);
    let probes: Vec<_> = (0..60).map(|_| place(&mut rng)).collect();
    let (program, mut all) = (Program::of(script), BTreeSet::new());
    let mut evaluator = program.evaluator();
    for index in 0..12 {
        let everyone = [Team::Our, Team::Opp]
            .into_iter()
            .flat_map(|team| (1..=11).map(move |number| (team, number)));
        let situation = Situation {
            players: everyone.map(|player| (player, place(&mut rng))).collect(),
            ball: Some(place(&mut rng)),
            mode: ["play_on", "bko", "ki_our"][index % 3].parse().ok(),
            owner: Some(Owner::Player(
                [Team::Our, Team::Our, Team::Opp][rng.usize(..3)],
                rng.u8(7..=11),
            )),
            time: Some(rng.u32(..6)),
            score: Some((rng.u32(..4), rng.u32(..3))),
        };
        for order in evaluator.evaluate(&situation).orders() {
            let (action, variables) =
                (script.node(order.origin), |name: &str| order.variable(name));
            let locator = Locator::new(script.definitions(), &situation, &variables);
            let shape = action.arg_of(Sort::Region).map(|region| {
                let shape = locator.region(region).ok()?;
                Some(
                    probes
                        .iter()
                        .map(|probe| shape.contains(*probe))
                        .collect::<Vec<_>>(),
                )
            });
            let text = shape.is_none().then(|| order.text());
            all.insert(format!(
                "{index} {:?} {} {} {} {text:?} {:?} {shape:?}",
                order.team, order.player, order.negated, order.action, order.at
            ));
        }
    }
    all
}

pub fn awkward(seed: u64) -> Script {
    Script::of_text(
        &Generator::awkward(seed).script(Shape::References, 3000),
        Target::Any,
    )
}
