//! Conditions in a normal form, each kept once.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::AreaId;
use crate::analysis::{Owner, PlayMode, Players};
use crate::language::Mode;
use crate::model::Team;

index_vec::define_index_type! {
    pub struct TermId = u32;
    DISABLE_MAX_INDEX_CHECK = cfg!(not(debug_assertions));
}

/// A variable, numbered by its first appearance in its outermost rule, whatever its spelling.
pub type Slot = usize;

/// A set of players as it is written.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Members {
    pub numbers: Players,
    pub slots: SmallVec<[Slot; 1]>,
}

/// The ball or a player.
#[derive(Clone, Copy, PartialEq)]
pub struct Body(pub usize);

impl Body {
    pub const BALL: Self = Self(22);
    pub const COUNT: usize = 23;

    pub fn player(team: Team, number: u8) -> Self {
        Self(team as usize * 11 + usize::from(number) - 1)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bodies(pub u32);

impl Bodies {
    pub const BALL: Self = Self(1 << Body::BALL.0);

    pub fn players(team: Team, players: Players) -> Self {
        Self(players.bits() >> 1 << Body::player(team, 1).0)
    }

    pub fn has(self, body: Body) -> bool {
        self.0 & 1 << body.0 != 0
    }

    pub fn count(self) -> i32 {
        self.0.count_ones() as i32
    }

    pub fn iter(self) -> impl Iterator<Item = Body> {
        (0..Body::COUNT).map(Body).filter(move |it| self.has(*it))
    }
}

pub fn mode_bit(mode: PlayMode) -> u32 {
    match mode {
        PlayMode::Named(mode) => 1 << mode.number(),
        PlayMode::Other => 1 << Mode::COUNT,
    }
}

/// An owner has the bit of his body, and nobody that of the ball.
pub fn owner_bit(owner: Owner) -> u32 {
    match owner {
        Owner::Player(team, number) => 1 << Body::player(team, number).0,
        Owner::Nobody => Bodies::BALL.0,
    }
}

pub fn owners() -> impl Iterator<Item = Owner> {
    let team = |team| (1..=11).map(move |number| Owner::Player(team, number));
    (team(Team::Our).chain(team(Team::Opp))).chain([Owner::Nobody])
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Term {
    And(Box<[TermId]>),
    Or(Box<[TermId]>),
    Not(TermId),
    /// The conditions with variables of rules that are written in each other, the outermost first.
    Scope(Box<[TermId]>),
    /// A union of `mode_bit`s.
    Modes(u32),
    /// A union of `owner_bit`s.
    Owners(u32),
    /// The number of a `Counter`, and its greatest value.
    AtMost(usize, i64),
    /// At least so many of the bodies are in the area.
    AtLeast(Bodies, AreaId, i32),
    /// This and the next three are only for conditions with variables.
    BallIn(AreaId),
    Owns(Team, Members),
    IsAmong(Members, Members),
    StandsIn(Team, Members, AreaId, [i32; 2]),
    /// A name that stands for nothing.
    Gap,
}

#[derive(Default)]
pub struct Terms {
    /// Each with whether it has variables.
    list: IndexVec<TermId, (Term, bool)>,
    ids: FxHashMap<Term, TermId>,
}

impl Terms {
    pub fn get(&self, id: TermId) -> &Term {
        &self.list[id].0
    }

    pub fn has_variables(&self, id: TermId) -> bool {
        self.list[id].1
    }

    pub fn add(&mut self, term: Term) -> TermId {
        let has_variables = match &term {
            Term::And(parts) | Term::Or(parts) | Term::Scope(parts) => {
                parts.iter().any(|part| self.has_variables(*part))
            }
            Term::Not(inner) => self.has_variables(*inner),
            Term::Owns(..) | Term::IsAmong(..) | Term::StandsIn(..) | Term::BallIn(_) => true,
            _ => false,
        };
        let list = &mut self.list;
        *(self.ids.entry(term)).or_insert_with_key(|term| list.push((term.clone(), has_variables)))
    }

    pub fn constant(&mut self, truth: bool) -> TermId {
        self.join(truth, [])
    }

    pub fn not(&mut self, id: TermId) -> TermId {
        match self.get(id) {
            _ if self.has_variables(id) => self.add(Term::Not(id)),
            Term::Not(inner) => *inner,
            Term::And(parts) if parts.is_empty() => self.constant(false),
            Term::Or(parts) if parts.is_empty() => self.constant(true),
            _ => self.add(Term::Not(id)),
        }
    }

    pub fn all(&mut self, parts: impl IntoIterator<Item = TermId>) -> TermId {
        self.join(true, parts)
    }

    pub fn any(&mut self, parts: impl IntoIterator<Item = TermId>) -> TermId {
        self.join(false, parts)
    }

    /// Parts with variables stay as they are written, since their order and brackets can matter.
    fn join(&mut self, is_and: bool, parts: impl IntoIterator<Item = TermId>) -> TermId {
        let (mut plain, mut binding) = (Vec::new(), Vec::new());
        for part in parts {
            match (self.get(part), is_and) {
                _ if self.has_variables(part) => binding.push(part),
                (Term::And(inner), true) | (Term::Or(inner), false) => plain.extend(inner),
                _ => plain.push(part),
            }
        }
        plain.sort_unstable();
        plain.dedup();
        if let ([only], []) = (&plain[..], &binding[..]) {
            return *only;
        }
        let parts = plain.into_iter().chain(binding).collect();
        self.add(if is_and {
            Term::And(parts)
        } else {
            Term::Or(parts)
        })
    }

    pub fn at_least(&mut self, bodies: Bodies, area: AreaId, count: i64) -> TermId {
        match (1..=bodies.count().into()).contains(&count) {
            true => self.add(Term::AtLeast(bodies, area, count as i32)),
            false => self.constant(count < 1),
        }
    }
}
