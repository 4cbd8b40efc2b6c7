//! The table of forms. Checking, hover, completion, signature help, `explain`,
//! the reference page and the editors' keyword lists all come from it.

use super::{FormInfo, NameKind, Slot, Sort, Versions};

const SERVERS: Versions = Versions::SERVERS;
const V2001: Versions = Versions::V2001;

macro_rules! forms {
    ($($id:ident: $category:ident $head:literal
        [$($label:literal $sort:ident $(($kind:ident))?),*] $(.$mark:ident($($arg:expr)?))*,
        $doc:literal, $example:literal;)*) => {
        /// One way to write a bracketed list. Overloads of a keyword are forms of their own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Form { $($id),* }

        impl Form {
            pub const ALL: &[Form] = &[$(Form::$id),*];
        }

        static TABLE: &[FormInfo] = &[$(
            FormInfo::new(Sort::$category, $head, &[
                $(Slot { label: $label, sort: Sort::$sort $((NameKind::$kind))? }),*
            ])$(.$mark($($arg)?))*.doc($doc, $example)
        ),*];
    };
}

impl Form {
    pub fn info(self) -> &'static FormInfo {
        &TABLE[self as usize]
    }

    /// The form that defines names of `kind`.
    pub fn defining(kind: NameKind) -> Form {
        match kind {
            NameKind::Condition => Form::DefineCondition,
            NameKind::Directive => Form::DefineDirective,
            NameKind::Region => Form::DefineRegion,
            NameKind::Action => Form::DefineAction,
            NameKind::Rule => Form::DefineRule,
        }
    }
}

// Where arguments fit two forms equally badly, the earlier form is assumed.
forms! {
    Say: Command "say" ["message" Message],
        "Sends a message to the players. A coach must wrap each message in `say`; a file may leave it out. \
         During `play_on` the server passes, by default, one message of each kind every 300 cycles, \
         50 cycles late, and answers the rest with `said_too_many_…`.",
        "(say (freeform \"plan B\"))";
    Hear: Command "hear" ["sent" Int, "coach" Side, "received" Int, "message" Message].only(SERVERS),
        "A message with its times and its coach, as the server's parser reads it. \
         What players really receive has one number, not two, and that parser refuses it.",
        "(hear 60 online_coach_left 10 (rule (on all)))";

    Define: Message "define" ["definition" Definition].repeating(1),
        "Gives names to conditions, directives, regions, actions and rules. Every definition must stand inside a `define`.",
        "(define (definer \"Spot\" (pt 41.5 0)) (definec \"Ours\" (bowner our {0})))";
    Switches: Message "rule" ["switch" Switch].repeating(1).clang8(),
        "Switches rules on and off, from left to right. A rule is off until it is switched on.",
        "(rule (on all) (off Press))";
    Delete: Message "delete" ["rules" Ids].clang8(),
        "Makes the players forget rules. A deleted rule must not be used again.",
        "(delete (Press Trap))";
    Freeform: Message "freeform" ["text" Text],
        "Free text of up to 128 characters, which only your own players will understand. By default it passes \
         128 times a game, and during `play_on` only for 20 cycles in each 600.",
        "(freeform \"plan B\")";
    Info: Message "info" ["token" Token].repeating(1).only(SERVERS).clang7(),
        "Describes how players of either team behave. It orders nothing.",
        "(info (600 (bowner opp {9}) (do opp {9} (bto {10}))))";
    Info2001: Message "info" ["cycles" Int, "token" UntimedToken].repeating(1).only(V2001),
        "Describes how players behave, with one time for all its tokens.",
        "(info 600 ((bowner opp {9}) (do opp {9} (bto {10}))))";
    Advice: Message "advice" ["token" Token].repeating(1).only(SERVERS).clang7(),
        "Tells our players what to do. Each token holds for its own number of cycles.",
        "(advice (600 (playm play_on) (do our {4} (mark {9}))))";
    Advice2001: Message "advice" ["cycles" Int, "token" UntimedToken].repeating(1).only(V2001),
        "Tells our players what to do, with one time for all its tokens.",
        "(advice 600 ((pmode play_on) (do our {4} (mark 9))))";
    Meta: Message "meta" ["version" Version].repeating(1).clang7(),
        "Says something about the messages themselves.",
        "(meta (ver 7))";
    Unsupported: Message "unsupported_clang" [].only(SERVERS),
        "What a player hears in place of a message whose CLang version it does not support. The server drops it when a coach says it.",
        "(unsupported_clang)";

    Ver: Version "ver" ["number" Number],
        "The CLang version that the coach speaks.",
        "(ver 7)";
    On: Switch "on" ["rules" Ids].clang8(),
        "Switches on one rule, a bracketed list of rules, or `all` that are defined so far.",
        "(on (Press Trap))";
    Off: Switch "off" ["rules" Ids].clang8(),
        "Switches off one rule, a bracketed list of rules, or `all` that are defined so far.",
        "(off Press)";

    Timed: Token "" ["cycles" Int, "condition" Condition, "directive" Directive].repeating(1).only(SERVERS),
        "Directives that apply while the condition holds, for a number of cycles. A cycle is 100 ms.",
        "(600 (playm play_on) (do our {4} (mark {9})))";
    Forget: Token "clear" [].only(SERVERS),
        "Drops all earlier advice, or all earlier info.",
        "(clear)";
    Untimed: UntimedToken "" ["condition" Condition, "directive" Directive].repeating(1).only(V2001),
        "Directives that apply while the condition holds.",
        "((pmode play_on) (do our {4} (mark 9)))";
    Forget2001: UntimedToken "clear" [].only(V2001),
        "Drops all earlier advice, or all earlier info.",
        "(clear)";

    DefineCondition: Definition "definec" ["Name" New(Condition), "condition" Condition],
        "Names a condition. Server 19 garbles every use of the name; `coachlang build` writes the condition out instead.",
        "(definec \"Ours\" (bowner our {0}))";
    DefineDirective: Definition "defined" ["Name" New(Directive), "directive" Directive],
        "Names a directive.",
        "(defined \"Post\" (do our {4} (pos (pt -52 7))))";
    DefineRegion: Definition "definer" ["Name" New(Region), "region" Region],
        "Names a region.",
        "(definer \"Circle\" (arc (pt 0 0) 0 9.15 0 360))";
    DefineAction: Definition "definea" ["Name" New(Action), "action" Action].only(SERVERS),
        "Names an action.",
        "(definea \"ToWing\" (pass {7 11}))";
    DefineRule: Definition "definerule" ["Name" New(Rule), "kind" RuleKind, "rule" Rule].clang8(),
        "Names a rule. The name has no quotes and cannot start with `c`, `d`, `p` or `s`. The rule is off until `(rule (on …))`.",
        "(definerule Finish direc ((bowner our {9}) (do our {9} (shoot))))";

    Orders: Rule "" ["condition" Condition, "directive" Directive].repeating(1).clang8(),
        "A rule: its directives apply while its condition holds.",
        "((bowner our {9}) (do our {9} (shoot)))";
    Nested: Rule "" ["condition" Condition, "rule" Rule].repeating(1).clang8(),
        "Rules that apply only while the outer condition holds too.",
        "((playm play_on) ((bowner our {9}) (do our {9} (shoot))) Press)";
    IdList: Ids "" ["rule" RuleId].repeating(1).clang8(),
        "Several rules, by name.",
        "(Press Trap)";

    True: Condition "true" [], "Always holds.", "(true)";
    False: Condition "false" [], "Never holds.", "(false)";
    And: Condition "and" ["condition" Condition].repeating(1),
        "Holds when all of its conditions hold.",
        "(and (bowner our {0}) (bpos \"Box\"))";
    Or: Condition "or" ["condition" Condition].repeating(1),
        "Holds when at least one of its conditions holds.",
        "(or (bowner our {9}) (bpos \"Box\"))";
    Not: Condition "not" ["condition" Condition],
        "Holds when its condition does not.",
        "(not (bpos \"Box\"))";
    BallIn: Condition "bpos" ["region" Region],
        "The ball is in the region.",
        "(bpos (arc (pt 0 0) 0 9.15 0 360))";
    Owner: Condition "bowner" ["team" Team, "players" Players],
        "The last player who had the ball is in the set. A variable in the set is bound to that player.",
        "(bowner our {9 10})";
    PlayMode: Condition "playm" ["mode" Mode].only(SERVERS),
        "The match is in this play mode.",
        "(playm ck_our)";
    PlayMode2001: Condition "pmode" ["mode" Mode].only(V2001),
        "The match is in this play mode. The servers call it `playm`.",
        "(pmode ck_our)";
    Count: Condition "ppos" ["team" Team, "players" Players, "min" Int, "max" Int, "region" Region].only(SERVERS),
        "At least `min` and at most `max` of the players are in the region. A variable in the set is bound to those who are.",
        "(ppos opp {0} 2 11 \"Box\")";
    Count2001: Condition "ppos" ["team" Team, "players" Players, "region" Region].only(V2001),
        "All of the players are in the region.",
        "(ppos opp {9 10} \"Box\")";
    Unum: Condition "unum" ["variable" Variable, "players" Players].clang8(),
        "The variable stands for players of the set. If it is not bound yet, it is bound to the set.",
        "(unum X {2 3 4})";
    Compare: Condition "" ["counter" Counter, "op" Comparison, "number" Int].clang8(),
        "Compares the time or the score with a number, using `<`, `<=`, `==`, `!=`, `>=` or `>`.",
        "(time > 5400)";
    CompareReversed: Condition "" ["number" Int, "op" Comparison, "counter" Counter].clang8(),
        "Compares a number with the time or the score.",
        "(0 < goal_diff)";

    Do: Directive "do" ["team" Team, "players" Players, "action" Action].repeating(1),
        "The players should take these actions. Where actions exclude each other, the player chooses. 2001 allows one action.",
        "(do our {2 3} (pos \"Box\"))";
    Dont: Directive "dont" ["team" Team, "players" Players, "action" Action].repeating(1),
        "The players should avoid these actions. 2001 allows one action.",
        "(dont our {0} (bto {1}))";

    Pos: Action "pos" ["region" Region], "Go to the region.", "(pos (pt -20 10))";
    Home: Action "home" ["region" Region],
        "Make the region your default position. Formations are made of these.",
        "(home (pt -30 0))";
    Mark: Action "mark" ["opponents" Players].only(SERVERS), "Mark one of these opponents.", "(mark {9 10})";
    Mark2001: Action "mark" ["opponent" Uniform].only(V2001), "Mark this opponent.", "(mark 9)";
    MarkLane: Action "markl" ["opponents" Players].only(SERVERS),
        "Block the passing lane from the ball to one of these opponents.",
        "(markl {9})";
    MarkLaneTo: Action "markl" ["region" Region],
        "Block the passing lane from the ball to the region.",
        "(markl \"Box\")";
    MarkLane2001: Action "markl" ["opponent" Uniform].only(V2001),
        "Block the passing lane from the ball to this opponent.",
        "(markl 9)";
    OffsideLine: Action "oline" ["region" Region], "Hold the offside line at the region.", "(oline (pt -25 0))";
    PlayerType: Action "htype" ["type" Int],
        "The player has this physical type, of 18 by default. The servers count from 0, and -1 clears it; 2001 counts from 1, and 0 clears it.",
        "(htype 3)";
    BallToPlayers: Action "bto" ["teammates" Players], "Move the ball to one of these teammates.", "(bto {9 10})";
    BallToRegion: Action "bto" ["region" Region, "moves" Moves],
        "Move the ball to the region by one of the moves: `p` pass, `d` dribble, `c` clear, `s` score.",
        "(bto \"Box\" {p d})";
    PassToPlayers: Action "pass" ["teammates" Players].clang8(), "Pass to one of these teammates.", "(pass {9 10})";
    PassToRegion: Action "pass" ["region" Region].clang8(), "Pass to a teammate in the region.", "(pass \"Box\")";
    Dribble: Action "dribble" ["region" Region].clang8(), "Dribble to the region.", "(dribble (pt 45 -25))";
    Clear: Action "clear" ["region" Region].clang8(), "Kick the ball out of the region.", "(clear \"Box\")";
    Tackle: Action "tackle" ["opponents" Players].clang8(), "Tackle one of these opponents.", "(tackle {9})";
    Shoot: Action "shoot" [].clang8(), "Shoot at the goal.", "(shoot)";
    Hold: Action "hold" [].clang8(), "Stay, and keep the ball away from opponents.", "(hold)";
    Intercept: Action "intercept" [].clang8(), "Go for the ball and get it under control.", "(intercept)";

    Rectangle: Region "rec" ["corner" Point, "opposite" Point].clang8(),
        "A rectangle along the pitch lines, from two opposite corners in any order.",
        "(rec (pt 36 -20) (pt 52.5 20))";
    Triangle: Region "tri" ["a" Point, "b" Point, "c" Point].clang8(),
        "A triangle, from its corners.",
        "(tri (pt ball) (pt 52.5 -7) (pt 52.5 7))";
    Arc: Region "arc" ["centre" Point, "inner" Number, "outer" Number, "begin" Number, "span" Number],
        "Part of a ring: from the inner to the outer radius in metres, starting at `begin` and spanning `span` degrees \
         from +x toward +y. In 2001 the last number is the end angle.",
        "(arc (pt 52.5 0) 0 20 90 180)";
    Quad: Region "quad" ["a" Point, "b" Point, "c" Point, "d" Point].clang7(),
        "A four-sided region, from its corners in order. The servers relay only three of them; `coachlang build` makes two triangles of it.",
        "(quad (pt 0 -10) (pt 30 -20) (pt 30 20) (pt 0 10))";
    Union: Region "reg" ["region" Region].repeating(1),
        "Everything that is in at least one of the regions.",
        "(reg \"Box\" (arc (pt 41.5 0) 0 9.15 0 360))";
    Null: Region "null" [], "The empty region.", "(null)";

    Fixed: Point "pt" ["x" Number, "y" Number],
        "A place on the pitch, in metres from the centre spot. Coordinates are the team's own: our goal is at x = -52.5 whichever side we play on, \
         and y runs from -34 on our left to 34 on our right. The monitor shows them so for the left-hand team; for the right-hand team, both x and y change sign there.",
        "(pt -20 10)";
    AtBall: Point "pt" ["ball" Ball].only(SERVERS), "Where the ball is.", "(pt ball)";
    AtPlayer: Point "pt" ["team" Team, "player" Player].only(SERVERS),
        "Where a player is. A variable here must be bound elsewhere in the rule.",
        "(pt opp 9)";
    Offset: Point "pt" ["dx" Number, "dy" Number, "origin" Point].only(SERVERS),
        "A place at an offset from another point.",
        "(pt -5 0 (pt ball))";
    Sum: Point "" ["point" Point, "op" Operator, "point" Point].repeating(2).clang8(),
        "Arithmetic with `+`, `-`, `*` and `/`, on x and y separately and with the usual precedence.",
        "((pt ball) * (pt 0.5 0.3) + (pt -10 0))";
    Bracketed: Point "" ["point" Point].only(SERVERS), "The point itself.", "((pt ball))";

    PlayerSet: Players "" ["player" Player].repeating(1),
        "Uniform numbers from 1 to 11, or variables. 0 means all eleven players.",
        "{2 3 4}";
    EmptySet: Players "" [].only(V2001), "Nobody.", "{}";
    MoveSet: Moves "" ["move" Move].repeating(1),
        "Ways to move the ball: `p` pass, `d` dribble, `c` clear, `s` score. Spaces are optional.",
        "{p d}";
}
