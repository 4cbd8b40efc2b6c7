//! `Program` beside the naive evaluator.

use std::collections::BTreeSet;

use coachlang_core::analysis::{Owner, Script, Situation, Vec2};
use coachlang_core::language::Target;
use coachlang_core::model::Team;
use coachlang_core::program::{Evaluation, Program, RuleState, Verdict};
use fastrand::Rng;

use super::naive::{self, Binding, Moment, Order};
use super::random::{Random, VARIABLES};
use super::syntax::{Member, Message, Part, Point, Set};

fn situation(moment: &Moment) -> Situation {
    let at = |(x, y): naive::Place| Vec2::new(x, y);
    let teams = [Team::Our, Team::Opp].into_iter().zip(moment.players);
    let players = teams.flat_map(|(team, places)| {
        (1..)
            .zip(places)
            .map(move |(number, place)| ((team, number), at(place)))
    });
    Situation {
        ball: Some(at(moment.ball)),
        mode: moment.mode.parse().ok(),
        owner: Some(moment.owner.map_or(Owner::Nobody, |(team, number)| {
            Owner::Player(Team::named(team).unwrap(), number)
        })),
        time: Some(moment.time),
        score: None,
        players: players.collect(),
    }
}

fn partly_hidden(whole: &Situation, rng: &mut Rng) -> Situation {
    let mut is_known = || rng.u8(..4) > 0;
    Situation {
        ball: whole.ball.filter(|_| is_known()),
        mode: whole.mode.filter(|_| is_known()),
        owner: whole.owner.filter(|_| is_known()),
        players: whole.players.iter().filter(|_| is_known()).collect(),
        ..*whole
    }
}

fn orders(evaluation: &Evaluation) -> BTreeSet<Order> {
    let located = evaluation.orders().filter(|order| order.doubt.is_none());
    located
        .map(|order| Order {
            rule: order.rule.into(),
            player: order.player,
            negated: order.negated,
            others: order.players.iter().collect(),
            at: order.at.map(|at| (at.x as i32, at.y as i32)),
        })
        .collect()
}

fn with_verdict(
    evaluation: &Evaluation,
    wanted: impl Fn(Verdict) -> bool,
) -> BTreeSet<(usize, String)> {
    let rules = evaluation
        .rules()
        .flat_map(RuleState::with_nested)
        .filter(|rule| wanted(rule.verdict()));
    rules
        .map(|rule| (rule.origin().message.index(), rule.name().to_owned()))
        .collect()
}

fn text(messages: &[Message]) -> String {
    messages
        .iter()
        .map(|message| format!("{message}\n"))
        .collect()
}

#[test]
fn a_program_means_what_the_naive_evaluator_finds_after_each_message() {
    let (mut compared, mut told, mut undecided) = (0, 0, 0);
    for seed in 0..400 {
        let mut random = Random {
            rng: Rng::with_seed(seed),
            is_simple: false,
        };
        let (messages, mut program) = (random.script(), Program::default());
        let script = Script::of_text(&text(&messages), Target::V11);
        for (cycle, root) in script.roots().enumerate() {
            assert!(
                !script.main().dialect.refuses(root.message),
                "{}",
                root.text()
            );
            program.apply(root.message, script.main().dialect, cycle as u32);
            let heard = &messages[..=cycle];
            let mut evaluator = program.evaluator();
            for _ in 0..[8, 1, 1, 1, 1, 1]
                .get(messages.len() - heard.len())
                .map_or(0, |count| *count)
            {
                let moment = random.moment();
                let Some(expected) = naive::evaluate(heard, &moment) else {
                    continue;
                };
                let (whole, context) = (situation(&moment), || {
                    format!("seed {seed}, {moment:?}\n{}", text(heard))
                });
                let found = if random.rng.bool() {
                    evaluator.evaluate(&whole)
                } else {
                    evaluator.explain(&whole)
                };
                assert_eq!(orders(found), expected.orders, "{}", context());
                assert_eq!(
                    with_verdict(found, |verdict| matches!(
                        verdict,
                        Verdict::Holds | Verdict::Undecided(_)
                    )),
                    expected.holding,
                    "{}",
                    context()
                );
                assert_eq!(
                    with_verdict(found, |verdict| verdict == Verdict::Holds),
                    expected.holding,
                    "{}",
                    context()
                );

                // With less known, an answer is the same or undecided.
                let part = partly_hidden(&whole, &mut random.rng);
                let found = evaluator.explain(&part);
                for order in orders(found) {
                    let is_it = |other: &Order| {
                        order.others.is_subset(&other.others)
                            && *other
                                == Order {
                                    others: other.others.clone(),
                                    ..order.clone()
                                }
                    };
                    assert!(
                        expected.orders.iter().any(is_it),
                        "{order:?} in {part:?}, {}",
                        context()
                    );
                }
                let sure = with_verdict(found, |verdict| verdict == Verdict::Holds);
                let possible = with_verdict(found, |verdict| {
                    matches!(verdict, Verdict::Holds | Verdict::Undecided(_))
                });
                assert!(
                    sure.is_subset(&expected.holding) && expected.holding.is_subset(&possible),
                    "{part:?}, {}",
                    context()
                );
                (compared, told, undecided) = (
                    compared + 1,
                    told + expected.orders.len(),
                    undecided + possible.len() - sure.len(),
                );
            }
        }
    }
    assert!(
        compared > 3_000 && told > 20_000 && undecided > 2_000,
        "{compared} {told} {undecided}"
    );
}

#[test]
fn sets_of_players_come_to_the_same_as_one_player_for_each_variable() {
    let mut told = 0;
    for seed in 0..600 {
        let mut random = Random {
            rng: Rng::with_seed(seed),
            is_simple: true,
        };
        let (ranges, condition) = (
            VARIABLES.map(|variable| (variable, random.numbers())),
            random.condition(0, 4),
        );
        let place = Part::Point(Point::Player("opp", Member::Variable('Y')));
        let directive = Part::Directive(
            "do",
            Set(vec![Member::Variable('X')]),
            vec![Part::Pos(Box::new(place))],
        );
        let parts = ranges
            .iter()
            .map(|(variable, set)| Part::Unum(*variable, set.clone()))
            .chain([condition.clone()]);
        let advice = Message::Advice(
            99,
            Part::Rule(
                Box::new(Part::And(parts.collect())),
                vec![directive.clone()],
            ),
        );
        let program = Program::of(&Script::of_text(&advice.to_string(), Target::V11));

        let ranges: Binding = ranges
            .iter()
            .map(|(variable, set)| (*variable, naive::read(set, &Binding::new()).unwrap()))
            .collect();
        let (moment, mut expected) = (random.moment(), BTreeSet::new());
        for binding in naive::in_turn(&VARIABLES, &ranges) {
            if !naive::ways(&condition, &binding, &moment)
                .unwrap()
                .is_empty()
            {
                expected.extend(naive::orders(&directive, "advice", &binding, &moment).unwrap());
            }
        }
        assert_eq!(
            orders(program.evaluator().evaluate(&situation(&moment))),
            expected,
            "seed {seed}, {moment:?}\n{advice}"
        );
        told += expected.len();
    }
    assert!(told > 1_000, "{told}");
}
