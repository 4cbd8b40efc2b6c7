//! Replays beside the naive evaluator.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use coachlang_core::analysis::{File, Script};
use coachlang_core::language::Target;
use coachlang_core::model::Document;
use coachlang_core::program::Program;
use coachlang_core::recording::{Match, Recording, Side};
use coachlang_core::replay::{self, Advice, Reason, replay};

use super::Film;
use crate::eval::naive::{self, Moment};
use crate::eval::random::Random;

/// One moment for each cycle from 1, as the right team sees it, and a recording of them.
fn play(random: &mut Random, cycles: u32) -> (Vec<Moment>, Match) {
    let (mut film, mut moments, mut owner) = (Film::new(), Vec::new(), None);
    for time in 1..=cycles {
        let moment = random.moment();
        let (x, y) = moment.ball;
        let mut least = 1.085;
        for (team, side, index) in [("opp", "l", 1), ("our", "r", 0)] {
            for (number, at) in (1..).zip(moment.players[index]) {
                film.put(&format!("{side}{number}"), -at.0, -at.1);
                let distance = (at.0 - x).hypot(at.1 - y);
                if distance < least {
                    (owner, least) = (Some((team, number)), distance);
                }
            }
        }
        film.mode(&moment.mode.replace("bko", "before_kick_off"));
        film.ball(-x, -y);
        moments.push(Moment {
            time,
            owner,
            ..moment
        });
    }
    (
        moments,
        Match::read(Recording::open(film.ended().as_bytes()).unwrap()),
    )
}

#[test]
fn each_rule_holds_in_the_frames_in_which_the_naive_evaluator_says_so() {
    let (mut compared, mut blamed) = (0, 0);
    for seed in 0..100 {
        let mut random = Random {
            rng: fastrand::Rng::with_seed(seed),
            is_simple: true,
        };
        // Message `n` is heard at cycle `n`.
        let messages = random.script();
        let (moments, game) = play(&mut random, messages.len() as u32 + 10);
        let mut files = Vec::from_iter(messages.iter().map(|message| {
            File::new(
                None,
                Arc::new(Document::new(&message.to_string())),
                Target::V11,
            )
        }));
        let last = files.pop().unwrap();
        let script = Script::new(files, last, Vec::new());
        let clocks = Vec::from_iter((0..messages.len() as u32).map(|time| (time, 0)));
        let outcome = |moment: &Moment| {
            naive::evaluate(
                &messages[..messages.len().min(moment.time as usize + 1)],
                moment,
            )
        };
        let (mut expected, mut frames) = (BTreeMap::new(), Vec::new());
        for (moment, frame) in moments.iter().zip(&game.frames) {
            let Some(outcome) = outcome(moment) else {
                continue;
            };
            frames.push(*frame);
            let key = |(message, name): (usize, String)| {
                (name.starts_with("advice").then_some(message), name)
            };
            for key in BTreeSet::from_iter(outcome.holding.into_iter().map(key)) {
                expected.entry(key).or_insert((0, Some(moment.time))).0 += 1;
            }
        }

        let report = replay(
            &script,
            Advice::Heard(&clocks),
            frames.into_iter(),
            Side::Right,
        );
        let found = report
            .rules
            .iter()
            .filter(|rule| rule.held > 0)
            .map(|rule| {
                let token = rule
                    .token
                    .and_then(|token| script.files().iter().position(|it| it.holds(token.message)));
                ((token, rule.name.clone()), (rule.held, rule.first))
            });
        assert_eq!(BTreeMap::from_iter(found), expected, "seed {seed}");
        compared += expected.len();
        for rule in &report.rules {
            if let Some(Reason::Parts(parts)) = rule.reason() {
                assert!(!parts.is_empty(), "seed {seed}: {}", rule.name);
                blamed += 1;
            }
        }
    }
    assert!(compared > 100 && blamed > 20, "{compared} {blamed}");
}

#[test]
fn the_runs_of_a_rule_are_the_frames_in_which_it_held() {
    let mut film = Film::new();
    for x in [-1.0, 1.0, 1.0, -1.0, 1.0] {
        film.ball(x, 0.0);
    }
    let game = Match::read(Recording::open(film.again().ended().as_bytes()).unwrap());
    let text = "(define (definerule A direc ((true) ((bpos (pt 1 0)) (do our {2} (hold)))
                                                    ((bpos (pt our 3)) (do our {2} (hold))))))
                (rule (on A)) (define (definerule B direc ((true) (do our {2} (hold)))))";
    let program = Program::of(&Script::of_text(text, Target::Any));
    let rows = replay::held(&program, &game, Side::Left)
        .into_iter()
        .map(|it| {
            format!(
                "{} {} {:?} {:?} {} {}",
                it.name, it.frames, it.runs, it.first, it.undecided, it.is_off
            )
        });
    let expected = [
        "A 4 [1..3, 4..6] Some(2) 2 false",
        "A.1 4 [1..3, 4..6] Some(2) 0 false",
        "A.2 0 [] None 6 false",
        "B 0 [] None 0 true",
    ];
    assert_eq!(Vec::from_iter(rows), expected);
}
