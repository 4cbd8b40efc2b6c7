//! What a script tells the players, in a form that can be compared.

use std::collections::BTreeSet;

use coachlang_core::analysis::{Script, Situation, Vec2, evaluate};
use coachlang_core::language::{Form, Target};
use coachlang_core::model::Team;
use fastrand::Rng;

use crate::support::generate::{Generator, Shape};

/// What is told in a dozen situations. A region counts by which of some points it holds.
pub fn told(script: &Script) -> BTreeSet<String> {
    let mut rng = Rng::with_seed(7);
    let place = |rng: &mut Rng| Vec2::new(rng.f64() * 105.0 - 52.5, rng.f64() * 68.0 - 34.0);
    let probes: Vec<_> = (0..60).map(|_| place(&mut rng)).collect();
    let (heard, mut all) = (script.as_heard(), BTreeSet::new());
    for index in 0..12 {
        let everyone = [Team::Our, Team::Opp]
            .into_iter()
            .flat_map(|team| (1..=11).map(move |number| (team, number)));
        let situation = Situation {
            players: everyone.map(|player| (player, place(&mut rng))).collect(),
            ball: Some(place(&mut rng)),
            mode: Situation::parse_mode(["play_on", "bko", "ki_our"][index % 3]).ok(),
            owner: Some((
                [Team::Our, Team::Our, Team::Opp][rng.usize(..3)],
                rng.u8(7..=11),
            )),
            time: Some(rng.u32(..6)),
            score: Some((rng.u32(..4), rng.u32(..3))),
        };
        for order in evaluate(&heard, &situation).orders {
            let shape = order.region.as_ref().map(|shape| {
                shape.as_ref().ok().map(|shape| {
                    probes
                        .iter()
                        .map(|probe| shape.contains(*probe))
                        .collect::<Vec<_>>()
                })
            });
            let kind = order
                .action
                .arg(0)
                .filter(|_| order.action.form() == Some(Form::PlayerType))
                .map(|kind| kind.int() - i32::from(heard.definitions().means_2001(kind)));
            all.insert(format!(
                "{index} {:?} {} {} {} {:?} {:?} {shape:?} {kind:?}",
                order.team,
                order.player,
                order.negated,
                order.keyword(),
                order.others,
                order.at()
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
