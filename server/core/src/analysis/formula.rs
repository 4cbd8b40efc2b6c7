//! Conditions as formulas over simple facts, with negation pushed to the leaves.
//!
//! A formula may hold more often than its condition, never less: what cannot be reasoned about
//! becomes `true`. So a formula that cannot hold proves that the condition cannot.

use super::{Definitions, Locator, Players, Shape, canonical, variables};
use crate::language::{Form, Sort};
use crate::model::{Comparison, Condition, Counter, Kind, Node, Nodes, Team};

pub(super) enum Formula {
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Fact(Fact),
}

const TRUE: Formula = Formula::All(Vec::new());
const FALSE: Formula = Formula::Any(Vec::new());

pub(super) enum Fact {
    /// A bit for each mode that may be in force; the spare bits are modes that CLang cannot name.
    Mode(u32),
    /// A bit for each player who may own the ball; the spare bits are nobody.
    Owner(u32),
    Compare(Counter, Comparison, i64),
    Ball(Place, bool),
    Count(Count),
}

pub(super) struct Count {
    pub team: Team,
    pub players: Players,
    pub place: Place,
    pub min: i32,
    pub max: i32,
}

#[derive(Clone, PartialEq)]
pub(super) enum Place {
    Fixed(Shape),
    /// A region that moves, known only by its canonical hash.
    Moving(u64),
}

fn constant(truth: bool) -> Formula {
    if truth { TRUE } else { FALSE }
}

/// The formula for a condition having the value `truth`.
pub(super) fn of_condition(definitions: Definitions, node: Node, truth: bool) -> Formula {
    let each = |parts: Nodes| {
        parts
            .into_iter()
            .map(|part| of_condition(definitions, part, truth))
            .collect()
    };
    let Some(condition) = Condition::of(node) else {
        return TRUE;
    };
    match condition {
        Condition::Constant(value) => constant(value == truth),
        Condition::Named(name) => definitions
            .follow(name)
            .map_or(TRUE, |body| of_condition(definitions, body, truth)),
        Condition::And(parts) if truth => Formula::All(each(parts)),
        Condition::Or(parts) if !truth => Formula::All(each(parts)),
        Condition::And(parts) | Condition::Or(parts) => Formula::Any(each(parts)),
        Condition::Not(inner) => of_condition(definitions, inner, !truth),
        Condition::Unum { .. } => TRUE,
        Condition::Mode(mode) => Formula::Fact(Fact::Mode(flip(1 << mode.number(), truth))),
        Condition::Compare {
            counter,
            comparison,
            value,
        } => {
            let comparison = if truth {
                comparison
            } else {
                comparison.negated()
            };
            Formula::Fact(Fact::Compare(counter, comparison, value.into()))
        }
        Condition::Owner { team, players } => {
            let (numbers, has_variables) = Players::written(players);
            let players = if has_variables && truth {
                Players::ALL
            } else {
                numbers
            };
            Formula::Fact(Fact::Owner(flip(
                players.bits() << (12 * team as u32),
                truth,
            )))
        }
        Condition::BallIn(region) => {
            place(definitions, region).map_or(TRUE, |place| Formula::Fact(Fact::Ball(place, truth)))
        }
        Condition::Count {
            team,
            players,
            range,
            region,
        } => {
            let (players, has_variables) = Players::written(players);
            let (min, max) = range.unwrap_or((players.count(), 11));
            let size = if has_variables { 11 } else { players.count() };
            let place = place(definitions, region).filter(|_| !has_variables);
            let between = |min: i32, max: i32| match &place {
                _ if min.max(0) > max.min(size) => FALSE,
                Some(place) => Formula::Fact(Fact::Count(Count {
                    team,
                    players,
                    place: place.clone(),
                    min,
                    max,
                })),
                None => TRUE,
            };
            match range {
                None if has_variables => TRUE,
                _ if truth => between(min, max),
                _ => Formula::Any(vec![
                    between(0, min.saturating_sub(1)),
                    between(max.saturating_add(1), 11),
                ]),
            }
        }
    }
}

/// The formula for a rule giving some directive.
pub(super) fn of_rule(definitions: Definitions, rule: Node) -> Formula {
    if rule.kind() == Kind::Word {
        return definitions
            .follow(rule)
            .map_or(TRUE, |body| of_rule(definitions, body));
    }
    let inner = rule
        .args()
        .filter(|part| matches!(part.sort(), Some(Sort::Rule | Sort::RuleId)));
    let inner = match rule.sound_form() {
        Some(Form::Nested | Form::IdList) => {
            Formula::Any(inner.map(|part| of_rule(definitions, part)).collect())
        }
        _ => TRUE,
    };
    let condition = rule
        .arg_of(Sort::Condition)
        .map_or(TRUE, |condition| of_condition(definitions, condition, true));
    Formula::All(vec![condition, inner])
}

fn flip(bits: u32, truth: bool) -> u32 {
    if truth { bits } else { !bits }
}

fn place(definitions: Definitions, region: Node) -> Option<Place> {
    match Locator::fixed(definitions).region(region) {
        Ok(shape) => Some(Place::Fixed(shape)),
        Err(_) if !variables::names_in(definitions, region, |_| true).is_empty() => None,
        Err(_) => canonical(definitions, region).map(Place::Moving),
    }
}
