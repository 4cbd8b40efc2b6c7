//! Proves that conditions cannot hold together. It never proves that they can.

use smallvec::SmallVec;

use super::formula::{self, Count, Fact, Formula, Place};
use super::{Definitions, Players, is_empty};
use crate::language::{Sort, limits};
use crate::model::{Counter, Node};

/// The steps that one proof may take.
const STEPS: u32 = 2_000;

pub struct Solver<'a> {
    pub definitions: Definitions<'a>,
}

impl<'a> Solver<'a> {
    /// The fewest of `parts` that cannot all be `truth`, if that is proved of them. A part is a
    /// condition, or a rule, which is true when it gives a directive.
    pub fn clash(&self, parts: &[Node<'a>], truth: bool) -> Option<Vec<Node<'a>>> {
        self.clash_given(None, parts, truth)
    }

    pub(super) fn clash_given(
        &self,
        given: Option<&Formula>,
        parts: &[Node<'a>],
        truth: bool,
    ) -> Option<Vec<Node<'a>>> {
        let formula = |part: Node| match part.sort() {
            Some(Sort::Condition) => formula::of_condition(self.definitions, part, truth),
            _ => formula::of_rule(self.definitions, part),
        };
        let (mut core, mut items) = (Vec::new(), 0u32);
        for &part in parts {
            let total = items.saturating_add(self.definitions.expanded_size(part));
            if total <= limits::LINTED_ITEMS {
                items = total;
                core.push((part, formula(part)));
            }
        }
        let mut budget = STEPS;
        let mut is_impossible = |core: &[(Node, Formula)], left_out: Option<usize>| {
            let kept = core
                .iter()
                .enumerate()
                .filter(|(index, _)| Some(*index) != left_out);
            !may_hold(
                kept.map(|(_, (_, formula))| formula).chain(given).collect(),
                Facts::new(),
                &mut budget,
            )
        };
        if !is_impossible(&core, None) {
            return None;
        }
        for index in (0..core.len()).rev() {
            if is_impossible(&core, Some(index)) {
                core.remove(index);
            }
        }
        Some(core.into_iter().map(|(part, _)| part).collect())
    }
}

type Facts<'f> = SmallVec<[&'f Fact; 8]>;
type Goals<'f> = SmallVec<[&'f Formula; 8]>;

fn may_hold<'f>(mut goals: Goals<'f>, mut facts: Facts<'f>, budget: &mut u32) -> bool {
    let mut choices = Goals::new();
    while let Some(goal) = goals.pop() {
        match goal {
            Formula::All(parts) => goals.extend(parts),
            Formula::Any(parts) if parts.is_empty() => return false,
            Formula::Any(_) => choices.push(goal),
            Formula::Fact(fact) => facts.push(fact),
        }
    }
    let Some(left) = budget.checked_sub((1 + facts.len() + choices.len()) as u32) else {
        return true;
    };
    *budget = left;
    if !(masks_agree(&facts)
        && counters_agree(&facts)
        && ball_fits(&facts, budget)
        && counts_agree(&facts, budget))
    {
        return false;
    }
    let Some(Formula::Any(options)) = choices.pop() else {
        return true;
    };
    options.iter().any(|option| {
        may_hold(
            choices.iter().copied().chain([option]).collect(),
            facts.clone(),
            budget,
        )
    })
}

fn masks_agree(facts: &[&Fact]) -> bool {
    let (mut modes, mut owners) = (u32::MAX, u32::MAX);
    for fact in facts {
        match fact {
            Fact::Mode(bits) => modes &= bits,
            Fact::Owner(bits) => owners &= bits,
            _ => {}
        }
    }
    modes != 0 && owners != 0
}

fn counters_agree(facts: &[&Fact]) -> bool {
    const FAR: i64 = 1 << 40;
    let range = |counter: Counter, mut low: i64, mut high: i64| {
        let mut holes = SmallVec::<[i64; 4]>::new();
        for fact in facts {
            match **fact {
                Fact::Compare(which, comparison, value) if which == counter => {
                    let strict = i64::from(!comparison.equal);
                    low = if comparison.less {
                        low
                    } else {
                        low.max(value + strict)
                    };
                    high = if comparison.greater {
                        high
                    } else {
                        high.min(value - strict)
                    };
                    holes.extend((!comparison.equal).then_some(value));
                }
                _ => {}
            }
        }
        let low = (low..=high).find(|value| !holes.contains(value))?;
        Some((low, (low..=high).rfind(|value| !holes.contains(value))?))
    };
    let score = || {
        let (our, opp) = (
            range(Counter::OurGoals, 0, FAR)?,
            range(Counter::OppGoals, 0, FAR)?,
        );
        range(Counter::GoalDiff, our.0 - opp.1, our.1 - opp.0)
    };
    !facts.iter().any(|fact| matches!(fact, Fact::Compare(..)))
        || range(Counter::Time, 0, FAR).and(score()).is_some()
}

fn ball_fits(facts: &[&Fact], budget: &mut u32) -> bool {
    let mut shapes = [SmallVec::<[_; 4]>::new(), SmallVec::new()];
    let mut moving = SmallVec::<[(u64, bool); 4]>::new();
    for fact in facts {
        match fact {
            Fact::Ball(Place::Fixed(shape), inside) => shapes[usize::from(*inside)].push(shape),
            Fact::Ball(Place::Moving(key), inside) if moving.contains(&(*key, !inside)) => {
                return false;
            }
            Fact::Ball(Place::Moving(key), inside) => moving.push((*key, *inside)),
            _ => {}
        }
    }
    let [outside, inside] = shapes;
    match (&inside[..], &outside[..]) {
        ([only], []) => !only.0.is_empty(),
        _ => !is_empty(&inside, &outside, budget),
    }
}

fn counts_agree(facts: &[&Fact], budget: &mut u32) -> bool {
    let counts: SmallVec<[&Count; 4]> = facts
        .iter()
        .filter_map(|fact| {
            if let Fact::Count(count) = fact {
                Some(count)
            } else {
                None
            }
        })
        .collect();
    let Some(left) = budget.checked_sub(counts.len().pow(2) as u32) else {
        return true;
    };
    *budget = left;
    counts.iter().filter(|count| count.min > 0).all(|&count| {
        if matches!(&count.place, Place::Fixed(shape) if shape.0.is_empty()) {
            return false;
        }
        let others = || {
            counts
                .iter()
                .copied()
                .filter(|other| other.team == count.team && !std::ptr::eq(*other, count))
        };
        let is_capped = others().any(|cap| {
            count.min - count.players.without(cap.players).count() > cap.max
                && lies_within(&count.place, &cap.place, budget)
        });
        // Nobody is in two places at once.
        let mut apart = SmallVec::<[&Count; 4]>::from_slice(&[count]);
        for other in
            others().filter(|other| other.min > 0 && !other.players.and(count.players).is_empty())
        {
            if apart
                .iter()
                .all(|known| are_apart(&known.place, &other.place, budget))
            {
                apart.push(other);
            }
        }
        let available = apart
            .iter()
            .fold(Players::NONE, |all, count| all.or(count.players));
        !is_capped && apart.iter().map(|count| count.min).sum::<i32>() <= available.count()
    })
}

fn lies_within(inner: &Place, outer: &Place, budget: &mut u32) -> bool {
    inner == outer
        || matches!((inner, outer), (Place::Fixed(a), Place::Fixed(b)) if is_empty(&[a], &[b], budget))
}

fn are_apart(one: &Place, other: &Place, budget: &mut u32) -> bool {
    matches!((one, other), (Place::Fixed(a), Place::Fixed(b)) if is_empty(&[a, b], &[], budget))
}
