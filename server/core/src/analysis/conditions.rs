//! Evaluates a condition in a situation that may be partly unknown.

use smallvec::SmallVec;

use super::bindings::Selection;
use super::{Bindings, Locator, Players, Script, Situation, Unknown, Vec2, variables};
use crate::model::{Condition, Counter, Node};

/// More ways than this for one condition to hold are not told apart.
const MAX_WAYS: usize = 2048;

/// One way in which a condition holds, or would if what it `needs` turned out right.
#[derive(Clone, Default)]
pub(super) struct Way<'a> {
    pub bindings: Bindings<'a>,
    pub needs: SmallVec<[Unknown<'a>; 1]>,
}

impl<'a> Way<'a> {
    pub fn needing(mut self, needs: impl IntoIterator<Item = Unknown<'a>>) -> Self {
        for need in needs {
            if !self.needs.contains(&need) {
                self.needs.push(need);
            }
        }
        self
    }

    /// This way once for each choice of one player for each of the variables.
    pub fn choices(&self, variables: &[&'a str]) -> impl Iterator<Item = Way<'a>> {
        let choices = self.bindings.choices(variables).into_iter();
        choices.map(|(bindings, doubt)| {
            Way {
                bindings,
                needs: self.needs.clone(),
            }
            .needing(doubt)
        })
    }
}

/// The ways in which a condition holds, or the part of it that fails.
pub(super) type Ways<'a> = Result<Vec<Way<'a>>, Node<'a>>;

/// Holds if any of the alternatives does. With none, `blame` is what fails.
pub(super) fn any<'a>(
    alternatives: impl Iterator<Item = Ways<'a>>,
    mut blame: Option<Node<'a>>,
    fallback: Node<'a>,
) -> Ways<'a> {
    let mut ways: Vec<Way> = Vec::new();
    for alternative in alternatives {
        for way in alternative.unwrap_or_else(|failed| {
            blame.get_or_insert(failed);
            Vec::new()
        }) {
            match ways.iter().position(|known| known.bindings == way.bindings) {
                Some(same) if way.needs.is_empty() => ways[same] = way,
                Some(same) if ways[same].needs.is_empty() => {}
                Some(same) => ways[same] = ways[same].clone().needing(way.needs),
                None if ways.len() < MAX_WAYS => ways.push(way),
                None => {}
            }
        }
    }
    if ways.is_empty() {
        Err(blame.unwrap_or(fallback))
    } else {
        Ok(ways)
    }
}

pub(super) struct Judge<'s, 'a> {
    pub script: &'a Script,
    pub situation: &'s Situation,
}

impl<'a> Judge<'_, 'a> {
    pub fn condition(&self, node: Node<'a>, way: &Way<'a>) -> Ways<'a> {
        let situation = self.situation;
        let decide = |way: &Way<'a>, truth: Result<bool, Unknown<'a>>| match truth {
            Ok(false) => Err(node),
            truth => Ok(vec![way.clone().needing(truth.err())]),
        };
        let Some(condition) = Condition::of(node) else {
            return decide(way, Err(Unknown::Broken(node)));
        };
        match condition {
            Condition::Constant(truth) => decide(way, Ok(truth)),
            Condition::Named(name) => match self.script.definitions().follow(name) {
                Ok(body) => self.condition(body, way),
                Err(why) => decide(way, Err(why)),
            },
            Condition::And(parts) => {
                let mut parts: SmallVec<[Node; 4]> = parts.into_iter().collect();
                if self.script.definitions().has_variables(node) {
                    parts.clear();
                    self.conjuncts(node, &mut parts);
                    parts.sort_by_cached_key(|part| self.turn(*part));
                }
                parts.into_iter().try_fold(vec![way.clone()], |ways, part| {
                    any(ways.iter().map(|way| self.condition(part, way)), None, part)
                })
            }
            Condition::Or(parts) => any(
                parts.into_iter().map(|part| self.condition(part, way)),
                Some(node),
                node,
            ),
            Condition::Not(inner) => self.for_each_choice(
                node,
                way,
                |_| true,
                |way| {
                    let alone = Way {
                        bindings: way.bindings.clone(),
                        needs: SmallVec::new(),
                    };
                    let ways = self.condition(inner, &alone).unwrap_or_default();
                    if ways.iter().any(|way| way.needs.is_empty()) {
                        return Err(node);
                    }
                    Ok(vec![
                        way.clone()
                            .needing(ways.into_iter().flat_map(|way| way.needs)),
                    ])
                },
            ),
            Condition::Mode(mode) => decide(
                way,
                situation.mode.map(|now| now == mode).ok_or(Unknown::Mode),
            ),
            Condition::Compare {
                counter,
                comparison,
                value,
            } => {
                let score = situation
                    .score
                    .map(|(our, opp)| (i64::from(our), i64::from(opp)))
                    .ok_or(Unknown::Score);
                let now = match counter {
                    Counter::Time => situation.time.map(i64::from).ok_or(Unknown::Time),
                    Counter::OurGoals => score.map(|(our, _)| our),
                    Counter::OppGoals => score.map(|(_, opp)| opp),
                    Counter::GoalDiff => score.map(|(our, opp)| our - opp),
                };
                decide(way, now.map(|now| comparison.holds(now, value.into())))
            }
            Condition::BallIn(region) => {
                self.for_each_choice(region, way, variables::in_point, |way| {
                    decide(
                        way,
                        self.is_in(situation.ball.ok_or(Unknown::Ball), region, way),
                    )
                })
            }
            Condition::Owner { team, players } => {
                let owner =
                    situation
                        .owner
                        .map_or(Selection::unknown(Unknown::Owner), |(side, number)| {
                            Selection::exactly(
                                Players::numbered(number.into()).filter(|_| side == team),
                            )
                        });
                self.count(node, players, owner, Some((1, 11)), way)
            }
            Condition::Unum { variable, players } => self.count(
                node,
                variable,
                way.bindings.read(players),
                Some((1, 11)),
                way,
            ),
            Condition::Count {
                team,
                players,
                range,
                region,
            } => self.for_each_choice(region, way, variables::in_point, |way| {
                let members = way
                    .bindings
                    .select(players, |_| Selection::exactly(Players::ALL));
                let mut there = Selection::default();
                for number in members.possible().iter() {
                    let position = situation
                        .player(team, number)
                        .ok_or(Unknown::Player(team, number));
                    let (one, is_in) = (
                        Players::numbered(number.into()),
                        self.is_in(position, region, way),
                    );
                    there = there.or(Selection::of(
                        one.filter(|_| is_in == Ok(true)),
                        one.filter(|_| is_in.is_err()),
                        is_in.err(),
                    ));
                }
                self.count(node, players, there, range, way)
            }),
        }
    }

    fn conjuncts(&self, node: Node<'a>, parts: &mut SmallVec<[Node<'a>; 4]>) {
        match self
            .script
            .definitions()
            .written_out(node)
            .ok()
            .and_then(Condition::of)
        {
            Some(Condition::And(inner)) => inner
                .into_iter()
                .for_each(|part| self.conjuncts(part, parts)),
            _ => parts.push(node),
        }
    }

    /// What picks players goes before what counts them, and what only reads them goes last, so
    /// that the written order does not matter.
    fn turn(&self, part: Node<'a>) -> u8 {
        let reads = !variables::names_in(self.script.definitions(), part, |variable| {
            !variables::binds(variable)
        })
        .is_empty();
        match self
            .script
            .definitions()
            .written_out(part)
            .ok()
            .and_then(Condition::of)
        {
            Some(Condition::Not(_)) => 3,
            _ if reads => 2,
            Some(Condition::Unum { .. } | Condition::Owner { .. }) => 0,
            _ => 1,
        }
    }

    fn for_each_choice(
        &self,
        node: Node<'a>,
        way: &Way<'a>,
        which: fn(Node) -> bool,
        judge: impl Fn(&Way<'a>) -> Ways<'a>,
    ) -> Ways<'a> {
        match &variables::names_in(self.script.definitions(), node, which)[..] {
            [] => judge(way),
            variables => any(way.choices(variables).map(|way| judge(&way)), None, node),
        }
    }

    fn is_in(
        &self,
        point: Result<Vec2, Unknown<'a>>,
        region: Node<'a>,
        way: &Way<'a>,
    ) -> Result<bool, Unknown<'a>> {
        let mut truth = Ok(false);
        Locator::new(self.script.definitions(), self.situation, &way.bindings).pieces(
            region,
            &mut |_, piece| {
                let holds = piece.and_then(|piece| Ok(piece.contains(point?)));
                if truth == Ok(false) || holds == Ok(true) {
                    truth = holds;
                }
            },
        );
        truth
    }

    /// Holds if the number of the set's players who are `found` is in the range, or with no
    /// range if all are. It binds the set's variables to them.
    fn count(
        &self,
        node: Node<'a>,
        set: Node<'a>,
        found: Selection<'a>,
        range: Option<(i32, i32)>,
        way: &Way<'a>,
    ) -> Ways<'a> {
        let members = way
            .bindings
            .select(set, |_| Selection::exactly(Players::ALL));
        let (min, max) = range.unwrap_or((members.possible().count(), 11));
        let found = members.and(found);
        let (fewest, most) = (found.sure.count(), found.possible().count());
        if most < min || fewest > max || min > max {
            return Err(node);
        }
        let mut way = way
            .clone()
            .needing(found.doubt.filter(|_| fewest < min || most > max));
        way.bindings.narrow(set, found);
        Ok(vec![way])
    }
}
