//! The typed form of what the players have heard.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::analysis::{DefId, Figure, NodeId, Piece, Players, UseId};
use crate::language::Mode;
use crate::model::{Comparison, Counter, Team};

macro_rules! ids {
    ($($name:ident),*) => {$(
        index_vec::define_index_type! {
            pub struct $name = u32;
            DISABLE_MAX_INDEX_CHECK = cfg!(not(debug_assertions));
        }
    )*};
}

ids!(
    RuleId,
    ConditionId,
    DirectiveId,
    ActionId,
    RegionId,
    VariableId
);

#[derive(Default)]
pub struct Code {
    /// Each comes before the rules that are written inside it.
    pub rules: IndexVec<RuleId, Rule>,
    pub conditions: IndexVec<ConditionId, (Condition, NodeId)>,
    pub directives: IndexVec<DirectiveId, Directive>,
    pub actions: IndexVec<ActionId, Action>,
    pub regions: IndexVec<RegionId, (Region, NodeId)>,
    /// Each spelling once, with where it first stands.
    pub variables: IndexVec<VariableId, (Box<str>, NodeId)>,
    pub variable_ids: FxHashMap<Box<str>, VariableId>,
    /// Where each use of a name stands.
    pub uses: IndexVec<UseId, NodeId>,
    /// What each definition defines, by its number among those of its kind.
    pub bodies: IndexVec<DefId, Part<usize>>,
    /// The tokens of `advice`, then of `info`, that no `(clear)` has dropped.
    pub tokens: [Vec<Token>; 2],
}

impl Code {
    /// An outermost rule, and all that are written inside it.
    pub fn with_nested(&self, outermost: RuleId) -> impl Iterator<Item = (RuleId, &Rule)> {
        let later = (outermost.index()..self.rules.len()).map(RuleId::new);
        later
            .map(|id| (id, &self.rules[id]))
            .take_while(move |(_, rule)| rule.outermost == outermost)
    }
}

/// Something written out, or a name for it. What a name stands for is shared, never copied.
#[derive(Clone, Copy)]
pub enum Part<Id> {
    Written(Id),
    Named(UseId),
}

/// A definition's rule, a token, or a rule written inside another.
pub struct Rule {
    /// As in `Attack`, `Attack.2` for the second rule written inside it, or `advice`.
    pub name: Box<str>,
    pub origin: NodeId,
    pub size: u32,
    pub is_model: bool,
    pub parent: Option<RuleId>,
    /// The rule that it is written in, through any number of others, or else itself.
    pub outermost: RuleId,
    pub condition: Option<Part<ConditionId>>,
    pub directives: Vec<Part<DirectiveId>>,
    pub nested: Vec<RuleId>,
    /// Names of rules, and `all`.
    pub named: Vec<UseId>,
}

pub struct Token {
    pub rule: RuleId,
    pub last_cycle: i64,
}

pub enum Condition {
    Constant(bool),
    And(Box<[Part<ConditionId>]>),
    Or(Box<[Part<ConditionId>]>),
    Not(Part<ConditionId>),
    Mode(Mode),
    Compare(Counter, Comparison, i32),
    BallIn(Part<RegionId>),
    /// `bowner` without variables, which is common and needs no counting.
    Owner(Team, Players),
    Count(Box<Count>),
}

/// From `min` to `max` of the set are among those whom `test` finds.
pub struct Count {
    pub set: Set,
    pub test: Test,
    pub min: i32,
    pub max: i32,
}

pub enum Test {
    /// `bowner`
    Owns(Team),
    /// `unum`
    IsAmong(Set),
    /// `ppos`
    StandsIn(Team, Part<RegionId>),
}

impl Test {
    pub fn region(&self) -> Option<Part<RegionId>> {
        match self {
            Self::StandsIn(_, region) => Some(*region),
            Self::Owns(_) | Self::IsAmong(_) => None,
        }
    }
}

pub struct Set {
    pub numbers: Players,
    pub variables: SmallVec<[VariableId; 2]>,
}

pub struct Directive {
    pub negated: bool,
    pub team: Team,
    pub players: Set,
    pub actions: Box<[Part<ActionId>]>,
}

pub struct Action {
    pub origin: NodeId,
    pub keyword: &'static str,
    pub region: Option<Part<RegionId>>,
    pub others: Option<Set>,
    /// The type of an `htype` or the moves of a `bto`, in the servers' spelling.
    pub detail: Option<Box<str>>,
}

pub enum Region {
    Union(Box<[Part<RegionId>]>),
    Figure {
        figure: Box<Figure<VariableId>>,
        /// Its number of items.
        size: u32,
        /// What it comes to, if it never moves.
        folded: Option<Piece>,
    },
}
