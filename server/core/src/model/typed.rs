//! Typed views of nodes. `None` means that the node is broken.

use super::{Kind, Node, Nodes, Sum};
use crate::language::{Form, Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Team {
    Our,
    Opp,
}

impl Team {
    pub fn named(name: &str) -> Option<Self> {
        [Self::Our, Self::Opp]
            .into_iter()
            .find(|team| team.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["our", "opp"][self as usize]
    }

    pub fn other(self) -> Self {
        [Self::Opp, Self::Our][self as usize]
    }

    fn of(node: Node) -> Option<Self> {
        Self::named(node.word()?.text())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Time,
    OurGoals,
    OppGoals,
    GoalDiff,
}

/// Which outcomes of a comparison make it true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}

impl Comparison {
    pub fn of(text: &str) -> Self {
        let differs = text == "!=";
        Self {
            less: differs || text.starts_with('<'),
            equal: !differs && text.ends_with('='),
            greater: differs || text.starts_with('>'),
        }
    }

    pub fn swapped(self) -> Self {
        Self {
            less: self.greater,
            greater: self.less,
            ..self
        }
    }

    pub fn negated(self) -> Self {
        Self {
            less: !self.less,
            equal: !self.equal,
            greater: !self.greater,
        }
    }

    pub fn holds(self, left: i64, right: i64) -> bool {
        [self.less, self.equal, self.greater][(left.cmp(&right) as i8 + 1) as usize]
    }

    pub fn text(self) -> &'static str {
        let all = ["<", "<=", "==", "!=", ">=", ">"];
        all.into_iter()
            .find(|text| Self::of(text) == self)
            .unwrap_or("==")
    }
}

pub enum Condition<'a> {
    Named(Node<'a>),
    Constant(bool),
    And(Nodes<'a>),
    Or(Nodes<'a>),
    Not(Node<'a>),
    BallIn(Node<'a>),
    Owner {
        team: Team,
        players: Node<'a>,
    },
    Mode(Mode),
    /// `range` is `None` in 2001, where all the players must be there.
    Count {
        team: Team,
        players: Node<'a>,
        range: Option<(i32, i32)>,
        region: Node<'a>,
    },
    Compare {
        counter: Counter,
        comparison: Comparison,
        value: i32,
    },
    Unum {
        variable: Node<'a>,
        players: Node<'a>,
    },
}

impl<'a> Condition<'a> {
    pub fn of(node: Node<'a>) -> Option<Self> {
        if node.kind() == Kind::Str {
            return Some(Self::Named(node));
        }
        let mut args = node.args();
        Some(match node.sound_form()? {
            Form::True => Self::Constant(true),
            Form::False => Self::Constant(false),
            Form::And => Self::And(args.rest()),
            Form::Or => Self::Or(args.rest()),
            Form::Not => Self::Not(args.next()?),
            Form::BallIn => Self::BallIn(args.next()?),
            Form::Owner => Self::Owner {
                team: Team::of(args.next()?)?,
                players: args.next()?,
            },
            Form::PlayMode | Form::PlayMode2001 => Self::Mode(args.next()?.word()?.mode()?),
            Form::Unum => Self::Unum {
                variable: args.next()?,
                players: args.next()?,
            },
            form @ (Form::Count | Form::Count2001) => Self::Count {
                team: Team::of(args.next()?)?,
                players: args.next()?,
                range: match form {
                    Form::Count => Some((args.next()?.int(), args.next()?.int())),
                    _ => None,
                },
                region: args.next()?,
            },
            form @ (Form::Compare | Form::CompareReversed) => {
                let (left, comparison, right) = (
                    args.next()?,
                    Comparison::of(args.next()?.text()),
                    args.next()?,
                );
                let (counter, comparison, value) = match form {
                    Form::Compare => (left, comparison, right),
                    _ => (right, comparison.swapped(), left),
                };
                let counter = match counter.word()?.text() {
                    "time" => Counter::Time,
                    "our_goals" => Counter::OurGoals,
                    "opp_goals" => Counter::OppGoals,
                    _ => Counter::GoalDiff,
                };
                Self::Compare {
                    counter,
                    comparison,
                    value: value.int(),
                }
            }
            _ => return None,
        })
    }
}

/// A directive that is written out, not named.
pub struct Directive<'a> {
    pub negated: bool,
    pub team: Team,
    pub players: Node<'a>,
    pub actions: Nodes<'a>,
}

impl<'a> Directive<'a> {
    pub fn of(node: Node<'a>) -> Option<Self> {
        let form = node
            .sound_form()
            .filter(|form| matches!(form, Form::Do | Form::Dont))?;
        let mut args = node.args();
        let (team, players) = (Team::of(args.next()?)?, args.next()?);
        Some(Self {
            negated: form == Form::Dont,
            team,
            players,
            actions: args.rest(),
        })
    }
}

pub enum Region<'a> {
    Named(Node<'a>),
    Point(Node<'a>),
    Union(Nodes<'a>),
    Arc { centre: Node<'a>, numbers: [f64; 4] },
    Rectangle([Node<'a>; 2]),
    Triangle([Node<'a>; 3]),
    Quad([Node<'a>; 4]),
}

impl<'a> Region<'a> {
    pub fn of(node: Node<'a>) -> Option<Self> {
        if node.kind() == Kind::Str {
            return Some(Self::Named(node));
        }
        let mut args = node.args();
        Some(match node.sound_form()? {
            Form::Null | Form::Union => Self::Union(args.rest()),
            Form::Rectangle => Self::Rectangle([args.next()?, args.next()?]),
            Form::Triangle => Self::Triangle([args.next()?, args.next()?, args.next()?]),
            Form::Quad => Self::Quad([args.next()?, args.next()?, args.next()?, args.next()?]),
            Form::Arc => {
                let centre = args.next()?;
                Self::Arc {
                    centre,
                    numbers: [(); 4].map(|()| args.next().map_or(0.0, Node::number)),
                }
            }
            _ => Self::Point(node),
        })
    }
}

pub enum Point<'a> {
    Fixed {
        x: Node<'a>,
        y: Node<'a>,
    },
    Offset {
        x: Node<'a>,
        y: Node<'a>,
        origin: Node<'a>,
    },
    Ball,
    Player {
        team: Team,
        player: Node<'a>,
    },
    Sum(Sum<'a>),
}

impl<'a> Point<'a> {
    pub fn of(node: Node<'a>) -> Option<Self> {
        let mut args = node.args();
        Some(match node.sound_form()? {
            Form::Fixed => Self::Fixed {
                x: args.next()?,
                y: args.next()?,
            },
            Form::Offset => Self::Offset {
                x: args.next()?,
                y: args.next()?,
                origin: args.next()?,
            },
            Form::AtBall => Self::Ball,
            Form::AtPlayer => Self::Player {
                team: Team::of(args.next()?)?,
                player: args.next()?,
            },
            Form::Sum | Form::Bracketed => Self::Sum(Sum::new(args.rest())),
            _ => return None,
        })
    }
}

#[derive(Clone, Copy)]
pub enum Player<'a> {
    Number(i32),
    /// Its text with any quotes: `X` and `"X"` are two variables.
    Variable(&'a str),
}

impl<'a> Player<'a> {
    pub fn of(node: Node<'a>) -> Self {
        match node.kind() {
            Kind::Int => Self::Number(node.int()),
            _ => Self::Variable(node.text()),
        }
    }
}
