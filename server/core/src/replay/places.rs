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
    for order in our_orders(evaluation) {
        note_place(&mut places, &order, situation);
    }
    places
}

#[inline]
pub fn note_place(places: &mut [Option<Vec2>; 11], order: &Order, situation: &Situation) {
    let at = situation.players.get(Team::Our, order.player);
    let Some(at) = at.filter(|_| order.action == "pos" && !order.negated) else {
        return;
    };
    let place = order.at.or_else(|| region(order, situation)?.nearest(at));
    let square = |to: Option<Vec2>| to.map_or(f64::INFINITY, |to| (to - at).dot(to - at));
    let nearest = &mut places[usize::from(order.player) - 1];
    if square(place) < square(*nearest) {
        *nearest = place;
    }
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
