//! Whether an expectation is met, and if not, why not.

use super::Test;
use super::file::Expectation;
use crate::analysis::{DefId, NodeId, Players, Script};
use crate::lints::Diagnostic;
use crate::lints::tactics::FAILED_TEST;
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
            (meanings.iter()).all(|it| self.answer(evaluation, it).is(expected.is_positive))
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
        let (script, test, written) = (self.script, self.test, expected.text.shown());
        let unknowns = |doubt| verdict::unknowns(script, evaluation, doubt);
        let meanings = match self.prospects.meanings(directive, &test.situation) {
            Ok(meanings) => meanings,
            Err(doubt) => {
                let message = format!(
                    "`{written}` is undecided: it depends on {}",
                    unknowns(doubt)
                );
                return (message, Vec::new());
            }
        };
        let (mut wrong, mut open, mut reasons) = (Players::NONE, Players::NONE, Vec::new());
        for meaning in &meanings {
            let player = Players::numbered(meaning.player.into());
            match self.answer(evaluation, meaning) {
                answer if answer.is(expected.is_positive) => {}
                Answer::Told(order) => {
                    wrong = wrong.or(player);
                    reasons.push(format!("{} says so", self.author(&order)));
                }
                Answer::Undecided(rule, doubt) => {
                    open = open.or(player);
                    let (rule, unknowns) = (self.rule(rule), unknowns(doubt));
                    reasons.push(format!("whether {rule} says so depends on {unknowns}"));
                }
                Answer::NotTold => {
                    wrong = wrong.or(player);
                    reasons.extend(self.why_not_told(evaluation, meaning));
                }
            }
        }
        let team = meanings[0].team;
        let who = |players: Players| match players.only() {
            Some(number) => format!("{} {number} is", team.name()),
            None => format!("{} {{{players}}} are", team.name()),
        };
        let message = match expected.is_positive {
            _ if wrong.is_empty() => {
                format!("it is undecided whether {} told `{written}`", who(open))
            }
            true => format!("{} not told `{written}`", who(wrong)),
            false => format!("{} told `{written}`, against the test", who(wrong)),
        };
        let mut notes = Vec::new();
        if expected.is_positive {
            let orders = evaluation.orders_by_player();
            let is_untold = |player| {
                !orders
                    .iter()
                    .any(|it| (it.team, it.player) == (team, player))
            };
            let untold = wrong.or(open).filter(is_untold);
            notes.extend(
                (!untold.is_empty()).then(|| format!("{} told nothing for certain", who(untold))),
            );
            for player in wrong.or(open).iter() {
                let who = who(Players::numbered(player.into()));
                let own = orders
                    .iter()
                    .filter(|it| (it.team, it.player) == (team, player));
                let mut own = Vec::from_iter(own);
                own.sort_by_key(|order| !meanings.iter().any(|it| it.action == order.action));
                notes.extend(own.into_iter().map(|order| {
                    let what = verdict::order(script, evaluation, order);
                    format!("{who} told `{what}` by {}", self.author(order))
                }));
            }
        }
        (message, [listed(notes), listed(reasons)].concat())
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

    fn why_rule(&self, evaluation: &Evaluation, expected: &Expectation) -> (String, Vec<String>) {
        let name = &expected.text.value;
        let mut rules = Vec::from_iter(named(evaluation, name));
        if !expected.is_positive {
            rules.retain(|rule| !does_not_hold(*rule));
        }
        let verb = if expected.is_positive { "hold" } else { "fail" };
        let notes = listed(rules.into_iter().map(|rule| self.state(rule)).collect());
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
        format!("{} ({})", rule.name(), self.location(rule.origin()))
    }

    fn author(&self, order: &Order) -> String {
        format!("{} ({})", order.rule, self.location(order.origin))
    }

    fn location(&self, id: NodeId) -> String {
        let (file, line) = (
            self.script.file_with(id.message),
            self.script.line(self.script.node(id)),
        );
        format!("{}:{line}", file.name())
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
