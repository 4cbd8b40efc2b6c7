//! What each name stands for.

use index_vec::{Idx, IndexVec};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::code::{Code, Part, Region, RegionId, VariableId};
use super::doubt::{Doubt, Gap};
use crate::analysis::{Figure, Names, UseId};

/// For each use of a name, the number of what it stands for among those of its kind.
pub struct Links(IndexVec<UseId, Result<u32, Doubt>>);

impl Links {
    pub fn new(code: &Code, names: &Names) -> Self {
        Self(
            names
                .uses
                .indices()
                .map(|id| link(code, names, id))
                .collect(),
        )
    }

    pub fn follow<Id: Idx>(&self, part: Part<Id>) -> Result<Id, Doubt> {
        match part {
            Part::Written(id) => Ok(id),
            Part::Named(usage) => self.0[usage].map(|number| Id::from_usize(number as usize)),
        }
    }

    /// The figures of a region, in their order. What is named twice comes once.
    pub fn figures<'c>(
        &self,
        code: &'c Code,
        region: Part<RegionId>,
    ) -> impl Iterator<Item = Result<(RegionId, &'c Figure<VariableId>), Doubt>> {
        let (mut waiting, mut seen) = (SmallVec::from_buf([region]), FxHashSet::default());
        let outermost = self.follow(region).ok();
        std::iter::from_fn(move || {
            loop {
                let id = match self.follow(waiting.pop()?) {
                    Ok(id) => id,
                    Err(gap) => return Some(Err(gap)),
                };
                match &code.regions[id].0 {
                    // A lone figure, which is common, allocates nothing.
                    _ if Some(id) != outermost && !seen.insert(id) => {}
                    Region::Union(parts) => waiting.extend(parts.iter().rev().copied()),
                    Region::Figure { figure, .. } => return Some(Ok((id, &**figure))),
                }
            }
        })
    }
}

/// Follows a name, through any others that it stands for.
fn link(code: &Code, names: &Names, mut id: UseId) -> Result<u32, Doubt> {
    loop {
        let target = names.uses[id].target.ok_or(Gap::Undefined(id))?;
        if !names.def(target).can_expand() {
            return Err(Gap::Endless(id).into());
        }
        match code.bodies[target] {
            Part::Written(number) => return Ok(number as u32),
            Part::Named(next) => id = next,
        }
    }
}
