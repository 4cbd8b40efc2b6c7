//! What the conditions of a part, as they are written, want of the ball and of the players.

use super::BUDGET;
use crate::analysis::variables::is_scope;
use crate::analysis::{Locator, Piece, Script, Shape, Vec2};
use crate::language::{Form, Sort};
use crate::model::{Condition, Node};
use crate::picture::zone::{Shade, Zone};

/// Where the ball must be. Whatever is not about the ball is taken to be as the condition needs it.
pub enum Want {
    Anywhere,
    Inside(Shape),
    Outside(Shape),
    All(Vec<Want>),
    Any(Vec<Want>),
}

/// The conditions of the rules that a node is or lies in, the outermost first.
pub fn conditions_around(node: Node) -> Vec<Node> {
    let rules = node.ancestors().filter(|outer| is_scope(*outer));
    let mut conditions: Vec<_> = rules
        .filter_map(|rule| rule.arg_of(Sort::Condition))
        .collect();
    conditions.reverse();
    conditions
}

fn is_small(script: &Script, node: Node) -> bool {
    script.definitions().expanded_size(node) <= BUDGET
}

/// The simple conditions that make one hold. Of an `or` they are those of its first part.
pub fn needs<'a>(script: &'a Script, condition: Node<'a>) -> Vec<Condition<'a>> {
    let written = script.definitions().written_out(condition).ok();
    let parts = match written
        .filter(|node| is_small(script, *node))
        .and_then(Condition::of)
    {
        Some(Condition::And(parts)) => parts.into_iter().collect(),
        Some(Condition::Or(parts)) => Vec::from_iter(parts.into_iter().next()),
        simple => return Vec::from_iter(simple),
    };
    (parts.into_iter().flat_map(|part| needs(script, part))).collect()
}

impl Want {
    pub fn of_all<'a>(script: &'a Script, conditions: &[Node<'a>]) -> Self {
        let small = conditions.iter().filter(|node| is_small(script, **node));
        Self::All(small.map(|node| Self::of(script, *node, true)).collect())
    }

    /// Of a condition, a rule or the definition of either. A rule needs one of the rules inside it.
    pub fn of_part<'a>(script: &'a Script, part: Node<'a>) -> Self {
        let inner = |list: Node<'a>| {
            let rules = list
                .args()
                .filter(|arg| arg.sort() != Some(Sort::Condition));
            Self::Any(rules.map(|rule| Self::of_part(script, rule)).collect())
        };
        let own = || Self::of_all(script, part.arg_of(Sort::Condition).as_slice());
        let body = match part.reference_kind() {
            Some(_) => script.definitions().follow(part).ok(),
            None => part
                .body()
                .filter(|_| part.category() == Some(Sort::Definition)),
        };
        match (body, part.sound_form()) {
            _ if !is_small(script, part) => Self::Anywhere,
            (Some(body), _) => Self::of_part(script, body),
            (_, Some(Form::Nested)) => Self::All(vec![own(), inner(part)]),
            (_, Some(Form::IdList)) => inner(part),
            _ if is_scope(part) => own(),
            _ => Self::of(script, part, true),
        }
    }

    fn of<'a>(script: &'a Script, condition: Node<'a>, holds: bool) -> Self {
        let each = |parts| Iterator::map(parts, |part| Self::of(script, part, holds)).collect();
        let written = script.definitions().written_out(condition).ok();
        match (written.and_then(Condition::of), holds) {
            (Some(Condition::Not(inner)), _) => Self::of(script, inner, !holds),
            (Some(Condition::And(parts)), true) | (Some(Condition::Or(parts)), false) => {
                Self::All(each(parts.into_iter()))
            }
            (Some(Condition::And(parts) | Condition::Or(parts)), _) => {
                Self::Any(each(parts.into_iter()))
            }
            (Some(Condition::Constant(truth)), _) if truth != holds => Self::Any(Vec::new()),
            (Some(Condition::BallIn(region)), _) => {
                let side = if holds { Self::Inside } else { Self::Outside };
                let shape = Locator::fixed(script.definitions()).region(region);
                shape.map_or(Self::Anywhere, side)
            }
            _ => Self::Anywhere,
        }
    }

    pub fn allows(&self, ball: Vec2) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Inside(shape) => shape.contains(ball),
            Self::Outside(shape) => !shape.contains(ball),
            Self::All(wants) => wants.iter().all(|want| want.allows(ball)),
            Self::Any(wants) => wants.iter().any(|want| want.allows(ball)),
        }
    }

    pub fn pieces(&self) -> Vec<Piece> {
        match self {
            Self::Anywhere => Vec::new(),
            Self::Inside(shape) | Self::Outside(shape) => shape.0.to_vec(),
            Self::All(wants) | Self::Any(wants) => wants.iter().flat_map(Self::pieces).collect(),
        }
    }

    pub fn zone(&self) -> Zone {
        let shade = |ball| self.allows(ball).then_some(Shade::Holds);
        Zone::of(Some(&self.pieces()), shade)
    }
}
