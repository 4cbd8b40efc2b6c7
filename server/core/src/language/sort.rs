//! The sorts of thing that can stand in a slot.

/// Each kind has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    Condition,
    Directive,
    Region,
    Action,
    Rule,
}

impl NameKind {
    pub const ALL: [Self; 5] = [
        Self::Condition,
        Self::Directive,
        Self::Region,
        Self::Action,
        Self::Rule,
    ];

    /// What a name of this kind stands for.
    pub fn sort(self) -> Sort {
        match self {
            Self::Condition => Sort::Condition,
            Self::Directive => Sort::Directive,
            Self::Region => Sort::Region,
            Self::Action => Sort::Action,
            Self::Rule => Sort::Rule,
        }
    }

    pub fn noun(self) -> &'static str {
        self.sort().noun()
    }

    /// A name as it is written in a script.
    pub fn spell(self, name: &str) -> String {
        match self {
            Self::Rule => name.to_owned(),
            _ => format!("\"{name}\""),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    // Written in round brackets.
    Command,
    Message,
    Version,
    Switch,
    Ids,
    Token,
    /// A token of 2001, which has no time of its own.
    UntimedToken,
    Definition,
    Rule,
    Condition,
    Directive,
    Action,
    Region,
    Point,
    // Written in braces.
    Players,
    Moves,
    // Keywords.
    Head,
    Team,
    Mode,
    Counter,
    RuleKind,
    Side,
    Ball,
    All,
    Move,
    // Other single tokens.
    Int,
    Number,
    Text,
    Comparison,
    Operator,
    /// A uniform number or a variable.
    Player,
    /// A uniform number alone.
    Uniform,
    Variable,
    RuleId,
    /// The name that a definition gives.
    New(NameKind),
}

impl Sort {
    /// Whether a form of `category` may stand where this sort belongs.
    pub fn admits(self, category: Sort) -> bool {
        use Sort::*;
        self == category
            || matches!(
                (self, category),
                (Command, Message) | (Region, Point) | (Rule, Ids) | (Rule | Ids, All)
            )
    }

    /// The kind of name that may stand here.
    pub fn name_kind(self) -> Option<NameKind> {
        match self {
            Self::Condition => Some(NameKind::Condition),
            Self::Directive => Some(NameKind::Directive),
            Self::Region => Some(NameKind::Region),
            Self::Action => Some(NameKind::Action),
            Self::Rule | Self::Ids | Self::RuleId => Some(NameKind::Rule),
            _ => None,
        }
    }

    pub fn is_list(self) -> bool {
        use Sort::*;
        matches!(self, Command | Message | Version | Switch | Ids | Token)
            || matches!(self, UntimedToken | Definition | Rule | Condition)
            || matches!(self, Directive | Action | Region | Point)
    }

    pub fn is_set(self) -> bool {
        matches!(self, Self::Players | Self::Moves)
    }

    pub fn is_keyword(self) -> bool {
        use Sort::*;
        matches!(self, Team | Mode | Counter | RuleKind | Side | Ball)
    }

    /// The noun with its article, for messages.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Command | Self::Message => "a message",
            Self::Version => "a version",
            Self::Switch => "a switch",
            Self::Ids | Self::RuleId | Self::New(NameKind::Rule) => "a rule name",
            Self::Token | Self::UntimedToken => "a token",
            Self::Definition => "a definition",
            Self::Rule => "a rule",
            Self::Condition => "a condition",
            Self::Directive => "a directive",
            Self::Action => "an action",
            Self::Region => "a region",
            Self::Point => "a point",
            Self::Players => "a set of players",
            Self::Moves => "a set of ball moves",
            Self::Head | Self::Ball | Self::All => "a keyword",
            Self::Team => "a team",
            Self::Mode => "a play mode",
            Self::Counter => "a counter",
            Self::RuleKind => "a rule kind",
            Self::Side => "a coach",
            Self::Move => "a ball move",
            Self::Int => "a whole number",
            Self::Number => "a number",
            Self::Text => "a quoted text",
            Self::Comparison => "a comparison",
            Self::Operator => "an operator",
            Self::Player | Self::Uniform => "a player",
            Self::Variable => "a variable",
            Self::New(_) => "a quoted name",
        }
    }

    pub fn noun(self) -> &'static str {
        self.phrase().split_once(' ').map_or("", |(_, noun)| noun)
    }

    /// Something valid of this sort, to show in help and to fill a new definition.
    pub fn sample(self) -> &'static str {
        match self {
            Self::Command | Self::Message => "(rule (on all))",
            Self::Version => "(ver 8)",
            Self::Switch => "(on all)",
            Self::Ids | Self::RuleId | Self::New(NameKind::Rule) => "Press",
            Self::Token => "(600 (true) (do our {7} (mark {9})))",
            Self::UntimedToken => "((true) (do our {7} (mark 9)))",
            Self::Definition => "(definec \"Live\" (playm play_on))",
            Self::Rule => "((playm play_on) (do our {7} (hold)))",
            Self::Condition => "(true)",
            Self::Directive => "(do our {7} (pos (pt 0 0)))",
            Self::Action => "(pos (pt 0 0))",
            Self::Region => "(arc (pt 0 0) 0 10 0 360)",
            Self::Point => "(pt 10 -5)",
            Self::Players => "{7 8}",
            Self::Moves => "{p d}",
            Self::Head => "true",
            Self::Ball => "ball",
            Self::All => "all",
            Self::Team => "our",
            Self::Mode => "play_on",
            Self::Counter => "time",
            Self::RuleKind => "direc",
            Self::Side => "online_coach_left",
            Self::Move => "p",
            Self::Int => "1",
            Self::Number => "2.5",
            Self::Text => "\"press high\"",
            Self::Comparison => "<=",
            Self::Operator => "+",
            Self::Player | Self::Uniform => "7",
            Self::Variable => "X",
            Self::New(_) => "\"Name\"",
        }
    }
}
