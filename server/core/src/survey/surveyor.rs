//! What the three searches share: the script's orders, ways to try situations, and a limit on work.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::modes::{self, Modes, Openings};
use super::{Kind, Survey};
use crate::analysis::{Anchor, Script, Shape, Situation, Vec2};
use crate::explore::{self, Answer, Explorer, Goal};
use crate::language::Sort;
use crate::lints::tactics::{Allowances, cite};
use crate::model::Team;
use crate::print::verdict;
use crate::program::landmarks::{AreaId, Source, SourceKey, TermId, sourced_orders};
use crate::program::{Evaluation, Evaluator, Order, Program};

/// What the search for one kind may take, in the explorer's units.
const WORK: usize = 400_000_000;
/// Roughly, in those units, what it takes to start a search, and to evaluate a rule.
const SEARCH_WORK: usize = 200;
const EXTREMES_WORK: usize = 5_000;
const RULE_WORK: usize = 3;

const ATTEMPTS: u64 = 8;

/// The index of a source.
pub type SourceId = usize;

pub struct Surveyor<'p> {
    pub script: &'p Script,
    pub explorer: Explorer<'p>,
    /// What our players are ordered. Descriptions are left out.
    pub sources: Rc<[Source<'p>]>,
    /// For each source, whether an `allow` comment covers it for the kind that is being looked for.
    pub is_allowed: Vec<bool>,
    pub result: Survey,
    ids: FxHashMap<SourceKey, SourceId>,
    evaluator: Evaluator<'p>,
    openings: Openings,
    work: usize,
}

/// An order that is given for certain, and whose region is known.
pub struct Given<'e> {
    pub source: SourceId,
    pub order: Order<'e>,
    pub shape: Option<Shape>,
}

/// One situation, evaluated.
pub struct Sample<'s> {
    pub evaluation: &'s Evaluation<'s>,
    situation: &'s Situation,
    ids: &'s FxHashMap<SourceKey, SourceId>,
    script: &'s Script,
}

impl<'s> Sample<'s> {
    pub fn given(&self, is_wanted: impl Fn(SourceId) -> bool) -> Vec<Given<'s>> {
        let given = sourced_orders(self.evaluation).filter_map(|(key, order)| {
            let source = self.ids.get(&key).copied().filter(|it| is_wanted(*it))?;
            let shape = order.shape(self.situation).ok()?;
            Some(Given {
                source,
                order,
                shape,
            })
        });
        given.collect()
    }

    /// The action, and where it is written.
    pub fn words(&self, Given { order, .. }: &Given) -> String {
        let action = verdict::order(self.script, self.evaluation, order);
        format!(
            "`{action}` by {}",
            cite(self.script, order.rule, order.origin)
        )
    }
}

pub fn is_place(source: &Source) -> bool {
    places(source.says.action, source.says.negated)
}

pub fn places(action: &str, negated: bool) -> bool {
    !negated && matches!(action, "pos" | "home")
}

pub fn lawful(holds: Vec<TermId>) -> Goal {
    Goal {
        holds,
        is_lawful: true,
        ..Goal::default()
    }
}

impl<'p> Surveyor<'p> {
    pub fn new(script: &'p Script, program: &'p Program) -> Self {
        let explorer = Explorer::new(&[program]);
        let is_order = |it: &&Source| it.says.team == Team::Our && !it.says.is_model;
        let sources: Rc<[_]> = explorer
            .sources(0)
            .iter()
            .filter(is_order)
            .cloned()
            .collect();
        Self {
            script,
            explorer,
            ids: sources.iter().map(Source::key).zip(0..).collect(),
            sources,
            is_allowed: Vec::new(),
            result: Survey::default(),
            evaluator: program.evaluator(),
            openings: Openings::default(),
            work: 0,
        }
    }

    pub fn start(&mut self, kind: Kind) {
        let (script, mut allowances) = (self.script, Allowances::default());
        (self.work, self.is_allowed) = (0, Vec::new());
        for source in self.sources.iter() {
            let (rule, action) = (script.node(source.rule), script.node(source.origin));
            let region = action.arg_of(Sort::Region);
            let written = region.and_then(|it| script.definitions().written_out(it).ok());
            let mut nodes = [rule, action].into_iter().chain(region).chain(written);
            let is_covered = nodes.any(|it| allowances.cover(kind.lint(), it.message, it.span()));
            self.is_allowed.push(is_covered);
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.work > WORK
    }

    pub fn spend(&mut self, work: usize) {
        self.work += work;
    }

    pub fn find(&mut self, goal: &Goal, seed: u64) -> Answer {
        let mut search = self.explorer.search(seed);
        let answer = search.find(goal);
        self.work += SEARCH_WORK + search.work();
        answer
    }

    /// With variables a search only aims, so one that gives up is worth repeating.
    pub fn persist(&mut self, goal: &Goal) -> Answer {
        let terms = &self.explorer.landmarks.terms;
        let has_variables = goal.holds.iter().any(|it| terms.has_variables(*it));
        for seed in 0..if has_variables { ATTEMPTS } else { 1 } {
            match self.find(goal, seed) {
                Answer::GaveUp => {}
                answer => return answer,
            }
        }
        Answer::GaveUp
    }

    pub fn found(&mut self, goal: &Goal, seed: u64) -> Option<Situation> {
        match self.find(goal, seed) {
            Answer::Found(situation) => Some(situation),
            Answer::Impossible | Answer::GaveUp => None,
        }
    }

    pub fn extremes(&mut self, goal: &Goal, seed: u64) -> Vec<Situation> {
        self.work += EXTREMES_WORK * (goal.holds.len() + goal.fails.len());
        self.explorer.extremes(goal, seed)
    }

    pub fn sample<'s>(&'s mut self, situation: &'s Situation) -> Sample<'s> {
        self.work += RULE_WORK * self.explorer.rules(0).len() + self.sources.len() / 8;
        Sample {
            evaluation: self.evaluator.evaluate(situation),
            situation,
            ids: &self.ids,
            script: self.script,
        }
    }

    /// It keeps the ball and the mode, without which nobody could picture it.
    pub fn simplify(
        &mut self,
        mut situation: Situation,
        mut shows: impl FnMut(&mut Self, &Situation) -> bool,
    ) -> Situation {
        // A coordinate that does not matter is 0, and not whatever was drawn.
        for kept in [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)] {
            let ball = situation.ball.map(|at| at.zip(kept, |a, b| a * b));
            let centred = Situation { ball, ..situation };
            if explore::is_lawful(&centred) && shows(self, &centred) {
                situation = centred;
            }
        }
        explore::simplify(situation, true, |simpler| {
            simpler.ball.is_some() && simpler.mode.is_some() && shows(self, simpler)
        })
    }

    pub fn modes(&mut self, guard: TermId) -> Modes {
        self.openings
            .of(&self.explorer.landmarks.terms, guard, true)
    }

    /// The goal in its most telling mode.
    pub fn in_first_mode(&mut self, goal: &Goal) -> Goal {
        let mut open = Modes::MAX;
        for guard in &goal.holds {
            open &= self.modes(*guard);
        }
        Goal {
            mode: modes::each(open).first().copied(),
            ..goal.clone()
        }
    }

    pub fn moves_with_players(&self, area: AreaId) -> bool {
        let mut moves = false;
        self.explorer.landmarks.areas.locate(area, |anchor| {
            moves |= !matches!(anchor, Anchor::Ball);
            Vec2::default()
        });
        moves
    }

    /// For an area that moves with nothing but the ball.
    pub fn locate(&self, area: AreaId, ball: Vec2) -> Shape {
        self.explorer.landmarks.areas.locate(area, |_| ball)
    }

    pub fn cite(&self, source: SourceId) -> String {
        cite(
            self.script,
            self.sources[source].name,
            self.sources[source].origin,
        )
    }

    /// The sources by their guards, in the order of the script.
    pub fn by_guard(
        &self,
        sources: impl Iterator<Item = SourceId>,
    ) -> Vec<(TermId, Vec<SourceId>)> {
        let (mut groups, mut indices) = (Vec::new(), FxHashMap::default());
        for id in sources {
            let guard = self.sources[id].guard;
            let index = *indices.entry(guard).or_insert(groups.len());
            if index == groups.len() {
                groups.push((guard, Vec::new()));
            }
            groups[index].1.push(id);
        }
        groups
    }
}
