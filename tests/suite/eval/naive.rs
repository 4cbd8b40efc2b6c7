//! `docs/meaning.md`, word for word and with no thought for speed: it writes every name out, keeps
//! every variable, and tries every binding.

use std::collections::{BTreeMap, BTreeSet};

use super::syntax::{Member, Message, Part, Point, Set};

pub type Place = (f64, f64);
pub type Players = BTreeSet<u8>;
pub type Binding = BTreeMap<char, Players>;

#[derive(Debug)]
pub struct Moment {
    pub ball: Place,
    pub mode: &'static str,
    pub owner: Option<(&'static str, u8)>,
    pub time: u32,
    pub score: (i32, i32),
    /// Ours, then theirs.
    pub players: [[Place; 11]; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    pub rule: String,
    pub player: u8,
    pub negated: bool,
    pub others: Players,
    /// In whole metres.
    pub at: Option<(i32, i32)>,
}

/// A located region that is no union.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Point(Place),
    Rectangle(Place, Place),
    Triangle([Place; 3]),
    Arc(Place, [f64; 4]),
}

#[derive(Default)]
pub struct Outcome {
    pub orders: BTreeSet<Order>,
    /// The same, each with its region.
    pub located: Vec<(Order, Vec<Figure>)>,
    /// The message of each rule that holds, and its name, such as `R1.2`.
    pub holding: BTreeSet<(usize, String)>,
}

/// `None` if the manual leaves something open, such as a name that is not defined. Message `n`
/// is heard at cycle `n`.
pub fn evaluate(messages: &[Message], moment: &Moment) -> Option<Outcome> {
    // Rules are known by the number of their message.
    let (mut current, mut on, mut deleted, mut advice) = (
        BTreeMap::new(),
        BTreeSet::new(),
        BTreeSet::new(),
        Vec::new(),
    );
    for (number, message) in messages.iter().enumerate() {
        match message {
            Message::Define(name, _) if name.starts_with('R') => {
                if let Some(old) = current.insert(name, number) {
                    on.remove(&old);
                }
            }
            Message::Define(..) => {}
            Message::Switch("delete", Part::All) => deleted.extend(0..number),
            Message::Switch(switch, which) => {
                for (_, rule) in current
                    .iter()
                    .filter(|(name, _)| matches!(which, Part::All) || which.to_string() == ***name)
                {
                    match *switch {
                        "on" => on.insert(*rule),
                        "off" => on.remove(rule),
                        _ => deleted.insert(*rule),
                    };
                }
            }
            Message::Advice(cycles, _) if moment.time > number as u32 + cycles => {}
            Message::Advice(..) => advice.push(number),
            Message::Clear => advice.clear(),
        }
    }
    let mut run = Run {
        messages,
        moment,
        deleted: &deleted,
        open: Vec::new(),
        outcome: Outcome::default(),
    };
    // Again and again, since a rule that leads back to another holds once that one does.
    let mut known = None;
    while known.replace(run.outcome.holding.len()) != Some(run.outcome.holding.len()) {
        for &number in on.difference(&deleted).chain(&advice) {
            run.start(number)?;
        }
    }
    Some(run.outcome)
}

struct Run<'r> {
    messages: &'r [Message],
    moment: &'r Moment,
    deleted: &'r BTreeSet<usize>,
    /// The rules being run, since `all` can lead back to one.
    open: Vec<usize>,
    outcome: Outcome,
}

impl Run<'_> {
    /// The definition in force at a message, or else the first later one.
    fn definition(&self, name: &str, at: usize) -> Option<usize> {
        let defines = |number: &usize| matches!(&self.messages[*number], Message::Define(other, _) if other == name);
        (0..at)
            .rfind(defines)
            .or((at..self.messages.len()).find(defines))
    }

    fn body(&self, number: usize) -> (&str, &Part) {
        match &self.messages[number] {
            Message::Define(name, body) => (name, body),
            Message::Advice(_, rule) => ("advice", rule),
            _ => unreachable!(),
        }
    }

    fn written_out(&self, part: &Part, at: usize) -> Option<Part> {
        let one = |part: &Part| self.written_out(part, at).map(Box::new);
        let each = |parts: &[Part]| {
            parts
                .iter()
                .map(|part| self.written_out(part, at))
                .collect::<Option<Vec<_>>>()
        };
        Some(match part {
            Part::Name(name) if !name.starts_with('R') => {
                let number = self.definition(name, at)?;
                self.written_out(self.body(number).1, number)?
            }
            Part::BallIn(region) => Part::BallIn(one(region)?),
            Part::Count(team, set, min, max, region) => {
                Part::Count(team, set.clone(), *min, *max, one(region)?)
            }
            Part::And(parts) => Part::And(each(parts)?),
            Part::Or(parts) => Part::Or(each(parts)?),
            Part::Not(inner) => Part::Not(one(inner)?),
            Part::Union(parts) => Part::Union(each(parts)?),
            Part::Pos(region) => Part::Pos(one(region)?),
            Part::Directive(verb, set, actions) => {
                Part::Directive(verb, set.clone(), each(actions)?)
            }
            Part::Rule(condition, inside) => Part::Rule(one(condition)?, each(inside)?),
            other => other.clone(),
        })
    }

    /// Runs the rule of a message, with no variable bound. Returns whether it holds.
    fn start(&mut self, number: usize) -> Option<bool> {
        let (name, rule) = self.body(number);
        if self.open.contains(&number) || (self.deleted.contains(&number) && name != "advice") {
            return Some(self.outcome.holding.contains(&(number, name.to_owned())));
        }
        let (name, rule) = (name.to_owned(), self.written_out(rule, number)?);
        self.open.push(number);
        let holds = self.rule(&rule, number, &name, &Binding::new());
        self.open.pop();
        holds
    }

    fn rule(&mut self, rule: &Part, number: usize, name: &str, outer: &Binding) -> Option<bool> {
        let Part::Rule(condition, inside) = rule else {
            unreachable!()
        };
        let mut holds = false;
        for binding in ways(condition, outer, self.moment)? {
            let mut nested = 0;
            for part in inside {
                match part {
                    Part::Rule(..) => {
                        nested += 1;
                        holds |= self.rule(part, number, &format!("{name}.{nested}"), &binding)?;
                    }
                    Part::Name(other) => holds |= self.start(self.definition(other, number)?)?,
                    Part::All => {
                        for other in 0..number {
                            if matches!(&self.messages[other], Message::Define(name, _) if name.starts_with('R') && self.definition(name, number) == Some(other))
                            {
                                holds |= self.start(other)?;
                            }
                        }
                    }
                    directive => {
                        let located =
                            located(directive, self.body(number).0, &binding, self.moment)?;
                        self.outcome
                            .orders
                            .extend(located.iter().map(|(order, _)| order.clone()));
                        self.outcome.located.extend(located);
                        holds = true;
                    }
                }
            }
        }
        if holds {
            self.outcome.holding.insert((number, name.to_owned()));
        }
        Some(holds)
    }
}

pub fn orders(
    directive: &Part,
    rule: &str,
    binding: &Binding,
    moment: &Moment,
) -> Option<Vec<Order>> {
    let located = located(directive, rule, binding, moment)?;
    Some(located.into_iter().map(|(order, _)| order).collect())
}

fn located(
    directive: &Part,
    rule: &str,
    binding: &Binding,
    moment: &Moment,
) -> Option<Vec<(Order, Vec<Figure>)>> {
    let Part::Directive(verb, set, actions) = directive else {
        unreachable!()
    };
    let mut orders = Vec::new();
    for action in actions {
        for binding in in_turn(&variables(action, true), binding) {
            let (others, region) = match action {
                Part::Pass(others) => (read(others, &binding)?, Vec::new()),
                Part::Pos(region) => (Players::new(), figures(region, &binding, moment)?),
                _ => unreachable!(),
            };
            let at = match region[..] {
                [Figure::Point((x, y)), ..] if region.iter().all(|other| *other == region[0]) => {
                    Some((x as i32, y as i32))
                }
                _ => None,
            };
            for player in read(set, &binding)? {
                let order = Order {
                    rule: rule.into(),
                    player,
                    negated: *verb == "dont",
                    others: others.clone(),
                    at,
                };
                orders.push((order, region.clone()));
            }
        }
    }
    Some(orders)
}

pub fn ways(condition: &Part, binding: &Binding, moment: &Moment) -> Option<BTreeSet<Binding>> {
    let mut found = BTreeSet::new();
    let split = match condition {
        Part::Not(inner) => variables(inner, false),
        Part::BallIn(region) | Part::Count(.., region) => variables(region, true),
        _ => Vec::new(),
    };
    for binding in in_turn(&split, binding) {
        let when = |holds: bool| holds.then(|| binding.clone());
        match condition {
            Part::Mode(mode) => found.extend(when(moment.mode == *mode)),
            Part::Compare(counter, operator, value) => {
                let (our, opp) = moment.score;
                let now = match *counter {
                    "time" => moment.time as i32,
                    "our_goals" => our,
                    "opp_goals" => opp,
                    _ => our - opp,
                };
                found.extend(when(match *operator {
                    "<" => now < *value,
                    "<=" => now <= *value,
                    "==" => now == *value,
                    "!=" => now != *value,
                    ">=" => now >= *value,
                    _ => now > *value,
                }))
            }
            Part::BallIn(region) => found.extend(when(is_in(
                moment.ball,
                &figures(region, &binding, moment)?,
            ))),
            Part::Not(inner) => found.extend(when(ways(inner, &binding, moment)?.is_empty())),
            Part::Owner(team, set) => found.extend(narrowed(set, 1, 11, &binding, |player| {
                moment.owner == Some((team, player))
            })),
            Part::Unum(variable, set) => {
                let allowed = read(set, &binding)?;
                found.extend(narrowed(
                    &Set(vec![Member::Variable(*variable)]),
                    1,
                    11,
                    &binding,
                    |player| allowed.contains(&player),
                ));
            }
            Part::Count(team, set, min, max, region) => {
                let figures = figures(region, &binding, moment)?;
                found.extend(narrowed(set, *min, *max, &binding, |player| {
                    is_in(position(team, player, moment), &figures)
                }));
            }
            Part::Or(parts) => {
                for part in parts {
                    found.extend(ways(part, &binding, moment)?);
                }
            }
            Part::And(_) => {
                let mut parts = conjuncts(condition);
                parts.sort_by_key(|part| match part {
                    Part::Not(_) => 3,
                    _ if !variables(part, true).is_empty() => 2,
                    Part::Unum(..) | Part::Owner(..) => 0,
                    _ => 1,
                });
                let mut so_far = BTreeSet::from([binding]);
                for part in parts {
                    let each = so_far.iter().map(|binding| ways(part, binding, moment));
                    so_far = each
                        .collect::<Option<Vec<_>>>()?
                        .into_iter()
                        .flatten()
                        .collect();
                }
                found.extend(so_far);
            }
            _ => unreachable!(),
        }
    }
    Some(found)
}

fn conjuncts(condition: &Part) -> Vec<&Part> {
    match condition {
        Part::And(parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![condition],
    }
}

/// With `only_read`, those in points and in the set of `unum`.
fn variables(part: &Part, only_read: bool) -> Vec<char> {
    fn in_point(point: &Point) -> Vec<char> {
        match point {
            Point::Player(_, Member::Variable(name)) => vec![*name],
            Point::Sum(terms) => terms.iter().flat_map(in_point).collect(),
            _ => Vec::new(),
        }
    }
    let in_set = |set: &Set| {
        set.0
            .iter()
            .filter_map(|member| match member {
                Member::Variable(name) => Some(*name),
                _ => None,
            })
            .collect::<Vec<_>>()
    };
    let unless_read = |names: Vec<char>| if only_read { Vec::new() } else { names };
    match part {
        Part::BallIn(inner) | Part::Not(inner) | Part::Pos(inner) => variables(inner, only_read),
        Part::And(parts) | Part::Or(parts) | Part::Union(parts) => parts
            .iter()
            .flat_map(|part| variables(part, only_read))
            .collect(),
        Part::Owner(_, set) => unless_read(in_set(set)),
        Part::Unum(variable, set) => [unless_read(vec![*variable]), in_set(set)].concat(),
        Part::Count(_, set, _, _, region) => {
            [unless_read(in_set(set)), variables(region, only_read)].concat()
        }
        Part::Point(point) | Part::Arc(point, _) => in_point(point),
        Part::Triangle(corners) => corners.iter().flat_map(in_point).collect(),
        Part::Rectangle(a, b) => [in_point(a), in_point(b)].concat(),
        _ => Vec::new(),
    }
}

/// Every way to let each of the variables stand for one of its players.
pub fn in_turn(variables: &[char], binding: &Binding) -> Vec<Binding> {
    let [variable, rest @ ..] = variables else {
        return vec![binding.clone()];
    };
    let Some(players) = binding.get(variable).filter(|players| !players.is_empty()) else {
        return in_turn(rest, binding);
    };
    let with = |player: &u8| {
        binding
            .clone()
            .into_iter()
            .chain([(*variable, [*player].into())])
            .collect()
    };
    players
        .iter()
        .flat_map(|player| in_turn(rest, &with(player)))
        .collect()
}

pub fn read(set: &Set, binding: &Binding) -> Option<Players> {
    let each = set.0.iter().map(|member| match member {
        Member::Number(0) => Some((1..=11).collect()),
        Member::Number(number) => Some([*number].into()),
        Member::Variable(name) => binding.get(name).cloned(),
    });
    Some(
        each.collect::<Option<Vec<Players>>>()?
            .into_iter()
            .flatten()
            .collect(),
    )
}

fn narrowed(
    set: &Set,
    min: usize,
    max: usize,
    binding: &Binding,
    passes: impl Fn(u8) -> bool,
) -> Option<Binding> {
    let mut binding = binding.clone();
    for member in &set.0 {
        if let Member::Variable(name) = member {
            binding
                .entry(*name)
                .or_insert((1..=11).collect())
                .retain(|player| passes(*player));
        }
    }
    let count = read(set, &binding)?
        .into_iter()
        .filter(|player| passes(*player))
        .count();
    (min..=max).contains(&count).then_some(binding)
}

fn position(team: &str, player: u8, moment: &Moment) -> Place {
    moment.players[usize::from(team == "opp")][usize::from(player) - 1]
}

fn locate(point: &Point, binding: &Binding, moment: &Moment) -> Option<Place> {
    Some(match point {
        Point::Fixed(x, y) => (*x, *y),
        Point::Ball => moment.ball,
        Point::Player(team, player) => {
            position(team, *read(&Set(vec![*player]), binding)?.first()?, moment)
        }
        Point::Sum(terms) => {
            let [a, b, c] = [0, 1, 2].map(|term| locate(&terms[term], binding, moment));
            (a?.0 + b?.0 * c?.0, a?.1 + b?.1 * c?.1)
        }
    })
}

fn figures(region: &Part, binding: &Binding, moment: &Moment) -> Option<Vec<Figure>> {
    let at = |point| locate(point, binding, moment);
    Some(match region {
        Part::Point(point) => vec![Figure::Point(at(point)?)],
        Part::Rectangle(a, b) => vec![Figure::Rectangle(at(a)?, at(b)?)],
        Part::Triangle([a, b, c]) => vec![Figure::Triangle([at(a)?, at(b)?, at(c)?])],
        Part::Arc(centre, numbers) => vec![Figure::Arc(at(centre)?, *numbers)],
        Part::Union(parts) => parts
            .iter()
            .map(|part| figures(part, binding, moment))
            .collect::<Option<Vec<_>>>()?
            .concat(),
        _ => unreachable!(),
    })
}

/// A triangle has to have an area, and an arc a span from 0 to 360.
pub fn is_in((x, y): Place, region: &[Figure]) -> bool {
    const SLACK: f64 = 1e-9;
    region.iter().any(|figure| match *figure {
        Figure::Point(at) => at == (x, y),
        Figure::Rectangle(a, b) => (x - a.0) * (x - b.0) <= 0.0 && (y - a.1) * (y - b.1) <= 0.0,
        Figure::Triangle([a, b, c]) => {
            let side = |(a, b): (Place, Place)| (b.0 - a.0) * (y - a.1) - (b.1 - a.1) * (x - a.0);
            let sides = [(a, b), (b, c), (c, a)].map(side);
            sides.iter().all(|side| *side >= 0.0) || sides.iter().all(|side| *side <= 0.0)
        }
        Figure::Arc(centre, [inner, outer, begin, span]) => {
            let (x, y) = (x - centre.0, y - centre.1);
            let angle = (y.atan2(x).to_degrees() - begin + SLACK).rem_euclid(360.0);
            (inner - SLACK..=outer + SLACK).contains(&x.hypot(y))
                && (angle <= span + 2.0 * SLACK || (x, y) == (0.0, 0.0))
        }
    })
}
