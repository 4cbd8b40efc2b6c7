//! `coachlang check`.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::args::{Format, TargetArg};
use super::input::{self, Progress, is_log, is_stdin, shown};
use super::report::Reporter;
use super::{Status, count, fail, note, print};
use coachlang_core::host::{self, Disk};
use coachlang_core::language::Target;
use coachlang_core::lints::{self, Options, Severity, fixing};
use coachlang_core::logs;
use coachlang_core::syntax::Source;

#[derive(Default)]
struct Outcome {
    found: Vec<(Severity, String)>,
    fixed: usize,
    /// The fixed text of standard input.
    output: Option<String>,
}

#[derive(clap::Args)]
pub struct Args {
    /// Scripts, folders, command logs (`*.rcl`, `*.rcl.gz`), or `-` for standard input
    #[arg(default_value = ".")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub version: TargetArg,
    #[arg(long, value_enum, default_value_t = Format::Pretty)]
    pub format: Format,
    /// Apply the fixes that keep the meaning and the names
    #[arg(long)]
    pub fix: bool,
    /// Apply the other fixes too, such as guesses and shorter names
    #[arg(long)]
    pub unsafe_fixes: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let files = input::expand(&args.paths);
    let fixes_stdin =
        (args.fix || args.unsafe_fixes) && args.paths.iter().any(|path| is_stdin(path));
    let reporter = if fixes_stdin {
        Reporter::for_stderr(args.format)
    } else {
        Reporter::for_stdout(args.format)
    };
    let checker = Checker {
        args,
        reporter,
        disk: Disk::default(),
        shared: shared_files(&files),
        used_nearby: if args.unsafe_fixes {
            used_nearby(&files)
        } else {
            FxHashSet::default()
        },
    };
    let outcomes = input::for_each(files, |path, progress| {
        if is_log(path) {
            checker.log(path, progress)
        } else {
            checker.script(path)
        }
    });

    let (mut status, mut rendered, mut counts, mut fixed, mut checked) =
        (Status::Clean, Vec::new(), [0; 3], 0, 0);
    let mut failures = FxHashSet::default();
    for outcome in outcomes {
        match outcome {
            // One wrong `coachlang.toml` fails every file under it.
            Err(error) if !failures.insert(format!("{error:#}")) => {}
            Err(error) => status = fail(&error),
            Ok(outcome) => {
                (fixed, checked) = (fixed + outcome.fixed, checked + 1);
                outcome.output.map_or(Ok(()), |output| print(&output))?;
                for (severity, text) in outcome.found {
                    counts[severity as usize] += 1;
                    rendered.push(text);
                }
            }
        }
    }
    let text = checker.reporter.join(&rendered);
    match fixes_stdin {
        true if text.is_empty() => {}
        true => note(text.trim_end()),
        false => print(&text)?,
    }
    if matches!(args.format, Format::Pretty | Format::Concise)
        && (checked > 0 || status == Status::Clean)
    {
        note(&summary(checked, counts, fixed));
    }
    Ok(status.max(Status::of(counts[Severity::Error as usize] > 0)))
}

fn summary(files: usize, counts: [usize; 3], fixed: usize) -> String {
    let kinds = counts
        .into_iter()
        .zip(["error", "warning", "hint"])
        .filter(|(number, _)| *number > 0);
    let found: Vec<_> = kinds.map(|(number, noun)| count(number, noun)).collect();
    let applied = if fixed > 0 {
        format!(", applied {}", count(fixed, "fix"))
    } else {
        String::new()
    };
    format!(
        "Checked {}{applied}: {}.",
        count(files, "file"),
        if found.is_empty() {
            "no problems".into()
        } else {
            found.join(", ")
        }
    )
}

/// The files that others among them use.
fn shared_files(files: &[Result<PathBuf>]) -> FxHashSet<PathBuf> {
    let scripts = files
        .par_iter()
        .flatten()
        .filter(|path| files.len() > 1 && !is_log(path));
    scripts
        .flat_map_iter(|path| host::uses_on_disk(&host::normalize(path)))
        .collect()
}

/// The files that any script around them uses.
fn used_nearby(files: &[Result<PathBuf>]) -> FxHashSet<PathBuf> {
    let paths: Vec<_> = files
        .iter()
        .flatten()
        .filter(|path| !is_stdin(path))
        .map(|path| host::normalize(path))
        .collect();
    let places: FxHashSet<_> = paths.iter().map(|path| host::neighbourhood(path)).collect();
    let scripts = places
        .into_iter()
        .flat_map(|(folder, depth)| host::scripts_within(folder, depth));
    scripts
        .flat_map(|script| host::uses_on_disk(&script))
        .collect()
}

struct Checker<'a> {
    args: &'a Args,
    reporter: Reporter,
    disk: Disk,
    shared: FxHashSet<PathBuf>,
    used_nearby: FxHashSet<PathBuf>,
}

impl Checker<'_> {
    fn script(&self, path: &Path) -> Result<Outcome> {
        let (args, name) = (self.args, shown(path));
        let text = input::read(path)?;
        let loaded = input::load(&self.disk, path, &text.text, args.version.target)?;
        let (mut script, mut outcome) = (loaded.script, Outcome::default());
        let is_shared = script
            .main()
            .path
            .as_ref()
            .is_some_and(|path| self.shared.contains(path));
        let mut options = Options {
            levels: loaded.settings.levels,
            is_shared,
            ..Options::default()
        };

        if args.fix || args.unsafe_fixes {
            // A file that is not being checked may use this one, and would lose a renamed name.
            options.keeps_names = script
                .main()
                .path
                .as_ref()
                .is_some_and(|path| self.used_nearby.contains(path));
            let fixed = fixing::fix_all(&script, &options, args.unsafe_fixes);
            let content = match (fixed, text.unclean) {
                (Some(_), Some(why)) => {
                    note(&format!("{name} is left as it is, because {why}"));
                    None
                }
                (Some((new, fixes)), None) => {
                    (script, outcome.fixed) = (new, fixes);
                    Some(text.restore(&script.main().document.source().text()))
                }
                (None, _) => None,
            };
            match content {
                _ if is_stdin(path) && text.unclean.is_some() => {
                    anyhow::bail!("cannot fix standard input, as it is not UTF-8")
                }
                _ if is_stdin(path) => {
                    outcome.output = content.or_else(|| Some(text.restore(&text.text)))
                }
                Some(content) => {
                    host::write(path, &content).with_context(|| format!("cannot write {name}"))?
                }
                None => {}
            }
        }
        let source = script.main().document.source();
        let found = lints::check(&script, &options).into_iter();
        outcome.found = found
            .map(|found| {
                (
                    found.severity,
                    self.reporter.render(&name, source, 0, &found),
                )
            })
            .collect();
        Ok(outcome)
    }

    fn log(&self, path: &Path, progress: &Progress) -> Result<Outcome> {
        let name = shown(path);
        let levels = input::load(&self.disk, path, "", None)?.settings.levels;
        let show = |record: &logs::Record, found: lints::Diagnostic| {
            (
                found.severity,
                self.reporter
                    .render(&name, &Source::new(&record.text), record.line, &found),
            )
        };
        let found = std::fs::File::open(path).and_then(|file| {
            let file = BufReader::new(progress.0.wrap_read(file));
            let is_compressed = path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
            let reader: Box<dyn BufRead> = if is_compressed {
                Box::new(BufReader::new(flate2::bufread::MultiGzDecoder::new(file)))
            } else {
                Box::new(file)
            };
            logs::check(
                reader,
                self.args.version.target.unwrap_or(Target::V19),
                &levels,
                show,
            )
        });
        Ok(Outcome {
            found: found.with_context(|| format!("cannot read {name}"))?,
            ..Outcome::default()
        })
    }
}
