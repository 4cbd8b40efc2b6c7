//! What each player is told in a situation, once the whole script has been sent.

use std::collections::HashSet;

use rustc_hash::FxBuildHasher;

use super::conditions::{Judge, Way, any};
use super::{
    Activation, Bindings, DefId, Locator, Players, Script, Shape, Situation, Unknown, variables,
};
use crate::language::{Form, NameKind, Sort};
use crate::model::{Directive, Kind, Node, Team};

/// The items that one evaluation may look at, with names written out.
const BUDGET: u32 = 50_000_000;

/// One action for one player.
#[derive(Clone)]
pub struct Order<'a> {
    /// The name of the rule in which it is written, or `advice` or `info`.
    pub rule: &'a str,
    /// The rule's body or the token.
    pub source: Node<'a>,
    /// It describes behaviour, and orders nothing.
    pub is_model: bool,
    pub team: Team,
    pub player: u8,
    pub negated: bool,
    pub action: Node<'a>,
    pub bindings: Bindings<'a>,
    pub region: Option<Result<Shape, Unknown<'a>>>,
    /// The players whom the action names.
    pub others: Players,
}

impl Order<'_> {
    pub fn keyword(&self) -> &'static str {
        self.action.form().map_or("", |form| form.info().head)
    }

    pub fn at(&self) -> Option<super::Vec2> {
        self.region.as_ref()?.as_ref().ok()?.as_point()
    }
}

#[derive(Clone)]
pub enum Verdict<'a> {
    Off,
    /// With the part of a condition that fails.
    Fails(Node<'a>),
    Expired,
    Undecided(Vec<Unknown<'a>>),
    Holds,
}

impl<'a> Verdict<'a> {
    /// A rule holds if it does in any way.
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Undecided(mut needs), Self::Undecided(more)) => {
                let new: Vec<_> = more
                    .into_iter()
                    .filter(|need| !needs.contains(need))
                    .collect();
                needs.extend(new);
                Self::Undecided(needs)
            }
            (Self::Holds, _) | (_, Self::Holds) => Self::Holds,
            (open @ Self::Undecided(_), _) | (_, open @ Self::Undecided(_)) => open,
            (Self::Off, other) | (other, _) => other,
        }
    }
}

pub struct RuleState<'a> {
    pub name: &'a str,
    /// The definition or the token.
    pub node: Node<'a>,
    pub verdict: Verdict<'a>,
}

pub struct Evaluation<'a> {
    pub orders: Vec<Order<'a>>,
    pub rules: Vec<RuleState<'a>>,
    /// What rules that hold also say, to whom or of what is not known.
    pub loose_ends: Vec<(&'a str, Unknown<'a>)>,
}

#[derive(Clone, Copy)]
struct Speaker<'a> {
    name: &'a str,
    source: Node<'a>,
    is_model: bool,
}

struct Evaluator<'s, 'a> {
    judge: Judge<'s, 'a>,
    activation: Activation,
    verdicts: index_vec::IndexVec<DefId, Verdict<'a>>,
    /// The rules being evaluated, since `all` can lead back to one.
    open: Vec<DefId>,
    budget: u32,
    told: HashSet<[u64; 5], FxBuildHasher>,
    result: Evaluation<'a>,
}

/// Give it `Script::as_heard`, unless refused messages should count.
pub fn evaluate<'a>(script: &'a Script, situation: &Situation) -> Evaluation<'a> {
    let mut evaluator = Evaluator {
        judge: Judge { script, situation },
        activation: Activation::new(&script.names),
        verdicts: index_vec::index_vec![Verdict::Off; script.names.defs.len()],
        open: Vec::new(),
        budget: BUDGET,
        told: HashSet::default(),
        result: Evaluation {
            orders: Vec::new(),
            rules: Vec::new(),
            loose_ends: Vec::new(),
        },
    };
    let rules = script.names.of_kind(NameKind::Rule);
    for id in rules.clone() {
        if evaluator.activation.ends_on(id) {
            evaluator.named_rule(id, &[Way::default()]);
        }
    }
    for id in rules {
        let verdict = std::mem::replace(&mut evaluator.verdicts[id], Verdict::Off);
        if evaluator.activation.survives(id) || !matches!(verdict, Verdict::Off) {
            let (name, node) = (script.name_node(id).text(), script.definition_node(id));
            evaluator.result.rules.push(RuleState {
                name,
                node,
                verdict,
            });
        }
    }
    for name in ["advice", "info"] {
        standing_tokens(script, name)
            .into_iter()
            .for_each(|token| evaluator.token(name, token));
    }
    evaluator
        .result
        .orders
        .sort_by_key(|order| (order.team, order.player));
    evaluator.result
}

/// The tokens of the `advice` or the `info` messages that no `(clear)` has dropped.
fn standing_tokens<'a>(script: &'a Script, head: &str) -> Vec<Node<'a>> {
    let heard = script
        .roots()
        .filter(|root| !script.file_of(root.message).dialect.refuses(root.message));
    let messages = heard
        .map(Node::unwrapped)
        .filter(|message| message.head().is_some_and(|word| word.text() == head));
    let mut tokens = Vec::new();
    for token in messages.flat_map(Node::args) {
        match token.form() {
            Some(Form::Forget | Form::Forget2001) => tokens.clear(),
            Some(_) => tokens.push(token),
            None => {}
        }
    }
    tokens
}

impl<'a> Evaluator<'_, 'a> {
    fn token(&mut self, name: &'a str, token: Node<'a>) {
        let cycles = token
            .arg_of(Sort::Int)
            .or_else(|| token.parent()?.arg_of(Sort::Int));
        // The script counts as sent at cycle 0.
        let has_expired = self
            .judge
            .situation
            .time
            .zip(cycles)
            .is_some_and(|(now, cycles)| i64::from(now) > cycles.int().into());
        let speaker = Speaker {
            name,
            source: token,
            is_model: name == "info",
        };
        let verdict = if has_expired {
            Verdict::Expired
        } else {
            self.rule(token, speaker, &[Way::default()])
        };
        self.result.rules.push(RuleState {
            name,
            node: token,
            verdict,
        });
    }

    fn named_rule(&mut self, id: DefId, ways: &[Way<'a>]) -> Verdict<'a> {
        let script = self.judge.script;
        let (name, definition) = (script.name_node(id), script.definition_node(id));
        if self.open.contains(&id) || self.activation.deleted_at(id).is_some() {
            return Verdict::Off;
        }
        let is_too_deep = self.open.len() as u32 >= crate::language::limits::EXPANDED_DEPTH;
        let size = script.definitions().expanded_size(definition);
        let verdict = match (definition.body(), self.budget.checked_sub(size)) {
            (None, _) => Verdict::Undecided(vec![Unknown::Broken(name)]),
            (Some(body), Some(left)) if !is_too_deep => {
                let is_model = definition
                    .arg_of(Sort::RuleKind)
                    .is_some_and(|kind| kind.text() == "model");
                // A variable does not reach into a rule that is only named.
                let unbound = ways.iter().map(|way| {
                    Ok(vec![Way {
                        bindings: Bindings::default(),
                        needs: way.needs.clone(),
                    }])
                });
                let ways = any(unbound, None, name).unwrap_or_default();
                self.budget = left;
                self.open.push(id);
                let verdict = self.rule(
                    body,
                    Speaker {
                        name: name.text(),
                        source: body,
                        is_model,
                    },
                    &ways,
                );
                self.open.pop();
                verdict
            }
            _ => Verdict::Undecided(vec![Unknown::Endless(name)]),
        };
        self.record(id, verdict.clone());
        verdict
    }

    fn record(&mut self, id: DefId, verdict: Verdict<'a>) {
        let known = &mut self.verdicts[id];
        *known = std::mem::replace(known, Verdict::Off).or(verdict);
    }

    fn rule(&mut self, rule: Node<'a>, speaker: Speaker<'a>, ways: &[Way<'a>]) -> Verdict<'a> {
        let script = self.judge.script;
        if rule.is_all() {
            let ids: Vec<_> = script
                .names
                .all_rules_at(script.names.use_ids_within(rule).start)
                .collect();
            self.budget = self.budget.saturating_sub(100 * ids.len() as u32);
            return ids.into_iter().fold(Verdict::Off, |verdict, id| {
                verdict.or(self.named_rule(id, ways))
            });
        }
        if rule.kind() == Kind::Word {
            return match script
                .definitions()
                .follow(rule)
                .map(|_| script.names.target(rule))
            {
                Ok(Some(id)) => self.named_rule(id, ways),
                other => Verdict::Undecided(other.err().into_iter().collect()),
            };
        }
        if !rule.is_sound() {
            return Verdict::Undecided(vec![Unknown::Broken(rule)]);
        }
        let judged = rule.arg_of(Sort::Condition).map(|condition| {
            any(
                ways.iter().map(|way| self.judge.condition(condition, way)),
                None,
                condition,
            )
        });
        let ways = match &judged {
            None => ways,
            Some(Ok(ways)) => ways,
            Some(Err(failed)) => {
                self.blame_named_rules(rule, *failed);
                return Verdict::Fails(*failed);
            }
        };
        let mut verdict = Verdict::Off;
        for part in rule.args() {
            match part.sort() {
                Some(Sort::Rule | Sort::RuleId) => {
                    verdict = verdict.or(self.rule(part, speaker, ways))
                }
                Some(Sort::Directive) => {
                    for way in ways {
                        if way.needs.is_empty() {
                            verdict = Verdict::Holds;
                            let loose_end = self.directive(part, speaker, way).err();
                            self.result
                                .loose_ends
                                .extend(loose_end.map(|why| (speaker.name, why)));
                        } else {
                            verdict = verdict.or(Verdict::Undecided(way.needs.to_vec()));
                        }
                    }
                }
                _ => {}
            }
        }
        verdict
    }

    /// Rules named inside one that fails are not off: they fail with it.
    fn blame_named_rules(&mut self, rule: Node<'a>, failed: Node<'a>) {
        let script = self.judge.script;
        for usage in script
            .names
            .uses_within(rule)
            .iter()
            .filter(|usage| usage.reference.kind == NameKind::Rule)
        {
            let is_off = |id: &DefId| {
                matches!(self.verdicts[*id], Verdict::Off) && script.names.def(*id).can_expand()
            };
            if let Some(id) = usage
                .target
                .filter(is_off)
                .filter(|&id| self.activation.deleted_at(id).is_none())
            {
                self.record(id, Verdict::Fails(failed));
                self.blame_named_rules(script.definition_node(id), failed);
            }
        }
    }

    fn directive(
        &mut self,
        node: Node<'a>,
        speaker: Speaker<'a>,
        way: &Way<'a>,
    ) -> Result<(), Unknown<'a>> {
        let script = self.judge.script;
        let Directive {
            negated,
            team,
            players,
            actions,
        } = Directive::of(script.definitions().written_out(node)?).ok_or(Unknown::Broken(node))?;
        let mut doubt = None;
        for action in actions {
            let action = match script.definitions().written_out(action) {
                Ok(action) if action.is_sound() => action,
                other => {
                    doubt = doubt.or(Some(other.map_or_else(|why| why, Unknown::Broken)));
                    continue;
                }
            };
            for Way { bindings, needs } in way.choices(&variables::names_in(
                script.definitions(),
                action,
                variables::in_point,
            )) {
                let told = bindings.read(players);
                doubt = doubt.or(told.doubt).or(needs.first().copied());
                let locator = Locator::new(script.definitions(), self.judge.situation, &bindings);
                let region = action
                    .arg_of(Sort::Region)
                    .map(|region| locator.region(region));
                let others = action
                    .arg_of(Sort::Players)
                    .or(action.arg_of(Sort::Uniform));
                let others = others.map_or(Players::NONE, |set| bindings.read(set).sure);
                for player in told.sure.iter().filter(|_| needs.is_empty()) {
                    let Speaker {
                        name: rule,
                        source,
                        is_model,
                    } = speaker;
                    let (bindings, region) = (bindings.clone(), region.clone());
                    self.tell(Order {
                        rule,
                        source,
                        is_model,
                        team,
                        player,
                        negated,
                        action,
                        bindings,
                        region,
                        others,
                    });
                }
            }
        }
        doubt.map_or(Ok(()), Err)
    }

    /// A rule that is reached twice speaks once.
    fn tell(&mut self, order: Order<'a>) {
        let id = |node: Node| node.message.serial << 32 | u64::from(node.id.raw());
        let who = [order.team as u8, order.player, order.negated.into(), 0];
        let who = u64::from(u32::from_le_bytes(who)) << 32 | u64::from(order.others.bits());
        let place = order
            .region
            .iter()
            .flatten()
            .find_map(Shape::bounds)
            .map(|bounds| bounds.centre())
            .unwrap_or_default();
        if self.told.insert([
            id(order.source),
            id(order.action),
            who,
            place.x.to_bits(),
            place.y.to_bits(),
        ]) {
            self.result.orders.push(order);
        }
    }
}
