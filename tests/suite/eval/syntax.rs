//! Scripts as plain trees, which print as CLang. They share nothing with the code under test.

use std::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Member {
    Number(u8),
    Variable(char),
}

#[derive(Clone, Debug)]
pub struct Set(pub Vec<Member>);

#[derive(Clone, Debug)]
pub enum Point {
    Fixed(f64, f64),
    Ball,
    Player(&'static str, Member),
    /// `a + b * c`
    Sum(Box<[Point; 3]>),
}

/// Every sort but points, so that one table holds all definitions.
#[derive(Clone, Debug)]
pub enum Part {
    /// Its first letter tells its kind: `C`, `D`, `A`, `Z` for a region or `R`.
    Name(String),
    All,
    Mode(&'static str),
    /// A counter, an operator and a number.
    Compare(&'static str, &'static str, i32),
    BallIn(Box<Part>),
    Owner(&'static str, Set),
    Unum(char, Set),
    Count(&'static str, Set, usize, usize, Box<Part>),
    And(Vec<Part>),
    Or(Vec<Part>),
    Not(Box<Part>),
    Point(Point),
    Rectangle(Point, Point),
    Triangle([Point; 3]),
    /// The radii, the beginning and the span.
    Arc(Point, [f64; 4]),
    Union(Vec<Part>),
    Pass(Set),
    Pos(Box<Part>),
    /// `do` or `dont`, for our players.
    Directive(&'static str, Set, Vec<Part>),
    /// With directives, or with rules.
    Rule(Box<Part>, Vec<Part>),
}

#[derive(Clone, Debug)]
pub enum Message {
    Define(String, Part),
    /// `on`, `off` or `delete`, of a name or of `all`.
    Switch(&'static str, Part),
    Advice(u32, Part),
    Clear,
}

fn spaced(items: &[impl Display]) -> String {
    items
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

impl Display for Member {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Variable(name) => name.fmt(f),
        }
    }
}

impl Display for Set {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{{{}}}", spaced(&self.0))
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Fixed(x, y) => write!(f, "(pt {x} {y})"),
            Self::Ball => write!(f, "(pt ball)"),
            Self::Player(team, player) => write!(f, "(pt {team} {player})"),
            Self::Sum(terms) => write!(f, "({} + {} * {})", terms[0], terms[1], terms[2]),
        }
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Name(name) if name.starts_with('R') => write!(f, "{name}"),
            Self::Name(name) => write!(f, "\"{name}\""),
            Self::All => write!(f, "all"),
            Self::Mode(mode) => write!(f, "(playm {mode})"),
            Self::Compare(counter, operator, value) => write!(f, "({counter} {operator} {value})"),
            Self::BallIn(region) => write!(f, "(bpos {region})"),
            Self::Owner(team, set) => write!(f, "(bowner {team} {set})"),
            Self::Unum(variable, set) => write!(f, "(unum {variable} {set})"),
            Self::Count(team, set, min, max, region) => {
                write!(f, "(ppos {team} {set} {min} {max} {region})")
            }
            Self::And(parts) => write!(f, "(and {})", spaced(parts)),
            Self::Or(parts) => write!(f, "(or {})", spaced(parts)),
            Self::Not(inner) => write!(f, "(not {inner})"),
            Self::Point(point) => write!(f, "{point}"),
            Self::Rectangle(a, b) => write!(f, "(rec {a} {b})"),
            Self::Triangle(corners) => write!(f, "(tri {})", spaced(corners)),
            Self::Arc(centre, numbers) => write!(f, "(arc {centre} {})", spaced(numbers)),
            Self::Union(parts) => write!(f, "(reg {})", spaced(parts)),
            Self::Pass(set) => write!(f, "(pass {set})"),
            Self::Pos(region) => write!(f, "(pos {region})"),
            Self::Directive(verb, set, actions) => {
                write!(f, "({verb} our {set} {})", spaced(actions))
            }
            Self::Rule(condition, inside) => write!(f, "({condition} {})", spaced(inside)),
        }
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Define(name, body) => match &name[..1] {
                "R" => write!(f, "(define (definerule {name} direc {body}))"),
                kind => write!(
                    f,
                    "(define (define{} \"{name}\" {body}))",
                    kind.to_lowercase().replace('z', "r")
                ),
            },
            Self::Switch("delete", rules) => write!(f, "(delete {rules})"),
            Self::Switch(switch, rules) => write!(f, "(rule ({switch} {rules}))"),
            Self::Advice(cycles, rule) => {
                write!(f, "(advice ({cycles} {})", &rule.to_string()[1..])
            }
            Self::Clear => write!(f, "(advice (clear))"),
        }
    }
}
