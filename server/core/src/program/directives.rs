//! From the directives of a rule that holds to orders.

use super::bindings::{Bindings, Mask, Variables, Way};
use super::code::{ActionId, Directive, Part, RuleId};
use super::doubt::Doubt;
use super::frame::Frame;
use super::ready::Ready;
use super::told::{Orders, Told};

/// Roughly, in the steps of a frame, what it takes to keep and show one player's order, apart from its
/// region. So the limit on steps also bounds the output.
const ORDER_STEPS: usize = 80;

impl Frame<'_> {
    /// For a rule that holds in some of the `ways` for sure. Returns the doubt about what more it says.
    #[inline]
    pub fn direct(&mut self, rule: RuleId, ways: &[Way], told: &mut Orders) -> Doubt {
        if let Some(Ready {
            orders,
            open_regions,
        }) = &self.plan.ready[rule]
        {
            let first = told.list.len();
            told.list.extend_from_slice(orders);
            for &(index, region) in open_regions {
                told.list[first + index].place =
                    self.place(Part::Written(region), &Bindings::default());
            }
            return Doubt::NONE;
        }
        let mut doubt = Doubt::NONE;
        for directive in &self.code.rules[rule].directives {
            doubt = doubt.and(match self.plan.links.follow(*directive) {
                Ok(id) => self.direct_each_way(rule, &self.code.directives[id], ways, told),
                Err(gap) => gap,
            });
        }
        if self.is_exhausted() {
            doubt.and(Doubt::PAST_LIMIT)
        } else {
            doubt
        }
    }

    fn direct_each_way(
        &mut self,
        rule: RuleId,
        directive: &Directive,
        ways: &[Way],
        told: &mut Orders,
    ) -> Doubt {
        let (code, links, mut doubt) = (self.code, &self.plan.links, Doubt::NONE);
        for action in &directive.actions {
            match links.follow(*action) {
                _ if !self.spend(ways.len()) => break,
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
        told: &mut Orders,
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
        if is_sure {
            let steps = self.steps_left();
            let own = self.own_bindings(id, &way.bindings);
            let place = action
                .region
                .map_or(Ok(None), |region| self.place(region, &way.bindings));
            let each = ORDER_STEPS + way.bindings.count() + steps.saturating_sub(self.steps_left());
            if self.spend(each * players.sure.count() as usize) {
                let bindings = own.is_some().then_some(told.bindings.len() as u32);
                told.bindings.extend(own);
                told.list.push(Told {
                    rule,
                    team: directive.team,
                    players: players.sure,
                    negated: directive.negated,
                    action: id,
                    others: others.sure,
                    place,
                    bindings,
                });
            }
        }
        match players.possible.is_empty() {
            true => Doubt::NONE,
            false => way.doubt.and(players.doubt).and(others.doubt),
        }
    }

    fn own_bindings(&mut self, action: ActionId, bindings: &Bindings) -> Option<Bindings> {
        let region = self.code.actions[action]
            .region
            .filter(|region| self.plan.variables_at(*region) != Mask::NONE)?;
        let mut variables = Variables::new();
        self.variables_at(region, &mut variables);
        variables.sort_unstable();
        Some(bindings.keeping(|id| variables.binary_search(&id).is_ok()))
    }
}
