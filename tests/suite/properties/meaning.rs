//! Rewrites keep what each player is told.

use std::collections::BTreeSet;

use coachlang_core::analysis::{Script, Situation, Vec2, evaluate};
use coachlang_core::builder::build;
use coachlang_core::ide::actions::{ActionKind, Alone, Request, actions};
use coachlang_core::ide::rename::rename;
use coachlang_core::language::{Form, Target};
use coachlang_core::lints::fixing::{edited, fix_all};
use coachlang_core::lints::{self, Cache, Levels, Options};
use coachlang_core::model::{Node, Team};
use coachlang_core::print::format::Style;
use coachlang_core::rewrite::naming::is_name;
use coachlang_core::syntax::{Edit, Span};
use fastrand::Rng;

use crate::support::generate::{Generator, Shape};

/// What is told in a dozen situations. A region counts by which of some points it holds.
fn told(script: &Script) -> BTreeSet<String> {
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

fn awkward(seed: u64) -> Script {
    Script::of_text(
        &Generator::awkward(seed).script(Shape::References, 3000),
        Target::Any,
    )
}

fn from_2001(seed: u64) -> Script {
    let mut g = Generator::new(seed);
    let region = |g: &mut Generator| {
        let [a, b, c, d] =
            [(); 4].map(|()| format!("(pt {} {})", g.rng.i8(-50..50), g.rng.i8(-30..30)));
        if g.rng.bool() {
            format!("(quad {a} {b} {c} {d})")
        } else {
            format!(
                "(arc {a} 0 45 {} {})",
                g.rng.i16(-180..360),
                g.rng.i16(..360).rem_euclid(360)
            )
        }
    };
    let messages = (0..8).map(|_| {
        let conditions = [
            format!("(pmode {})", g.pick("ki_out bko")),
            format!("(bpos {})", region(&mut g)),
            format!("(ppos opp {} {})", g.pick("{2} {} {3}"), region(&mut g)),
            "(not (bowner our {}))".into(),
        ];
        let actions = [
            format!("({} 7)", g.pick("mark markl htype")),
            format!("(pos {})", region(&mut g)),
        ];
        format!(
            "({} {} ({} (do our {{{}}} {})))\n",
            g.pick("advice info"),
            g.rng.u8(2..9),
            conditions[g.rng.usize(..4)],
            g.rng.u8(..12),
            actions[g.rng.usize(..2)]
        )
    });
    Script::of_text(&messages.collect::<String>(), Target::Any)
}

fn text(script: &Script) -> String {
    script.main().document.source().text()
}

#[test]
fn build_keeps_what_each_player_is_told() {
    let mut orders = 0;
    for (seed, script) in (0..60).flat_map(|seed| [(seed, awkward(seed)), (seed, from_2001(seed))])
    {
        let server = [Target::V19, Target::V19, Target::V11][seed as usize % 3];
        let run = || {
            build(&script, &Levels::default(), server)
                .unwrap_or_else(|errors| panic!("seed {seed}: {errors:?}"))
                .script()
        };
        let built = Script::of_text(&run(), server);
        assert_eq!(
            text(&built),
            run(),
            "seed {seed}: it is built differently each time"
        );
        assert!(
            !lints::check(&built, &Options::default())
                .iter()
                .any(|found| found.is_error()),
            "seed {seed}"
        );
        let expected = told(&script);
        assert!(
            told(&built) == expected,
            "seed {seed}:\n{}\n{}",
            text(&script),
            text(&built)
        );
        orders += expected.len();
    }
    assert!(orders > 5_000, "only {orders} orders were compared");
}

#[test]
fn safe_fixes_keep_the_meaning() {
    let mut fixes = 0;
    for (seed, script) in (0..30).flat_map(|seed| [(seed, awkward(seed)), (seed, from_2001(seed))])
    {
        let Some((fixed, count)) = fix_all(&script, &Options::default(), false) else {
            continue;
        };
        fixes += count;
        assert!(
            told(&fixed) == told(&script),
            "seed {seed}:\n{}\n{}",
            text(&script),
            text(&fixed)
        );
    }
    assert!(fixes > 100, "only {fixes} fixes were tried");
}

#[test]
fn rename_extract_and_inline_keep_the_meaning() {
    let mut done = [0; 3];
    for seed in 0..30 {
        let (script, mut rng) = (awkward(seed), Rng::with_seed(seed));
        let expected = told(&script);
        let nodes: Vec<_> = script.roots().flat_map(Node::whole_message).collect();
        let names: Vec<_> = nodes.iter().filter(|node| is_name(**node)).collect();
        for _ in 0..8 {
            let [name, other] = [(); 2].map(|()| **rng.choice(&names).unwrap());
            let offset = script.span(name).start;
            let mut changes = Vec::new();
            if let Ok((places, new)) = rename(
                &script,
                offset,
                if rng.bool() { other.name() } else { "Fresh" },
                &[],
            ) {
                changes.push((
                    0,
                    places
                        .iter()
                        .map(|place| Edit::replace(place.span, &new))
                        .collect(),
                ));
            }
            for (counter, kind, at) in [
                (
                    1,
                    ActionKind::Extract,
                    script.span(*rng.choice(&nodes).unwrap()).start,
                ),
                (2, ActionKind::Inline, offset),
            ] {
                let request = Request {
                    script: &script,
                    options: &Options::default(),
                    style: Style::default(),
                    span: Span::at(at),
                    only: Some(&[kind]),
                };
                changes.extend(
                    actions(&request, &Alone, &mut Cache::default())
                        .into_iter()
                        .map(|action| (counter, action.edits)),
                );
            }
            for (counter, edits) in changes {
                let changed = edited(&script, &edits);
                assert!(
                    told(&changed) == expected,
                    "seed {seed}: {edits:?}\n{}",
                    text(&script)
                );
                done[counter] += 1;
            }
        }
    }
    assert!(done.iter().all(|count| *count > 40), "{done:?}");
}
