//! `survey` beside the naive evaluator.

use std::collections::BTreeSet;

use coachlang_core::analysis::{Owner, Situation, Vec2};
use coachlang_core::model::Team;
use coachlang_core::survey::Kind;
use fastrand::Rng;

use crate::eval::naive::{self, Figure, Moment, Outcome};
use crate::eval::syntax::{Member, Message, Part, Point, Set};

const SCRIPTS: u64 = 20;
const MODES: &str = "play_on bko time_over other ko_our ko_opp ki_our ki_opp fk_our fk_opp \
    ck_our ck_opp gk_our gk_opp gc_our gc_opp ag_our ag_opp";

struct Writer {
    rng: Rng,
}

impl Writer {
    fn point(&mut self, reach: i32) -> Point {
        let (x, y) = (
            self.rng.i32(-reach..=reach),
            self.rng.i32(-reach..=reach) * 2 / 3,
        );
        Point::Fixed(x.into(), y.into())
    }

    fn players(&mut self) -> Set {
        Set(Vec::from_iter(
            (0..self.rng.u8(1..=2)).map(|_| Member::Number(self.rng.u8(1..=3))),
        ))
    }

    fn condition(&mut self, depth: u8) -> Part {
        let region = Box::new(match self.rng.u8(..5) {
            0 => Part::Triangle([self.point(60), self.point(60), self.point(60)]),
            1 => Part::Arc(self.point(50), [0.0, self.rng.u8(5..50).into(), 0.0, 360.0]),
            _ => Part::Rectangle(self.point(60), self.point(60)),
        });
        match self.rng.u8(..if depth == 0 { 7 } else { 13 }) {
            0 => Part::Mode(
                self.rng
                    .choice(["play_on", "bko", "ck_our", "fk_opp"])
                    .unwrap(),
            ),
            1 if self.rng.bool() => Part::Compare("time", ">", self.rng.i32(0..6) * 1000),
            1 => Part::Compare("goal_diff", "<=", self.rng.i32(-1..=1)),
            2 => Part::Owner(self.rng.choice(["our", "opp"]).unwrap(), self.players()),
            3 => Part::Count("opp", self.players(), 1, 11, region),
            4..=6 => Part::BallIn(region),
            7..=8 => Part::Not(Box::new(self.condition(depth - 1))),
            9..=10 => Part::Or(vec![self.condition(depth - 1), self.condition(depth - 1)]),
            _ => Part::And(vec![self.condition(depth - 1), self.condition(depth - 1)]),
        }
    }

    fn rule(&mut self) -> Part {
        let (mut condition, mut players) = (self.condition(2), self.players());
        if self.rng.u8(..6) == 0 {
            players = Set(vec![Member::Variable('X')]);
            condition = Part::And(vec![condition, Part::Owner("our", players.clone())]);
        }
        let place = |point| Part::Pos(Box::new(Part::Point(point)));
        let (verb, action) = match self.rng.u8(..6) {
            0 => ("do", Part::Pass(self.players())),
            1 => ("dont", Part::Pass(self.players())),
            2..=3 => ("do", place(self.point(62))),
            _ => (
                "do",
                place(Point::Sum(Box::new([
                    self.point(12),
                    Point::Ball,
                    Point::Fixed(1.0, -1.0),
                ]))),
            ),
        };
        Part::Rule(
            Box::new(condition),
            vec![Part::Directive(verb, players, vec![action])],
        )
    }
}

/// Rule `n` is message `n`.
fn script(seed: u64) -> Vec<Message> {
    let mut writer = Writer {
        rng: Rng::with_seed(seed),
    };
    let rules =
        (0..2 + seed % 5).map(|number| Message::Define(format!("R{number}"), writer.rule()));
    rules.chain([Message::Switch("on", Part::All)]).collect()
}

/// What the situation leaves out is drawn.
fn moment(situation: &Situation, rng: &mut Rng) -> Moment {
    let pair = |at: Vec2| (at.x, at.y);
    let mut anywhere = || {
        (
            f64::from(rng.i8(-105..=105)) / 2.0,
            f64::from(rng.i8(-68..=68)) / 2.0,
        )
    };
    let ball = situation.ball.map_or_else(&mut anywhere, pair);
    let players = [Team::Our, Team::Opp].map(|team| {
        std::array::from_fn(|index| {
            situation
                .players
                .get(team, index as u8 + 1)
                .map_or_else(&mut anywhere, pair)
        })
    });
    let mode = situation.mode.unwrap().to_string();
    Moment {
        ball,
        mode: MODES.split(' ').find(|it| *it == mode).unwrap(),
        owner: match situation.owner {
            Some(Owner::Player(team, number)) => Some((team.name(), number)),
            Some(Owner::Nobody) => None,
            None => Some((rng.choice(["our", "opp"]).unwrap(), rng.u8(1..=5))),
        },
        time: situation.time.unwrap_or(rng.u32(..6000)),
        score: situation
            .score
            .map_or((rng.i32(0..3), rng.i32(0..3)), |(our, opp)| {
                (our as i32, opp as i32)
            }),
        players,
    }
}

/// A kind and a player, with the rules at fault unless it is a gap.
type Seen = (&'static str, u8, BTreeSet<String>);

/// `margin` is how far past the lines a place must be to count.
fn seen(outcome: &Outcome, margin: f64) -> BTreeSet<Seen> {
    let mut seen = BTreeSet::new();
    for player in 1..=11 {
        let own = outcome.located.iter().filter(|(it, _)| it.player == player);
        let own = Vec::from_iter(own.map(|(order, region)| match region[..] {
            [Figure::Point(at)] => (order, Some(at)),
            _ => (order, None),
        }));
        if own.iter().all(|(_, at)| at.is_none()) {
            seen.insert(("gap", player, BTreeSet::new()));
        }
        for &(a, at) in &own {
            if at.is_some_and(|(x, y)| x.abs() > 52.5 + margin || y.abs() > 34.0 + margin) {
                seen.insert(("off-pitch", player, [a.rule.clone()].into()));
            }
            for &(b, other) in &own {
                let has_two_places = at
                    .zip(other)
                    .is_some_and(|(a, b)| (a.0 - b.0).hypot(a.1 - b.1) > 0.01);
                let is_forbidden =
                    at.is_none() && !a.negated && b.negated && a.others.is_subset(&b.others);
                if has_two_places || is_forbidden {
                    seen.insert(("clash", player, [a.rule.clone(), b.rule.clone()].into()));
                }
            }
        }
    }
    seen
}

fn keeps_to_the_laws(moment: &Moment) -> bool {
    let (x, y) = moment.ball;
    let ahead = if moment.mode.ends_with("our") { x } else { -x };
    match &moment.mode[..2] {
        "bk" | "ko" => (x, y) == (0.0, 0.0),
        "ki" => y.abs() == 34.0 && x.abs() <= 52.5,
        "ck" => (51.5..=52.5).contains(&ahead) && (33.0..=34.0).contains(&y.abs()),
        "gk" | "gc" => (-52.5..=-36.0).contains(&ahead) && y.abs() <= 20.16,
        "ag" => ahead >= 52.5 && y.abs() <= 7.01,
        _ => x.abs() <= 52.5 && y.abs() <= 34.0,
    }
}

#[test]
fn each_witness_is_confirmed_and_all_that_sampling_sees_is_found() {
    let mut counts = [0; 3];
    for seed in 0..SCRIPTS {
        let (script, mut rng) = (script(seed), Rng::with_seed(seed));
        let text = String::from_iter(script.iter().map(|it| format!("{it}\n")));
        let mut found = BTreeSet::new();
        for finding in super::survey(&text).findings {
            counts[finding.kind as usize] += 1;
            let claims = finding.cases.iter().flat_map(|case| {
                let rules = case.sources.iter().filter(|_| finding.kind != Kind::Gap);
                let rules = BTreeSet::from_iter(rules.map(|it| format!("R{}", it.message.index())));
                (case.players.iter())
                    .map(move |player| (finding.kind.lint().code, player, rules.clone()))
            });
            let claims = BTreeSet::from_iter(claims);
            for situation in [&finding.situation; 3].into_iter().chain(&finding.also) {
                let moment = moment(situation, &mut rng);
                let outcome = naive::evaluate(&script, &moment).unwrap();
                let is_true = keeps_to_the_laws(&moment) && claims.is_subset(&seen(&outcome, 0.0));
                assert!(is_true, "{text}{finding:?}\n{moment:?}");
            }
            assert!(
                finding.kind == Kind::Gap || found.is_disjoint(&claims),
                "twice: {text}{finding:?}"
            );
            found.extend(claims);
        }

        let (mut sampled, mut placed) = (BTreeSet::new(), BTreeSet::new());
        for (mode, ball) in [
            ("play_on", None),
            ("bko", Some((0.0, 0.0))),
            ("ck_our", Some((52.0, 33.5))),
        ] {
            let situation = Situation {
                mode: mode.parse().ok(),
                ball: ball.map(|(x, y)| Vec2::new(x, y)),
                ..Situation::default()
            };
            for _ in 0..if ball.is_some() { 10 } else { 100 } {
                let outcome = naive::evaluate(&script, &moment(&situation, &mut rng)).unwrap();
                placed.extend(
                    outcome
                        .orders
                        .iter()
                        .filter(|it| it.at.is_some())
                        .map(|it| it.player),
                );
                sampled.extend(seen(&outcome, 5.1));
            }
        }
        // A variable's clash is shown for one of the players that it may stand for.
        let has_variable = |rules: &BTreeSet<String>| {
            (text.lines())
                .any(|line| line.contains('X') && rules.iter().any(|it| line.contains(it)))
        };
        for (kind, player, rules) in sampled
            .iter()
            .filter(|it| placed.contains(&it.1) || it.0 != "gap")
        {
            let is_it = |it: &Seen| {
                (it.0, &it.2) == (*kind, rules) && (it.1 == *player || has_variable(rules))
            };
            assert!(
                found.iter().any(is_it),
                "{text}missed {kind} {player} {rules:?}"
            );
        }
    }
    assert!(
        counts.iter().all(|count| *count >= SCRIPTS / 4),
        "{counts:?}"
    );
}
