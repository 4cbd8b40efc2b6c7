//! The players whom a script places, and whether they have a place in a situation.

use rustc_hash::FxHashSet;

use super::finding::who;
use super::surveyor::{SourceId, Surveyor, is_place, lawful, places};
use crate::analysis::{NodeId, Owner, Players, Situation, Vec2};
use crate::explore::Answer;
use crate::model::Team;
use crate::program::landmarks::{Source, TermId, open_rules};

/// The situations that are drawn for a rule, while it may yet be seen to place somebody new.
const DRAWS: u64 = 12;
/// The points at which the way between two situations is looked at.
const STEPS: u32 = 64;

/// Players who have a place under the same conditions.
pub struct Unit {
    pub players: Players,
    /// The guards of the sources that name them.
    pub guards: Vec<TermId>,
    /// Every source that may place them, and the rules of those.
    pub sources: Vec<SourceId>,
    rules: FxHashSet<NodeId>,
}

/// For each number, a source that has been seen to place that player, and that no comment excuses.
pub fn placed(surveyor: &mut Surveyor) -> [Option<SourceId>; 12] {
    let (sources, mut placed) = (surveyor.sources.clone(), [None; 12]);
    let areas = &surveyor.explorer.landmarks.areas;
    let is_nowhere = |it: &Source| {
        it.says
            .area
            .and_then(|id| areas.fixed(id))
            .is_some_and(|it| it.0.is_empty())
    };
    let allowed = sources.iter().zip(&surveyor.is_allowed);
    let counts = Vec::from_iter(
        allowed.map(|(it, is_allowed)| is_place(it) && !is_nowhere(it) && !is_allowed),
    );
    let mut possible = Players::NONE;
    for id in (0..sources.len()).filter(|id| counts[*id]) {
        let source = &sources[id];
        let (goal, has_variables) = (lawful(vec![source.guard]), !source.players.slots.is_empty());
        let mut named = source.players.numbers;
        for seed in 0..DRAWS {
            let mut players = source.possible_players().iter();
            if players.all(|it| placed[usize::from(it)].is_some()) || surveyor.is_exhausted() {
                break;
            }
            let found = match surveyor.find(&goal, seed) {
                Answer::Found(found) => found,
                Answer::GaveUp
                    if surveyor
                        .explorer
                        .landmarks
                        .terms
                        .has_variables(source.guard) =>
                {
                    continue;
                }
                Answer::GaveUp => break,
                Answer::Impossible => {
                    named = Players::NONE;
                    break;
                }
            };
            // A variable most often stands for whoever has the ball.
            let owners = (1..=11).filter(|_| has_variables);
            let owners = owners.map(|number| Some(Owner::Player(Team::Our, number)));
            for owner in owners.chain([found.owner]) {
                let situation = Situation { owner, ..found };
                for given in surveyor.sample(&situation).given(|id| counts[id]) {
                    placed[usize::from(given.order.player)].get_or_insert(given.source);
                }
            }
        }
        possible = possible.or(named);
    }
    let unseen = possible.filter(|it| placed[usize::from(it)].is_none());
    if !unseen.is_empty() {
        let who = who(unseen, ["has", "have"]);
        let note = format!(
            "it is not known whether {who} a place in any situation, so no gap was looked for"
        );
        surveyor.result.open.push(note);
    }
    placed
}

pub fn units(surveyor: &Surveyor, placed: &[Option<SourceId>; 12]) -> Vec<Unit> {
    let (all, mut units) = (&surveyor.sources, Vec::<Unit>::new());
    for number in (1..=11).filter(|it| placed[usize::from(*it)].is_some()) {
        let may_place =
            |id: &SourceId| is_place(&all[*id]) && all[*id].possible_players().has(number);
        let sources = Vec::from_iter((0..all.len()).filter(may_place));
        let naming = sources
            .iter()
            .map(|id| &all[*id])
            .filter(|it| it.players.numbers.has(number));
        let mut guards = Vec::from_iter(naming.map(|it| it.guard));
        guards.sort_unstable();
        guards.dedup();
        // A variable may stand for one of two players and not for the other.
        let is_plain = sources.iter().all(|id| all[*id].players.slots.is_empty());
        let known = units.iter().position(|it| is_plain && it.guards == guards);
        let index = known.unwrap_or(units.len());
        units.extend(known.is_none().then(|| Unit {
            players: Players::NONE,
            guards,
            sources: Vec::new(),
            rules: FxHashSet::default(),
        }));
        let unit = &mut units[index];
        unit.players = unit.players.or(Players::numbered(number.into()));
        unit.rules.extend(sources.iter().map(|id| all[*id].rule));
        unit.sources.extend(sources);
    }
    for unit in &mut units {
        unit.sources.sort_unstable();
        unit.sources.dedup();
    }
    units
}

impl Unit {
    /// Whether all of them certainly have no place.
    pub fn lacks(&self, surveyor: &mut Surveyor, situation: &Situation) -> bool {
        let evaluation = surveyor.sample(situation).evaluation;
        let mut orders = evaluation.orders().filter(|it| self.players.has(it.player));
        !orders.any(|it| it.team == Team::Our && !it.is_model && places(it.action, it.negated))
            && !open_rules(evaluation).any(|rule| self.rules.contains(&rule.origin()))
    }

    /// Whether the gap lasts while the ball goes straight from where it is to another point.
    pub fn lasts(&self, surveyor: &mut Surveyor, from: &Situation, to: Vec2) -> bool {
        let start = from.ball.unwrap_or(to);
        (1..=STEPS).all(|step| {
            let ball = Some(to + (start - to) * (f64::from(step - 1) / f64::from(STEPS)));
            self.lacks(surveyor, &Situation { ball, ..*from })
        })
    }
}
