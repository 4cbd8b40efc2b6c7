//! Two programs side by side, and what they come to in one situation.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Players, Situation};
use crate::explore::Explorer;
use crate::program::landmarks::{Says, Source, SourceKey, sourced_orders};
use crate::program::{Doubt, Evaluation, Evaluator, Meaning, Order, Program};

/// A source, by its program (0 for the old, 1 for the new) and its index there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceId {
    pub side: usize,
    pub index: usize,
}

pub struct Pair<'p> {
    pub programs: [&'p Program; 2],
    pub explorer: Explorer<'p>,
    indices: [FxHashMap<SourceKey, usize>; 2],
}

impl<'p> Pair<'p> {
    pub fn new(old: &'p Program, new: &'p Program) -> Self {
        let explorer = Explorer::new(&[old, new]);
        let keys = |side| explorer.sources(side).iter().map(Source::key);
        Self {
            programs: [old, new],
            indices: [0, 1].map(|side| keys(side).zip(0..).collect()),
            explorer,
        }
    }

    pub fn source(&self, id: SourceId) -> &Source<'p> {
        &self.explorer.sources(id.side)[id.index]
    }

    pub fn sources(&self, side: usize) -> impl Iterator<Item = (SourceId, &Source<'p>)> {
        let sources = self.explorer.sources(side).iter().enumerate();
        sources.map(move |(index, source)| (SourceId { side, index }, source))
    }

    /// For each source of one program, the players for whom the other has no twin of it. One that
    /// has a variable among its players counts for all of them or for none.
    pub fn changed(&self, side: usize) -> Vec<Players> {
        let key = |it: &Source<'p>| {
            (
                it.guard,
                it.scope,
                it.says.clone(),
                it.players.slots.clone(),
            )
        };
        let mut twins = FxHashMap::<_, Players>::default();
        for source in self.explorer.sources(1 - side) {
            let players = twins.entry(key(source)).or_default();
            *players = players.or(source.players.numbers);
        }
        let left = |source: &Source<'p>| {
            let twins = twins.get(&key(source));
            match twins.map(|twins| source.players.numbers.without(*twins)) {
                Some(left) if left.is_empty() || source.players.slots.is_empty() => left,
                _ => source.possible_players(),
            }
        };
        self.explorer.sources(side).iter().map(left).collect()
    }
}

/// An order in a situation.
pub struct Given<'e> {
    pub source: SourceId,
    /// Among the orders of its evaluation.
    pub position: usize,
    pub order: Order<'e>,
    pub meaning: Result<Meaning<'e>, Doubt>,
    /// Its source's, unless that has variables.
    says: Option<&'e Says<'e>>,
}

impl Given<'_> {
    /// Two whose regions cannot be located are taken for the same if they read the same. That is
    /// never called a proof: their rules are reported as undecided.
    pub fn is_same(&self, other: &Given) -> bool {
        let gist = |it: &Order| (it.is_model, it.team, it.player, it.negated, it.action);
        gist(&self.order) == gist(&other.order)
            && match (&self.meaning, &other.meaning) {
                (Ok(_), Ok(_)) if self.says.is_some() && self.says == other.says => true,
                (Ok(own), Ok(others)) => own.is_same(others, 0.0),
                (Err(_), Err(_)) => self.order.text() == other.order.text(),
                _ => false,
            }
    }
}

pub struct Judge<'j> {
    pub pair: &'j Pair<'j>,
    evaluators: [Evaluator<'j>; 2],
}

pub struct Trial<'t> {
    pub evaluations: [&'t Evaluation<'t>; 2],
    /// Of each program, the orders that were asked for.
    pub given: [Vec<Given<'t>>; 2],
    /// By program and player, where those are in `given`, without the plain repeats.
    distinct: FxHashMap<(usize, u8), Vec<usize>>,
}

impl<'j> Judge<'j> {
    pub fn new(pair: &'j Pair<'j>) -> Self {
        Self {
            pair,
            evaluators: pair.programs.map(Program::evaluator),
        }
    }

    pub fn run(&mut self, situation: &Situation, is_wanted: impl Fn(&Order) -> bool) -> Trial<'_> {
        let [old, new] = &mut self.evaluators;
        let evaluations = [old.evaluate(situation), new.evaluate(situation)];
        let given = [0, 1].map(|side| {
            let orders = sourced_orders(evaluations[side]).enumerate();
            let wanted = orders.filter(|(_, (_, order))| is_wanted(order));
            Vec::from_iter(wanted.map(|(position, (key, order))| {
                let source = SourceId {
                    side,
                    index: self.pair.indices[side][&key],
                };
                let (says, landmarks) = (
                    &self.pair.source(source).says,
                    &self.pair.explorer.landmarks,
                );
                Given {
                    source,
                    position,
                    order,
                    meaning: order.meaning(situation),
                    says: landmarks.is_plain(says).then_some(says),
                }
            }))
        });
        let (mut distinct, mut seen) = (FxHashMap::<_, Vec<_>>::default(), FxHashSet::default());
        for (index, it) in given.iter().flat_map(|all| all.iter().enumerate()) {
            let key = (it.source.side, it.order.player);
            if it.says.is_none_or(|says| seen.insert((key, says))) {
                distinct.entry(key).or_default().push(index);
            }
        }
        Trial {
            evaluations,
            given,
            distinct,
        }
    }
}

impl<'t> Trial<'t> {
    /// The same order, from the other program.
    pub fn match_of(&self, given: &Given) -> Option<&Given<'t>> {
        let side = 1 - given.source.side;
        let indices = self.distinct.get(&(side, given.order.player))?;
        let mut others = indices.iter().map(|index| &self.given[side][*index]);
        others.find(|other| given.is_same(other))
    }
}
