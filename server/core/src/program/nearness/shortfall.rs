//! By how much a condition misses, in a situation in which everything is known.

use std::cmp::Ordering;
use std::fmt;

use super::super::bindings::{Bindings, Mask, Selection, Way, truth_of};
use super::super::code::{Condition, ConditionId, Count, Part, RegionId, Test};
use super::super::doubt::Truth;
use super::super::frame::Frame;
use super::super::regions::shape;
use crate::analysis::{Piece, Players, Shape, Vec2};
use crate::model::{Comparison, Counter, Team};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortfall {
    /// Metres from the ball to the region, or to its edge if it should be outside.
    BallOutside(f64),
    BallInside(f64),
    /// The nearest player who could be the owner, and his distance from the ball.
    Owner(Team, u8, f64),
    /// With the distance of the nearest player who is not there.
    TooFew(u32, f64),
    TooMany(u32),
    Cycles(u32),
    Goals(u32),
}

impl Shortfall {
    /// A count, and then metres. The smaller is closer, and what cannot be measured is furthest.
    fn size(shortfall: Option<Self>) -> (u32, f64) {
        match shortfall {
            Some(Self::BallOutside(by) | Self::BallInside(by) | Self::Owner(.., by)) => (0, by),
            Some(Self::TooFew(count, by)) => (count, by),
            Some(Self::TooMany(count) | Self::Cycles(count) | Self::Goals(count)) => (count, 0.0),
            None => (u32::MAX, f64::INFINITY),
        }
    }

    pub(super) fn compare(a: Option<Self>, b: Option<Self>) -> Ordering {
        let (a, b) = (Self::size(a), Self::size(b));
        a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
    }
}

/// The truth that a condition should have had, and the smallest shortfall so far. One that is no
/// smaller need not be worked out.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub wanted: bool,
    pub to_beat: Option<Shortfall>,
}

impl Aim {
    /// The metres that a shortfall with this count must stay below.
    fn metres(self, count: u32) -> Option<f64> {
        let (least_count, metres) = Shortfall::size(self.to_beat);
        match count.cmp(&least_count) {
            Ordering::Less => Some(f64::INFINITY),
            Ordering::Equal => Some(metres),
            Ordering::Greater => None,
        }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        // A miss is never shown as none.
        let metres = |by: f64| format!("{:.1} m", by.max(0.1));
        f.write_str(&match *self {
            Self::BallOutside(by) => format!("the ball was {} away", metres(by)),
            Self::BallInside(by) => format!("the ball was {} inside", metres(by)),
            Self::Owner(team, number, by) => {
                format!("{} {number} was {} from the ball", team.name(), metres(by))
            }
            Self::TooFew(count, by) => {
                let players = counted(count, "player");
                format!("{players} too few, with the next {} away", metres(by))
            }
            Self::TooMany(count) => counted(count, "player") + " too many",
            Self::Cycles(count) => format!("off by {}", counted(count, "cycle")),
            Self::Goals(count) => format!("off by {}", counted(count, "goal")),
        })
    }
}

fn least(a: Option<Shortfall>, b: Option<Shortfall>) -> Option<Shortfall> {
    std::cmp::min_by(a, b, |a, b| Shortfall::compare(*a, *b))
}

impl Frame<'_> {
    /// For a condition whose truth, after the `ways`, is not the wanted one.
    pub(super) fn shortfall(
        &mut self,
        condition: Part<ConditionId>,
        aim: Aim,
        ways: &[Way],
    ) -> Option<Shortfall> {
        let id = self.plan.links.follow(condition).ok()?;
        let (mut best, wanted) = (None, aim.wanted);
        match &self.code.conditions[id].0 {
            _ if !self.spend(1) => {}
            Condition::Constant(_) | Condition::Mode(_) => {}
            Condition::Not(inner) => {
                best = self.shortfall(
                    *inner,
                    Aim {
                        wanted: !wanted,
                        ..aim
                    },
                    ways,
                )
            }
            Condition::And(parts) if wanted => best = self.greatest(parts, aim, ways),
            Condition::Or(parts) if !wanted => best = self.greatest(parts, aim, ways),
            Condition::And(parts) | Condition::Or(parts) => {
                for part in parts {
                    best = least(best, self.shortfall(*part, aim, ways));
                }
            }
            Condition::Compare(counter, comparison, value) => {
                best = self.off_by(*counter, *comparison, *value, wanted)
            }
            Condition::Owner(team, players) if wanted => best = self.reach(*team, *players),
            Condition::Owner(..) => {}
            Condition::BallIn(region) => {
                self.for_each_point(Some(*region), ways, &mut |frame, way| {
                    best = least(best, frame.ball_from(*region, aim, &way.bindings));
                })
            }
            Condition::Count(count) => {
                self.for_each_point(count.test.region(), ways, &mut |frame, way| {
                    best = least(best, frame.count_from(count, aim, &way.bindings));
                })
            }
        }
        best
    }

    /// Of parts that must all change.
    fn greatest(
        &mut self,
        parts: &[Part<ConditionId>],
        aim: Aim,
        ways: &[Way],
    ) -> Option<Shortfall> {
        let mut greatest = None;
        for &part in parts {
            if truth_of(&self.satisfy(part, ways, Mask::NONE)) == Truth::of(!aim.wanted) {
                let own = Some(self.shortfall(part, aim, ways)?);
                if greatest.is_none() || Shortfall::compare(own, greatest).is_gt() {
                    greatest = own;
                }
            }
        }
        greatest
    }

    fn off_by(
        &self,
        counter: Counter,
        comparison: Comparison,
        value: i32,
        wanted: bool,
    ) -> Option<Shortfall> {
        let (now, value) = (self.counter(counter).ok()?, i64::from(value));
        let suits = |other: &i64| comparison.holds(*other, value) == wanted;
        let gaps = (value - 1..=value + 1).filter(suits);
        let gap = gaps.map(|other| other.abs_diff(now)).min()?;
        let gap = gap.try_into().ok()?;
        Some(match counter {
            Counter::Time => Shortfall::Cycles(gap),
            _ => Shortfall::Goals(gap),
        })
    }

    fn reach(&self, team: Team, players: Players) -> Option<Shortfall> {
        let (ball, positions) = (self.situation.ball?, &self.situation.players);
        let way = |number| Some((number, positions.get(team, number)? - ball));
        let squares = players
            .iter()
            .filter_map(way)
            .map(|(number, way)| (number, way.dot(way)));
        let (number, square) = squares.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Shortfall::Owner(team, number, square.sqrt()))
    }

    fn ball_from(
        &mut self,
        region: Part<RegionId>,
        aim: Aim,
        bindings: &Bindings,
    ) -> Option<Shortfall> {
        let (ball, shape) = (self.situation.ball?, self.shape(region, bindings)?);
        if aim.wanted {
            return distance(&shape, std::iter::once(ball), aim.metres(0)?)
                .map(Shortfall::BallOutside);
        }
        let depth = |piece: &Piece| {
            let edges = piece.edges().into_iter();
            let depths = edges.map(|edge| (edge.nearest(ball) - ball).length());
            depths.fold(f64::INFINITY, f64::min)
        };
        let around = shape.0.iter().filter(|piece| piece.contains(ball));
        around
            .map(depth)
            .reduce(f64::max)
            .map(Shortfall::BallInside)
    }

    fn count_from(&mut self, count: &Count, aim: Aim, bindings: &Bindings) -> Option<Shortfall> {
        let anybody = |_| Selection::exactly(Players::ALL);
        let members = bindings.select(&count.set, anybody).sure;
        let (team, region) = match count.test {
            Test::Owns(team) if aim.wanted => return self.reach(team, members),
            Test::Owns(_) | Test::IsAmong(_) => return None,
            Test::StandsIn(team, region) => (team, region),
        };
        let there = self.found(count, bindings).sure;
        let suits = |number: &i32| (count.min..=count.max).contains(number) == aim.wanted;
        let changes = (0..=members.count()).filter(suits);
        let changes = changes.map(|number| number - there.count());
        let change = changes.min_by_key(|change| change.abs())?;
        if change < 0 {
            return Some(Shortfall::TooMany(change.unsigned_abs()));
        }
        let (positions, others) = (&self.situation.players, members.without(there));
        let below = aim.metres(change.unsigned_abs())?;
        let others = (1..=11).filter(|number| others.has(*number));
        let others = others.filter_map(|number| positions.get(team, number));
        let by = distance(&self.shape(region, bindings)?, others, below)?;
        Some(Shortfall::TooFew(change.unsigned_abs(), by))
    }

    fn shape(&mut self, region: Part<RegionId>, bindings: &Bindings) -> Option<Shape> {
        let shape = shape(
            self.code,
            &self.plan.links,
            region,
            bindings,
            self.situation,
        )
        .ok()?;
        self.spend(shape.0.len()).then_some(shape)
    }
}

/// From a shape to the nearest of some points, if that is `below` so many metres.
fn distance(shape: &Shape, points: impl Iterator<Item = Vec2> + Clone, below: f64) -> Option<f64> {
    let mut least = below;
    for piece in &shape.0 {
        // The bounds are quick, and rule out most.
        let bounds = piece.bounds();
        for point in points.clone() {
            let way = bounds.nearest(point) - point;
            if way.dot(way) < least * least {
                least = least.min((piece.nearest(point) - point).length());
            }
        }
    }
    (least < below).then_some(least)
}
