//! What each name stands for.

use index_vec::{Idx, IndexVec};

use super::code::{Code, Part};
use super::doubt::Gap;
use crate::analysis::{Names, NodeId, UseId};

/// For each use of a name, the number of what it stands for among those of its kind.
pub struct Links(IndexVec<UseId, Result<usize, Gap>>);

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

    pub fn follow<Id: Idx>(&self, part: Part<Id>) -> Result<Id, Gap> {
        match part {
            Part::Written(id) => Ok(id),
            Part::Named(usage) => self.0[usage].map(Id::from_usize),
        }
    }
}

pub fn origin(names: &Names, id: UseId) -> NodeId {
    let usage = &names.uses[id];
    NodeId {
        message: usage.message,
        element: usage.reference.element,
    }
}

/// Follows a name, through any others that it stands for.
fn link(code: &Code, names: &Names, mut id: UseId) -> Result<usize, Gap> {
    loop {
        let target = names.uses[id]
            .target
            .ok_or(Gap::Undefined(origin(names, id)))?;
        if !names.def(target).can_expand() {
            return Err(Gap::Endless(origin(names, id)));
        }
        match code.bodies[target] {
            Part::Written(number) => return Ok(number),
            Part::Named(next) => id = next,
        }
    }
}
