//! Compares what two programs tell the players.
//!
//! A source, which is one action of one rule, needs no search if the other program has its twin.
//! For each of the others, `hunt` looks for a situation in which it gives an order that the other
//! program does not, or for a proof that there is none. `witness` then makes that easy to read.

mod hunt;
mod pair;
mod witness;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::analysis::{NodeId, Situation};
use crate::program::landmarks::sourced_orders;
use crate::program::{Doubt, Evaluation, Order, Program};
use hunt::Hunt;
use pair::{Judge, Pair};

pub struct Comparison {
    /// By the rules of the old program, and then by those of the new.
    pub differences: Vec<Difference>,
    /// It is proved that each order which is in no difference is given by both, in any situation.
    pub is_exhaustive: bool,
    /// The situations that were evaluated in the search.
    pub tried: usize,
    /// Of the old and the new program, the rules that no situation settles, and what they lack.
    pub undecided: [BTreeMap<NodeId, Doubt>; 2],
    /// The changed rules that are in no difference, and are not proved to make none.
    pub unproved: [BTreeSet<NodeId>; 2],
}

pub struct Difference {
    pub situation: Situation,
    /// Of each evaluation's orders, the positions of those that the other lacks.
    positions: [Vec<usize>; 2],
    /// If only one program has orders here, the rule of the other that is most like theirs.
    pub counterpart: Option<NodeId>,
}

impl Difference {
    /// Those of one program, 0 for the old and 1 for the new, each with its innermost rule. The
    /// evaluation is that program's, in the difference's situation.
    pub fn orders<'e>(&self, side: usize, evaluation: &'e Evaluation) -> Vec<(NodeId, Order<'e>)> {
        let all = Vec::from_iter(sourced_orders(evaluation));
        let own = self.positions[side].iter().map(|position| all[*position]);
        own.map(|(key, order)| (key.rule, order)).collect()
    }
}

pub fn compare(old: &Program, new: &Program) -> Comparison {
    let pair = Pair::new(old, new);
    let mut hunt = Hunt::new(&pair);
    hunt.run();
    let differences = hunt.findings.par_iter().map_init(
        || Judge::new(&pair),
        |judge, finding| witness::difference(judge, finding),
    );
    let is_settled = hunt.unproved.iter().all(BTreeSet::is_empty);
    let is_decided = hunt.undecided.iter().all(BTreeMap::is_empty);
    let differences: Vec<Difference> = differences.collect();
    for (finding, difference) in hunt.findings.iter().zip(&differences) {
        for (id, _) in &finding.orders {
            hunt.unproved[id.side].remove(&pair.source(*id).rule);
        }
        if let Some(rule) = &difference.counterpart {
            hunt.unproved[1 - finding.orders[0].0.side].remove(rule);
        }
    }
    Comparison {
        differences,
        is_exhaustive: is_settled && is_decided && !pair.explorer.landmarks.has_gaps,
        tried: hunt.tried,
        undecided: hunt.undecided,
        unproved: hunt.unproved,
    }
}
