//! For each source that has no twin, a situation that shows it or a proof that there is none.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::pair::{Given, Judge, Pair, SourceId};
use crate::analysis::{NodeId, Players, Situation};
use crate::explore::{Answer, Goal, is_lawful};
use crate::program::landmarks::{Says, Source, TermId, doubt_of, rules_past_limit, sourced_orders};
use crate::program::{Doubt, RuleState, Verdict};

/// In the units of a search. All the changed sources share the first, and each has the second.
const SHARED_WORK: usize = 12_000_000;
const OWN_WORK: usize = 150_000;
/// No search takes more than this part of a source's work.
const LEAST_SEARCHES: usize = 4;
/// The situations that are drawn for one source and player, apart from those that find a new rival.
const ATTEMPTS: usize = 120;
/// Without variables, the search is all but complete, and few will do.
const PLAIN_ATTEMPTS: usize = 12;
const LAWFUL_ATTEMPTS: usize = 4;

/// Orders that only one program gives in a situation, and that belong together.
pub struct Finding {
    pub situation: Situation,
    /// Each with the player who is told. The first is of the rule that was aimed at.
    pub orders: Vec<(SourceId, u8)>,
}

/// A source of the other program that has given the same order, and so has to fail.
#[derive(Clone, Copy, PartialEq)]
struct Rival {
    fails: TermId,
    /// The players for whom it is certain to give the same order, wherever both hold.
    replaces: Players,
}

enum Outcome {
    Shown,
    Matched(Vec<SourceId>),
}

pub struct Hunt<'h> {
    pair: &'h Pair<'h>,
    judge: Judge<'h>,
    /// For each source, the players of whom nothing is shown or proved yet.
    open: [Vec<Players>; 2],
    /// Rules that take all the steps that an evaluation may, and are not aimed at again.
    past_limit: [FxHashSet<NodeId>; 2],
    seed: u64,
    pub findings: Vec<Finding>,
    pub tried: usize,
    pub undecided: [BTreeMap<NodeId, Doubt>; 2],
    pub unproved: [BTreeSet<NodeId>; 2],
}

impl<'h> Hunt<'h> {
    pub fn new(pair: &'h Pair<'h>) -> Self {
        Self {
            pair,
            judge: Judge::new(pair),
            open: [0, 1].map(|side| pair.changed(side)),
            past_limit: Default::default(),
            seed: 0,
            findings: Vec::new(),
            tried: 0,
            undecided: Default::default(),
            unproved: Default::default(),
        }
    }

    pub fn run(&mut self) {
        let pair = self.pair;
        let all = pair.sources(0).chain(pair.sources(1)).map(|(id, _)| id);
        let changed = Vec::from_iter(all.filter(|id| !self.open(*id).is_empty()));
        let work = OWN_WORK + SHARED_WORK / changed.len().max(4);
        for &id in &changed {
            self.settle(id, work);
        }
        for id in changed {
            if !self.open(id).is_empty() {
                self.unproved[id.side].insert(pair.source(id).rule);
            }
        }

        self.look_for_undecided(0);
        self.look_for_undecided(1);
    }

    fn open(&self, id: SourceId) -> Players {
        self.open[id.side][id.index]
    }

    fn close(&mut self, id: SourceId, players: Players) {
        self.open[id.side][id.index] = match self.pair.source(id).players.slots.is_empty() {
            true => self.open(id).without(players),
            false => Players::NONE,
        };
    }

    fn find(&mut self, goal: &Goal, limit: usize) -> (Answer, usize) {
        self.seed += 1;
        let mut search = self.pair.explorer.search(self.seed).within(limit);
        (search.find(goal), search.work())
    }

    fn settle(&mut self, id: SourceId, work: usize) {
        let mut left = self.open(id);
        while let Some(number) = left.iter().next() {
            let target = match self.pair.source(id).players.slots.is_empty() {
                true => Players::numbered(number.into()),
                false => Players::ALL,
            };
            let searched = self.aim(id, target, work);
            left = left.without(target.or(searched)).and(self.open(id));
        }
    }

    /// Returns the players for whom the same search would be made again.
    fn aim(&mut self, id: SourceId, target: Players, work: usize) -> Players {
        let (pair, source) = (self.pair, self.pair.source(id));
        let terms = &pair.explorer.landmarks.terms;
        let trial_work = 4 * (self.open[0].len() + self.open[1].len());
        let (mut rivals, mut alike) = (Vec::<Rival>::new(), Players::ALL);
        let (mut attempt, mut spent) = (0, 0);
        loop {
            let is_firm = |it: &Rival| !it.replaces.is_empty() && !terms.has_variables(it.fails);
            let is_plain = rivals.iter().all(is_firm) && !terms.has_variables(source.guard);
            let attempts = if is_plain { PLAIN_ATTEMPTS } else { ATTEMPTS };
            if attempt >= attempts
                || spent > work
                || self.past_limit[id.side].contains(&source.rule)
            {
                return alike;
            }
            // The others may differ even where they hold, so every second search lets them.
            let chosen = rivals.iter().filter(|it| attempt % 2 == 0 || is_firm(it));
            let goal = Goal {
                holds: vec![source.guard],
                fails: chosen.clone().map(|rival| rival.fails).collect(),
                ..Goal::default()
            };
            let replaced = chosen.fold(Players::ALL, |all, rival| all.and(rival.replaces));
            let (answer, search_work) = self.find(&goal, work / LEAST_SEARCHES);
            (attempt, spent) = (attempt + 1, spent + search_work);
            let situation = match answer {
                Answer::Found(situation) => situation,
                Answer::Impossible if !replaced.is_empty() => {
                    self.close(id, replaced);
                    return replaced;
                }
                Answer::Impossible | Answer::GaveUp => continue,
            };
            spent += trial_work;
            let Outcome::Matched(matches) = self.try_out(id, target, &situation) else {
                self.record(id, target, situation, goal);
                return target;
            };
            for other in matches {
                let rival = self.rival(source, pair.source(other), target);
                alike = alike.and(pair.source(other).possible_players());
                if !rivals.contains(&rival) {
                    rivals.push(rival);
                    attempt = (attempt - 1) & !1;
                    break;
                }
            }
        }
    }

    fn rival(&self, source: &Source, other: &Source, target: Players) -> Rival {
        let landmarks = &self.pair.explorer.landmarks;
        let shapes = [source, other].map(|it| landmarks.areas.fixed(it.says.area?));
        let says_same = match shapes {
            [Some(own), Some(others)] => {
                let area = other.says.area;
                Says {
                    area,
                    ..source.says.clone()
                } == other.says
                    && own.is_same(others, 0.0)
            }
            _ => source.says == other.says,
        };
        let binds_same = source.scope == other.scope;
        let replaces = match source.players.slots.is_empty() {
            _ if !says_same => Players::NONE,
            true if binds_same || landmarks.is_plain(&source.says) => other.players.numbers,
            false if binds_same && source.players == other.players => Players::ALL,
            _ => Players::NONE,
        };
        Rival {
            fails: if binds_same { other.rest } else { other.guard },
            replaces: match target.without(replaces).is_empty() {
                true => replaces,
                false => Players::NONE,
            },
        }
    }

    fn try_out(&mut self, id: SourceId, target: Players, situation: &Situation) -> Outcome {
        self.tried += 1;
        let action = self.pair.source(id).says.action;
        let trial = (self.judge).run(situation, |it| target.has(it.player) && it.action == action);
        for (rules, evaluation) in self.past_limit.iter_mut().zip(trial.evaluations) {
            rules.extend(rules_past_limit(evaluation));
        }
        let own = trial.given[id.side].iter().filter(|it| it.source == id);
        let matches = own.map(|given| Some(trial.match_of(given)?.source));
        (matches.collect::<Option<_>>()).map_or(Outcome::Shown, Outcome::Matched)
    }

    /// A situation that can occur in a match says more than one that cannot.
    fn lawful(&mut self, id: SourceId, target: Players, mut goal: Goal) -> Option<Situation> {
        goal.is_lawful = true;
        for attempt in 0..LAWFUL_ATTEMPTS {
            goal.mode = "play_on".parse().ok().filter(|_| attempt % 2 == 0);
            if let (Answer::Found(found), _) = self.find(&goal, OWN_WORK)
                && matches!(self.try_out(id, target, &found), Outcome::Shown)
            {
                return Some(found);
            }
        }
        None
    }

    /// Takes along what else the rule says in one program only, and what the other says instead.
    fn record(&mut self, id: SourceId, target: Players, found: Situation, goal: Goal) {
        let situation = match is_lawful(&found) {
            true => found,
            false => self.lawful(id, target, goal).unwrap_or(found),
        };
        let (pair, open) = (self.pair, &self.open);
        let trial = self.judge.run(&situation, |_| true);
        let is_open = |it: &&Given| open[it.source.side][it.source.index].has(it.order.player);
        let is_alone = |it: &&Given| trial.match_of(it).is_none();
        let is_own = |it: &&Given| {
            let [source, aimed] = [it.source, id].map(|id| pair.source(id));
            source.rule == aimed.rule || (source.guard, &source.says) == (aimed.guard, &aimed.says)
        };
        let own = trial.given[id.side].iter().filter(is_own);
        let own = Vec::from_iter(own.filter(is_open).filter(is_alone));
        let others = trial.given[1 - id.side].iter().filter(is_open);
        let others = others.filter(|other| own.iter().any(|it| is_instead(pair, it, other)));
        let both = own.iter().copied().chain(others.filter(is_alone));
        let orders = Vec::from_iter(both.map(|it| (it.source, it.order.player)));
        for &(source, player) in &orders {
            self.close(source, Players::numbered(player.into()));
        }
        self.findings.push(Finding { situation, orders });
    }

    /// A rule that is the same in both is still not known to mean the same, if it stays undecided
    /// where everything is given. That takes a gap or a variable.
    fn look_for_undecided(&mut self, side: usize) {
        let (pair, landmarks) = (self.pair, &self.pair.explorer.landmarks);
        let is_suspect =
            |it: &&Source| !it.players.slots.is_empty() || !landmarks.is_plain(&it.says);
        let sources = pair.explorer.sources(side).iter().filter(is_suspect);
        let rules = (pair.explorer.rules(side).iter().copied())
            .filter(|(_, guard)| landmarks.has_gaps || landmarks.terms.has_variables(*guard));
        let (mut evaluator, mut reached) = (pair.programs[side].evaluator(), FxHashSet::default());
        for (rule, guard) in sources.map(|it| (it.rule, it.guard)).chain(rules) {
            if !reached.insert(rule) {
                continue;
            }
            let goal = Goal {
                holds: vec![guard],
                ..Goal::default()
            };
            let (Answer::Found(situation), _) = self.find(&goal, OWN_WORK) else {
                continue;
            };
            self.tried += 1;
            let evaluation = evaluator.evaluate(&situation);
            for rule in evaluation.rules().flat_map(RuleState::with_nested) {
                let doubt = doubt_of(rule);
                if doubt.is_some() || rule.verdict() == Verdict::Holds {
                    reached.insert(rule.origin());
                }
                self.undecided[side].extend(doubt.map(|doubt| (rule.origin(), doubt)));
            }
            let orders = sourced_orders(evaluation);
            let orders = orders.filter_map(|(key, order)| Some((key.rule, order.doubt?)));
            self.undecided[side].extend(orders);
        }
    }
}

/// Whether an order of one program looks like what has become of an order of the other.
fn is_instead(pair: &Pair, one: &Given, other: &Given) -> bool {
    let [a, b] = [one, other].map(|it| pair.source(it.source));
    let is_same_player =
        (one.order.team, one.order.player) == (other.order.team, other.order.player);
    let is_same_rule = a.guard == b.guard || a.name == b.name;
    is_same_player && a.says.action == b.says.action
        || is_same_rule && (is_same_player || a.says.action == b.says.action)
}
