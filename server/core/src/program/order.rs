//! One action for one player.

use super::bindings::Bindings;
use super::code::{ActionId, Code};
use super::doubt::Doubt;
use super::meaning::Meaning;
use super::plan::Plan;
use super::regions::shape;
use super::text::Writer;
use super::told::Told;
use crate::analysis::{NodeId, Piece, Players, Shape, Situation, Vec2};
use crate::model::Team;

#[derive(Clone, Copy)]
pub struct Order<'e> {
    /// The name of the definition in which it is written, or `advice` or `info`.
    pub rule: &'e str,
    /// It describes behaviour, and orders nothing.
    pub is_model: bool,
    pub team: Team,
    pub player: u8,
    pub negated: bool,
    /// The action's keyword.
    pub action: &'static str,
    /// The players whom the action names.
    pub players: Players,
    /// The point that the action's region comes to, if it is one.
    pub at: Option<Vec2>,
    /// Why it is not known where the action's region is.
    pub doubt: Option<Doubt>,
    /// Where the action is written out.
    pub origin: NodeId,
    code: &'e Code,
    plan: &'e Plan,
    action_id: ActionId,
    bindings: Option<&'e Bindings>,
}

impl<'e> Order<'e> {
    #[inline]
    pub(super) fn new(
        code: &'e Code,
        plan: &'e Plan,
        told: &'e Told,
        bindings: Option<&'e Bindings>,
        player: u8,
    ) -> Self {
        let (rule, action) = (&code.rules[told.rule], &code.actions[told.action]);
        Self {
            rule: &code.rules[rule.outermost].name,
            is_model: rule.is_model,
            team: told.team,
            player,
            negated: told.negated,
            action: action.keyword,
            players: told.others,
            at: told.place.unwrap_or_default(),
            doubt: told.place.err(),
            origin: action.origin,
            code,
            plan,
            action_id: told.action,
            bindings,
        }
    }

    /// The action in the servers' CLang, with its names and variables written out.
    pub fn text(&self) -> String {
        self.text_in(String::new())
    }

    /// The same, written over `buffer`.
    pub fn text_in(&self, buffer: String) -> String {
        let action = &self.code.actions[self.action_id];
        Writer::new(self.code, &self.plan.links, self.bindings).action(action, self.players, buffer)
    }

    /// Where the action's region is, if it has one, in the situation that was evaluated.
    pub fn shape(&self, situation: &Situation) -> Result<Option<Shape>, Doubt> {
        let Some(region) = self.code.actions[self.action_id].region else {
            return Ok(None);
        };
        match (self.doubt, self.at) {
            (Some(doubt), _) => return Err(doubt),
            (None, Some(at)) => return Ok(Some(Shape::of(Piece::Point(at)))),
            (None, None) => {}
        }
        let unbound = Bindings::default();
        let bindings = self.bindings.unwrap_or(&unbound);
        shape(self.code, &self.plan.links, region, bindings, situation).map(Some)
    }

    pub fn meaning(&self, situation: &Situation) -> Result<Meaning<'e>, Doubt> {
        Ok(Meaning {
            team: self.team,
            player: self.player,
            negated: self.negated,
            action: self.action,
            players: self.players,
            detail: self.code.actions[self.action_id].detail.as_deref(),
            shape: self.shape(situation)?,
        })
    }

    /// The player whom a variable in one of the action's points stands for, if any.
    pub fn variable(&self, spelling: &str) -> Players {
        let id = self.code.variable_ids.get(spelling);
        id.and_then(|id| self.bindings?.get(*id))
            .unwrap_or_default()
            .sure
    }
}
