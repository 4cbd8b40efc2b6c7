//! Seeded scripts and moments, on a small pitch with few players, so that things often meet.

use fastrand::Rng;

use super::naive::Moment;
use super::syntax::{Member, Message, Part, Point, Set};

pub const VARIABLES: [char; 3] = ['X', 'Y', 'Z'];
/// Of each kind. A definition uses only names with lower numbers, so there is no cycle.
const NAMES: usize = 4;

pub struct Random {
    pub rng: Rng,
    /// Keeps to conditions in which a variable may be read as one player.
    pub is_simple: bool,
}

impl Random {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.rng.choice(choices).unwrap().clone()
    }

    fn several<T>(&mut self, most: usize, mut one: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.usize(1..=most)).map(|_| one(self)).collect()
    }

    fn team(&mut self) -> &'static str {
        self.pick(&["our", "our", "opp"])
    }

    fn member(&mut self) -> Member {
        if self.rng.bool() {
            Member::Number(self.rng.u8(1..=4))
        } else {
            Member::Variable(self.pick(&VARIABLES))
        }
    }

    fn set(&mut self) -> Set {
        Set(self.several(if self.is_simple { 1 } else { 3 }, Self::member))
    }

    pub fn numbers(&mut self) -> Set {
        Set(self.several(5, |random| Member::Number(random.rng.u8(1..=4))))
    }

    fn name(&mut self, kind: char, below: usize) -> Option<Part> {
        (below > 0 && self.rng.u8(..4) == 0)
            .then(|| Part::Name(format!("{kind}{}", self.rng.usize(..below))))
    }

    fn coordinate(&mut self) -> f64 {
        self.rng.i32(-4..=4).into()
    }

    fn point(&mut self) -> Point {
        match self.rng.u8(..9) {
            0 => Point::Ball,
            1..=3 => Point::Player(self.team(), self.member()),
            4 => Point::Sum(Box::new([
                self.point(),
                Point::Ball,
                Point::Fixed(2.0, -1.0),
            ])),
            _ => Point::Fixed(self.coordinate(), self.coordinate()),
        }
    }

    fn region(&mut self, below: usize) -> Part {
        self.name('Z', below)
            .unwrap_or_else(|| match self.rng.u8(..8) {
                0 => Part::Point(self.point()),
                1 | 2 => Part::Union(self.several(2, |random| random.region(below))),
                _ => Part::Rectangle(
                    self.point(),
                    Point::Fixed(self.pick(&[-5.0, 5.0]), self.pick(&[-5.0, 5.0])),
                ),
            })
    }

    pub fn condition(&mut self, below: usize, depth: u8) -> Part {
        let regions = if self.is_simple { 0 } else { NAMES };
        let inner = |random: &mut Self| random.condition(below, depth - 1);
        self.name('C', below).unwrap_or_else(|| {
            match self.rng.u8(..if depth == 0 { 8 } else { 17 }) {
                0 => Part::Mode(self.pick(&["bko", "play_on"])),
                1 => Part::Compare("time", ">", self.rng.u32(..30) as i32),
                2 | 3 => Part::BallIn(Box::new(self.region(regions))),
                4 => Part::Owner(self.team(), self.set()),
                5 => Part::Unum(
                    self.pick(&VARIABLES),
                    if self.is_simple {
                        self.numbers()
                    } else {
                        self.set()
                    },
                ),
                6 | 7 => {
                    let (min, max) = if self.is_simple {
                        (1, 11)
                    } else {
                        (self.rng.usize(..3), self.pick(&[1, 2, 11, 11]))
                    };
                    Part::Count(
                        self.team(),
                        self.set(),
                        min,
                        max,
                        Box::new(self.region(regions)),
                    )
                }
                8..=10 => Part::Not(Box::new(inner(self))),
                11..=14 => Part::Or(self.several(3, inner)),
                _ => Part::And(self.several(3, inner)),
            }
        })
    }

    fn action(&mut self, below: usize) -> Part {
        self.name('A', below)
            .unwrap_or_else(|| match self.rng.u8(..4) {
                0 => Part::Pos(Box::new(self.region(NAMES))),
                1 => Part::Pos(Box::new(Part::Point(self.point()))),
                _ => Part::Pass(self.set()),
            })
    }

    fn directive(&mut self, below: usize) -> Part {
        self.name('D', below).unwrap_or_else(|| {
            Part::Directive(
                self.pick(&["do", "dont"]),
                self.set(),
                self.several(2, |random| random.action(NAMES)),
            )
        })
    }

    fn rule(&mut self, below: usize, depth: u8) -> Part {
        let inside = match depth > 0 && self.rng.u8(..3) == 0 {
            true => self.several(3, |random| match random.rng.u8(..12) {
                0 => Part::All,
                1..=5 if below > 0 => Part::Name(format!("R{}", random.rng.usize(..below))),
                _ => random.rule(below, depth - 1),
            }),
            false => self.several(2, |random| random.directive(NAMES)),
        };
        Part::Rule(Box::new(self.condition(NAMES, 2)), inside)
    }

    /// Binds every variable, somewhere among the parts of its condition.
    fn outermost_rule(&mut self, below: usize, depth: u8) -> Part {
        let Part::Rule(condition, inside) = self.rule(below, depth) else {
            unreachable!()
        };
        let mut parts = vec![*condition];
        for variable in VARIABLES {
            parts.push(Part::Unum(variable, self.numbers()));
        }
        self.rng.shuffle(&mut parts);
        Part::Rule(Box::new(Part::And(parts)), inside)
    }

    fn definition(&mut self, kind: char, number: usize) -> Message {
        let body = match kind {
            'C' => self.condition(number, 2),
            'D' => self.directive(number),
            'A' => self.action(number),
            'Z' => self.region(number),
            _ => self.outermost_rule(number, 2),
        };
        Message::Define(format!("{kind}{number}"), body)
    }

    /// Defines every name, in any order and some more than once, among switches and advice.
    pub fn script(&mut self) -> Vec<Message> {
        let mut messages = Vec::new();
        for kind in "CDAZR".chars() {
            for number in 0..NAMES {
                messages.extend(self.several(2, |random| random.definition(kind, number)));
            }
        }
        self.rng.shuffle(&mut messages);
        for _ in 0..14 {
            let rules = if self.rng.u8(..4) == 0 {
                Part::All
            } else {
                Part::Name(format!("R{}", self.rng.usize(..NAMES)))
            };
            let message = match self.rng.u8(..16) {
                0 => Message::Clear,
                1..=3 => Message::Advice(self.rng.u32(..40), self.outermost_rule(0, 0)),
                4 => Message::Switch("delete", rules),
                5 | 6 => Message::Switch("off", rules),
                _ => Message::Switch("on", rules),
            };
            let latest = self
                .rng
                .usize(..=messages.len())
                .max(self.rng.usize(..=messages.len()));
            messages.insert(latest, message);
        }
        messages
    }

    pub fn moment(&mut self) -> Moment {
        let place = |random: &mut Self| (random.coordinate(), random.coordinate());
        Moment {
            ball: place(self),
            mode: self.pick(&["bko", "play_on", "play_on", "other"]),
            owner: (self.rng.u8(..8) > 0).then(|| (self.team(), self.rng.u8(1..=4))),
            time: self.rng.u32(..70),
            score: (0, 0),
            players: [(); 2].map(|()| [(); 11].map(|()| place(self))),
        }
    }
}
