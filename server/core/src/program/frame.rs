//! One situation being evaluated: what is remembered within it, and how much work it may take.

use index_vec::{IndexVec, index_vec};

use super::code::{Code, ConditionId, RegionId};
use super::doubt::Truth;
use super::plan::Plan;
use crate::analysis::Situation;

/// The steps that a rule may take for each of its items.
const OWN_STEPS: usize = 50;
/// Past that it borrows from what the rules of a frame share, so many steps at a time.
const LOAN: usize = 4_000;
const SHARED_STEPS: usize = 24_000_000;
const STEPS_FOR_ONE_RULE: usize = 8_000_000;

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

/// What the running rule has left.
#[derive(Clone, Copy)]
struct Allowance {
    steps: usize,
    borrowed: usize,
    is_exhausted: bool,
}

impl Allowance {
    /// For a rule of `size` items.
    fn of(size: u32) -> Self {
        Self {
            steps: OWN_STEPS * size as usize,
            borrowed: 0,
            is_exhausted: false,
        }
    }
}

pub struct Frame<'f> {
    pub code: &'f Code,
    pub plan: &'f Plan,
    pub situation: &'f Situation,
    pub memory: &'f mut Memory,
    pub stamp: u64,
    shared_steps: usize,
    /// The same for the search for reasons, which must not change a verdict.
    shared_for_reasons: usize,
    allowance: Allowance,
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
            shared_for_reasons: SHARED_STEPS / 2,
            allowance: Allowance::of(0),
        }
    }

    /// Goes on to a rule of `size` items.
    #[inline]
    pub fn start_rule(&mut self, size: u32) {
        self.repay();
        self.allowance = Allowance::of(size);
    }

    fn repay(&mut self) {
        self.shared_steps += self.allowance.steps.min(self.allowance.borrowed);
    }

    /// Looks for the reasons of a rule of `size` items.
    pub fn aside<T>(&mut self, size: u32, search: impl FnOnce(&mut Self) -> T) -> T {
        let allowance = std::mem::replace(&mut self.allowance, Allowance::of(size));
        std::mem::swap(&mut self.shared_steps, &mut self.shared_for_reasons);
        let found = search(self);
        self.repay();
        std::mem::swap(&mut self.shared_steps, &mut self.shared_for_reasons);
        self.allowance = allowance;
        found
    }

    /// Returns whether the rule may go on. If not, what is left of it is undecided.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> bool {
        if steps > self.allowance.steps && !self.borrow(steps) {
            return false;
        }
        self.allowance.steps -= steps;
        true
    }

    #[cold]
    fn borrow(&mut self, steps: usize) -> bool {
        crate::cancel::checkpoint();
        let loan = steps.max(LOAN);
        if loan > self.steps_to_borrow() {
            (self.allowance.steps, self.allowance.is_exhausted) = (0, true);
            return false;
        }
        self.shared_steps -= loan;
        self.allowance.steps += loan;
        self.allowance.borrowed += loan;
        true
    }

    fn steps_to_borrow(&self) -> usize {
        match self.allowance.is_exhausted {
            true => 0,
            false => self
                .shared_steps
                .min(STEPS_FOR_ONE_RULE - self.allowance.borrowed),
        }
    }

    pub fn steps_left(&self) -> usize {
        self.allowance.steps + self.steps_to_borrow()
    }

    pub fn is_exhausted(&self) -> bool {
        self.allowance.is_exhausted
    }
}
