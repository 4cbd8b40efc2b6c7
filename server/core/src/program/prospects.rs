//! What directives would tell, whether or not their rules hold.

use super::bindings::{Bindings, Selection, Way};
use super::code::{Action, Code, Directive, DirectiveId, Part, RuleId, Set};
use super::doubt::{Doubt, Gap};
use super::frame::{Frame, Memory};
use super::plan::Plan;
use super::{Evaluation, Meaning, Program, RuleState, Verdict, regions};
use crate::analysis::{DefId, Players, Shape, Situation};

/// Keep it for a run of questions.
pub struct Prospects<'p> {
    code: &'p Code,
    plan: &'p Plan,
    memory: Memory,
}

/// An order to look for, in a situation.
#[derive(Clone, Copy)]
pub struct Sought<'s> {
    pub meaning: &'s Meaning<'s>,
    pub situation: &'s Situation,
    pub tolerance: f64,
}

impl<'p> Prospects<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self {
            code: &program.code,
            plan: program.plan(),
            memory: Memory::new(&program.code),
        }
    }

    /// The orders of a named directive, one for each player and action.
    pub fn meanings(
        &self,
        directive: DefId,
        situation: &Situation,
    ) -> Result<Vec<Meaning<'p>>, Doubt> {
        let (code, links, unbound) = (self.code, &self.plan.links, Bindings::default());
        let directive = &code.directives[links.follow(match code.bodies[directive] {
            Part::Written(number) => Part::Written(DirectiveId::new(number)),
            Part::Named(usage) => Part::Named(usage),
        })?];
        let numbers = |set: &Set| match set.variables.first() {
            Some(variable) => Err(Doubt::from(Gap::Variable(*variable))),
            None => Ok(set.numbers),
        };
        let mut meanings = Vec::new();
        for action in &directive.actions {
            let action = &code.actions[links.follow(*action)?];
            let players = action.others.as_ref().map_or(Ok(Players::NONE), numbers)?;
            let shape = region_of(code, self.plan, action, &unbound, situation)?;
            meanings.extend(numbers(&directive.players)?.iter().map(|player| Meaning {
                team: directive.team,
                player,
                negated: directive.negated,
                action: action.keyword,
                players,
                detail: action.detail.as_deref(),
                shape: shape.clone(),
            }));
        }
        Ok(meanings)
    }

    /// The rules with a directive that could give the order, whatever their conditions. Failing
    /// those, the rules that could give the player that kind of action.
    pub fn authors<'e>(&self, evaluation: &'e Evaluation, sought: Sought) -> Vec<RuleState<'e>> {
        let (code, plan, unbound) = (self.code, self.plan, Bindings::default());
        let (mut exact, mut near) = (Vec::new(), Vec::new());
        for (state, &outermost) in evaluation.rules().zip(&plan.listed) {
            for (state, (id, _)) in state
                .with_nested()
                .into_iter()
                .zip(code.with_nested(outermost))
            {
                let mut alike = alike(code, plan, id, sought.meaning).flatten().peekable();
                let is_near = alike.peek().is_some();
                if alike.any(|it| could_be(code, plan, it, &unbound, sought).is_some()) {
                    exact.push(state);
                } else if is_near {
                    near.push(state);
                }
            }
        }
        if exact.is_empty() { near } else { exact }
    }

    /// The first rule that may or may not give the order, and what that depends on.
    pub fn doubt<'e>(
        &mut self,
        evaluation: &'e Evaluation,
        sought: Sought,
    ) -> Option<(RuleState<'e>, Doubt)> {
        let (code, plan) = (self.code, self.plan);
        let mut frame = Frame::new(code, plan, sought.situation, &mut self.memory);
        let has_alike = |(id, _): (RuleId, _)| {
            plan.rules[id].gap.is_some() || alike(code, plan, id, sought.meaning).next().is_some()
        };
        for (state, &id) in evaluation.rules().zip(&plan.listed) {
            if may_hold(state) && code.with_nested(id).any(has_alike) {
                frame.start_rule(code.rules[id].size);
                if let found @ Some(_) = search(&mut frame, (state, id), &[Way::default()], sought)
                {
                    return found;
                }
            }
        }
        None
    }
}

fn may_hold(rule: RuleState) -> bool {
    matches!(rule.verdict(), Verdict::Holds | Verdict::Undecided(_))
}

fn search<'e>(
    frame: &mut Frame,
    (state, id): (RuleState<'e>, RuleId),
    before: &[Way],
    sought: Sought,
) -> Option<(RuleState<'e>, Doubt)> {
    let (code, plan, rule) = (frame.code, frame.plan, &frame.code.rules[id]);

    let ways = match rule.condition {
        Some(condition) => frame.satisfy(condition, before, plan.rules[id].needed),
        None => before.into(),
    };
    let mut found = plan.rules[id].gap;
    for part in alike(code, plan, id, sought.meaning) {
        match part {
            Ok(part) => frame.for_each_point(part.1.region, &ways, &mut |_, way| {
                if let Some(doubt) = could_be(code, plan, part, &way.bindings, sought) {
                    found = Some(found.unwrap_or_default().and(doubt).and(way.doubt));
                }
            }),
            Err(gap) => found = Some(gap),
        }
    }
    if frame.is_exhausted() {
        found = Some(Doubt::PAST_LIMIT);
    }
    let doubt = found.and_then(|doubt| match state.verdict() {
        Verdict::Undecided(more) => Some(doubt.and(more)),
        _ if doubt.is_none() => state.loose_end(),
        _ => Some(doubt),
    });
    if let Some(doubt) = doubt {
        return Some((state, doubt));
    }
    for inner in state.nested().zip(rule.nested.iter().copied()) {
        if may_hold(inner.0)
            && let found @ Some(_) = search(frame, inner, &ways, sought)
        {
            return found;
        }
    }
    None
}

/// A rule's actions that are of the order's kind and may be for its player.
fn alike<'c>(
    code: &'c Code,
    plan: &'c Plan,
    rule: RuleId,
    order: &'c Meaning,
) -> impl Iterator<Item = Result<(&'c Directive, &'c Action), Doubt>> {
    let directives = code.rules[rule].directives.iter();
    directives.flat_map(move |part| {
        let directive = plan.links.follow(*part).map(|id| &code.directives[id]);
        let addressed = directive.ok().filter(|it| {
            (it.team, it.negated) == (order.team, order.negated)
                && (it.players.numbers.has(order.player) || !it.players.variables.is_empty())
        });
        let actions = addressed.into_iter().flat_map(move |directive| {
            let actions = directive.actions.iter();
            actions.map(move |part| Ok((directive, &code.actions[plan.links.follow(*part)?])))
        });
        let is_alike = |part: &Result<(_, &Action), _>| {
            part.map_or(true, |(_, action)| action.keyword == order.action)
        };
        actions.filter(is_alike).chain(directive.err().map(Err))
    })
}

/// `None` if an action that is `alike` is not the order; otherwise what that depends on, if anything.
fn could_be(
    code: &Code,
    plan: &Plan,
    (directive, action): (&Directive, &Action),
    bindings: &Bindings,
    sought: Sought,
) -> Option<Doubt> {
    let order = sought.meaning;
    let read = |set| bindings.select(set, |id| Selection::unknown(Gap::Variable(id).into()));
    let (players, others) = (read(&directive.players), action.others.as_ref().map(read));
    let others = others.unwrap_or_default();
    let is_possible = players.possible.has(order.player)
        && order.players.without(others.possible).is_empty()
        && others.sure.without(order.players).is_empty()
        && action.detail.as_deref() == order.detail;
    if !is_possible {
        return None;
    }
    let doubt = match players.sure.has(order.player) {
        true => others.doubt,
        false => others.doubt.and(players.doubt),
    };
    match (
        region_of(code, plan, action, bindings, sought.situation),
        &order.shape,
    ) {
        (Ok(None), None) => Some(doubt),
        (Ok(Some(own)), Some(other)) => own.is_same(other, sought.tolerance).then_some(doubt),
        (Err(more), Some(_)) => Some(doubt.and(more)),
        _ => None,
    }
}

fn region_of(
    code: &Code,
    plan: &Plan,
    action: &Action,
    bindings: &Bindings,
    situation: &Situation,
) -> Result<Option<Shape>, Doubt> {
    let locate = |region| regions::shape(code, &plan.links, region, bindings, situation);
    action.region.map(locate).transpose()
}
