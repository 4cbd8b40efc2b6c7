//! What one match came to, or several.

use rustc_hash::FxHashMap;

use super::conduct::Conduct;
use super::timeline::Timeline;
use crate::analysis::NodeId;
use crate::program::nearness::{Miss, Misses};

#[derive(Default)]
pub struct Report {
    pub matches: usize,
    pub frames: u64,
    /// The first cycle and the last.
    pub cycles: Option<(u32, u32)>,
    pub timeline: Timeline,
    /// Our goals and theirs, at the end.
    pub score: (u64, u64),
    pub rules: Vec<RuleReport>,
    pub players: [Conduct; 11],
    rows: FxHashMap<Key, usize>,
}

/// A rule is known by its name, however often it is defined. A token has none of its own.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    name: String,
    token: Option<NodeId>,
}

pub struct RuleReport {
    /// As in `Attack`, `Attack.2` or `advice`.
    pub name: String,
    /// The token of `advice` or `info` that it is, or is written in.
    pub token: Option<NodeId>,
    /// Its last definition.
    pub origin: NodeId,
    /// The number of rules that it is written in.
    pub depth: usize,
    pub held: u64,
    pub first: Option<u32>,
    pub timeline: Timeline,
    /// Those in which it held.
    pub matches: usize,
    /// The frames in which it was on or named by a rule that was, and had not run out.
    pub active: u64,
    pub undecided: u64,
    /// What it depended on, in the first of those.
    pub doubt: Option<String>,
    /// Kept only until it first holds.
    pub(super) misses: Misses,
}

/// Why a rule never held.
pub enum Reason<'r> {
    NeverOn,
    /// The conditions around it never held.
    NeverReached,
    /// No rule that names it ever reached it.
    NeverNamed,
    Undecided,
    /// Its condition held, but no rule inside it did.
    NothingInside,
    Parts(Vec<&'r Miss>),
}

impl RuleReport {
    /// `None` if it held.
    pub fn reason(&self) -> Option<Reason<'_>> {
        Some(match self.misses {
            _ if self.held > 0 => return None,
            _ if self.active == 0 => Reason::NeverOn,
            _ if self.undecided > 0 => Reason::Undecided,
            Misses { tried: 0, .. } if self.depth > 0 => Reason::NeverReached,
            Misses { tried: 0, .. } => Reason::NeverNamed,
            Misses { met: 0, .. } => Reason::Parts(self.misses.blamed()),
            _ => Reason::NothingInside,
        })
    }
}

impl Report {
    /// Finds or adds a rule's row, and makes `origin` its last definition.
    pub(super) fn row(
        &mut self,
        name: &str,
        token: Option<NodeId>,
        origin: NodeId,
        depth: usize,
    ) -> usize {
        let (name, next) = (name.to_owned(), self.rules.len());
        let key = Key {
            name: name.clone(),
            token,
        };
        let row = *self.rows.entry(key).or_insert(next);
        if row == next {
            self.rules.push(RuleReport {
                name,
                token,
                origin,
                depth,
                held: 0,
                first: None,
                timeline: Timeline::default(),
                matches: 0,
                active: 0,
                undecided: 0,
                doubt: None,
                misses: Misses::default(),
            });
        }
        self.rules[row].origin = self.rules[row].origin.max(origin);
        row
    }

    /// Each rule comes before those inside it, even if a later definition added them.
    pub fn rules_in_order(&self) -> Vec<&RuleReport> {
        let mut rules = Vec::from_iter(&self.rules);
        rules.sort_by_cached_key(|rule| {
            let mut path = Vec::from_iter(rule.name.rsplitn(rule.depth + 1, '.'));
            let outermost = Key {
                name: path.pop().unwrap_or_default().into(),
                token: rule.token,
            };
            let numbers = path.iter().rev().map(|number| number.parse::<usize>().ok());
            (self.rows.get(&outermost), Vec::from_iter(numbers))
        });
        rules
    }

    /// By their numbers, those who had an order of which a recording can tell.
    pub fn measured_players(&self) -> impl Iterator<Item = (u8, &Conduct)> {
        (1..).zip(&self.players).filter(|(_, it)| !it.is_empty())
    }

    pub(super) fn cover(&mut self, first: u32, last: u32) {
        let (from, to) = self.cycles.unwrap_or((first, last));
        self.cycles = Some((from.min(first), to.max(last)));
    }

    /// Adds one more match.
    pub fn merge(&mut self, other: &Self) {
        for rule in &other.rules {
            let row = self.row(&rule.name, rule.token, rule.origin, rule.depth);
            let total = &mut self.rules[row];
            total.held += rule.held;
            total.first = total.first.into_iter().chain(rule.first).min();
            total.timeline.merge(&rule.timeline);
            total.matches += rule.matches;
            total.active += rule.active;
            total.undecided += rule.undecided;
            total.doubt = total.doubt.take().or_else(|| rule.doubt.clone());
            total.misses.merge(&rule.misses, self.matches);
        }
        for (total, conduct) in self.players.iter_mut().zip(&other.players) {
            total.merge(conduct);
        }
        if let Some((first, last)) = other.cycles {
            self.cover(first, last);
        }
        self.matches += other.matches;
        self.frames += other.frames;
        self.timeline.merge(&other.timeline);
        self.score = (self.score.0 + other.score.0, self.score.1 + other.score.1);
    }
}
