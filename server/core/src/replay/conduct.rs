//! How far the players did as they were told.

use super::places::{NEAR, is_at, note_place, our_orders, region};
use crate::analysis::{Edge, Situation, Vec2};
use crate::model::Team;
use crate::program::{Evaluation, Order};

/// What a recording can show of an order. The first two count frames, and the others kicks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Pos,
    Mark,
    Pass,
    Shoot,
}

impl Deed {
    pub const ALL: [Self; 4] = [Self::Pos, Self::Mark, Self::Pass, Self::Shoot];

    pub fn name(self) -> &'static str {
        ["pos", "mark", "pass", "shoot"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ratio {
    pub followed: u64,
    pub chances: u64,
}

/// One player's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conduct {
    metres: f64,
    /// For `do`, then for `dont`.
    ratios: [[Ratio; 4]; 2],
}

/// At one chance: for each kind of order that a player had, whether he did any that it names.
#[derive(Clone, Copy, Default)]
pub(super) struct Chance([[Option<bool>; 4]; 2]);

impl Chance {
    pub fn note(&mut self, deed: Deed, negated: bool, is_done: bool) {
        *self.0[usize::from(negated)][deed as usize].get_or_insert(false) |= is_done;
    }
}

impl Conduct {
    pub fn ratio(&self, deed: Deed, negated: bool) -> Ratio {
        self.ratios[usize::from(negated)][deed as usize]
    }

    pub fn mean_distance(&self) -> Option<f64> {
        let frames = self.ratio(Deed::Pos, false).chances;
        (frames > 0).then(|| self.metres / frames as f64)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.metres += other.metres;
        let ratios = self.ratios.as_flattened_mut().iter_mut();
        for (ratio, other) in ratios.zip(other.ratios.as_flattened()) {
            ratio.followed += other.followed;
            ratio.chances += other.chances;
        }
    }

    pub(super) fn add(&mut self, chance: &Chance) {
        for negated in [false, true] {
            let row = usize::from(negated);
            for (ratio, is_done) in self.ratios[row].iter_mut().zip(chance.0[row]) {
                ratio.chances += u64::from(is_done.is_some());
                ratio.followed += u64::from(is_done == Some(!negated));
            }
        }
    }
}

/// Adds where the players stand in a frame of `play_on`.
pub(super) fn watch(team: &mut [Conduct; 11], evaluation: &Evaluation, situation: &Situation) {
    let (mut chances, mut places) = ([Chance::default(); 11], [None; 11]);
    for order in our_orders(evaluation) {
        note_place(&mut places, &order, situation);
        if let Some((deed, is_done)) = judge(&order, situation) {
            chances[usize::from(order.player) - 1].note(deed, order.negated, is_done);
        }
    }
    for (index, conduct) in team.iter_mut().enumerate() {
        let at = situation.players.get(Team::Our, index as u8 + 1);
        if let Some((place, at)) = places[index].zip(at) {
            let distance = (place - at).length();
            conduct.metres += distance;
            chances[index].note(Deed::Pos, false, distance <= NEAR);
        }
        conduct.add(&chances[index]);
    }
}

/// Whether a player is doing what an order names, if one frame can show that.
fn judge(order: &Order, situation: &Situation) -> Option<(Deed, bool)> {
    let at = || situation.players.get(Team::Our, order.player);
    let opponents = || (order.players.iter()).filter_map(|it| situation.players.get(Team::Opp, it));
    let is_near = |place: Vec2| Some((place - at()?).length() <= NEAR);
    let is_in_lane = |end: Vec2| is_near(Edge::Straight(situation.ball?, end).nearest(at()?));
    let either = |a, b| a || b;
    Some(match order.action {
        "pos" if order.negated => (Deed::Pos, is_at(&region(order, situation)?, at()?, true)),
        "mark" => (Deed::Mark, opponents().filter_map(is_near).reduce(either)?),
        "markl" => {
            let aim = region(order, situation).and_then(|aim| aim.nearest(situation.ball?));
            let ends = opponents().chain(aim);
            (Deed::Mark, ends.filter_map(is_in_lane).reduce(either)?)
        }
        _ => return None,
    })
}
