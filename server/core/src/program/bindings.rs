//! What variables stand for.

use smallvec::SmallVec;

use super::code::{Set, VariableId};
use super::doubt::{Doubt, Truth};
use crate::analysis::Players;

/// Says which variables a part may have. Past 64, several share a bit, so it can only rule one out.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Mask(u64);

impl Mask {
    pub const NONE: Self = Self(0);

    pub fn of(variables: &[VariableId]) -> Self {
        Self(
            variables
                .iter()
                .fold(0, |bits, id| bits | 1 << (id.raw() % 64)),
        )
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Players who are certainly meant, and those who may be, given what is unknown.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Selection {
    pub sure: Players,
    pub possible: Players,
    /// It has somebody, though perhaps nobody for sure.
    pub has_somebody: bool,
    pub doubt: Doubt,
}

impl Selection {
    pub fn exactly(players: Players) -> Self {
        Self::new(players, players, Doubt::NONE)
    }

    pub fn unknown(doubt: Doubt) -> Self {
        Self::new(Players::NONE, Players::ALL, doubt)
    }

    pub fn new(sure: Players, possible: Players, doubt: Doubt) -> Self {
        Self {
            sure,
            possible,
            has_somebody: !sure.is_empty(),
            doubt: if sure == possible { Doubt::NONE } else { doubt },
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self::new(
            self.sure.and(other.sure),
            self.possible.and(other.possible),
            self.doubt.and(other.doubt),
        )
    }

    pub fn or(self, other: Self) -> Self {
        Self::new(
            self.sure.or(other.sure),
            self.possible.or(other.possible),
            self.doubt.and(other.doubt),
        )
    }
}

/// A slot for each variable that is bound and still needed, in the order of their ids.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bindings(SmallVec<[(VariableId, Selection); 1]>);

impl Bindings {
    pub fn get(&self, variable: VariableId) -> Option<Selection> {
        Some(self.0[self.slot(variable).ok()?].1)
    }

    pub fn bind(&mut self, variable: VariableId, selection: Selection) {
        match self.slot(variable) {
            Ok(slot) => self.0[slot].1 = selection,
            Err(slot) => self.0.insert(slot, (variable, selection)),
        }
    }

    fn slot(&self, variable: VariableId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&variable, |(id, _)| *id)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Forgetting the others lets ways that differ only in them become one.
    pub fn keeping(&self, is_needed: impl Fn(VariableId) -> bool) -> Self {
        let mut kept = SmallVec::new();
        for slot in self.0.iter().filter(|(id, _)| is_needed(*id)) {
            kept.push(*slot);
        }
        Self(kept)
    }

    /// Who a set stands for. `unbound` says who a variable does that has no slot.
    #[inline(always)]
    pub fn select(&self, set: &Set, unbound: impl Fn(VariableId) -> Selection) -> Selection {
        let mut selection = Selection::exactly(set.numbers);
        for &variable in &set.variables {
            selection = selection.or(self.get(variable).unwrap_or_else(|| unbound(variable)));
        }
        selection
    }
}

/// One way in which conditions hold, or would if the doubt turned out right.
#[derive(Clone, Default)]
pub struct Way {
    pub bindings: Bindings,
    pub doubt: Doubt,
}

pub type Variables = SmallVec<[VariableId; 4]>;

pub type Ways = SmallVec<[Way; 1]>;

pub fn truth_of(ways: &[Way]) -> Truth {
    ways.iter()
        .fold(Truth::NO, |truth, way| truth.or(Truth::unless(way.doubt)))
}

/// Makes one of the ways that bind alike.
pub fn merge(ways: &mut Ways) {
    if ways.len() > 1 {
        ways.sort_unstable_by(|a, b| (&a.bindings, a.doubt).cmp(&(&b.bindings, b.doubt)));
        ways.dedup_by(|later, kept| {
            let is_same = later.bindings == kept.bindings;
            if is_same && !kept.doubt.is_none() {
                kept.doubt = kept.doubt.and(later.doubt);
            }
            is_same
        });
    }
}
