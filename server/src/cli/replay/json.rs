//! The report as JSON. Each match is printed when it is done, and the totals last.

use anyhow::Result;
use coachlang_core::recording::Side;
use coachlang_core::replay::{Conduct, Deed, Report, RuleReport};
use serde::Serialize;

use super::coaching::Coaching;
use super::reasons::{self, Blame};
use super::{Played, Totals};

#[derive(Serialize)]
struct Match<'a> {
    file: &'a str,
    team: &'a str,
    opponent: &'a str,
    side: Side,
    cut_short: bool,
    skipped_records: usize,
    #[serde(flatten)]
    measures: Measures<'a>,
}

#[derive(Serialize)]
struct Measures<'a> {
    frames: u64,
    score: (u64, u64),
    rules: Vec<Rule<'a>>,
    players: Vec<Player>,
}

#[derive(Serialize)]
struct Rule<'a> {
    name: &'a str,
    file: String,
    line: usize,
    held: u64,
    first: Option<u32>,
    undecided: u64,
    timeline: Vec<f64>,
    reason: Option<String>,
    blame: Vec<Blame<'a>>,
}

#[derive(Serialize)]
struct Player {
    player: u8,
    mean_distance: Option<f64>,
    orders: Vec<Order>,
}

#[derive(Serialize)]
struct Order {
    action: &'static str,
    negated: bool,
    chances: u64,
    followed: u64,
}

const TIMELINE_STRETCHES: usize = 20;

pub fn one(played: &Played, coaching: &Coaching, is_first: bool) -> Result<String> {
    let text = serde_json::to_string(&Match {
        file: &played.file,
        team: played.teams.name(played.side),
        opponent: played.teams.name(played.side.other()),
        side: played.side,
        cut_short: played.flaws.is_cut_short,
        skipped_records: played.flaws.skipped,
        measures: measures(&played.report, coaching, std::slice::from_ref(&played.file)),
    })?;
    Ok(format!(
        "{}\n{text}",
        if is_first { "{\"matches\":[" } else { "," }
    ))
}

/// Ends the object that the first match began.
pub fn totals(totals: &Totals, coaching: &Coaching) -> Result<String> {
    let text = serde_json::to_string(&measures(&totals.report, coaching, &totals.files))?;
    Ok(format!("\n],\n{}\n", &text[1..]))
}

fn measures<'a>(report: &'a Report, coaching: &Coaching, files: &'a [String]) -> Measures<'a> {
    let rule = |rule: &'a RuleReport| {
        let (file, line) = coaching.location(rule.origin);
        let (reason, blame) = reasons::explain(rule, coaching, files).unzip();
        let shares = rule.timeline.shares(&report.timeline, TIMELINE_STRETCHES);
        Rule {
            name: &rule.name,
            file,
            line,
            held: rule.held,
            first: rule.first,
            undecided: rule.undecided,
            timeline: shares.into_iter().map(rounded).collect(),
            reason,
            blame: blame.unwrap_or_default(),
        }
    };
    Measures {
        frames: report.frames,
        score: report.score,
        rules: report.rules_in_order().into_iter().map(rule).collect(),
        players: report.measured_players().map(player).collect(),
    }
}

fn player((player, conduct): (u8, &Conduct)) -> Player {
    let order = |(deed, negated): (Deed, bool)| {
        let ratio = conduct.ratio(deed, negated);
        (ratio.chances > 0).then(|| Order {
            action: deed.name(),
            negated,
            chances: ratio.chances,
            followed: ratio.followed,
        })
    };
    let kinds = [false, true].map(|negated| Deed::ALL.map(|deed| (deed, negated)));
    Player {
        player,
        mean_distance: conduct.mean_distance(),
        orders: kinds.into_iter().flatten().filter_map(order).collect(),
    }
}

fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}
