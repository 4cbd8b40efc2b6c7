//! Splits a goal into cases, until one can be met or all are ruled out.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::branch::{Branch, Wish};
use super::cases::{Case, Step, cases};
use super::placing::{Demand, Layout, Placer, random_layout, random_point};
use super::proofs::rules_out;
use super::{Answer, Goal};
use crate::analysis::{Situation, Vec2, laws};
use crate::program::landmarks::{Body, Landmarks, Term, TermId, mode_bit};

/// What one search may take, unless it is told less. A unit is about one test of a point.
const WORK: usize = 400_000;
const STEP_WORK: usize = 4;
const CASE_WORK: usize = 40;
/// The work that failed cases may take before a proof is sought for all of them at once.
const PATIENCE: usize = 20_000;
/// Choices within choices, each of which takes room on the stack.
const DEPTH: usize = 200;

pub struct Search<'s> {
    landmarks: &'s Landmarks<'s>,
    laws: TermId,
    random: Rng,
    work: usize,
    limit: usize,
    /// No case has been dropped on less than a proof.
    is_exact: bool,
}

impl<'s> Search<'s> {
    pub(super) fn new(landmarks: &'s Landmarks<'s>, laws: TermId, seed: u64) -> Self {
        Self {
            landmarks,
            laws,
            random: Rng::with_seed(seed),
            work: 0,
            limit: WORK,
            is_exact: true,
        }
    }

    pub fn within(self, limit: usize) -> Self {
        Self {
            limit: limit.min(WORK),
            ..self
        }
    }

    /// What it has taken so far.
    pub fn work(&self) -> usize {
        self.work
    }

    pub fn find(&mut self, goal: &Goal) -> Answer {
        match self.solve(goal) {
            Some(branch) => Answer::Found(branch.situation(&mut self.random)),
            None if self.is_exact => Answer::Impossible,
            None => Answer::GaveUp,
        }
    }

    pub(super) fn extremes(&mut self, goal: &Goal) -> Vec<Situation> {
        let Some(branch) = self.solve(goal) else {
            return Vec::new();
        };
        let situation = branch.situation(&mut self.random);
        let points = self.placer(&branch).extremes(Body::BALL).into_iter();
        Vec::from_iter(points.map(|at| Situation {
            ball: Some(at),
            ..situation
        }))
    }

    fn solve(&mut self, goal: &Goal) -> Option<Branch> {
        crate::cancel::checkpoint();
        let mut branch = Branch::new(random_layout(&mut self.random));
        if self.random.bool() {
            self.scatter(goal, &mut branch.layout);
        }
        branch.modes = goal.mode.map_or(branch.modes, mode_bit);
        let holds = goal
            .holds
            .iter()
            .chain(goal.is_lawful.then_some(&self.laws));
        let fails = goal.fails.iter().map(|term| Wish::new(*term, false));
        let wishes = holds.map(|term| Wish::new(*term, true)).chain(fails);
        let case = wishes.map(Step::Wish).collect();
        self.follow(branch, case, 0)
    }

    /// Whom a variable stands for also depends on the players that no demand moves. Left anywhere on
    /// the pitch they would seldom be in a small region, so this puts them in and around the goal's.
    fn scatter(&mut self, goal: &Goal, layout: &mut Layout) {
        let Landmarks { terms, areas, .. } = self.landmarks;
        let mut waiting = [goal.holds.clone(), goal.fails.clone()].concat();
        let (mut seen, mut regions) = (FxHashSet::default(), Vec::new());
        while let Some(id) = waiting.pop() {
            self.work += 1;
            match terms.get(id) {
                _ if !terms.has_variables(id) || !seen.insert(id) => {}
                Term::And(parts) | Term::Or(parts) | Term::Scope(parts) => waiting.extend(parts),
                Term::Not(inner) => waiting.push(*inner),
                Term::BallIn(area) | Term::StandsIn(_, _, area, _) => {
                    let shape = areas.locate(*area, |_| Vec2::default());
                    regions.extend(
                        shape
                            .bounds()
                            .and_then(|it| it.grown(2.0).intersection(laws::pitch())),
                    );
                }
                _ => {}
            }
        }
        for at in layout {
            if let Some(bounds) = self.random.choice(&regions) {
                *at = random_point(*bounds, &mut self.random);
            }
        }
    }

    fn give_up<T>(&mut self) -> Option<T> {
        self.is_exact = false;
        None
    }

    fn follow(&mut self, mut branch: Branch, mut case: Case, depth: usize) -> Option<Branch> {
        let mut cases = loop {
            while let Some(step) = case.pop() {
                self.work += STEP_WORK;
                if self.work > self.limit || depth > DEPTH {
                    return self.give_up();
                }
                if !self.take(&mut branch, step, &mut case) {
                    return None;
                }
            }
            match self.next_choice(&mut branch) {
                Some(mut cases) if cases.len() <= 1 => case = cases.pop()?,
                cases => break cases,
            }
        };
        // Terms may yet rule the branch out, which is cheaper and is a proof.
        if cases.is_none() || !self.is_exact {
            let limit = self.limit;
            let Some(layout) = self.placer(&branch).place(limit) else {
                self.is_exact = self.is_exact
                    && rules_out(&self.landmarks.areas, &branch.demands, &mut self.work);
                return None;
            };
            branch.layout = layout;
        }
        let Some(cases) = &mut cases else {
            return Some(branch);
        };
        self.random.shuffle(cases);
        let mut proof_due = Some(self.work + PATIENCE);
        for case in cases.drain(..) {
            // What the cases share may be impossible, and each would fail on it afresh.
            if proof_due.take_if(|due| self.work > *due).is_some()
                && self.is_exact
                && rules_out(&self.landmarks.areas, &branch.demands, &mut self.work)
            {
                return None;
            }
            if self.work > self.limit {
                return self.give_up();
            }
            self.work += CASE_WORK + branch.taken.len() + branch.entered.len();
            if let Some(found) = self.follow(branch.clone(), case, depth + 1) {
                return Some(found);
            }
        }
        None
    }

    fn placer<'b>(&'b mut self, branch: &'b Branch) -> Placer<'b> {
        let chosen = |slot| branch.variables.get(&slot)?.chosen.iter().next();
        Placer::new(
            &self.landmarks.areas,
            &branch.demands,
            branch.layout,
            Box::new(chosen),
            &mut self.random,
            &mut self.work,
        )
    }

    /// Returns whether the branch is still possible. Adds what follows from the step to `more`.
    fn take(&self, branch: &mut Branch, step: Step, more: &mut Case) -> bool {
        match step {
            Step::Wish(wish) => self.wish(branch, wish, more),
            Step::Reopen(wish) => {
                branch.open.push(wish);
                true
            }
            Step::Demand(demand) => branch.demand(&self.landmarks.areas, demand),
            Step::Owners(set) => {
                branch.owners &= set;
                branch.owners != 0
            }
            Step::Bind(slot, variable) => {
                branch.variables.insert(slot, variable);
                true
            }
        }
    }

    fn wish(&self, branch: &mut Branch, wish: Wish, more: &mut Case) -> bool {
        let (terms, is_true) = (&self.landmarks.terms, wish.is_true);
        if !terms.has_variables(wish.term)
            && *terms.get(wish.term) != Term::Gap
            && let Some(earlier) = branch.taken.insert(wish.term, is_true)
        {
            return earlier == is_true;
        }
        if terms.has_variables(wish.term) && !branch.entered.insert(wish) {
            return true;
        }
        let side = |set: u32| if is_true { set } else { !set };
        match (terms.get(wish.term), is_true) {
            (Term::And(parts) | Term::Scope(parts), true) | (Term::Or(parts), false) => {
                more.extend(
                    parts
                        .iter()
                        .rev()
                        .map(|&term| Step::Wish(Wish { term, ..wish })),
                );
            }
            (&Term::Not(term), _) => more.push(Step::Wish(Wish {
                term,
                is_true: !is_true,
                is_under_not: true,
            })),
            (&Term::Modes(set), _) => branch.modes &= side(set),
            (&Term::Owners(set), _) => more.push(Step::Owners(side(set))),
            (&Term::AtMost(counter, value), _) => return branch.limit(counter, value, is_true),
            (&Term::AtLeast(bodies, area, count), true) => {
                more.push(Step::Demand(Demand::new(bodies, area, count, 11)));
            }
            (&Term::AtLeast(bodies, area, count), false) => {
                more.push(Step::Demand(Demand::new(bodies, area, 0, count - 1)));
            }
            (Term::Gap, _) => {}
            _ => branch.open.push(wish),
        }
        branch.modes != 0
    }

    /// Of a wish that one part can meet, the parts that still may, or else one that already does.
    fn live_parts(&self, branch: &Branch, wish: Wish) -> Option<Vec<TermId>> {
        let terms = &self.landmarks.terms;
        let (Term::And(parts) | Term::Or(parts) | Term::Scope(parts)) = terms.get(wish.term) else {
            return None;
        };
        let mut live = Vec::new();
        for &part in parts {
            match branch.knows(terms, part, 1) {
                Some(truth) if truth == wish.is_true => return Some(vec![part]),
                Some(_) => {}
                None => live.push(part),
            }
        }
        Some(live)
    }

    /// The cases of the open wish that has the fewest. Variables come in the evaluator's order.
    fn next_choice(&mut self, branch: &mut Branch) -> Option<Vec<Case>> {
        let terms = &self.landmarks.terms;
        let mut best: Option<((u8, usize), _, _)> = None;
        for (index, &wish) in branch.open.iter().enumerate() {
            let live = self.live_parts(branch, wish);
            self.work += STEP_WORK * live.as_ref().map_or(1, Vec::len);
            let turn = match (terms.get(wish.term), live.as_ref().map(Vec::len)) {
                (_, Some(count @ ..=1)) => (0, count),
                (_, Some(count)) if wish.term == self.laws => (7, count),
                (_, Some(count)) if !terms.has_variables(wish.term) => (1, count),
                (_, Some(count)) => (if wish.is_true { 3 } else { 5 }, count),
                _ if wish.is_under_not => (6, 0),
                _ if !wish.is_true => (4, 0),
                (Term::Owns(..), _) => (2, 0),
                (Term::IsAmong(..), _) => (2, 1),
                _ => (2, 2),
            };
            if best.as_ref().is_none_or(|(least, ..)| turn < *least) {
                best = Some((turn, index, live));
            }
            if turn.0 == 0 {
                break;
            }
        }
        let (_, index, live) = best?;
        let wish = branch.open.remove(index);
        let Some(live) = live else {
            self.is_exact = false;
            return Some(cases(self.landmarks, branch, wish, &mut self.random));
        };
        let case = |term| vec![Step::Wish(Wish { term, ..wish })];
        Some(live.into_iter().map(case).collect())
    }
}
