//! `coachlang eval`.

use std::fmt::Write;

use anyhow::Result;

use super::args::{ReportFormat, ScriptArgs};
use super::situation::SituationArgs;
use super::{Status, input, print};
use coachlang_core::analysis::Script;
use coachlang_core::print::verdict;
use coachlang_core::program::{Doubt, Evaluation, Order, RuleState};

#[derive(serde::Serialize)]
pub struct Row<'a> {
    rule: &'a str,
    team: &'static str,
    player: u8,
    negated: bool,
    action: &'static str,
    at: Option<[f64; 2]>,
    players: Vec<u8>,
    text: String,
}

impl<'a> Row<'a> {
    pub fn of(order: &Order<'a>) -> Self {
        // Twelve digits hide the rounding of the arithmetic, as in -22.799999999999997.
        let tidy = |value: f64| format!("{value:.11e}").parse().unwrap_or(value) + 0.0;
        Self {
            rule: order.rule,
            team: order.team.name(),
            player: order.player,
            negated: order.negated,
            action: order.action,
            at: order.at.map(|at| [at.x, at.y].map(tidy)),
            players: order.players.iter().collect(),
            text: order.text(),
        }
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub script: ScriptArgs,
    #[arg(long, value_enum, default_value_t = ReportFormat::Pretty)]
    pub format: ReportFormat,
    #[command(flatten)]
    pub situation: SituationArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let loaded = input::load_script(&args.script)?;
    let (situation, mut evaluator) = (args.situation.situation()?, loaded.program().evaluator());
    print(&match args.format {
        ReportFormat::Json => json(evaluator.evaluate(&situation))?,
        ReportFormat::Pretty => pretty(&loaded.script, evaluator.explain(&situation))?,
    })?;
    Ok(input::note_errors(&loaded))
}

fn json(evaluation: &Evaluation) -> Result<String> {
    let decided = evaluation
        .orders_by_player()
        .into_iter()
        .filter(|order| order.doubt.is_none_or(Doubt::is_not_finite));
    let rows = decided.map(|order| serde_json::to_string(&Row::of(&order)));
    Ok(super::report::json_array(
        &rows.collect::<Result<Vec<_>, _>>()?,
    ))
}

fn pretty(script: &Script, evaluation: &Evaluation) -> Result<String> {
    let mut out = String::new();
    let orders: Vec<_> = evaluation.orders_by_player();
    for orders in orders.chunk_by(|a, b| (a.team, a.player) == (b.team, b.player)) {
        writeln!(out, "{} {}", orders[0].team.name(), orders[0].player)?;
        for order in orders {
            writeln!(
                out,
                "  {:<36} {}{}",
                verdict::order(script, evaluation, order),
                order.rule,
                if order.is_model {
                    " (a description)"
                } else {
                    ""
                }
            )?;
        }
    }
    if orders.is_empty() {
        writeln!(out, "No player is told anything for certain.")?;
    }
    let mut rows = Vec::new();
    for rule in evaluation.rules().flat_map(RuleState::with_nested) {
        let ((state, reason), name) =
            (verdict::verdict(script, rule), verdict::label(script, rule));
        if let Some(doubt) = rule.loose_end() {
            rows.push((
                "undecided",
                name.clone(),
                format!(
                    "part of it depends on {}",
                    verdict::unknowns(script, evaluation, doubt)
                ),
            ));
        }
        rows.push((state, name, reason));
    }
    let width = rows
        .iter()
        .map(|(_, name, _)| name.len())
        .max()
        .unwrap_or(0)
        .min(30);
    for (state, heading) in [
        ("holds", "Rules that hold"),
        ("undecided", "Undecided"),
        ("fails", "Rules that do not hold"),
        ("off", "Rules that are off"),
    ] {
        for (position, (_, name, reason)) in rows.iter().filter(|row| row.0 == state).enumerate() {
            if position == 0 {
                writeln!(out, "\n{heading}:")?;
            }
            writeln!(out, "{}", format!("  {name:<width$}  {reason}").trim_end())?;
        }
    }
    Ok(out)
}
