//! `coachlang eval`.

use std::fmt::Write;

use anyhow::Result;

use super::args::{ReportFormat, ScriptArgs};
use super::situation::SituationArgs;
use super::{Status, input, print};
use coachlang_core::analysis::{Evaluation, Script, Unknown, evaluate};
use coachlang_core::print::verdict;

#[derive(serde::Serialize)]
struct Row<'a> {
    rule: &'a str,
    team: &'static str,
    player: u8,
    negated: bool,
    action: &'static str,
    at: Option<[f64; 2]>,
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
    let heard = loaded.script.as_heard();
    let evaluation = evaluate(&heard, &args.situation.situation());
    print(&match args.format {
        ReportFormat::Json => json(&evaluation)?,
        ReportFormat::Pretty => pretty(&heard, &evaluation)?,
    })?;
    Ok(input::note_errors(&loaded))
}

fn json(evaluation: &Evaluation) -> Result<String> {
    // Twelve digits hide the rounding of the arithmetic, as in -22.799999999999997.
    let tidy = |value: f64| format!("{value:.11e}").parse().unwrap_or(value) + 0.0;
    let decided = evaluation.orders.iter().filter(
        |order| !matches!(order.region, Some(Err(why)) if !matches!(why, Unknown::NotFinite(_))),
    );
    let rows = decided.map(|order| {
        let at = order.at().map(|at| [at.x, at.y].map(tidy));
        serde_json::to_string(&Row {
            rule: order.rule,
            team: order.team.name(),
            player: order.player,
            negated: order.negated,
            action: order.keyword(),
            at,
        })
    });
    Ok(super::report::json_array(
        &rows.collect::<Result<Vec<_>, _>>()?,
    ))
}

fn pretty(script: &Script, evaluation: &Evaluation) -> Result<String> {
    let mut out = String::new();
    for orders in evaluation
        .orders
        .chunk_by(|a, b| (a.team, a.player) == (b.team, b.player))
    {
        writeln!(out, "{} {}", orders[0].team.name(), orders[0].player)?;
        for order in orders {
            writeln!(
                out,
                "  {:<36} {}{}",
                verdict::order(order),
                order.rule,
                if order.is_model {
                    " (a description)"
                } else {
                    ""
                }
            )?;
        }
    }
    if evaluation.orders.is_empty() {
        writeln!(out, "No player is told anything for certain.")?;
    }
    let mut rows: Vec<_> = evaluation
        .rules
        .iter()
        .map(|rule| {
            let name = if rule.node.head().is_some() {
                rule.name.to_owned()
            } else {
                format!("{} on line {}", rule.name, script.line(rule.node))
            };
            let (state, reason) = verdict::verdict(&rule.verdict);
            (state, name, reason)
        })
        .collect();
    rows.extend(evaluation.loose_ends.iter().map(|(name, why)| {
        (
            "undecided",
            (*name).to_owned(),
            format!("part of it depends on {why}"),
        )
    }));
    rows.dedup();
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
