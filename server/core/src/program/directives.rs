//! From the directives of a rule that holds to orders.

use rustc_hash::FxHashMap;

use super::bindings::{Bindings, Mask, Variables, Way};
use super::code::{ActionId, Directive, DirectiveId, Part, RuleId};
use super::doubt::Doubt;
use super::frame::Frame;
use super::said::{Ready, Said};
use crate::analysis::{Players, Vec2};

/// Roughly, in the steps of a frame, what it takes to give an order and to compare it with the others.
const ORDER_STEPS: usize = 16;

pub struct Told {
    pub rule: RuleId,
    pub said: Said,
    pub place: Result<Option<Vec2>, Doubt>,
    /// Those of the variables in the action's points, if it has any.
    pub bindings: Option<Box<Bindings>>,
}

impl Frame<'_> {
    /// For a rule that holds in some of the `ways` for sure. Returns the doubt about what more it says.
    #[inline]
    pub fn direct(
        &mut self,
        rule: RuleId,
        directive: Part<DirectiveId>,
        ways: &[Way],
        told: &mut Vec<Told>,
    ) -> Doubt {
        match self
            .plan
            .links
            .follow(directive)
            .map(|id| (id, &self.plan.ready[id]))
        {
            Ok((_, Some(ready))) => {
                if self.spend(ready.len()) {
                    for &Ready {
                        said,
                        at,
                        open_region,
                    } in ready
                    {
                        let place = open_region.map_or(Ok(at), |id| {
                            self.place(Part::Written(id), &Bindings::default())
                        });
                        told.push(Told {
                            rule,
                            said,
                            place,
                            bindings: None,
                        });
                    }
                }
                Doubt::NONE
            }
            Ok((id, None)) => self.direct_each_way(rule, &self.code.directives[id], ways, told),
            Err(gap) => gap,
        }
    }

    fn direct_each_way(
        &mut self,
        rule: RuleId,
        directive: &Directive,
        ways: &[Way],
        told: &mut Vec<Told>,
    ) -> Doubt {
        let (code, links, mut doubt) = (self.code, &self.plan.links, Doubt::NONE);
        for action in &directive.actions {
            match links.follow(*action) {
                _ if self.is_exhausted() => break,
                Ok(action) => {
                    self.for_each_point(code.actions[action].region, ways, &mut |frame, way| {
                        doubt = doubt.and(frame.tell(rule, directive, action, way, told));
                    })
                }
                Err(gap) => doubt = doubt.and(gap),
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
                said: Said {
                    team: directive.team,
                    players: players.sure,
                    negated: directive.negated,
                    action: id,
                    others: others.sure,
                },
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

    fn own_bindings(&mut self, action: ActionId, bindings: &Bindings) -> Option<Box<Bindings>> {
        let region = self.code.actions[action]
            .region
            .filter(|region| self.plan.variables_at(*region) != Mask::NONE)?;
        let mut variables = Variables::new();
        self.variables_at(region, &mut variables);
        variables.sort_unstable();
        Some(Box::new(
            bindings.keeping(|id| variables.binary_search(&id).is_ok()),
        ))
    }
}

/// A rule tells a player each thing once, in however many ways it holds.
pub fn drop_repeats(told: &mut [Told]) {
    let mut known = FxHashMap::<_, Players>::default();
    for Told { said, bindings, .. } in told {
        let earlier = known
            .entry((
                said.action,
                said.team,
                said.negated,
                said.others,
                &*bindings,
            ))
            .or_default();
        (said.players, *earlier) = (said.players.without(*earlier), earlier.or(said.players));
    }
}
