//! Seeded strategies on the whole pitch, and moments at the numbers that they mention.

use fastrand::Rng;

use crate::eval::naive::Moment;
use crate::eval::syntax::{Member, Message, Part, Point, Set};

pub const MODES: [&str; 4] = ["play_on", "bko", "fk_our", "ck_opp"];
pub const OPERATORS: [&str; 6] = ["<", "<=", "==", "!=", ">=", ">"];

struct Strategist {
    rng: Rng,
    /// The team for which `X` is bound, in the rule being written.
    bound: Option<&'static str>,
}

pub fn strategy(seed: u64) -> Vec<Message> {
    let mut it = Strategist {
        rng: Rng::with_seed(seed),
        bound: None,
    };
    let mut messages = vec![Message::Define("Z0".into(), it.figure())];
    for number in 0..3 {
        messages.push(Message::Define(format!("R{number}"), it.rule(1)));
    }
    messages.push(Message::Switch("on", Part::All));
    messages
}

impl Strategist {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *self.rng.choice(choices).unwrap()
    }

    fn several<T>(&mut self, most: usize, mut one: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.usize(1..=most)).map(|_| one(self)).collect()
    }

    fn fixed(&mut self, reach: f64) -> Point {
        let mut tenths = |most: f64| ((self.rng.f64() * 2.0 - 1.0) * most * reach).round() / 10.0;
        Point::Fixed(tenths(525.0), tenths(340.0))
    }

    fn point(&mut self) -> Point {
        match (self.rng.u8(..8), self.bound) {
            (0, _) => Point::Sum(Box::new([
                self.fixed(0.5),
                Point::Ball,
                Point::Fixed(0.5, 0.25),
            ])),
            (1, Some(team)) => Point::Player(team, Member::Variable('X')),
            (1, None) => Point::Player("opp", Member::Number(self.rng.u8(1..=11))),
            _ => self.fixed(1.0),
        }
    }

    fn figure(&mut self) -> Part {
        match self.rng.u8(..5) {
            0 => Part::Triangle([self.point(), self.fixed(1.0), self.fixed(1.0)]),
            1 => {
                let ranges = [0..4, 10..40, 0..360, 90..360];
                Part::Arc(self.point(), ranges.map(|range| self.rng.u16(range).into()))
            }
            _ => Part::Rectangle(self.point(), self.fixed(1.0)),
        }
    }

    fn region(&mut self) -> Box<Part> {
        Box::new(match self.rng.u8(..6) {
            0 => Part::Name("Z0".into()),
            1 => Part::Union(vec![self.figure(), self.figure()]),
            _ => self.figure(),
        })
    }

    fn numbers(&mut self) -> Set {
        match self.rng.u8(..4) {
            0 => Set(vec![Member::Number(0)]),
            _ => Set(self.several(3, |it| Member::Number(it.rng.u8(1..=11)))),
        }
    }

    fn players(&mut self) -> Set {
        match self.bound.is_some() && self.rng.bool() {
            true => Set(vec![Member::Variable('X')]),
            false => self.numbers(),
        }
    }

    fn condition(&mut self, depth: u8) -> Part {
        let team = self.pick(&["our", "opp"]);
        match self.rng.u8(..if depth == 0 { 7 } else { 14 }) {
            0 => Part::Mode(self.pick(&MODES)),
            1 => Part::Owner(team, self.numbers()),
            2 => Part::Compare("time", self.pick(&OPERATORS), self.rng.i32(0..6000)),
            3 => {
                let counter = self.pick(&["our_goals", "opp_goals", "goal_diff"]);
                Part::Compare(counter, self.pick(&OPERATORS), self.rng.i32(0..3))
            }
            4 => {
                let (least, most) = self.pick(&[(1, 11), (1, 1), (2, 11), (0, 0), (1, 3)]);
                Part::Count(team, self.numbers(), least, most, self.region())
            }
            5 | 6 => Part::BallIn(self.region()),
            7 | 8 => Part::Not(Box::new(self.condition(depth - 1))),
            9 | 10 => Part::Or(self.several(3, |it| it.condition(depth - 1))),
            _ => Part::And(self.several(3, |it| it.condition(depth - 1))),
        }
    }

    fn directive(&mut self) -> Part {
        let action = |it: &mut Self| match it.rng.u8(..4) {
            0 => Part::Pass(it.players()),
            1 => Part::Pos(Box::new(Part::Rectangle(it.point(), it.fixed(1.0)))),
            _ => Part::Pos(Box::new(Part::Point(it.point()))),
        };
        let verb = self.pick(&["do", "do", "dont"]);
        Part::Directive(verb, self.players(), self.several(2, action))
    }

    fn rule(&mut self, depth: u8) -> Part {
        let (outer, mut condition) = (self.bound, self.condition(2));
        if outer.is_none() && self.rng.u8(..3) == 0 {
            let (team, set) = (self.pick(&["our", "opp"]), Set(vec![Member::Variable('X')]));
            let binder = match self.rng.bool() {
                true => Part::Owner(team, set),
                false => Part::Count(team, set, self.rng.usize(1..3), 11, self.region()),
            };
            condition = Part::And(vec![binder, Part::Unum('X', self.numbers()), condition]);
            self.bound = Some(team);
        }
        let inside = match depth > 0 && self.rng.u8(..3) == 0 {
            true => self.several(2, |it| it.rule(depth - 1)),
            false => self.several(2, Self::directive),
        };
        self.bound = outer;
        Part::Rule(Box::new(condition), inside)
    }
}

/// Half of its numbers are, or are just beside, some of the `landmarks`.
pub fn moment(rng: &mut Rng, landmarks: &[f64]) -> Moment {
    let number = |rng: &mut Rng, most: f64, step: f64| {
        let near = rng.choice(landmarks).unwrap() + step * f64::from(rng.i8(-1..=1));
        match rng.bool() {
            true => near,
            false => (rng.f64() * 2.0 - 1.0) * most,
        }
    };
    let place = |rng: &mut Rng| (number(rng, 52.5, 0.05), number(rng, 34.0, 0.05));
    Moment {
        ball: place(rng),
        mode: rng.choice(MODES).unwrap(),
        owner: Some((rng.choice(["our", "opp"]).unwrap(), rng.u8(1..=11))),
        time: number(rng, 6000.0, 1.0).abs() as u32,
        score: (rng.i32(0..4), rng.i32(0..4)),
        players: [(); 2].map(|()| [(); 11].map(|()| place(rng))),
    }
}
