//! One change to a script: a number, an operator, a player, or a dropped directive.

use fastrand::Rng;

use super::strategies::OPERATORS;
use crate::eval::syntax::{Member, Message, Part, Point, Set};

enum Site<'m> {
    Number(&'m mut f64),
    Count(&'m mut usize),
    Threshold(&'m mut i32),
    Operator(&'m mut &'static str),
    Player(&'m mut u8),
}

/// Returns the changed script, and the numbers that were there before and are there now.
pub fn change(script: &[Message], rng: &mut Rng) -> (Vec<Message>, Vec<f64>) {
    let mut script = script.to_vec();
    let mut bodies = Vec::new();
    for message in &mut script {
        if let Message::Define(_, body) | Message::Advice(_, body) = message {
            bodies.push(body);
        }
    }
    rng.shuffle(&mut bodies);
    if rng.u8(..8) == 0 && bodies.iter_mut().any(|body| drop_directive(body, rng)) {
        return (script, vec![0.0]);
    }
    let mut sites = Vec::new();
    for body in bodies {
        visit(body, &mut sites);
    }
    // By kind first, or nearly all would be coordinates.
    let kinds = sites.iter().map(std::mem::discriminant);
    let mut distinct = Vec::new();
    for kind in kinds {
        distinct.extend(Some(kind).filter(|kind| !distinct.contains(kind)));
    }
    let kind = rng.choice(distinct).unwrap();
    sites.retain(|site| std::mem::discriminant(site) == kind);
    let mut numbers = vec![0.0];
    match rng.choice(sites).unwrap() {
        Site::Number(number) => {
            let before = *number;
            *number = ((before + rng.choice([0.1, -0.1, 1.0]).unwrap()) * 100.0).round() / 100.0;
            numbers = vec![before, *number];
        }
        Site::Count(count) => {
            *count = if rng.bool() {
                *count + 1
            } else {
                count.abs_diff(1)
            }
        }
        Site::Threshold(value) => {
            *value += 1;
            numbers = vec![f64::from(*value)];
        }
        Site::Operator(operator) => {
            let others = Vec::from_iter(OPERATORS.into_iter().filter(|it| it != operator));
            *operator = rng.choice(others).unwrap();
        }
        Site::Player(number) => *number = (*number + rng.u8(0..10)) % 11 + 1,
    }
    (script, numbers)
}

fn drop_directive(part: &mut Part, rng: &mut Rng) -> bool {
    let Part::Rule(_, inside) = part else {
        return false;
    };
    let index = rng.usize(..inside.len());
    if inside.len() > 1 && matches!(inside[index], Part::Directive(..)) {
        inside.remove(index);
        return true;
    }
    drop_directive(&mut inside[index], rng)
}

fn visit<'m>(part: &'m mut Part, sites: &mut Vec<Site<'m>>) {
    match part {
        Part::Name(_) | Part::All | Part::Mode(_) => {}
        Part::Compare(_, operator, value) => {
            sites.extend([Site::Operator(operator), Site::Threshold(value)]);
        }
        Part::BallIn(inner) | Part::Not(inner) | Part::Pos(inner) => visit(inner, sites),
        Part::Owner(_, set) | Part::Unum(_, set) | Part::Pass(set) => visit_set(set, sites),
        Part::Count(_, set, least, most, region) => {
            sites.extend([Site::Count(least), Site::Count(most)]);
            visit_set(set, sites);
            visit(region, sites);
        }
        Part::And(parts) | Part::Or(parts) | Part::Union(parts) => visit_all(parts, sites),
        Part::Point(point) => visit_points([point], sites),
        Part::Rectangle(a, b) => visit_points([a, b], sites),
        Part::Triangle(corners) => visit_points(corners, sites),
        Part::Arc(centre, numbers) => {
            sites.extend(numbers.iter_mut().map(Site::Number));
            visit_points([centre], sites);
        }
        Part::Directive(_, set, actions) => {
            visit_set(set, sites);
            visit_all(actions, sites);
        }
        Part::Rule(condition, inside) => {
            visit(condition, sites);
            visit_all(inside, sites);
        }
    }
}

fn visit_all<'m>(parts: &'m mut [Part], sites: &mut Vec<Site<'m>>) {
    for part in parts {
        visit(part, sites);
    }
}

fn visit_set<'m>(set: &'m mut Set, sites: &mut Vec<Site<'m>>) {
    for member in &mut set.0 {
        if let Member::Number(number) = member {
            sites.push(Site::Player(number));
        }
    }
}

fn visit_points<'m>(points: impl IntoIterator<Item = &'m mut Point>, sites: &mut Vec<Site<'m>>) {
    for point in points {
        match point {
            Point::Fixed(x, y) => sites.extend([Site::Number(x), Site::Number(y)]),
            Point::Player(_, Member::Number(number)) => sites.push(Site::Player(number)),
            Point::Sum(terms) => visit_points(&mut **terms, sites),
            Point::Ball | Point::Player(..) => {}
        }
    }
}
