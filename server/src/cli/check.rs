//! `coachlang check`.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::args::{Format, TargetArg};
use super::input::{self, Progress, is_log, is_stdin, shown};
use super::report::Reporter;
use super::{Status, count, fail, note, output, print, printable};
use crate::disk;
use coachlang_core::analysis::Script;
use coachlang_core::host::Snapshot;
use coachlang_core::language::{Target, limits};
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
    /// Exit with 1 on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    /// Take the settings from this file, and read no `coachlang.toml`
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Report what `allow` comments would hide
    #[arg(long)]
    pub ignore_allow: bool,
}

impl Args {
    fn fixes(&self) -> bool {
        self.fix || self.unsafe_fixes
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let files = input::expand(&args.paths);
    let fixes_stdin = args.fixes() && args.paths.iter().any(|path| is_stdin(path));
    let reporter = if fixes_stdin {
        Reporter::for_stderr(args.format)
    } else {
        Reporter::for_stdout(args.format)
    };
    let checker = Checker {
        args,
        reporter,
        files: input::files(args.version.target, args.config.as_deref())?,
        nearby: input::files(None, None)?,
    };
    checker.find_users(&files);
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
    let [errors, warnings, _] = counts;
    Ok(status.max(Status::of(
        errors > 0 || (args.deny_warnings && warnings > 0),
    )))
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

/// Where the files that use a script are likely to be: in its repository, or else in the folders
/// around its own. It gives a folder and a depth.
fn neighbourhood(script: &Path) -> (&Path, Option<usize>) {
    let mut folders = script.ancestors();
    match folders.find(|folder| folder.join(".git").exists()) {
        Some(repository) => (repository, None),
        None => (script.ancestors().take(3).last().unwrap_or(script), Some(2)),
    }
}

fn is_used(files: &Snapshot, script: &Script) -> bool {
    let path = script.main().path.as_deref();
    path.is_some_and(|path| files.is_used(files.id(path)))
}

struct Checker<'a> {
    args: &'a Args,
    reporter: Reporter,
    /// Knows what the files that are checked use.
    files: Snapshot,
    /// Knows what the scripts around them use.
    nearby: Snapshot,
}

impl Checker<'_> {
    fn find_users(&self, files: &[Result<PathBuf>]) {
        let scripts = files.par_iter().flatten();
        let scripts = scripts.filter(|path| !is_stdin(path) && !is_log(path));
        let scripts: Vec<_> = scripts.map(|path| disk::resolve(path)).collect();
        if files.len() > 1 {
            scripts.par_iter().for_each(|path| self.files.index(path));
        }
        if self.args.unsafe_fixes {
            let around: FxHashSet<_> = scripts.iter().map(|path| neighbourhood(path)).collect();
            for (folder, depth) in around {
                let scripts = self.nearby.file_system().scripts(folder, depth);
                scripts.par_iter().for_each(|path| self.nearby.index(path));
            }
        }
    }

    fn script(&self, path: &Path) -> Result<Outcome> {
        let (args, name) = (self.args, shown(path));
        if args.fixes() {
            output::ensure_rewritable(path)?;
        }
        let text = input::read(path)?;
        let loaded = input::load(&self.files, path, &text.text)?;
        let (mut script, mut outcome) = (loaded.script, Outcome::default());
        let options = Options {
            levels: loaded.settings.levels,
            is_shared: is_used(&self.files, &script),
            // A file that is not being checked may use this one, and would lose a renamed name.
            keeps_names: args.unsafe_fixes && is_used(&self.nearby, &script),
            ignores_allow: args.ignore_allow,
            ..Options::default()
        };

        if args.fixes() {
            ensure!(
                !is_stdin(path) || text.unclean.is_none(),
                "cannot fix standard input, as it is not UTF-8"
            );
            let fixing = fixing::fix(&script, &options, args.unsafe_fixes);
            match (fixing.fixed, text.unclean) {
                (Some(_), Some(why)) => note(&format!("{name} is left as it is, because {why}")),
                (Some(fixed), None) => (script, outcome.fixed) = (fixed.script, fixed.count),
                (None, _) => {}
            }
            if !fixing.is_complete {
                let limit = limits::FIX_TRIALS;
                note(&format!(
                    "{name}: fixing stopped at the limit of {limit} trials; run it again for the rest"
                ));
            }
            let new = || script.main().document.source().text();
            if is_stdin(path) {
                outcome.output = Some(text.restore(&new()));
            } else if outcome.fixed > 0 {
                output::rewrite_script(path, &text, &new())?;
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
        let levels = input::load(&self.files, path, "")?.settings.levels;
        let show = |record: &logs::Record, found: lints::Diagnostic| {
            (
                found.severity,
                self.reporter
                    .render(&name, &Source::new(&record.text), record.line, &found),
            )
        };
        let parameters = disk::log::parameters_beside(path).unwrap_or_else(|error| {
            note(&printable(&format!(
                "{error:#}; {name} is checked by the default limits"
            )));
            None
        });
        let options = logs::Options {
            target: self.args.version.target.unwrap_or(Target::V19),
            parameters: parameters.as_ref(),
            levels: &levels,
        };
        let found = std::fs::File::open(path)
            .and_then(|file| disk::recording::unzipped(progress.0.wrap_read(file)))
            .and_then(|bytes| {
                logs::check(BufReader::with_capacity(64 << 10, bytes), options, show)
            });
        Ok(Outcome {
            found: found.with_context(|| format!("cannot read {name}"))?,
            ..Outcome::default()
        })
    }
}
