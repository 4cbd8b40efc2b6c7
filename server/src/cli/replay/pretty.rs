//! The report for a terminal of 80 columns.

use std::fmt::Write;

use anyhow::Result;
use coachlang_core::replay::{Deed, Ratio, Reason, Report, RuleReport, percent};

use super::Totals;
use super::coaching::Coaching;
use super::reasons;
use crate::cli::{count, printable};

const WIDTH: usize = 80;
/// A longer name gets a line of its own.
const NAME_WIDTH: usize = 22;

pub fn report(totals: &Totals, coaching: &Coaching) -> Result<String> {
    let mut out = String::new();
    heading(&mut out, totals, coaching)?;
    let rules = totals.report.rules_in_order();
    if rules.is_empty() {
        writeln!(out, "\nThere are no rules, and no advice.")?;
        return Ok(out);
    }
    rule_table(&mut out, &totals.report, &rules, coaching)?;
    explanations(&mut out, totals, &rules, coaching)?;
    for negated in [false, true] {
        player_table(&mut out, &totals.report, negated)?;
    }
    Ok(out)
}

fn heading(out: &mut String, totals: &Totals, coaching: &Coaching) -> Result<()> {
    let (report, script) = (&totals.report, &coaching.file);
    let ((our, opp), (first, last)) = (report.score, report.cycles.unwrap_or_default());
    let frames = count(report.frames as usize, "frame");
    let (over, result) = match totals.last.as_ref().filter(|_| report.matches == 1) {
        Some(played) => {
            let [ours, theirs] = [played.side, played.side.other()]
                .map(|side| Some(played.teams.name(side)).filter(|name| !name.is_empty()))
                .map(|name| name.unwrap_or("nobody"));
            let (side, cut) = (played.side.name(), played.flaws.is_cut_short);
            let end = if cut { " when it is cut short" } else { "" };
            let result = format!("{ours} ({side}) against {theirs}, {our}:{opp}{end}");
            (played.file.clone(), result)
        }
        None => {
            let [won, drawn, lost] = totals.results;
            let result = format!("{won} won, {drawn} drawn, {lost} lost, with goals {our}:{opp}");
            (format!("{} matches", report.matches), result)
        }
    };
    wrap(out, 0, &format!("{script} over {over}"))?;
    wrap(
        out,
        0,
        &format!("{result}; {frames}, cycles {first} to {last}"),
    )
}

/// Tokens are told apart by their lines.
fn label(rule: &RuleReport, coaching: &Coaching) -> String {
    match rule.token.filter(|_| rule.depth == 0) {
        Some(token) => format!("{} (line {})", rule.name, coaching.location(token).1),
        None => printable(&rule.name),
    }
}

fn rule_table(
    out: &mut String,
    report: &Report,
    rules: &[&RuleReport],
    coaching: &Coaching,
) -> Result<()> {
    let name = |rule: &RuleReport| "  ".repeat(rule.depth.min(4)) + &label(rule, coaching);
    let widths = rules.iter().map(|rule| name(rule).chars().count());
    let names = widths
        .filter(|width| *width <= NAME_WIDTH)
        .fold(4, usize::max);
    let (first, last) = report.cycles.unwrap_or_default();
    let frames = report.frames.to_string().len().max(6);
    let cycles = last.to_string().len().max(5);
    let cells = |[name, held, count, matches, first]: [&str; 5]| {
        let matches = (report.matches > 1).then(|| format!("  {matches:>7}"));
        let matches = matches.unwrap_or_default();
        format!("{name:names$}  {held:>5}  {count:>frames$}{matches}  {first:>cycles$}  ")
    };
    let titles = cells(["Rule", "Held", "Frames", "Matches", "First"]);
    let columns = WIDTH.saturating_sub(titles.len());
    writeln!(out, "\n{titles}{}", axis(first, last, columns))?;
    for rule in rules {
        let mut name = name(rule);
        if name.chars().count() > names {
            writeln!(out, "{}", std::mem::take(&mut name))?;
        }
        let Some(first) = rule.first else {
            let word = if rule.active == 0 { "off" } else { "never" };
            writeln!(out, "{}", cells([&name, word, "", "", ""]).trim_end())?;
            continue;
        };
        let [held, matches, first] =
            [rule.held, rule.matches as u64, first.into()].map(|number| number.to_string());
        let shares = rule.timeline.shares(&report.timeline, columns);
        let share = percent(rule.held, report.frames);
        let cells = cells([&name, &share, &held, &matches, &first]);
        writeln!(
            out,
            "{cells}{}",
            String::from_iter(shares.into_iter().map(bar))
        )?;
    }
    Ok(())
}

/// The first cycle, the middle one and the last.
fn axis(first: u32, last: u32, columns: usize) -> String {
    let [first, middle, last] = [first, first.midpoint(last), last].map(|it| it.to_string());
    let between = columns.saturating_sub(2 * last.len());
    format!("{first:<0$}{middle:^between$}{last}", last.len())
}

/// Any frame at all shows, and only all of them fill it.
fn bar(share: f64) -> char {
    const BARS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    BARS[if share < 1.0 {
        (share * 7.0).ceil() as usize
    } else {
        8
    }]
}

fn explanations(
    out: &mut String,
    totals: &Totals,
    rules: &[&RuleReport],
    coaching: &Coaching,
) -> Result<()> {
    let title = |out: &mut String, rule: &RuleReport| {
        let (file, line) = coaching.location(rule.origin);
        wrap(out, 2, &format!("{} at {file}:{line}", rule.name))
    };
    // The table says that a rule was off, and a rule around one that was not reached says why.
    let is_plain = |it: Reason| matches!(it, Reason::NeverOn | Reason::NeverReached);
    let never = rules
        .iter()
        .filter(|rule| !rule.reason().is_some_and(is_plain));
    let never = never.filter_map(|it| Some((it, reasons::explain(it, coaching, &totals.files)?)));
    for (position, (rule, (reason, blame))) in never.enumerate() {
        if position == 0 {
            writeln!(out, "\nNever held")?;
        }
        title(out, rule)?;
        if blame.is_empty() {
            wrap(out, 4, &reason)?;
        }
        for part in blame {
            wrap(out, 4, &part.words(rule))?;
            if let Some(closest) = part.closest {
                let file = (totals.files.len() > 1).then(|| format!(" of {}", closest.file));
                let by = closest.shortfall.map(|by| format!(": {by}"));
                let [file, by] = [file, by].map(Option::unwrap_or_default);
                wrap(
                    out,
                    6,
                    &format!("closest at cycle {}{file}{by}", closest.cycle),
                )?;
            }
        }
    }
    let undecided = rules
        .iter()
        .filter(|rule| rule.held > 0 && rule.undecided > 0);
    for (position, rule) in undecided.enumerate() {
        if position == 0 {
            writeln!(out, "\nMay have held more often")?;
        }
        title(out, rule)?;
        wrap(out, 4, &reasons::undecided(rule))?;
    }
    Ok(())
}

fn player_table(out: &mut String, report: &Report, negated: bool) -> Result<()> {
    let has = |deed: &Deed| (report.players.iter()).any(|it| it.ratio(*deed, negated).chances > 0);
    let deeds = Vec::from_iter(Deed::ALL.into_iter().filter(has));
    let has_distance = !negated && has(&Deed::Pos);
    let mut rows = vec![vec!["Player".to_owned()]];
    rows[0].extend(has_distance.then(|| "Distance".into()));
    let not = if negated { "dont " } else { "" };
    rows[0].extend(deeds.iter().map(|deed| format!("{not}{}", deed.name())));
    for (number, conduct) in report.measured_players() {
        let ratios = deeds.iter().map(|deed| conduct.ratio(*deed, negated));
        if ratios.clone().all(|ratio| ratio.chances == 0) {
            continue;
        }
        let distance = conduct.mean_distance().map(|by| format!("{by:.1} m"));
        let mut row = vec![number.to_string()];
        row.extend(has_distance.then(|| distance.unwrap_or_default()));
        row.extend(
            ratios
                .zip(&deeds)
                .map(|(ratio, deed)| followed(ratio, *deed)),
        );
        rows.push(row);
    }
    if rows.len() == 1 {
        return Ok(());
    }
    writeln!(
        out,
        "\n{}",
        match (negated, has_distance) {
            (false, true) =>
                "Mean distance from where each was told to be, and orders that he followed",
            (false, false) => "Orders that each followed",
            (true, _) => "Bans that each kept to",
        }
    )?;
    let width = |column: usize| rows.iter().map(|row| row[column].len()).fold(0, usize::max);
    for row in &rows {
        let cells = row.iter().enumerate();
        let cells =
            Vec::from_iter(cells.map(|(column, cell)| format!("{cell:>0$}", width(column))));
        writeln!(out, "{}", cells.join("   ").trim_end())?;
    }
    Ok(())
}

/// Frames as a share, and kicks as they are, since those are few.
fn followed(Ratio { followed, chances }: Ratio, deed: Deed) -> String {
    match deed {
        _ if chances == 0 => String::new(),
        Deed::Pos | Deed::Mark => percent(followed, chances),
        Deed::Pass | Deed::Shoot => format!("{followed} of {chances}"),
    }
}

fn wrap(out: &mut String, indent: usize, text: &str) -> Result<()> {
    let (text, mut line) = (printable(text), " ".repeat(indent));
    for (position, word) in text.split(' ').enumerate() {
        if position > 0 && line.chars().count() + 1 + word.chars().count() > WIDTH {
            writeln!(out, "{line}")?;
            line = " ".repeat(indent + 1);
        }
        line += if position > 0 { " " } else { "" };
        line += word;
    }
    Ok(writeln!(out, "{line}")?)
}
