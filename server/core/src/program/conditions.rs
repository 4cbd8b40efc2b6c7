//! Whether a condition holds, for one binding of its variables.

use super::bindings::{Bindings, Selection};
use super::code::{Condition, ConditionId, Count, Part, Set, Test};
use super::doubt::{Doubt, Gap, Truth};
use super::frame::Frame;
use crate::analysis::{Owner, PlayMode, Players};
use crate::model::{Counter, Team};

impl Frame<'_> {
    /// For a condition without variables.
    #[inline]
    pub fn truth(&mut self, condition: Part<ConditionId>) -> Truth {
        match (condition, self.plan.links.follow(condition)) {
            (_, Err(gap)) => Truth::unless(gap),
            (Part::Written(_), Ok(id)) => self.work_out(id),
            (Part::Named(_), Ok(id)) => {
                let (stamp, known) = self.memory.conditions[id];
                if stamp == self.stamp {
                    return known;
                }
                let truth = self.work_out(id);
                self.memory.conditions[id] = (self.stamp, truth);
                truth
            }
        }
    }

    fn work_out(&mut self, id: ConditionId) -> Truth {
        let situation = self.situation;
        match &self.code.conditions[id].0 {
            Condition::Constant(truth) => Truth::of(*truth),
            Condition::And(parts) => self.join(parts, Truth::NO, Truth::and),
            Condition::Or(parts) => self.join(parts, Truth::YES, Truth::or),
            Condition::Not(inner) => self.truth(*inner).not(),
            Condition::Mode(mode) => situation.mode.map_or(Truth::unless(Doubt::MODE), |now| {
                Truth::of(now == PlayMode::Named(*mode))
            }),
            Condition::Compare(counter, comparison, value) => {
                self.counter(*counter).map_or_else(Truth::unless, |now| {
                    Truth::of(comparison.holds(now, (*value).into()))
                })
            }
            Condition::BallIn(region) => self.ball_in(*region, &Bindings::default()),
            Condition::Owner(team, players) => {
                is_between(self.owner(*team).and(Selection::exactly(*players)), 1, 11)
            }
            Condition::Count(count) => is_between(
                self.found(count, &Bindings::default()),
                count.min,
                count.max,
            ),
        }
    }

    #[inline]
    pub fn counter(&self, counter: Counter) -> Result<i64, Doubt> {
        let score = self
            .situation
            .score
            .map(|(our, opp)| (i64::from(our), i64::from(opp)))
            .ok_or(Doubt::SCORE);
        match counter {
            Counter::Time => self.situation.time.map(i64::from).ok_or(Doubt::TIME),
            Counter::OurGoals => score.map(|(our, _)| our),
            Counter::OppGoals => score.map(|(_, opp)| opp),
            Counter::GoalDiff => score.map(|(our, opp)| our - opp),
        }
    }

    fn join(
        &mut self,
        parts: &[Part<ConditionId>],
        decisive: Truth,
        join: impl Fn(Truth, Truth) -> Truth,
    ) -> Truth {
        let mut truth = decisive.not();
        for part in parts {
            truth = join(truth, self.truth(*part));
            if truth == decisive {
                break;
            }
        }
        truth
    }

    /// Those of a set who pass a test. A variable that is not bound yet may be anybody.
    pub fn found(&mut self, Count { set, test, .. }: &Count, bindings: &Bindings) -> Selection {
        let members = bindings.select(set, |_| Selection::exactly(Players::ALL));
        members.and(match test {
            Test::Owns(team) => self.owner(*team),
            Test::IsAmong(others) => self.read(others, bindings),
            Test::StandsIn(team, region) => {
                self.players_in(*region, bindings, *team, members.possible)
            }
        })
    }

    #[inline]
    fn owner(&self, team: Team) -> Selection {
        match self.situation.owner {
            Some(Owner::Player(side, number)) if side == team => {
                Selection::exactly(Players::numbered(number.into()))
            }
            Some(_) => Selection::default(),
            None => Selection::unknown(Doubt::OWNER),
        }
    }

    /// Who a set stands for where it binds nothing.
    #[inline]
    pub fn read(&self, set: &Set, bindings: &Bindings) -> Selection {
        bindings.select(set, |id| Selection::unknown(Gap::Variable(id).into()))
    }
}

pub fn is_between(found: Selection, min: i32, max: i32) -> Truth {
    let (fewest, most) = (found.sure.count(), found.possible.count());
    if most < min || fewest > max || min > max {
        Truth::NO
    } else if fewest < min || most > max {
        Truth::unless(found.doubt)
    } else {
        Truth::YES
    }
}
