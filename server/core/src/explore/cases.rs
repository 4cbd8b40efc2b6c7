//! The ways to meet a condition with variables.
//!
//! Each variable is given a few players, who then have to pass or fail its tests. That aims well,
//! but it is not all that a variable can mean, so it proves nothing.

use fastrand::Rng;

use super::branch::{Branch, Variable, Wish};
use super::placing::Demand;
use crate::analysis::Players;
use crate::program::landmarks::{AreaId, Bodies, Landmarks, Members, Slot, Term};

#[derive(Clone, Copy)]
pub enum Step {
    Wish(Wish),
    /// Comes back to a wish, once a variable of it is bound.
    Reopen(Wish),
    Demand(Demand),
    /// The owner is one of these bits.
    Owners(u32),
    Bind(Slot, Variable),
}

/// Steps that are taken together.
pub type Case = Vec<Step>;

pub fn cases(landmarks: &Landmarks, branch: &Branch, wish: Wish, random: &mut Rng) -> Vec<Case> {
    let term = landmarks.terms.get(wish.term);
    let in_points = |area: &AreaId| landmarks.areas.slots(*area);
    let (members, mut read) = match term {
        Term::Owns(_, members) => (Some(members), Vec::new()),
        Term::IsAmong(members, others) => (Some(members), others.slots.to_vec()),
        Term::StandsIn(_, members, area, _) => (Some(members), in_points(area)),
        Term::BallIn(area) => (None, in_points(area)),
        _ => unreachable!("the search splits the other terms"),
    };
    // Under `not`, one that nothing has bound stands for anybody.
    read.extend(
        members
            .iter()
            .filter(|_| !wish.is_under_not)
            .flat_map(|it| &it.slots),
    );
    match read
        .iter()
        .find(|slot| !branch.variables.contains_key(slot))
    {
        Some(slot) => bindings(*slot, term, wish, random),
        None => Bound { branch, wish }.cases(term, random),
    }
}

/// For each player, a case in which the variable stands for him, and sometimes for others too.
fn bindings(slot: Slot, term: &Term, wish: Wish, random: &mut Rng) -> Vec<Case> {
    let (pool, most) = match term {
        Term::Owns(..) => (Players::ALL, 1),
        Term::IsAmong(_, others) if wish.is_true && others.slots.is_empty() => (others.numbers, 11),
        Term::StandsIn(.., [_, most]) => (Players::ALL, *most),
        _ => (Players::ALL, 11),
    };
    let size = match random.u8(..8) {
        0..4 => 1,
        4..7 => random.i32(2..=3),
        _ => random.i32(4..=11),
    };
    let mut numbers = Vec::from_iter(pool.iter());
    random.shuffle(&mut numbers);
    let starting_at = |first: usize| {
        let chosen = numbers.iter().cycle().skip(first);
        let chosen = Vec::from_iter(chosen.take(size.min(most).max(1) as usize));
        let variable = Variable {
            chosen: pool.filter(|number| chosen.contains(&&number)),
            range: Players::ALL,
            is_placed: false,
        };
        vec![Step::Bind(slot, variable), Step::Reopen(wish)]
    };
    (0..numbers.len()).map(starting_at).collect()
}

struct Bound<'b> {
    branch: &'b Branch,
    wish: Wish,
}

impl Bound<'_> {
    /// Whom a set stands for, given that for each variable.
    fn select(&self, members: &Members, of: impl Fn(&Variable) -> Players) -> Players {
        let each = members.slots.iter().map(|slot| {
            match (self.branch.variables.get(slot), self.wish.is_under_not) {
                (None, _) => Players::ALL,
                (Some(variable), true) => first(variable.chosen),
                (Some(variable), false) => of(variable),
            }
        });
        each.fold(members.numbers, Players::or)
    }

    fn narrowed(&self, members: &Members, narrow: impl Fn(Variable) -> Variable) -> Case {
        let slots = members.slots.iter().filter(|_| !self.wish.is_under_not);
        Vec::from_iter(slots.map(|slot| Step::Bind(*slot, narrow(self.branch.variables[slot]))))
    }

    fn cases(&self, term: &Term, random: &mut Rng) -> Vec<Case> {
        let (is_true, chosen) = (self.wish.is_true, |set| self.select(set, |it| it.chosen));
        match *term {
            Term::BallIn(area) => {
                let count = i32::from(is_true);
                vec![vec![Step::Demand(Demand::new(
                    Bodies::BALL,
                    area,
                    count,
                    count,
                ))]]
            }
            Term::Owns(team, ref members) if is_true => {
                let mut case = self.narrowed(members, |it| Variable {
                    range: it.chosen,
                    ..it
                });
                case.push(Step::Owners(Bodies::players(team, chosen(members)).0));
                vec![case]
            }
            Term::Owns(team, ref members) => {
                vec![vec![Step::Owners(
                    !Bodies::players(team, chosen(members)).0,
                )]]
            }
            Term::IsAmong(ref members, ref others) => {
                let (own, among) = (chosen(members), chosen(others));
                let range = self.select(others, |it| it.range);
                let narrow = |it: Variable| Variable {
                    range: it.range.and(range),
                    ..it
                };
                match is_true {
                    true if !own.and(among).is_empty() => vec![self.narrowed(members, narrow)],
                    false if !own.without(among).is_empty() => vec![Vec::new()],
                    _ => Vec::new(),
                }
            }
            Term::StandsIn(team, ref members, area, [least, most]) => {
                let count = |players, least, most| {
                    Step::Demand(Demand::new(
                        Bodies::players(team, players),
                        area,
                        least,
                        most,
                    ))
                };
                let own = chosen(members).without(members.numbers);
                let range = self.select(members, |it| it.range);
                let is_binding = !self.wish.is_under_not && !own.is_empty();
                if !is_true {
                    let mut ways = vec![count(range, 0, least - 1), count(range, most + 1, 11)];
                    if is_binding {
                        ways.push(count(chosen(members), 0, least - 1));
                        ways.push(count(own, 0, own.count() - 1));
                    }
                    return ways.into_iter().map(|step| vec![step]).collect();
                }
                let left = |it: &Variable| if it.is_placed { it.chosen } else { it.range };
                let mut case = self.narrowed(members, |it| Variable {
                    is_placed: true,
                    ..it
                });
                case.push(count(self.select(members, left), least, most));
                // It may also hold with nobody in the variable.
                let needs_them = least > members.numbers.count() || most > 0 && random.bool();
                if is_binding && needs_them {
                    case.push(count(own, own.count().min(most), 11));
                }
                vec![case]
            }
            _ => unreachable!("the search splits the other terms"),
        }
    }
}

fn first(players: Players) -> Players {
    players.filter(|number| Some(number) == players.iter().next())
}
