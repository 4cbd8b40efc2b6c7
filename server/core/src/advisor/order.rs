//! An order as a player gets it.

use super::{Players, Situation, Vec2};
use crate::analysis::Shape;
use crate::program;

/// One action for one player. Its coordinates are the team's own, with its goal at x = -52.5.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Order {
    /// The name of the rule that gives it, or `advice` or `info`.
    pub rule: String,
    /// The action's keyword, such as `pos` or `mark`.
    pub action: &'static str,
    /// It comes from a `dont`.
    pub negated: bool,
    /// The point that the action's region comes to, if it is one.
    pub at: Option<Vec2>,
    /// Those whom the action names, such as the opponents to mark.
    pub players: Players,
    /// The action in CLang, with its names and variables written out.
    pub text: String,
    shape: Shape,
}

impl Order {
    /// The point of the action's region that is nearest to `point`, which is `point` itself if it
    /// lies within. `None` if the action has no region, or an empty one.
    pub fn nearest(&self, point: Vec2) -> Option<Vec2> {
        self.shape.nearest(point).filter(|_| point.is_finite())
    }

    /// Keeps its buffers.
    pub(super) fn set(&mut self, order: &program::Order, situation: &Situation) {
        order.rule.clone_into(&mut self.rule);
        (self.action, self.negated) = (order.action, order.negated);
        (self.at, self.players) = (order.at, order.players);
        self.text = order.text_in(std::mem::take(&mut self.text));
        self.shape = order.shape(situation).ok().flatten().unwrap_or_default();
    }
}
