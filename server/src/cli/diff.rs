//! `coachlang diff`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::args::{ReportFormat, ScriptArgs, TargetArg};
use super::eval::Row;
use super::{Status, count, input, print, printable};
use coachlang_core::analysis::{NodeId, Players, Script, Situation};
use coachlang_core::diff::{Comparison, Difference, compare};
use coachlang_core::explore::is_lawful;
use coachlang_core::host::Loaded;
use coachlang_core::model::Team;
use coachlang_core::print::verdict;
use coachlang_core::program::{Evaluation, Evaluator, Order, RuleState, Verdict};

const SIDES: [&str; 2] = ["old", "new"];
const ERRORS: &str = "There are errors, and the messages that are refused were left out.\n";

#[derive(clap::Args)]
pub struct Args {
    /// A script, or `-` for standard input
    old: PathBuf,
    /// The script to compare it with
    new: PathBuf,
    #[command(flatten)]
    version: TargetArg,
    #[arg(long, value_enum, default_value_t = ReportFormat::Pretty)]
    format: ReportFormat,
}

pub fn run(args: &Args) -> Result<Status> {
    ensure!(
        !(input::is_stdin(&args.old) && input::is_stdin(&args.new)),
        "only one of the two scripts can be `-`, since standard input is read once"
    );
    let load = |file: &PathBuf| {
        let (file, target) = (file.clone(), args.version.target);
        let version = TargetArg { target };
        input::load_script(&ScriptArgs { file, version })
    };
    let loaded = [load(&args.old)?, load(&args.new)?];
    let errors = loaded.each_ref().map(input::note_errors);
    let has_errors = errors.iter().any(|status| matches!(status, Status::Errors));
    let comparison = compare(loaded[0].program(), loaded[1].program());
    let mut sides = loaded.each_ref().map(Side::new);
    print(&match args.format {
        ReportFormat::Json => format!("{:#}\n", json(&comparison, &mut sides)),
        ReportFormat::Pretty => {
            pretty(&comparison, &mut sides)? + if has_errors { ERRORS } else { "" }
        }
    })?;

    Ok(Status::of(has_errors || !comparison.differences.is_empty()))
}

struct Side<'l> {
    script: &'l Script,
    evaluator: Evaluator<'l>,
}

/// Something to say of a rule.
#[derive(serde::Serialize)]
struct Remark {
    rule: String,
    file: String,
    line: usize,
    #[serde(skip_serializing_if = "String::is_empty")]
    reason: String,
}

impl<'l> Side<'l> {
    fn new(loaded: &'l Loaded) -> Self {
        Self {
            script: &loaded.script,
            evaluator: loaded.program().evaluator(),
        }
    }

    /// Why the rule that is most like the other script's does not give its orders.
    fn counterpart(&mut self, difference: &Difference) -> Option<Remark> {
        let origin = difference.counterpart?;
        let evaluation = self.evaluator.explain(&difference.situation);
        let rule = rules(evaluation).find(|rule| rule.origin() == origin)?;
        let reason = verdict::verdict(self.script, rule).1;
        let reason = match rule.verdict() {
            Verdict::Holds => "holds, but does not give that order".into(),
            Verdict::Undecided(_) => format!("is undecided: it {reason}"),
            _ => format!("does not hold: {reason}"),
        };
        Some(remark(self.script, rule, reason))
    }

    fn undecided(&mut self, comparison: &Comparison, side: usize) -> Vec<Remark> {
        let evaluation = self.evaluator.evaluate(&Situation::default());
        let doubts = &comparison.undecided[side];
        let remarks = rules(evaluation).filter_map(|rule| {
            let unknowns = verdict::unknowns(self.script, evaluation, *doubts.get(&rule.origin())?);
            Some(remark(self.script, rule, format!("depends on {unknowns}")))
        });
        remarks.collect()
    }

    fn unproved(&mut self, comparison: &Comparison, side: usize) -> Vec<Remark> {
        let origins = &comparison.unproved[side];
        let rules = rules(self.evaluator.evaluate(&Situation::default()));
        let unproved = rules.filter(|rule| origins.contains(&rule.origin()));
        Vec::from_iter(unproved.map(|rule| remark(self.script, rule, String::new())))
    }
}

fn rules<'e>(evaluation: &'e Evaluation) -> impl Iterator<Item = RuleState<'e>> {
    evaluation.rules().flat_map(RuleState::with_nested)
}

fn location(script: &Script, id: NodeId) -> (String, usize) {
    let file = script.file_with(id.message);
    (input::name_of(file), script.line(script.node(id)))
}

fn remark(script: &Script, rule: RuleState, reason: String) -> Remark {
    let (file, line) = location(script, rule.origin());
    Remark {
        rule: rule.name().into(),
        file,
        line,
        reason,
    }
}

fn json(comparison: &Comparison, sides: &mut [Side; 2]) -> Value {
    let mut differences = Vec::new();
    for difference in &comparison.differences {
        let situation = &difference.situation;
        let mut row = json!({
            "situation": situation,
            "flags": situation.flags(),
            "lawful": is_lawful(situation),
        });
        for (index, side) in sides.iter_mut().enumerate() {
            let orders = difference.orders(index, side.evaluator.evaluate(situation));
            let orders = Vec::from_iter(orders.iter().map(|(rule, order)| {
                let mut row = json!(Row::of(order));
                for (keys, id) in [
                    (["file", "line"], order.origin),
                    (["rule_file", "rule_line"], *rule),
                ] {
                    let (file, line) = location(side.script, id);
                    (row[keys[0]], row[keys[1]]) = (file.into(), line.into());
                }
                row["description"] = order.is_model.into();
                row
            }));
            if orders.is_empty() {
                row["counterpart"] = json!(side.counterpart(difference));
            }
            row[SIDES[index]] = orders.into();
        }
        differences.push(row);
    }
    let [old, new] = sides;
    json!({
        "differences": differences,
        "exhaustive": comparison.is_exhaustive,
        "tried": comparison.tried,
        "undecided": {"old": old.undecided(comparison, 0), "new": new.undecided(comparison, 1)},
        "unproved": {"old": old.unproved(comparison, 0), "new": new.unproved(comparison, 1)},
    })
}

fn pretty(comparison: &Comparison, sides: &mut [Side; 2]) -> Result<String> {
    let mut out = String::new();
    for difference in &comparison.differences {
        write_difference(&mut out, difference, sides)?;
    }
    let [old, new] = sides;
    let undecided = [old.undecided(comparison, 0), new.undecided(comparison, 1)];
    let unproved = [old.unproved(comparison, 0), new.unproved(comparison, 1)];
    for (heading, remarks) in [
        ("Undecided, so not known to be the same", undecided),
        (
            "Changed, but no difference was found or ruled out",
            unproved,
        ),
    ] {
        let rows = std::iter::zip(SIDES, &remarks);
        let rows = rows.flat_map(|(side, remarks)| remarks.iter().map(move |it| it.row(side)));
        let rows = Vec::from_iter(rows);
        if !rows.is_empty() {
            writeln!(out, "{heading}:\n{}", table(&rows))?;
        }
    }
    let (found, tried) = (
        comparison.differences.len(),
        count(comparison.tried, "situation"),
    );
    let differences = count(found, "difference");
    match (found, comparison.is_exhaustive) {
        (0, true) => writeln!(
            out,
            "No difference: both tell the players the same in every situation."
        ),
        (0, false) => writeln!(out, "No difference was found in {tried}. That is no proof."),
        (_, true) => writeln!(
            out,
            "{differences}. All other orders are the same in every situation."
        ),
        (_, false) => writeln!(out, "{differences} in {tried}. There may be more."),
    }?;
    Ok(out)
}

/// `old` or `new`, a file and line, and what is there.
type Line = (&'static str, String, String);

impl Remark {
    fn row(&self, side: &'static str) -> Line {
        let text = format!("{} {}", self.rule, self.reason);
        (side, format!("{}:{}", self.file, self.line), text)
    }
}

fn table(rows: &[Line]) -> String {
    let widths = rows.iter().map(|(_, location, _)| location.chars().count());
    let width = widths.max().unwrap_or(0);
    let line = |(side, location, text): &Line| {
        printable(format!("  {side}  {location:<width$}  {text}").trim_end()) + "\n"
    };
    rows.iter().map(line).collect()
}

fn write_difference(
    out: &mut String,
    difference: &Difference,
    sides: &mut [Side; 2],
) -> Result<()> {
    let (mut rows, mut told) = (Vec::new(), [Players::NONE; 2]);
    for (index, side) in sides.iter_mut().enumerate() {
        let orders = difference.orders(index, side.evaluator.evaluate(&difference.situation));
        let gist = |it: &Order| (it.origin, it.team, it.negated, it.text());
        for alike in orders.chunk_by(|(_, a), (_, b)| gist(a) == gist(b)) {
            let numbers = alike
                .iter()
                .map(|(_, it)| Players::numbered(it.player.into()));
            let (players, (rule, order)) = (numbers.fold(Players::NONE, Players::or), &alike[0]);
            told[order.team as usize] = told[order.team as usize].or(players);
            let (file, line) = location(side.script, order.origin);
            let mut text = format!("{} {}", order.rule, directive(order, players));
            if rule.message != order.origin.message {
                let (file, line) = location(side.script, *rule);
                text += &format!(", from the rule at {file}:{line}");
            }
            rows.push((SIDES[index], format!("{file}:{line}"), text));
        }
        if orders.is_empty() {
            let nothing = (
                SIDES[index],
                input::name_of(side.script.main()),
                "no such order".into(),
            );
            rows.push(
                side.counterpart(difference)
                    .map_or(nothing, |it| it.row(SIDES[index])),
            );
        }
    }
    let teams = std::iter::zip([Team::Our, Team::Opp], told).filter(|(_, it)| !it.is_empty());
    let teams = Vec::from_iter(teams.map(|(team, players)| format!("{} {players}", team.name())));
    write!(out, "{}\n{}", teams.join(", "), table(&rows))?;
    match difference.situation.flags().as_str() {
        "" => writeln!(out, "  `eval` shows it with no flags")?,
        flags => writeln!(out, "  with {flags}")?,
    }
    if !is_lawful(&difference.situation) {
        writeln!(out, "  The referee allows no such situation.")?;
    }
    Ok(writeln!(out)?)
}

fn directive(order: &Order, players: Players) -> String {
    let verb = if order.negated { "dont" } else { "do" };
    let (team, action) = (order.team.name(), order.text());
    let mut text = format!("({verb} {team} {{{players}}} {action})");
    let moves = ["(pt ball", "(pt our", "(pt opp"]
        .iter()
        .any(|it| action.contains(it));
    if let Some(at) = order.at.filter(|_| moves) {
        text += &format!(" at {}", verdict::point(at));
    }
    if order.is_model {
        text += " (a description)";
    }
    text
}
