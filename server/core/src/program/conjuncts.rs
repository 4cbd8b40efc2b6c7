//! The order in which the parts of an `and` are tried.

use index_vec::IndexVec;

use super::bindings::Mask;
use super::code::{Code, Condition, ConditionId, Part};
use super::links::Links;
use super::traits::Traits;

#[derive(Clone, Copy)]
pub struct Conjunct {
    pub part: Part<ConditionId>,
    /// The variables of the parts that follow.
    pub later: Mask,
}

/// What picks players goes before what counts them, and what only reads them goes last, so that the
/// written order does not matter. `None` if there are more than `limit` parts.
pub fn conjuncts(
    code: &Code,
    links: &Links,
    traits: &IndexVec<ConditionId, Traits>,
    condition: ConditionId,
    limit: usize,
) -> Option<Vec<Conjunct>> {
    let (mut waiting, mut parts, mut seen) = (vec![Part::Written(condition)], Vec::new(), 0);
    while let Some(part) = waiting.pop() {
        let known = links
            .follow(part)
            .map(|id| (&code.conditions[id].0, traits[id]));
        let variables = known.map_or(Mask::NONE, |(_, traits)| traits.variables);
        let turn = match known {
            Ok((Condition::And(inner), _)) if seen == 0 || variables != Mask::NONE => {
                seen = Some(seen + inner.len()).filter(|seen| *seen <= limit)?;
                waiting.extend(inner.iter().rev());
                continue;
            }
            _ if variables == Mask::NONE => 0,
            Ok((Condition::Not(_), _)) => 4,
            Ok((_, Traits { reads: true, .. })) => 3,
            Ok((Condition::Count(count), _)) if count.test.region().is_none() => 1,
            _ => 2,
        };
        parts.push((turn, part, variables));
    }
    parts.sort_by_key(|(turn, ..)| *turn);
    let (mut conjuncts, mut later) = (Vec::with_capacity(parts.len()), Mask::NONE);
    for (_, part, variables) in parts.into_iter().rev() {
        conjuncts.push(Conjunct { part, later });
        later = later.or(variables);
    }
    conjuncts.reverse();
    Some(conjuncts)
}
