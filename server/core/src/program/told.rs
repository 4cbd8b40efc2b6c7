//! Orders as an evaluation keeps them: each action once, with all the players who are told it.

use rustc_hash::FxHashMap;

use super::bindings::Bindings;
use super::code::{ActionId, RuleId};
use super::doubt::Doubt;
use crate::analysis::{Players, Vec2};
use crate::model::Team;

#[derive(Clone, Copy)]
pub struct Told {
    pub rule: RuleId,
    pub team: Team,
    pub players: Players,
    pub negated: bool,
    pub action: ActionId,
    pub others: Players,
    pub place: Result<Option<Vec2>, Doubt>,
    /// If the action's points have variables, where their bindings are in `Orders::bindings`.
    pub bindings: Option<u32>,
}

#[derive(Default)]
pub struct Orders {
    pub list: Vec<Told>,
    pub bindings: Vec<Bindings>,
}

impl Orders {
    pub fn clear(&mut self) {
        self.list.clear();
        self.bindings.clear();
    }

    pub fn bindings_of(&self, told: &Told) -> Option<&Bindings> {
        Some(&self.bindings[told.bindings? as usize])
    }

    /// A rule tells a player each thing once, in however many ways it holds. Its orders start at `first`.
    pub fn drop_repeats(&mut self, first: usize) {
        let mut known = FxHashMap::<_, Players>::default();
        for told in &mut self.list[first..] {
            let bindings = told.bindings.map(|index| &self.bindings[index as usize]);
            let earlier = known
                .entry((told.action, told.team, told.negated, told.others, bindings))
                .or_default();
            (told.players, *earlier) = (told.players.without(*earlier), earlier.or(told.players));
        }
    }
}
