//! Where the players are told to be.

use crate::analysis::{Shape, Situation, Vec2};
use crate::model::Team;
use crate::program::{Evaluation, Order};

/// In metres: how near a player must be to a place or an opponent, or the ball to its aim.
pub const NEAR: f64 = 3.0;

/// What our players are ordered, as opposed to what is said about them or their opponents.
pub fn our_orders<'e>(evaluation: &'e Evaluation) -> impl Iterator<Item = Order<'e>> {
    let orders = evaluation.orders();
    orders.filter(|order| order.team == Team::Our && !order.is_model)
}

/// For each of our players, the nearest point of the regions that he is told to `pos` in.
pub fn told_places(evaluation: &Evaluation, situation: &Situation) -> [Option<Vec2>; 11] {
    let mut places = [None; 11];
    let is_pos = |order: &Order| order.action == "pos" && !order.negated;
    our_orders(evaluation).filter(is_pos).for_each(|order| {
        let Some(at) = situation.players.get(Team::Our, order.player) else {
            return;
        };
        let place = order.at.or_else(|| region(&order, situation)?.nearest(at));
        let distance = |to: Option<Vec2>| to.map_or(f64::INFINITY, |to| (to - at).length());
        let nearest = &mut places[usize::from(order.player) - 1];
        if distance(place) < distance(*nearest) {
            *nearest = place;
        }
    });
    places
}

pub fn region(order: &Order, situation: &Situation) -> Option<Shape> {
    order.shape(situation).ok().flatten()
}

/// Near will do for a region that is ordered, but only what is inside breaks a ban, unless it is on a point.
pub fn is_at(region: &Shape, point: Vec2, is_banned: bool) -> bool {
    match is_banned && region.as_point().is_none() {
        true => region.contains(point),
        false => region.distance(point).is_some_and(|by| by <= NEAR),
    }
}
