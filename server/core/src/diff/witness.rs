//! From a finding to a difference: a simple situation that still shows it for certain.

use rustc_hash::FxHashSet;

use super::Difference;
use super::hunt::Finding;
use super::pair::{Given, Judge, Pair, SourceId};
use crate::analysis::{Anchor, NodeId, Situation};
use crate::explore::{is_lawful, simplify};
use crate::program::Order;
use crate::program::landmarks::{Source, open_rules};

/// What a situation shows of a finding.
struct View {
    positions: [Vec<usize>; 2],
    /// The sources on which it rests, and which that situation does not decide.
    doubts: FxHashSet<SourceId>,
}

pub fn difference(judge: &mut Judge, finding: &Finding) -> Difference {
    const SHOWN: &str = "the situation has shown the finding before";
    let found = finding.situation;
    let gaps = view(judge, finding, &found).expect(SHOWN).doubts;
    let situation = simplify(found, is_lawful(&found), |simpler| {
        view(judge, finding, simpler).is_some_and(|view| view.doubts.is_subset(&gaps))
    });
    let positions = view(judge, finding, &situation).expect(SHOWN).positions;
    let is_one_sided = positions.iter().any(Vec::is_empty);
    Difference {
        situation,
        positions,
        counterpart: counterpart(judge.pair, finding.orders[0].0).filter(|_| is_one_sided),
    }
}

/// `None` unless each order of the finding is still given by one program alone.
fn view(judge: &mut Judge, finding: &Finding, situation: &Situation) -> Option<View> {
    let pair = judge.pair;
    // Without a time, it would seem to last for ever.
    let mut sources = finding.orders.iter().map(|(id, _)| pair.source(*id));
    if situation.time.is_none() && sources.any(Source::is_token) {
        return None;
    }
    let topics =
        (finding.orders.iter()).map(|(id, player)| (*player, pair.source(*id).says.action));
    let topics = FxHashSet::from_iter(topics);
    let trial = judge.run(situation, |it| topics.contains(&(it.player, it.action)));
    let wanted = FxHashSet::from_iter(finding.orders.iter().copied());
    let is_listed = |it: &&Given| wanted.contains(&(it.source, it.order.player));
    let listed = trial.given.iter().flatten().filter(is_listed);
    let alone = Vec::from_iter(listed.filter(|it| trial.match_of(it).is_none()));
    if FxHashSet::from_iter(alone.iter().map(|it| (it.source, it.order.player))) != wanted {
        return None;
    }
    let mut doubts = FxHashSet::default();
    for side in [0, 1] {
        let (own, others): (Vec<&Given>, Vec<&Given>) =
            alone.iter().partition(|it| it.source.side == side);
        let unlocated = trial.given[side].iter().filter(|it| it.meaning.is_err());
        let unlocated = FxHashSet::from_iter(unlocated.map(|it| it.source));
        let open = FxHashSet::from_iter(open_rules(trial.evaluations[side]).map(|it| it.origin()));
        for (id, source) in pair.sources(side) {
            let matters = || {
                own.iter().any(|it| it.source == id)
                    || others
                        .iter()
                        .any(|it| may_give(pair, source, it, situation))
            };
            if (open.contains(&source.rule) || unlocated.contains(&id)) && matters() {
                doubts.insert(id);
            }
        }
    }
    let positions = |side| alone.iter().filter(move |it| it.source.side == side);
    Some(View {
        positions: [0, 1].map(|side| positions(side).map(|it| it.position).collect()),
        doubts,
    })
}

/// Whether a source could give an order, once the rest of the situation is known.
fn may_give(pair: &Pair, source: &Source, given: &Given, situation: &Situation) -> bool {
    let (says, order): (_, &Order) = (&source.says, &given.order);
    let could_name = says
        .others
        .as_ref()
        .is_none_or(|set| match set.slots.is_empty() {
            true => set.numbers == order.players,
            false => !order.players.is_empty(),
        });
    let is_alike = source.possible_players().has(order.player)
        && (says.team, says.negated, says.action) == (order.team, order.negated, order.action)
        && says.detail == pair.source(given.source).says.detail;
    let (true, Ok(meaning)) = (is_alike && could_name, &given.meaning) else {
        return is_alike && could_name;
    };
    let (Some(area), Some(shape)) = (says.area, &meaning.shape) else {
        return says.area.is_some() == meaning.shape.is_some();
    };
    let mut is_located = true;
    let own = pair.explorer.landmarks.areas.locate(area, |anchor| {
        let at = match anchor {
            Anchor::Ball => situation.ball,
            Anchor::Player(team, number @ 1..=11) => situation.players.get(team, number as u8),
            Anchor::Player(..) | Anchor::Variable(..) => None,
        };
        is_located &= at.is_some();
        at.unwrap_or_default()
    });
    !is_located || own.is_same(shape, 0.0)
}

/// The other program's rule that has most in common with a source, if it has enough.
fn counterpart(pair: &Pair, id: SourceId) -> Option<NodeId> {
    let source = pair.source(id);

    let likeness = |other: &Source| {
        let says_same = other.says == source.says && other.players == source.players;
        let has_name = other.name == source.name && !source.is_token();
        (has_name, says_same, other.guard == source.guard)
    };
    let others = pair.explorer.sources(1 - id.side).iter().rev();
    let best = others.max_by_key(|other| likeness(other))?;
    (likeness(best) > (false, false, true)).then_some(best.rule)
}
