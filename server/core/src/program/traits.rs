//! What a condition or region depends on, once its names are resolved.

use index_vec::{IndexVec, index_vec};

use super::bindings::Mask;
use super::code::{Code, Condition, ConditionId, Part, Region, RegionId, Test};
use super::links::Links;
use crate::analysis::Anchor;

/// Of a condition or region, with every name in it written out.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub variables: Mask,
    /// Some variable in it stands where it is not bound: in a point, or in the set of `unum`.
    pub reads: bool,
    /// Some region in it depends on the situation, or cannot be worked out.
    pub moves: bool,
}

impl Traits {
    fn or(self, other: Self) -> Self {
        Self {
            variables: self.variables.or(other.variables),
            reads: self.reads || other.reads,
            moves: self.moves || other.moves,
        }
    }
}

/// Works out the traits of each part once. A name may lead to a later part, so no order will do.
pub struct Survey<'p> {
    code: &'p Code,
    links: &'p Links,
    conditions: IndexVec<ConditionId, Option<Traits>>,
    regions: IndexVec<RegionId, Option<Traits>>,
}

impl<'p> Survey<'p> {
    pub fn all(
        code: &'p Code,
        links: &'p Links,
    ) -> (IndexVec<ConditionId, Traits>, IndexVec<RegionId, Traits>) {
        let mut survey = Self {
            code,
            links,
            conditions: index_vec![None; code.conditions.len()],
            regions: index_vec![None; code.regions.len()],
        };
        let conditions = code
            .conditions
            .indices()
            .map(|id| survey.condition(Part::Written(id)))
            .collect();
        (
            conditions,
            code.regions
                .indices()
                .map(|id| survey.region(Part::Written(id)))
                .collect(),
        )
    }

    fn condition(&mut self, part: Part<ConditionId>) -> Traits {
        let Ok(id) = self.links.follow(part) else {
            return Traits::default();
        };
        if let Some(known) = self.conditions[id] {
            return known;
        }
        let of_set = |variables, reads| Traits {
            variables: Mask::of(variables),
            reads,
            moves: false,
        };
        let traits = match &self.code.conditions[id].0 {
            Condition::Constant(_)
            | Condition::Mode(_)
            | Condition::Compare(..)
            | Condition::Owner(..) => Traits::default(),
            Condition::And(parts) | Condition::Or(parts) => parts
                .iter()
                .fold(Traits::default(), |all, part| all.or(self.condition(*part))),
            Condition::Not(inner) => self.condition(*inner),
            Condition::BallIn(region) => self.region(*region),
            Condition::Count(count) => of_set(&count.set.variables, false).or(match &count.test {
                Test::Owns(_) => Traits::default(),
                Test::IsAmong(others) => of_set(&others.variables, !others.variables.is_empty()),
                Test::StandsIn(_, region) => self.region(*region),
            }),
        };
        *self.conditions[id].insert(traits)
    }

    fn region(&mut self, part: Part<RegionId>) -> Traits {
        let Ok(id) = self.links.follow(part) else {
            return Traits {
                moves: true,
                ..Traits::default()
            };
        };
        if let Some(known) = self.regions[id] {
            return known;
        }
        let traits = match &self.code.regions[id].0 {
            Region::Union(parts) => parts
                .iter()
                .fold(Traits::default(), |all, part| all.or(self.region(*part))),
            Region::Figure { figure, folded, .. } => {
                let mut variables = Mask::NONE;
                figure.anchors(|anchor| {
                    if let Anchor::Variable(_, id) = anchor {
                        variables = variables.or(Mask::of(&[*id]));
                    }
                });
                Traits {
                    variables,
                    reads: variables != Mask::NONE,
                    moves: folded.is_none(),
                }
            }
        };
        *self.regions[id].insert(traits)
    }
}
