//! What each name stands for.

use index_vec::{Idx, IndexVec};

use super::code::{Code, Part};
use super::doubt::{Doubt, Gap};
use crate::analysis::{Names, UseId};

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
