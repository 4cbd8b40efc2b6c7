//! Proofs that also rest on the laws of the game.

use std::sync::LazyLock;

use super::formula::{Fact, Formula, Place};
use super::laws::{self, Law};
use super::{Bounds, Piece, PlayMode, Shape, Solver};
use crate::model::{Comparison, Condition, Counter, Node, Team};

/// The ball may lie on the edge of an area, and a player who walks into it moves it a little.
const SLACK: f64 = 1.0;
/// After a goal it stays where its last step took it.
const SLACK_AFTER_GOAL: f64 = 3.5;

/// The modes in which the laws fix the ball, each with its bit in `Fact::Mode`.
static RESTARTS: LazyLock<Vec<(u32, PlayMode, Law)>> = LazyLock::new(|| {
    let restart = |mode| {
        let (PlayMode::Named(named), law) = (mode, Law::of(mode)) else {
            return None;
        };
        (law.ball[..] != [laws::pitch()]).then(|| (1 << named.number(), mode, law))
    };
    laws::modes().filter_map(restart).collect()
});

/// What holds in every moment of a match.
static LAWS: LazyLock<Formula> = LazyLock::new(|| {
    let (mut options, mut others) = (Vec::new(), u32::MAX);
    for (bit, _, law) in &*RESTARTS {
        others &= !bit;
        let widened = |area: &Bounds| match law.scorer {
            Some(_) => Some(area.grown(SLACK_AFTER_GOAL)),
            None => area.grown(SLACK).intersection(laws::pitch()),
        };
        let areas = law.ball.iter().filter_map(widened).map(Piece::Rectangle);
        let ball = Fact::Ball(Place::Fixed(Shape(areas.collect())), true);
        let score = law.scorer.map(|team| {
            let goals = if team == Team::Our {
                Counter::OurGoals
            } else {
                Counter::OppGoals
            };
            Fact::Compare(goals, Comparison::of(">"), 0)
        });
        let facts = [Fact::Mode(*bit), ball].into_iter().chain(score);
        options.push(Formula::All(facts.map(Formula::Fact).collect()));
    }
    options.push(Formula::Fact(Fact::Mode(others)));
    Formula::Any(options)
});

impl<'a> Solver<'a> {
    /// The modes in which all of `parts` may hold, if the laws fix the ball in each. Else none.
    pub fn restarts(
        &self,
        parts: &[Node<'a>],
    ) -> impl Iterator<Item = (PlayMode, &'static Law)> + Clone + use<> {
        let modes = parts
            .iter()
            .fold(u32::MAX, |modes, part| modes & self.modes(*part, true));
        let others = RESTARTS.iter().fold(modes, |modes, (bit, ..)| modes & !bit);
        let restarts = RESTARTS
            .iter()
            .filter(move |(bit, ..)| others == 0 && modes & bit != 0);
        restarts.map(|(_, mode, law)| (*mode, law))
    }

    /// The fewest of `parts` that cannot all hold in a match that keeps to the laws.
    pub fn clash_with_laws(&self, parts: &[Node<'a>]) -> Option<Vec<Node<'a>>> {
        self.clash_given(Some(&LAWS), parts, true)
    }

    /// The bits of the modes in which a condition may be `truth`.
    fn modes(&self, condition: Node<'a>, truth: bool) -> u32 {
        match Condition::of(condition) {
            Some(Condition::Mode(mode)) if truth => 1 << mode.number(),
            Some(Condition::Mode(mode)) => !(1 << mode.number()),
            Some(Condition::Not(inner)) => self.modes(inner, !truth),
            Some(Condition::Named(name)) => {
                (self.definitions.follow(name)).map_or(u32::MAX, |body| self.modes(body, truth))
            }
            Some(list @ (Condition::And(_) | Condition::Or(_))) => {
                let each = condition.args().map(|part| self.modes(part, truth));
                match matches!(list, Condition::And(_)) == truth {
                    true => each.fold(u32::MAX, |all, modes| all & modes),
                    false => each.fold(0, |any, modes| any | modes),
                }
            }
            _ => u32::MAX,
        }
    }
}
