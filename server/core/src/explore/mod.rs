//! Finds situations in which given rules hold and others fail.
//!
//! `search` splits the conditions into cases and narrows the mode, the owner, the time and the score.
//! `placing` then moves the ball and the players to `points` on and between the regions' own edges.
//! Only an `Evaluator` says what a situation comes to, so evaluate what is found.

mod branch;
mod cases;
mod placing;
mod points;
mod proofs;
mod search;
mod simplify;

use rustc_hash::FxHashSet;

use crate::analysis::laws::{self, Law};
use crate::analysis::{NodeId, PlayMode, Players, Situation};
use crate::model::{Counter, Team};
use crate::program::landmarks::{Bodies, Landmarks, Outline, Source, Term, TermId, mode_bit};
use crate::program::{Program, RuleState, Verdict};
use search::Search;
pub use simplify::{is_lawful, simplify};

/// For a rule with variables, at which a search can only aim.
const ATTEMPTS: u64 = 24;

/// `holds` and `fails` are guards of sources or rules.
#[derive(Clone, Default)]
pub struct Goal {
    pub holds: Vec<TermId>,
    pub fails: Vec<TermId>,
    pub mode: Option<PlayMode>,
    /// Keeps to what the referee allows.
    pub is_lawful: bool,
}

#[allow(clippy::large_enum_variant, reason = "it is returned, never stored")]
pub enum Answer {
    /// Every part is given. What the goal leaves open is drawn at random.
    Found(Situation),
    /// That is proved.
    Impossible,
    GaveUp,
}

pub struct Explorer<'p> {
    pub landmarks: Landmarks<'p>,
    outlines: Vec<Outline<'p>>,
    /// It holds in the situations that the referee allows.
    laws: TermId,
}

impl<'p> Explorer<'p> {
    /// The other methods take a program by its index here.
    pub fn new(programs: &[&'p Program]) -> Self {
        let (mut landmarks, mut outlines, mut cases) = (Landmarks::default(), vec![], vec![]);
        for program in programs {
            outlines.push(landmarks.read(program));
        }
        for mode in laws::modes() {
            cases.push(law_of(&mut landmarks, mode));
        }
        Self {
            laws: landmarks.terms.any(cases),
            landmarks,
            outlines,
        }
    }

    pub fn sources(&self, program: usize) -> &[Source<'p>] {
        &self.outlines[program].sources
    }

    /// Its active rules and tokens, also the nested ones, each with its guard.
    pub fn rules(&self, program: usize) -> &[(NodeId, TermId)] {
        &self.outlines[program].rules
    }

    /// The same seed gives the same answer.
    pub fn find(&self, goal: &Goal, seed: u64) -> Answer {
        self.search(seed).find(goal)
    }

    /// One answer, with the ball as far as it can go toward each side and corner of the pitch.
    pub fn extremes(&self, goal: &Goal, seed: u64) -> Vec<Situation> {
        self.search(seed).extremes(goal)
    }

    pub fn search(&self, seed: u64) -> Search<'_> {
        Search::new(&self.landmarks, self.laws, seed)
    }

    /// Lawful situations in which each rule holds, and fails, and some for each mode.
    pub fn situations(&self, program: usize) -> Vec<Situation> {
        let lawful = Goal {
            is_lawful: true,
            ..Goal::default()
        };
        let mut goals = Vec::from_iter(laws::modes().map(|mode| Goal {
            mode: Some(mode),
            ..lawful.clone()
        }));
        let mut seen = FxHashSet::default();
        for &(_, guard) in self.rules(program) {
            if seen.insert(guard) {
                let [mut holds, mut fails] = [lawful.clone(), lawful.clone()];
                holds.holds.push(guard);
                fails.fails.push(guard);
                goals.extend([holds, fails]);
            }
        }
        let answers = (0..).zip(goals).map(|(seed, goal)| self.find(&goal, seed));
        let found = answers.filter_map(|answer| match answer {
            Answer::Found(situation) => Some(situation),
            Answer::Impossible | Answer::GaveUp => None,
        });
        found.collect()
    }
}

fn law_of(landmarks: &mut Landmarks, mode: PlayMode) -> TermId {
    let (law, Landmarks { terms, areas, .. }) = (Law::of(mode), landmarks);
    let ball = areas.of_rectangles(&law.ball);
    let mut parts = vec![
        terms.add(Term::Modes(mode_bit(mode))),
        terms.at_least(Bodies::BALL, ball, 1),
    ];
    for (team, bounds) in std::iter::zip([Team::Our, Team::Opp], law.players) {
        let area = areas.of_rectangles(&[bounds]);
        parts.push(terms.at_least(Bodies::players(team, Players::ALL), area, 11));
    }
    if let Some(team) = law.scorer {
        let goals = [Counter::OurGoals, Counter::OppGoals][team as usize];
        let has_none = terms.add(Term::AtMost(goals as usize, 0));
        parts.push(terms.not(has_none));
    }
    terms.all(parts)
}

/// A simple situation in which a rule or token holds, lawful if one is found. It keeps what it can
/// of the `present` one. `rule` is a `RuleState::origin`.
pub fn situation_for(program: &Program, rule: NodeId, present: &Situation) -> Option<Situation> {
    let (explorer, mut evaluator) = (Explorer::new(&[program]), program.evaluator());
    let mut holds = |situation: &Situation| {
        let mut rules = (evaluator.evaluate(situation).rules()).flat_map(RuleState::with_nested);
        rules.any(|state| state.origin() == rule && state.verdict() == Verdict::Holds)
    };
    // It holds only with a directive, which may be in a rule that it has inside or names.
    let rules = explorer.rules(0);
    let start = rules.iter().position(|(origin, _)| *origin == rule)?;
    let later = rules[start..].iter().chain(&rules[..start]);
    for is_lawful in [true, false] {
        let tries = later.clone().cycle().take(rules.len() + ATTEMPTS as usize);
        let own = std::iter::repeat_n(&rules[start], ATTEMPTS as usize);
        for (seed, (_, guard)) in (0..).zip(own.chain(tries)) {
            let goal = Goal {
                holds: vec![rules[start].1, *guard],
                is_lawful,
                ..Goal::default()
            };
            match explorer.find(&goal, seed) {
                Answer::Found(found) if holds(&found) => {
                    let found = simplify::bring_near(found, present, &mut holds);
                    let simple = simplify(found, is_lawful, &mut holds);
                    return Some(simplify::bring_near(simple, present, holds));
                }
                Answer::Impossible if seed == 0 => break,
                _ => {}
            }
        }
    }
    None
}

#[cfg(test)]
mod tests;
