//! `never-true`, `always-true` and `eval` beside brute force that shares no code with them.

use std::collections::HashMap;
use std::rc::Rc;

use coachlang_core::analysis::{Owner, Script, Situation, Vec2};
use coachlang_core::language::Target;
use coachlang_core::lints::{self, Options};
use coachlang_core::model::Team;
use coachlang_core::program::Program;
use fastrand::Rng;

type Place = (f64, f64);

#[derive(Debug)]
struct World {
    mode: usize,
    owner: Option<(usize, u8)>,
    time: i32,
    goals: [i32; 2],
    ball: Place,
    /// Our players 1 to 3.
    players: [Place; 3],
}

const MODES: [&str; 3] = ["bko", "play_on", "fk_our"];

type Truth = Rc<dyn Fn(&World) -> bool>;

/// Makes conditions as text, and remembers what each text means.
struct Maker {
    rng: Rng,
    meanings: HashMap<String, Truth>,
    definitions: String,
    /// Each script keeps to a few kinds of fact, so that they often clash.
    topics: [u8; 2],
}

impl Maker {
    fn region(&mut self) -> (String, Rc<dyn Fn(Place) -> bool>) {
        let [a, b, c, d, e, f] = [(); 6].map(|()| f64::from(self.rng.i8(-2..=2)) * 2.0);
        match self.rng.u8(..6) {
            0 => {
                let (inner, outer, quarter) =
                    (self.rng.i8(0..3), self.rng.i8(3..6), self.rng.usize(..5));
                let holds = move |(x, y): Place| {
                    let (x, y) = (x - a, y - b);
                    let in_quarter = [
                        x >= 0.0 && y >= 0.0,
                        x <= 0.0 && y >= 0.0,
                        x <= 0.0 && y <= 0.0,
                        x >= 0.0 && y <= 0.0,
                        true,
                    ][quarter];
                    in_quarter
                        && (f64::from(inner * inner)..=f64::from(outer * outer))
                            .contains(&(x * x + y * y))
                };
                (
                    format!(
                        "(arc (pt {a} {b}) {inner} {outer} {} {})",
                        quarter * 90,
                        if quarter == 4 { 360 } else { 90 }
                    ),
                    Rc::new(holds),
                )
            }
            1 if (c - a) * (f - b) != (d - b) * (e - a) => {
                let holds = move |(x, y): Place| {
                    let area = |(p, q): Place, (r, s): Place, (t, u): Place| {
                        ((r - p) * (u - q) - (s - q) * (t - p)).abs()
                    };
                    area((x, y), (a, b), (c, d))
                        + area((x, y), (c, d), (e, f))
                        + area((x, y), (e, f), (a, b))
                        == area((a, b), (c, d), (e, f))
                };
                (
                    format!("(tri (pt {a} {b}) (pt {c} {d}) (pt {e} {f}))"),
                    Rc::new(holds),
                )
            }
            2 => {
                let ((one, in_one), (other, in_other)) = (self.region(), self.region());
                (
                    format!("(reg {one} {other})"),
                    Rc::new(move |place| in_one(place) || in_other(place)),
                )
            }
            _ => (
                format!("(rec (pt {a} {b}) (pt {c} {d}))"),
                Rc::new(move |(x, y)| (x - a) * (x - c) <= 0.0 && (y - b) * (y - d) <= 0.0),
            ),
        }
    }

    fn fact(&mut self) -> (String, Truth) {
        let set: Vec<u8> = (0..self.rng.u8(1..=4))
            .map(|_| self.rng.u8(1..=3))
            .collect();
        let written = set.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        match self.topics[self.rng.usize(..2)] {
            0 => {
                let mode = self.rng.usize(..3);
                (
                    format!("(playm {})", MODES[mode]),
                    Rc::new(move |world| world.mode == mode),
                )
            }
            1 => {
                let team = self.rng.usize(..2);
                (
                    format!("(bowner {} {{{written}}})", ["our", "opp"][team]),
                    Rc::new(move |world| {
                        world
                            .owner
                            .is_some_and(|(side, n)| side == team && set.contains(&n))
                    }),
                )
            }
            2 => {
                let (counter, op, value) = (
                    self.rng.usize(..4),
                    self.rng.usize(..6),
                    self.rng.i32(-1..3),
                );
                let holds = move |world: &World| {
                    let now = [
                        world.time,
                        world.goals[0],
                        world.goals[1],
                        world.goals[0] - world.goals[1],
                    ][counter];
                    [
                        now < value,
                        now <= value,
                        now == value,
                        now != value,
                        now >= value,
                        now > value,
                    ][op]
                };
                let name = ["time", "our_goals", "opp_goals", "goal_diff"][counter];
                let text = match self.rng.bool() {
                    true => format!(
                        "({name} {} {value})",
                        ["<", "<=", "==", "!=", ">=", ">"][op]
                    ),
                    false => format!(
                        "({value} {} {name})",
                        [">", ">=", "==", "!=", "<=", "<"][op]
                    ),
                };
                (text, Rc::new(holds))
            }
            3 => {
                let (region, holds) = self.region();
                (
                    format!("(bpos {region})"),
                    Rc::new(move |world| holds(world.ball)),
                )
            }
            _ => {
                let ((region, holds), min, max) =
                    (self.region(), self.rng.usize(..3), self.rng.usize(..4));
                let count = move |world: &World| {
                    (1..=3)
                        .filter(|n| set.contains(n) && holds(world.players[usize::from(*n) - 1]))
                        .count()
                };
                (
                    format!("(ppos our {{{written}}} {min} {max} {region})"),
                    Rc::new(move |world| (min..=max).contains(&count(world))),
                )
            }
        }
    }

    fn condition(&mut self, depth: u8) -> (String, Truth) {
        let (text, truth): (String, Truth) = match self.rng.u8(..if depth == 0 { 1 } else { 7 }) {
            0 => self.fact(),
            1 | 2 => {
                let (text, inner) = self.condition(depth - 1);
                (format!("(not {text})"), Rc::new(move |world| !inner(world)))
            }
            3 => {
                let (text, truth) = self.condition(depth - 1);
                let name = format!("\"n{}\"", self.definitions.len());
                self.definitions += &format!("(definec {name} {text}) ");
                (name, truth)
            }
            kind => {
                let (texts, parts): (Vec<_>, Vec<_>) = (0..self.rng.u8(2..4))
                    .map(|_| self.condition(depth - 1))
                    .unzip();
                match kind {
                    4 => (
                        format!("(or {})", texts.join(" ")),
                        Rc::new(move |world| parts.iter().any(|part| part(world))),
                    ),
                    _ => (
                        format!("(and {})", texts.join(" ")),
                        Rc::new(move |world| parts.iter().all(|part| part(world))),
                    ),
                }
            }
        };
        self.meanings.insert(text.clone(), truth.clone());
        (text, truth)
    }
}

/// Places lie on a grid of half metres, so that edges and corners are often hit.
fn worlds() -> Vec<World> {
    let mut rng = Rng::with_seed(0);
    let place = |rng: &mut Rng| {
        (
            f64::from(rng.i8(-10..=10)) / 2.0,
            f64::from(rng.i8(-10..=10)) / 2.0,
        )
    };
    let world = |_| World {
        mode: rng.usize(..4),
        owner: Some((rng.usize(..2), rng.u8(1..=4))).filter(|_| rng.u8(..9) > 0),
        time: rng.i32(0..5),
        goals: [rng.i32(0..6), rng.i32(0..6)],
        ball: place(&mut rng),
        players: if rng.bool() {
            [place(&mut rng); 3]
        } else {
            [(); 3].map(|()| place(&mut rng))
        },
    };
    (0..3000).map(world).collect()
}

fn situation(world: &World) -> Situation {
    let at = |(x, y): Place| Vec2::new(x, y);
    Situation {
        ball: Some(at(world.ball)),
        mode: MODES.get(world.mode).unwrap_or(&"other").parse().ok(),
        owner: Some(world.owner.map_or(Owner::Nobody, |(team, number)| {
            Owner::Player([Team::Our, Team::Opp][team], number)
        })),
        time: Some(world.time as u32),
        score: Some((world.goals[0] as u32, world.goals[1] as u32)),
        players: (1..)
            .zip(world.players)
            .map(|(number, place)| ((Team::Our, number), at(place)))
            .collect(),
    }
}

#[test]
fn no_proof_is_false_and_evaluation_agrees() {
    let (worlds, mut proofs) = (
        worlds(),
        HashMap::from([("never-true", 0), ("always-true", 0)]),
    );
    for seed in 0..1200 {
        let mut rng = Rng::with_seed(seed);
        let mut maker = Maker {
            topics: [rng.u8(..5), rng.u8(..5)],
            rng,
            meanings: HashMap::new(),
            definitions: String::new(),
        };
        let ((outer, outer_holds), (inner, inner_holds)) = (maker.condition(2), maker.condition(3));
        let text = format!(
            "(define {}(definerule R direc ({outer} ({inner} (do our {{1}} (hold))))))(rule (on R))",
            maker.definitions
        );
        let script = Script::of_text(&text, Target::V11);

        for found in lints::check(&script, &Options::default()) {
            let Some(count) = proofs.get_mut(found.lint.code) else {
                continue;
            };
            *count += 1;
            let parts: Vec<_> = found
                .related
                .iter()
                .map(|(span, _)| *span)
                .chain([found.span])
                .map(|span| &maker.meanings[&text[span.range()]])
                .collect();
            let impossible = found.lint.code == "never-true";
            let witness = worlds
                .iter()
                .find(|world| parts.iter().all(|part| part(world) == impossible));
            assert!(
                witness.is_none(),
                "seed {seed}: {found:?} is false in {witness:?}\n{text}"
            );
        }
        let program = Program::of(&script);
        for world in &worlds[seed as usize..][..8] {
            assert_eq!(
                program
                    .evaluator()
                    .evaluate(&situation(world))
                    .orders()
                    .next()
                    .is_some(),
                outer_holds(world) && inner_holds(world),
                "seed {seed}: {world:?}\n{text}"
            );
        }
    }
    assert!(proofs.values().all(|count| *count > 100), "{proofs:?}");
}
