//! The keywords: the heads of forms, and the plain words below.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Form, Sort, Versions};

/// Text, role, meaning, and an example for `Sort::Condition` unless it is a whole message.
type Plain = (&'static str, Sort, &'static str, &'static str);

macro_rules! mode {
    ($text:literal, $doc:literal) => {
        ($text, Sort::Mode, $doc, concat!("(playm ", $text, ")"))
    };
}

/// The modes come first, so that a mode's index here is its number.
#[rustfmt::skip]
const PLAIN: &[Plain] = &[
    mode!("bko", "Before kick-off: the players may still be placed."),
    mode!("time_over", "Time over: the match has ended."),
    mode!("play_on", "Play on: the ball is in normal play."),
    mode!("ko_our", "Our kick-off."),
    mode!("ko_opp", "The opponents' kick-off."),
    mode!("ki_our", "Our kick-in, after the ball crossed a touch line."),
    mode!("ki_opp", "The opponents' kick-in, after the ball crossed a touch line."),
    mode!("fk_our", "Our free kick."),
    mode!("fk_opp", "The opponents' free kick."),
    mode!("ck_our", "Our corner kick."),
    mode!("ck_opp", "The opponents' corner kick."),
    mode!("gk_our", "Our goal kick."),
    mode!("gk_opp", "The opponents' goal kick."),
    mode!("gc_our", "Goalie catch: our goalie has caught the ball."),
    mode!("gc_opp", "Goalie catch: the opponents' goalie has caught the ball."),
    mode!("ag_our", "After a goal that we scored."),
    mode!("ag_opp", "After a goal that the opponents scored."),
    ("ki_out", Sort::Mode, "Our kick-in, as the 2001 grammar misspells it. Write `ki_our`.", "(pmode ki_out)"),
    ("our", Sort::Team, "The coach's own team.", "(bowner our {0})"),
    ("opp", Sort::Team, "The opposing team.", "(bowner opp {0})"),
    ("time", Sort::Counter, "The current cycle. A cycle is 100 ms, and normal time is 6,000 cycles.", "(time > 5400)"),
    ("our_goals", Sort::Counter, "The goals that we have scored.", "(our_goals == 0)"),
    ("opp_goals", Sort::Counter, "The goals that the opponents have scored.", "(opp_goals >= 2)"),
    ("goal_diff", Sort::Counter, "Our goals less the opponents' goals.", "(goal_diff < 0)"),
    ("direc", Sort::RuleKind, "The rule is an order to our players.", "(define (definerule Keep direc ((true) (do our {1} (hold)))))"),
    ("model", Sort::RuleKind, "The rule describes how players behave. It orders nothing.", "(define (definerule Selfish model ((true) (dont opp {9} (pass {0})))))"),
    ("online_coach_left", Sort::Side, "The coach of the team on the left.", "(hear 60 online_coach_left 10 (rule (on all)))"),
    ("online_coach_right", Sort::Side, "The coach of the team on the right.", "(hear 60 online_coach_right 10 (rule (on all)))"),
    ("ball", Sort::Ball, "The ball's current position.", "(ppos opp {0} 1 11 (arc (pt ball) 0 5 0 360))"),
    ("all", Sort::All, "Every rule that is defined so far.", "(rule (on all))"),
    ("p", Sort::Move, "Pass the ball.", "(define (defined \"Move\" (do our {7} (bto (pt 30 0) {p}))))"),
    ("d", Sort::Move, "Dribble the ball.", "(define (defined \"Move\" (do our {7} (bto (pt 30 0) {d}))))"),
    ("c", Sort::Move, "Clear the ball.", "(define (defined \"Move\" (do our {7} (bto (pt 30 0) {c}))))"),
    ("s", Sort::Move, "Try to score.", "(define (defined \"Move\" (do our {7} (bto (pt 52.5 0) {s}))))"),
];

struct Entry {
    text: &'static str,
    forms: Vec<Form>,
}

struct Index {
    entries: Vec<Entry>,
    /// No hash table, since valgrind tells a C program that one in a static is possibly lost.
    by_initial: Vec<Vec<(&'static str, Word)>>,
    headless: Vec<Form>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let (headless, headed): (Vec<Form>, Vec<Form>) = Form::ALL
        .iter()
        .partition(|form| form.info().head.is_empty());
    let (mut entries, mut by_text) = (Vec::new(), FxHashMap::default());
    let plain = PLAIN.iter().map(|plain| (plain.0, None));
    for (text, form) in plain.chain(headed.iter().map(|f| (f.info().head, Some(*f)))) {
        let word = *by_text.entry(text).or_insert_with(|| {
            entries.push(Entry {
                text,
                forms: Vec::new(),
            });
            Word(entries.len() as u8 - 1)
        });
        entries[usize::from(word.0)].forms.extend(form);
    }
    let mut by_initial = vec![Vec::new(); 256];
    for (text, word) in by_text {
        by_initial[usize::from(text.as_bytes()[0])].push((text, word));
    }
    Index {
        entries,
        by_initial,
        headless,
    }
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word(u8);

impl Word {
    pub fn find(text: &str) -> Option<Self> {
        let alike = &INDEX.by_initial[usize::from(*text.as_bytes().first()?)];
        let (_, word) = alike.iter().find(|(known, _)| *known == text)?;
        Some(*word)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..INDEX.entries.len() as u8).map(Self)
    }

    /// The words that may stand in a slot of `sort`, or start a list there.
    pub fn of_sort(sort: Sort) -> impl Iterator<Item = Self> {
        Self::all().filter(move |word| word.serves(sort))
    }

    pub fn serves(self, sort: Sort) -> bool {
        sort.admits(self.role()) || self.forms().iter().any(|f| sort.admits(f.info().category))
    }

    pub fn text(self) -> &'static str {
        INDEX.entries[usize::from(self.0)].text
    }

    /// The forms that start with this word.
    pub fn forms(self) -> &'static [Form] {
        &INDEX.entries[usize::from(self.0)].forms
    }

    fn plain(self) -> Option<&'static Plain> {
        PLAIN.get(usize::from(self.0))
    }

    pub fn role(self) -> Sort {
        self.plain().map_or(Sort::Head, |plain| plain.1)
    }

    /// The meaning and example of a word that starts no form.
    pub fn doc(self) -> Option<(&'static str, &'static str)> {
        self.plain().map(|plain| (plain.2, plain.3))
    }

    pub fn versions(self) -> Versions {
        match self.role() {
            Sort::Head => {
                let has = |v| self.forms().iter().any(|f| f.info().versions.meets(v));
                match (has(Versions::V2001), has(Versions::SERVERS)) {
                    (true, true) => Versions::ALL,
                    (true, false) => Versions::V2001,
                    _ => Versions::SERVERS,
                }
            }
            Sort::Mode if self.0 == Mode::COUNT => Versions::V2001,
            Sort::Mode | Sort::Team | Sort::Move => Versions::ALL,
            _ => Versions::SERVERS,
        }
    }

    /// Whether the servers refuse this word as a name.
    pub fn is_reserved(self) -> bool {
        self.versions().meets(Versions::SERVERS)
    }

    pub fn mode(self) -> Option<Mode> {
        match self.0 {
            Mode::COUNT => Self::find("ki_our")?.mode(),
            number => (number < Mode::COUNT).then_some(Mode(number)),
        }
    }
}

impl Form {
    /// The forms that start with no keyword.
    pub fn headless() -> &'static [Form] {
        &INDEX.headless
    }
}

/// A play mode that CLang can name. The server has more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mode(u8);

impl Mode {
    pub const COUNT: u8 = 17;

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn word(self) -> Word {
        Word(self.0)
    }
}
