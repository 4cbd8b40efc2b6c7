//! Whether an expectation is met, and if not, why not.

use super::Test;
use super::file::Expectation;
use crate::analysis::{DefId, Players, Script};
use crate::lints::Diagnostic;
use crate::lints::tactics::{FAILED_TEST, cite};
use crate::model::Team;
use crate::print::verdict;
use crate::program::prospects::{Prospects, Sought};
use crate::program::{Doubt, Evaluation, Meaning, Order, RuleState, Verdict};
use crate::syntax::Span;

/// The orders, and the rules, that one failure lists before it counts the rest.
const LISTED: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// The expectation, in the test file.
    pub span: Span,
    /// What was expected, and is not so.
    pub message: String,
    /// What the players are told instead, and why each rule that could have said it did not.
    pub notes: Vec<String>,
}

impl Failure {
    /// The notes are the lines of its help.
    pub fn diagnostic(&self) -> Diagnostic {
        Diagnostic {
            help: self.notes.join("\n"),
            ..Diagnostic::new(&FAILED_TEST, self.span, &self.message)
        }
    }
}

/// An expectation, with the definition that its directive has become.
type Numbered<'t> = (&'t Expectation, Option<DefId>);

pub struct Judge<'j, 'p> {
    pub script: &'j Script,
    pub test: &'j Test,
    pub prospects: &'j mut Prospects<'p>,
}

enum Answer<'e> {
    Told(Order<'e>),
    NotTold,
    Undecided(RuleState<'e>, Doubt),
}

impl Answer<'_> {
    fn is(&self, is_told: bool) -> bool {
        matches!(
            (self, is_told),
            (Self::Told(_), true) | (Self::NotTold, false)
        )
    }
}

impl Judge<'_, '_> {
    pub fn is_met(&mut self, evaluation: &Evaluation, (expected, directive): Numbered) -> bool {
        let Some(directive) = directive else {
            return rule_meets(evaluation, expected);
        };
        let meanings = self.prospects.meanings(directive, &self.test.situation);
        meanings.is_ok_and(|meanings| {
            !meanings.is_empty()
                && (meanings.iter()).all(|it| self.answer(evaluation, it).is(expected.is_positive))
        })
    }

    /// `evaluation` has the parts that fail.
    pub fn failures(&mut self, evaluation: &Evaluation, all: &[Numbered]) -> Vec<Failure> {
        let mut failures = Vec::new();
        for &(expected, directive) in all {
            if !self.is_met(evaluation, (expected, directive)) {
                let (message, notes) = match directive {
                    Some(directive) => self.why_orders(evaluation, expected, directive),
                    None => self.why_rule(evaluation, expected),
                };
                failures.push(Failure {
                    span: expected.text.span,
                    message,
                    notes,
                });
            }
        }
        failures
    }

    fn answer<'e>(&mut self, evaluation: &'e Evaluation, meaning: &Meaning) -> Answer<'e> {
        let (situation, tolerance) = (&self.test.situation, self.test.tolerance);
        let is_it = |order: &Order| {
            (order.player, order.action) == (meaning.player, meaning.action)
                && (order.meaning(situation)).is_ok_and(|it| it.is_same(meaning, tolerance))
        };
        if let Some(order) = evaluation.orders().find(is_it) {
            return Answer::Told(order);
        }
        let sought = Sought {
            meaning,
            situation,
            tolerance,
        };
        match self.prospects.doubt(evaluation, sought) {
            Some((rule, doubt)) => Answer::Undecided(rule, doubt),
            None => Answer::NotTold,
        }
    }

    fn why_orders(
        &mut self,
        evaluation: &Evaluation,
        expected: &Expectation,
        directive: DefId,
    ) -> (String, Vec<String>) {
        let written = expected.text.shown();
        let meanings = match self.prospects.meanings(directive, &self.test.situation) {
            Ok(meanings) if !meanings.is_empty() => meanings,
            Ok(_) => return (format!("`{written}` is for no player"), Vec::new()),
            Err(doubt) => {
                let unknowns = verdict::unknowns(self.script, evaluation, doubt);
                return (
                    format!("`{written}` is undecided: it depends on {unknowns}"),
                    Vec::new(),
                );
            }
        };
        let (mut wrong, mut open, mut reasons) = (Players::NONE, Players::NONE, Vec::new());
        for meaning in &meanings {
            let answer = self.answer(evaluation, meaning);
            if !answer.is(expected.is_positive) {
                let players = if matches!(answer, Answer::Undecided(..)) {
                    &mut open
                } else {
                    &mut wrong
                };
                *players = players.or(Players::numbered(meaning.player.into()));
                reasons.extend(self.reasons(evaluation, meaning, answer));
            }
        }
        let team = meanings[0].team;
        let message = match expected.is_positive {
            _ if wrong.is_empty() => format!(
                "it is undecided whether {} told `{written}`",
                who(team, open)
            ),
            true => format!("{} not told `{written}`", who(team, wrong)),
            false => format!("{} told `{written}`, against the test", who(team, wrong)),
        };
        let instead = match expected.is_positive {
            true => self.told_instead(evaluation, &meanings, wrong.or(open)),
            false => Vec::new(),
        };
        (message, [listed(instead), listed(reasons)].concat())
    }

    /// The orders of the players, first those that are of an expected kind.
    fn told_instead(
        &self,
        evaluation: &Evaluation,
        expected: &[Meaning],
        players: Players,
    ) -> Vec<String> {
        let team = expected[0].team;
        let mut orders = Vec::from_iter(
            evaluation
                .orders()
                .filter(|it| it.team == team && players.has(it.player)),
        );
        orders.sort_by_key(|order| {
            (
                !expected.iter().any(|it| it.action == order.action),
                order.player,
            )
        });
        let untold = players.filter(|player| !orders.iter().any(|it| it.player == player));
        let nothing =
            (!untold.is_empty()).then(|| format!("{} told nothing for certain", who(team, untold)));
        let told = orders.iter().map(|order| {
            let who = who(team, Players::numbered(order.player.into()));
            let what = verdict::order(self.script, evaluation, order);
            format!("{who} told `{what}` by {}", self.author(order))
        });
        nothing.into_iter().chain(told).collect()
    }

    fn reasons(&self, evaluation: &Evaluation, meaning: &Meaning, answer: Answer) -> Vec<String> {
        match answer {
            Answer::Told(order) => vec![format!("{} says so", self.author(&order))],
            Answer::Undecided(rule, doubt) => {
                let unknowns = verdict::unknowns(self.script, evaluation, doubt);
                vec![format!(
                    "whether {} says so depends on {unknowns}",
                    self.rule(rule)
                )]
            }
            Answer::NotTold => self.why_not_told(evaluation, meaning),
        }
    }

    fn why_not_told(&self, evaluation: &Evaluation, meaning: &Meaning) -> Vec<String> {
        let sought = Sought {
            meaning,
            situation: &self.test.situation,
            tolerance: self.test.tolerance,
        };
        let authors = self.prospects.authors(evaluation, sought);
        if authors.is_empty() {
            let not = if meaning.negated { "dont " } else { "" };
            let (team, player, action) = (meaning.team.name(), meaning.player, meaning.action);
            return vec![format!(
                "no rule ever tells {team} {player} `{not}{action}`"
            )];
        }
        let silent = authors
            .into_iter()
            .filter(|it| it.verdict() != Verdict::Holds);
        silent.map(|rule| self.state(rule)).collect()
    }

    fn why_rule<'e>(
        &self,
        evaluation: &'e Evaluation,
        expected: &'e Expectation,
    ) -> (String, Vec<String>) {
        let name = &expected.text.value;
        let mut rules = Vec::from_iter(named(evaluation, name));
        if !expected.is_positive {
            rules.retain(|rule| !does_not_hold(*rule));
        }
        // Where its own condition is not to blame, the reasons are those of the rules inside.
        let with_reasons = |rule: RuleState<'e>| {
            let is_inside = rule.verdict() == Verdict::Fails
                && rule.failures().is_empty()
                && rule.blockers().next().is_none();
            if is_inside {
                rule.with_nested()
            } else {
                vec![rule]
            }
        };
        let rules = rules.into_iter().flat_map(with_reasons);
        let verb = if expected.is_positive { "hold" } else { "fail" };
        let notes = listed(rules.map(|rule| self.state(rule)).collect());
        (format!("`{name}` was expected to {verb}"), notes)
    }

    fn state(&self, rule: RuleState) -> String {
        let (name, (_, reason)) = (self.rule(rule), verdict::verdict(self.script, rule));
        match rule.verdict() {
            Verdict::Holds => format!("{name} holds"),
            Verdict::Off => format!("{name} is off"),
            Verdict::Undecided(_) => format!("{name} is undecided: it {reason}"),
            Verdict::Fails | Verdict::Expired => format!("{name} does not hold: {reason}"),
        }
    }

    fn rule(&self, rule: RuleState) -> String {
        cite(self.script, rule.name(), rule.origin())
    }

    fn author(&self, order: &Order) -> String {
        cite(self.script, order.rule, order.origin)
    }
}

fn who(team: Team, players: Players) -> String {
    match players.only() {
        Some(number) => format!("{} {number} is", team.name()),
        None => format!("{} {{{players}}} are", team.name()),
    }
}

/// Each token of advice has the name `advice`, so there may be several.
fn named<'e>(evaluation: &'e Evaluation, name: &'e str) -> impl Iterator<Item = RuleState<'e>> {
    let outermost = name.split('.').next();
    let rules = evaluation
        .rules()
        .filter(move |it| Some(it.name()) == outermost);
    rules
        .flat_map(RuleState::with_nested)
        .filter(move |it| it.name() == name)
}

fn does_not_hold(rule: RuleState) -> bool {
    matches!(
        rule.verdict(),
        Verdict::Fails | Verdict::Expired | Verdict::Off
    )
}

fn rule_meets(evaluation: &Evaluation, expected: &Expectation) -> bool {
    let mut rules = named(evaluation, &expected.text.value);
    match expected.is_positive {
        true => rules.any(|rule| rule.verdict() == Verdict::Holds),
        false => rules.all(does_not_hold),
    }
}

/// Each once, and no more than can be read.
fn listed(notes: Vec<String>) -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut distinct = Vec::new();
    for note in notes {
        if seen.insert(note.clone()) {
            distinct.push(note);
        }
    }
    if distinct.len() > LISTED + 1 {
        let more = distinct.split_off(LISTED).len();
        distinct.push(format!("and {more} more, which `coachlang eval` shows"));
    }
    distinct
}
