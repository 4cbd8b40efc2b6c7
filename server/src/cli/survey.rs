//! `coachlang survey`

use anyhow::Result;
use coachlang_core::analysis::{NodeId, Script, Situation};
use coachlang_core::lints::{Diagnostic, Levels};
use coachlang_core::survey::{Finding, Kind, Survey, survey};

use super::args::{Format, ReportFormat, ScriptArgs};
use super::report::{Reporter, json_array};
use super::{Status, count, input, note, print};

/// The open questions that are shown unless all are asked for.
const SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub script: ScriptArgs,
    #[arg(long, value_enum, default_value_t = ReportFormat::Pretty)]
    pub format: ReportFormat,
    /// List all that was not decided or not tried, and not only the first ten
    #[arg(long)]
    pub all_open: bool,
}

#[derive(serde::Serialize)]
struct Row<'a> {
    kind: &'static str,
    player: u8,
    situation: Situation,
    flags: String,
    /// Rows with the same number are shown as one.
    finding: usize,
    message: String,
    sources: Vec<Location>,
    also: &'a [Situation],
}

#[derive(serde::Serialize)]
struct Location {
    file: String,
    line: usize,
}

pub fn run(args: &Args) -> Result<Status> {
    let loaded = input::load_script(&args.script)?;
    let (script, levels) = (&loaded.script, &loaded.settings.levels);
    let found = survey(script, loaded.program(), levels);
    print(&match args.format {
        ReportFormat::Json => json(script, &found.findings)?,
        ReportFormat::Pretty => {
            String::from_iter(found.findings.iter().map(|it| pretty(script, levels, it)))
        }
    })?;
    let shown = if args.all_open { usize::MAX } else { SHOWN };
    for open in found.open.iter().take(shown) {
        note(&format!("note: {open}"));
    }
    if found.open.len() > shown {
        note(&format!(
            "note: `--all-open` lists {} more",
            found.open.len() - shown
        ));
    }
    let status = input::note_errors(&loaded);
    if args.format == ReportFormat::Pretty {
        note(&summary(&found));
    }
    Ok(status.max(Status::of(!found.findings.is_empty())))
}

fn json(script: &Script, findings: &[Finding]) -> Result<String> {
    let locate = |id: &NodeId| Location {
        file: input::name_of(script.file_with(id.message)),
        line: script.line(script.node(*id)),
    };
    let mut rows = Vec::new();
    for (number, finding) in findings.iter().enumerate() {
        for case in &finding.cases {
            for player in case.players.iter() {
                let parts = [&finding.message, &case.message]
                    .into_iter()
                    .chain(&finding.notes);
                rows.push(serde_json::to_string(&Row {
                    kind: finding.kind.lint().code,
                    player,
                    situation: finding.situation,
                    flags: finding.situation.flags(),
                    finding: number + 1,
                    message: Vec::from_iter(parts.map(String::as_str)).join("; "),
                    sources: case.sources.iter().map(locate).collect(),
                    also: &finding.also,
                })?);
            }
        }
    }
    Ok(json_array(&rows))
}

/// It draws the source of the first case, and cites the others.
fn pretty(script: &Script, levels: &Levels, finding: &Finding) -> String {
    let (sources, lint) = (&finding.cases[0].sources, finding.kind.lint());
    let (file, span) = (script.file_with(sources[0].message), |id| {
        script.span(script.node(id))
    });
    let mut found = Diagnostic::new(lint, span(sources[0]), &finding.message);
    found.severity = levels.of(lint).unwrap_or(lint.severity);
    let others = sources[1..]
        .iter()
        .filter(|it| file.holds(it.message) && **it != sources[0]);
    found.related = others.map(|id| (span(*id), String::new())).collect();
    found.help = format!("`eval` shows it with {}", finding.situation.flags());
    for other in &finding.also {
        found.help += &format!("\nand with {}", other.flags());
    }
    let cases = finding.cases.iter().map(|case| case.message.clone());
    let notes = Vec::from_iter(cases.chain(finding.notes.iter().cloned()));
    let reporter = Reporter::for_stdout(Format::Pretty);
    reporter.render_with_notes(
        &input::name_of(file),
        file.document.source(),
        &found,
        &notes,
    )
}

fn summary(found: &Survey) -> String {
    let counts = Kind::ALL.map(|kind| found.findings.iter().filter(|it| it.kind == kind).count());
    let [gaps, clashes, strays] = counts;
    let words = [
        count(gaps, "gap"),
        format!(
            "{clashes} {}",
            if clashes == 1 { "clash" } else { "clashes" }
        ),
        format!("{} off the pitch", count(strays, "place")),
    ];
    let open = match found.open.len() {
        0 => String::new(),
        number => format!("; {} left open", count(number, "question")),
    };
    format!("Found {}{open}.", words.join(", "))
}
