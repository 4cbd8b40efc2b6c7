//! One situation being evaluated: what is remembered within it, and how much work it may take.

use index_vec::{IndexVec, index_vec};

use super::code::{Code, ConditionId, RegionId};
use super::doubt::Truth;
use super::plan::Plan;
use crate::analysis::Situation;

/// The steps that the rules of one frame share, and the most of them that one rule may take.
const SHARED_STEPS: i64 = 24_000_000;
const RULE_STEPS: i64 = 8_000_000;
/// What a rule may take for each of its items, however little the others have left.
const OWN_STEPS: i64 = 50;

/// Kept from frame to frame. A stamp tells what is from this one, so nothing needs clearing.
pub struct Memory {
    stamp: u64,
    pub conditions: IndexVec<ConditionId, (u64, Truth)>,
    pub ball_in: IndexVec<RegionId, (u64, Truth)>,
    /// The last walk that entered each region.
    pub entered: IndexVec<RegionId, u64>,
}

impl Memory {
    pub fn new(code: &Code) -> Self {
        Self {
            stamp: 0,
            conditions: index_vec![(0, Truth::NO); code.conditions.len()],
            ball_in: index_vec![(0, Truth::NO); code.regions.len()],
            entered: index_vec![0; code.regions.len()],
        }
    }

    pub fn new_stamp(&mut self) -> u64 {
        self.stamp += 1;
        self.stamp
    }
}

pub struct Frame<'f> {
    pub code: &'f Code,
    pub plan: &'f Plan,
    pub situation: &'f Situation,
    pub memory: &'f mut Memory,
    pub stamp: u64,
    shared_steps: i64,
    /// What the running rule has left.
    steps: i64,
}

impl<'f> Frame<'f> {
    pub fn new(
        code: &'f Code,
        plan: &'f Plan,
        situation: &'f Situation,
        memory: &'f mut Memory,
    ) -> Self {
        Self {
            code,
            plan,
            situation,
            stamp: memory.new_stamp(),
            memory,
            shared_steps: SHARED_STEPS,
            steps: 0,
        }
    }

    /// Works on a rule of `size` items.
    pub fn metered<T>(&mut self, size: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, lent) = (self.steps, self.shared_steps.min(RULE_STEPS));
        self.shared_steps -= lent;
        self.steps = lent + OWN_STEPS * i64::from(size);
        let result = work(self);
        if self.steps < lent {
            crate::cancel::checkpoint();
        }
        self.shared_steps += self.steps.max(0).min(lent);
        self.steps = outer;
        result
    }

    /// Returns whether the rule may go on. If not, what is left of it is undecided.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps -= steps as i64;
        !self.is_exhausted()
    }

    pub fn steps_left(&self) -> usize {
        self.steps.max(0) as usize
    }

    pub fn is_exhausted(&self) -> bool {
        self.steps < 0
    }
}
