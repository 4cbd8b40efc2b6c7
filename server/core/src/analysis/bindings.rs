//! Sets of players, and what variables stand for.

use smallvec::SmallVec;

use super::Unknown;
use crate::language::limits;
use crate::model::{Node, Player};

/// Uniform numbers from 1 to 11.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Players(u16);

impl Players {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111_1111_1110);

    /// 0 is everybody; a number past 11 is nobody.
    pub fn numbered(number: i32) -> Self {
        match number {
            0 => Self::ALL,
            1..=11 => Self(1 << number),
            _ => Self::NONE,
        }
    }

    /// The numbers in a set, and whether it has variables too.
    pub fn written(set: Node) -> (Self, bool) {
        members(set).fold(
            (Self::NONE, false),
            |(players, variables), member| match Player::of(member) {
                Player::Number(number) => (players.or(Self::numbered(number)), variables),
                Player::Variable(_) => (players, true),
            },
        )
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn count(self) -> i32 {
        self.0.count_ones() as i32
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn bits(self) -> u32 {
        self.0.into()
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (1..=11).filter(move |number| self.0 & (1 << number) != 0)
    }

    pub fn filter(self, keep: impl Fn(u8) -> bool) -> Self {
        Self(
            self.iter()
                .filter(|&number| keep(number))
                .map(|number| 1 << number)
                .sum(),
        )
    }
}

/// The members of a set; a bare number of 2001 is a set of one.
pub(super) fn members(set: Node) -> impl Iterator<Item = Node> + Clone {
    set.descendants()
        .filter(|node| !node.is_bracketed() && node.sort().is_some())
}

/// Players that are certainly meant, and those that may be, given what is unknown.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Selection<'a> {
    pub sure: Players,
    pub maybe: Players,
    pub doubt: Option<Unknown<'a>>,
}

impl<'a> Selection<'a> {
    pub fn exactly(sure: Players) -> Self {
        Self {
            sure,
            ..Self::default()
        }
    }

    pub fn possible(self) -> Players {
        self.sure.or(self.maybe)
    }

    fn with(sure: Players, possible: Players, doubt: Option<Unknown<'a>>) -> Self {
        let maybe = possible.without(sure);
        Self {
            sure,
            maybe,
            doubt: doubt.filter(|_| !maybe.is_empty()),
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self::with(
            self.sure.and(other.sure),
            self.possible().and(other.possible()),
            self.doubt.or(other.doubt),
        )
    }

    pub fn or(self, other: Self) -> Self {
        Self::with(
            self.sure.or(other.sure),
            self.possible().or(other.possible()),
            self.doubt.or(other.doubt),
        )
    }

    pub fn unknown(doubt: Unknown<'a>) -> Self {
        Self::with(Players::NONE, Players::ALL, Some(doubt))
    }

    pub fn of(sure: Players, maybe: Players, doubt: Option<Unknown<'a>>) -> Self {
        Self::with(sure, sure.or(maybe), doubt)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Bindings<'a>(SmallVec<[(&'a str, Selection<'a>); 1]>);

impl<'a> Bindings<'a> {
    pub fn get(&self, variable: &str) -> Option<Selection<'a>> {
        self.0
            .iter()
            .find(|(name, _)| *name == variable)
            .map(|(_, selection)| *selection)
    }

    pub fn bind(&mut self, variable: &'a str, selection: Selection<'a>) {
        self.0.retain(|(name, _)| *name != variable);
        if self.0.len() < limits::VARIABLES {
            self.0.push((variable, selection));
        }
    }

    /// Who a set stands for. `unbound` says who a variable does that has no value.
    pub fn select(
        &self,
        set: Node<'a>,
        unbound: impl Fn(Node<'a>) -> Selection<'a>,
    ) -> Selection<'a> {
        members(set).fold(Selection::default(), |selection, member| {
            selection.or(match Player::of(member) {
                Player::Number(number) => Selection::exactly(Players::numbered(number)),
                Player::Variable(name) => self.get(name).unwrap_or_else(|| unbound(member)),
            })
        })
    }

    /// Who a set stands for in a place that binds nothing.
    pub fn read(&self, set: Node<'a>) -> Selection<'a> {
        self.select(set, |variable| {
            Selection::unknown(Unknown::Variable(variable))
        })
    }

    /// Binds the variables in a set to those of their players who were `found`.
    pub fn narrow(&mut self, set: Node<'a>, found: Selection<'a>) {
        for variable in members(set).filter(|member| member.is_variable()) {
            let before = self.get(variable.text());
            self.bind(
                variable.text(),
                before.map_or(found, |before| before.and(found)),
            );
        }
    }

    /// Each way to pick one player for each of the variables, with the doubt of that choice.
    pub fn choices(&self, variables: &[&'a str]) -> Vec<(Self, Option<Unknown<'a>>)> {
        let mut choices = vec![(self.clone(), None)];
        // More would be thousands of choices; they stay sets, which a point reports as undecided.
        for &variable in variables.iter().take(3) {
            let Some(selection) = self.get(variable) else {
                continue;
            };
            let pick = |(bindings, doubt): &(Self, Option<Unknown<'a>>), number: u8| {
                let (mut bindings, one) = (bindings.clone(), Players::numbered(number.into()));
                bindings.bind(variable, Selection::exactly(one));
                (
                    bindings,
                    doubt.or(selection
                        .doubt
                        .filter(|_| selection.sure.and(one).is_empty())),
                )
            };
            if !selection.possible().is_empty() {
                choices = choices
                    .iter()
                    .flat_map(|choice| selection.possible().iter().map(move |n| pick(choice, n)))
                    .collect();
            }
        }
        choices
    }
}
