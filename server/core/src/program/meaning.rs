//! What an order asks for, apart from how it is written.

use crate::analysis::{Players, Shape};
use crate::model::Team;

#[derive(Clone, Debug, PartialEq)]
pub struct Meaning<'p> {
    pub team: Team,
    pub player: u8,
    pub negated: bool,
    pub action: &'static str,
    /// The players whom the action names.
    pub players: Players,
    /// The type of an `htype` or the moves of a `bto`.
    pub detail: Option<&'p str>,
    /// Where the action's region is, if it has one.
    pub shape: Option<Shape>,
}

impl Meaning<'_> {
    /// `tolerance` is in metres.
    pub fn is_same(&self, other: &Meaning, tolerance: f64) -> bool {
        (self.team, self.player, self.negated) == (other.team, other.player, other.negated)
            && self.has_same_action(other, tolerance)
    }

    /// Whoever is told it, and whether to do it or not.
    pub fn has_same_action(&self, other: &Meaning, tolerance: f64) -> bool {
        (self.action, self.players, self.detail) == (other.action, other.players, other.detail)
            && match (&self.shape, &other.shape) {
                (Some(own), Some(others)) => own.is_same(others, tolerance),
                (own, others) => own == others,
            }
    }
}

#[cfg(test)]
mod tests {
    use crate::analysis::{Script, Situation, Vec2};
    use crate::language::Target;
    use crate::program::Program;

    #[test]
    fn orders_are_compared_by_what_they_come_to() {
        for (actions, is_same) in [
            ("(pos \"Spot\") (pos ((pt ball) + (pt 1 0)))", Some(true)),
            ("(pos \"Spot\") (home \"Spot\")", Some(false)),
            ("(pos \"Spot\") (pos (pt 3.1 0))", Some(false)),
            ("(pass {2 3}) (pass {3 2})", Some(true)),
            ("(pass {2 3}) (pass {2})", Some(false)),
            ("(htype 1) (htype 2)", Some(false)),
            ("(pos (reg \"Spot\" (null))) (pos \"Spot\")", Some(true)),
            ("(pos \"Spot\") (pos (pt our 4))", None),
            (
                "(pos \"Spot\") (pos (reg (rec (pt 0 0) (pt 1 1)) \"Nowhere\"))",
                None,
            ),
        ] {
            let text = format!(
                "(define (definer \"Spot\" (pt 3 0)))\n(advice (9 (true) (do our {{7}} {actions})))"
            );
            let program = Program::of(&Script::of_text(&text, Target::Any));
            let (mut evaluator, mut situation) = (program.evaluator(), Situation::default());
            situation.ball = Some(Vec2::new(2.0, 0.0));
            let orders = evaluator.evaluate(&situation).orders();
            let meanings = Vec::from_iter(orders.map(|order| order.meaning(&situation).ok()));
            let both = meanings[0].as_ref().zip(meanings[1].as_ref());
            assert_eq!(both.map(|(a, b)| a.is_same(b, 0.01)), is_same, "{actions}");
        }
    }
}
