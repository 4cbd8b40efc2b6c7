//! `coachlang replay`.

mod coaching;
mod json;
mod pretty;
mod reasons;

use std::path::{Path, PathBuf};
use std::sync::mpsc::sync_channel;

use anyhow::{Result, anyhow, bail, ensure};
use coachlang_core::recording::{Flaws, Frame, Recording, Side, Teams};
use coachlang_core::replay::Report;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::args::{ReportFormat, ScriptArgs};
use super::input::shown;
use super::situation::SideArgs;
use super::{Status, count, fail, note, print, printable};
use crate::disk::recording::{self, Bytes};
use crate::disk::{self, listing};
use coaching::Coaching;

#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.index(1).help(
    "A script, or a command log (`*.rcl`, `*.rcl.gz`) for what its coach got through"
)))]
pub struct Args {
    #[command(flatten)]
    script: ScriptArgs,
    /// Recordings (`*.rcg`, `*.rcg.gz`), or folders of them
    #[arg(index = 2, required = true, value_name = "MATCH")]
    matches: Vec<PathBuf>,
    #[command(flatten)]
    ours: SideArgs,
    #[arg(long, value_enum, default_value_t = ReportFormat::Pretty)]
    format: ReportFormat,
}

struct Listed {
    path: PathBuf,
    is_from_folder: bool,
}

/// One match that was replayed.
struct Played {
    file: String,
    teams: Teams,
    side: Side,
    flaws: Flaws,
    report: Report,
}

/// What a recording came to, if it could be read.
enum Outcome {
    Played(Box<Played>),
    /// It lies in a folder and is between other teams, as this error would say.
    Others(anyhow::Error),
}

/// All the matches so far. Of each, only the file's name is kept, and all of the last.
#[derive(Default)]
struct Totals {
    report: Report,
    files: Vec<String>,
    last: Option<Box<Played>>,
    /// Won, drawn and lost.
    results: [usize; 3],
}

/// For each thread, the matches that are replayed before any is reported.
const BATCH: usize = 8;

pub fn run(args: &Args) -> Result<Status> {
    let mut status = Status::Clean;
    let files = list(&args.matches, &mut status)?;
    let (coaching, ours) = Coaching::load(&args.script, &args.ours, &files[0].path)?;
    let (mut totals, mut others, mut first_other) = (Totals::default(), 0, None);
    let (threads, progress) = (rayon::current_num_threads(), progress(files.len())?);
    for batch in files.chunks(BATCH * threads) {
        let each = |file: &Listed| {
            let outcome = play(file, &coaching, &ours, files.len() < threads);
            progress.inc(1);
            outcome
        };
        let outcomes = Vec::from_par_iter(batch.par_iter().with_max_len(1).map(each));
        progress.suspend(|| {
            for outcome in outcomes {
                match outcome {
                    Ok(Outcome::Played(played)) => totals.add(played, &coaching, args.format)?,
                    Ok(Outcome::Others(error)) => {
                        (others, first_other) = (others + 1, first_other.take().or(Some(error)))
                    }
                    Err(error) => status = fail(&error),
                }
            }
            anyhow::Ok(())
        })?;
    }
    progress.finish_and_clear();
    if totals.files.is_empty() {
        return first_other.map_or(Ok(status), Err);
    }
    if let Some(team) = ours.team.as_ref().filter(|_| others > 0) {
        let skipped = count(others, "recording");
        note(&printable(&format!(
            "note: left out {skipped} in which `{team}` does not play"
        )));
    }
    print(&match args.format {
        ReportFormat::Json => json::totals(&totals, &coaching)?,
        ReportFormat::Pretty => pretty::report(&totals, &coaching)?,
    })?;
    Ok(status.max(coaching.note_errors()))
}

/// Files as they are, and the recordings in folders; each once, and at least one.
fn list(paths: &[PathBuf], status: &mut Status) -> Result<Vec<Listed>> {
    let (mut files, mut seen) = (Vec::new(), FxHashSet::default());
    for path in paths {
        let is_from_folder = path.is_dir();
        let found = match is_from_folder {
            true => listing::find_all(path, recording::is_recording),
            false => vec![Ok(path.clone())],
        };
        if found.is_empty() {
            bail!("{} has no recordings (`*.rcg`, `*.rcg.gz`)", shown(path));
        }
        for file in found {
            match file {
                Ok(path) if !seen.insert(disk::resolve(&path)) => {}
                Ok(path) => files.push(Listed {
                    path,
                    is_from_folder,
                }),
                Err(error) => *status = fail(&anyhow!("cannot read {error}")),
            }
        }
    }
    ensure!(!files.is_empty(), "no recording could be read");
    Ok(files)
}

/// It shows only in a terminal.
fn progress(matches: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left")?;
    Ok(match matches {
        1 => ProgressBar::hidden(),
        _ => ProgressBar::new(matches as u64).with_style(style),
    })
}

fn play(file: &Listed, coaching: &Coaching, ours: &SideArgs, has_cores: bool) -> Result<Outcome> {
    let path: &Path = &file.path;
    let mut recording = match has_cores {
        true => recording::open_ahead(path)?,
        false => recording::open(path)?,
    };
    let Some(first) = recording.next() else {
        let flaws = Some(recording.flaws()).filter(|flaws| !flaws.is_empty());
        let why = flaws.map(|flaws| format!(", and {flaws}"));
        bail!("{} has no frames{}", shown(path), why.unwrap_or_default());
    };
    let teams = ours.teams(&recording, path)?;
    let side = match ours.side(&teams, path) {
        Err(error) if file.is_from_folder && !ours.names_one_of(&teams) => {
            return Ok(Outcome::Others(error));
        }
        side => side?,
    };
    let run = |rest: &mut dyn Iterator<Item = Frame>| {
        coaching.replay(std::iter::once(first).chain(rest), side)
    };
    let report = match has_cores {
        true => with_frames_ahead(&mut recording, run),
        false => run(&mut recording),
    };
    Ok(Outcome::Played(Box::new(Played {
        file: shown(path),
        teams: recording.teams().clone(),
        side,
        flaws: recording.flaws().clone(),
        report,
    })))
}

/// Parses on another thread while this one evaluates.
fn with_frames_ahead(
    recording: &mut Recording<Bytes>,
    run: impl FnOnce(&mut dyn Iterator<Item = Frame>) -> Report,
) -> Report {
    const FRAMES: usize = 128;
    const BATCHES: usize = 16;
    std::thread::scope(|scope| {
        let (sender, batches) = sync_channel(BATCHES);
        scope.spawn(move || {
            loop {
                let mut batch = Vec::with_capacity(FRAMES);
                batch.extend(recording.take(FRAMES));
                if batch.is_empty() || sender.send(batch).is_err() {
                    break;
                }
            }
        });
        run(&mut batches.into_iter().flatten())
    })
}

impl Totals {
    fn add(
        &mut self,
        played: Box<Played>,
        coaching: &Coaching,
        format: ReportFormat,
    ) -> Result<()> {
        if !played.flaws.is_empty() {
            let (file, flaws) = (&played.file, &played.flaws);
            let frames = count(played.report.frames as usize, "frame");
            note(&printable(&format!(
                "warning: {file} {flaws}; replayed the {frames} that it has"
            )));
        }
        if format == ReportFormat::Json {
            print(&json::one(&played, coaching, self.files.is_empty())?)?;
        }
        let (our, opp) = played.report.score;
        self.results[(opp.cmp(&our) as i8 + 1) as usize] += 1;
        self.report.merge(&played.report);
        self.files.push(played.file.clone());
        self.last = Some(played);
        Ok(())
    }
}
