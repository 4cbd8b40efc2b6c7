//! Proves that some demands cannot all be met, from the shapes that never move.

use super::placing::Demand;
use crate::analysis::{Shape, is_empty};
use crate::program::landmarks::{Areas, Body};

/// In the units of a search, as is the next.
const EMPTINESS_WORK: u32 = 2_000;
const COVER_WORK: usize = 300;
/// The test of whether some pieces cover another grows with the square of their number.
const COVER_PIECES: usize = 24;

pub fn rules_out(areas: &Areas, demands: &[Demand], work: &mut usize) -> bool {
    let fixed = (demands.iter()).filter_map(|demand| Some((demand, areas.fixed(demand.area)?)));
    let (fixed, mut cases) = (Vec::from_iter(fixed), Vec::new());
    for body in (0..Body::COUNT).map(Body) {
        let case = [true, false].map(|is_inside| {
            let own = fixed
                .iter()
                .filter(|(it, _)| it.binds(body) == Some(is_inside));
            Vec::from_iter(own.map(|(_, shape)| *shape))
        });
        if !case[0].is_empty() && !cases.contains(&case) {
            cases.push(case);
        }
    }
    for [inside, outside] in cases {
        let mut budget = EMPTINESS_WORK;
        let has_no_room = is_empty(&inside, &outside, &mut budget);
        *work += (EMPTINESS_WORK - budget) as usize;
        let outside = Shape(outside.iter().flat_map(|it| it.0.iter().copied()).collect());
        if has_no_room || inside.iter().any(|shape| is_covered(shape, &outside, work)) {
            return true;
        }
    }
    fixed.iter().any(|(more, inner)| {
        let mut others = fixed.iter().filter(|(fewer, _)| more.outnumbers(fewer));
        others.any(|(_, outer)| is_covered(inner, outer, work))
    })
}

fn is_covered(inner: &Shape, outer: &Shape, work: &mut usize) -> bool {
    let (own, others) = (inner.0.len(), outer.0.len());
    if own + others > COVER_PIECES {
        return false;
    }
    *work += COVER_WORK * own * others;
    inner.is_covered_by(outer, 0.0)
}
