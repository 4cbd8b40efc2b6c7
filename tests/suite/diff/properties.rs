//! `diff` beside the naive evaluator.

use coachlang_core::analysis::{Owner, Script, Situation};
use coachlang_core::diff::compare;
use coachlang_core::language::Target;
use coachlang_core::program::Program;
use fastrand::Rng;

use super::changes::change;
use super::strategies::{moment, strategy};
use crate::eval::naive::{self, Figure, Moment, Order};
use crate::eval::random::Random;
use crate::eval::syntax::Message;

/// Message `n` is heard at cycle `n`, as the naive evaluator has it.
fn program(messages: &[Message]) -> Program {
    let (script, mut program) = (
        Script::of_text(&text(messages), Target::V11),
        Program::default(),
    );
    for (cycle, root) in script.roots().enumerate() {
        program.apply(root.message, script.main().dialect, cycle as u32);
    }
    program
}

fn text(messages: &[Message]) -> String {
    String::from_iter(messages.iter().map(|message| format!("{message}\n")))
}

/// For unions of points and rectangles, which is all that the actions here have.
fn is_same_ground(a: &[Figure], b: &[Figure]) -> bool {
    let corners = a.iter().chain(b).flat_map(|figure| match *figure {
        Figure::Point(at) => [at, at],
        Figure::Rectangle(from, to) => [from, to],
        _ => unreachable!(),
    });
    let (xs, ys): (Vec<_>, Vec<_>) = corners.unzip();
    let [xs, ys] = [xs, ys].map(|mut stops| {
        stops.sort_by(f64::total_cmp);
        let between = Vec::from_iter(stops.windows(2).map(|two| (two[0] + two[1]) / 2.0));
        [stops, between].concat()
    });
    let agree = |at| naive::is_in(at, a) == naive::is_in(at, b);
    xs.iter().all(|x| ys.iter().all(|y| agree((*x, *y))))
}

/// `None` if the naive evaluator has no answer.
fn differ(scripts: [&[Message]; 2], moment: &Moment) -> Option<bool> {
    let [old, new] = scripts.map(|script| naive::evaluate(script, moment));
    let (old, new) = (old?.located, new?.located);
    let gist = |it: &Order| (it.player, it.negated, it.others.clone());
    let has = |all: &[(Order, Vec<Figure>)], (order, region): &(Order, Vec<Figure>)| {
        let mut alike = all.iter().filter(|(other, _)| gist(other) == gist(order));
        alike.clone().any(|(_, other)| other == region)
            || alike.any(|(_, other)| is_same_ground(region, other))
    };
    Some(!old.iter().all(|it| has(&new, it)) || !new.iter().all(|it| has(&old, it)))
}

/// A witness has to show its difference whatever is put in for the parts that it leaves out.
fn completed(witness: &Situation, mut moment: Moment) -> Moment {
    moment.ball = witness.ball.map_or(moment.ball, |at| (at.x, at.y));
    moment.mode = witness
        .mode
        .map_or(moment.mode, |mode| mode.to_string().leak());
    moment.owner = witness.owner.map_or(moment.owner, |owner| match owner {
        Owner::Player(team, number) => Some((team.name(), number)),
        Owner::Nobody => None,
    });
    moment.time = witness.time.unwrap_or(moment.time);
    moment.score = (witness.score).map_or(moment.score, |(our, opp)| (our as i32, opp as i32));
    for ((team, number), at) in witness.players.iter() {
        moment.players[team as usize][usize::from(number) - 1] = (at.x, at.y);
    }
    moment
}

#[derive(Debug, Default)]
struct Tally {
    told_apart: usize,
    missed: Vec<u64>,
    witnesses: usize,
    proofs: usize,
}

impl Tally {
    fn add(
        &mut self,
        seed: u64,
        scripts: [&[Message]; 2],
        tries: usize,
        mut draw: impl FnMut() -> Moment,
    ) {
        let context = || format!("seed {seed}\n{}\n{}", text(scripts[0]), text(scripts[1]));
        let comparison = compare(&program(scripts[0]), &program(scripts[1]));
        let mut is_confirmed = false;
        for difference in &comparison.differences {
            let (witness, flags) = (&difference.situation, difference.situation.flags());
            let verdict = differ(scripts, &completed(witness, draw()));
            assert_ne!(verdict, Some(false), "{flags}, {}", context());
            is_confirmed |= verdict.is_some();
            self.witnesses += usize::from(verdict.is_some());
        }
        if is_confirmed {
            self.told_apart += 1;
        } else if (0..tries).any(|_| differ(scripts, &draw()) == Some(true)) {
            assert!(!comparison.is_exhaustive, "{}", context());
            self.told_apart += 1;
            self.missed.push(seed);
        } else {
            self.proofs += usize::from(comparison.is_exhaustive);
        }
    }

    fn check(&self, least: usize) {
        assert!(
            self.told_apart >= least && self.witnesses >= least && self.proofs > 0,
            "{self:?}"
        );
        assert!(self.missed.len() * 100 <= self.told_apart, "{self:?}");
    }
}

#[test]
fn single_changes_to_a_strategy_are_found() {
    let mut tally = Tally::default();
    for seed in 0..150 {
        let (old, mut rng) = (strategy(seed), Rng::with_seed(seed));
        let (new, mut landmarks) = change(&old, &mut rng);
        let numbers = text(&old);
        let numbers = Vec::from_iter(numbers.split([' ', ')']).flat_map(str::parse::<f64>));
        landmarks = landmarks.repeat(numbers.len() / 4);
        landmarks.extend(numbers);
        tally.add(seed, [&old, &new], 100, || moment(&mut rng, &landmarks));
    }
    tally.check(100);
}

#[test]
fn single_changes_among_variables_names_and_switches_are_found() {
    let mut tally = Tally::default();
    for seed in 0..40 {
        let mut random = Random {
            rng: Rng::with_seed(seed),
            is_simple: false,
        };
        let old = random.script();
        let (new, _) = change(&old, &mut random.rng);
        tally.add(seed, [&old, &new], 5, || random.moment());
    }
    tally.check(10);
}
