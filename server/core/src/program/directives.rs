//! From the directives of a rule that holds to orders.

use rustc_hash::FxHashMap;

use super::bindings::{Bindings, Mask, Way};
use super::code::{ActionId, Directive, DirectiveId, Part, RuleId};
use super::doubt::Doubt;
use super::frame::Frame;
use crate::analysis::{Players, Vec2};
use crate::model::Team;

/// Roughly, in the steps of a frame, what it takes to give an order and to compare it with the others.
const ORDER_STEPS: usize = 16;

/// One action, for some players of one team.
pub struct Told {
    pub rule: RuleId,
    pub team: Team,
    pub players: Players,
    pub negated: bool,
    pub action: ActionId,
    pub others: Players,
    pub place: Result<Option<Vec2>, Doubt>,
    /// Those of the variables in the action's points.
    pub bindings: Bindings,
}

impl Frame<'_> {
    /// Returns the doubt about what more the directive says.
    pub fn direct(
        &mut self,
        rule: RuleId,
        directive: Part<DirectiveId>,
        ways: &[Way],
        told: &mut Vec<Told>,
    ) -> Doubt {
        let (code, links) = (self.code, &self.plan.links);
        let directive = match links.follow(directive) {
            Ok(id) => &code.directives[id],
            Err(gap) => return gap.into(),
        };
        let mut doubt = Doubt::NONE;
        for action in &directive.actions {
            match links.follow(*action) {
                _ if self.is_exhausted() => break,
                Ok(action) => {
                    self.for_each_point(code.actions[action].region, ways, &mut |frame, way| {
                        doubt = doubt.and(frame.tell(rule, directive, action, way, told));
                    })
                }
                Err(gap) => doubt = doubt.and(gap.into()),
            }
        }
        doubt
    }

    fn tell(
        &mut self,
        rule: RuleId,
        directive: &Directive,
        id: ActionId,
        way: &Way,
        told: &mut Vec<Told>,
    ) -> Doubt {
        let action = &self.code.actions[id];
        let players = self.read(&directive.players, &way.bindings);
        let others = action
            .others
            .as_ref()
            .map(|set| self.read(set, &way.bindings))
            .unwrap_or_default();
        // Whoever else the set may have, the order stands for those that it has for sure.
        let is_sure = way.doubt.is_none()
            && !players.sure.is_empty()
            && (others.doubt.is_none() || !others.sure.is_empty());
        if is_sure && self.spend(ORDER_STEPS + way.bindings.count()) {
            told.push(Told {
                rule,
                team: directive.team,
                players: players.sure,
                negated: directive.negated,
                action: id,
                others: others.sure,
                place: action
                    .region
                    .map_or(Ok(None), |region| self.place(region, &way.bindings)),
                bindings: self.own_bindings(id, &way.bindings),
            });
        }
        match players.possible.is_empty() {
            true => Doubt::NONE,
            false => way.doubt.and(players.doubt).and(others.doubt),
        }
    }

    fn own_bindings(&mut self, action: ActionId, bindings: &Bindings) -> Bindings {
        let region = self.code.actions[action].region;
        let Some(region) = region.filter(|region| self.plan.variables_at(*region) != Mask::NONE)
        else {
            return Bindings::default();
        };
        let mut variables = Vec::new();
        self.variables_at(region, &mut variables);
        variables.sort_unstable();
        bindings.keeping(|id| variables.binary_search(&id).is_ok())
    }
}

/// A rule tells a player each thing once, in however many ways it holds.
pub fn drop_repeats(told: &mut [Told]) {
    let mut known = FxHashMap::<_, Players>::default();
    for order in told {
        let key = (
            order.action,
            order.team,
            order.negated,
            order.others,
            order.bindings.clone(),
        );
        let earlier = known.entry(key).or_default();
        (order.players, *earlier) = (order.players.without(*earlier), earlier.or(order.players));
    }
}
