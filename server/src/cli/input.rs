//! The files that a command is given.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::args::{Format, ScriptArgs};
use super::report::Reporter;
use super::{Status, foreign, note, printable};
use crate::disk::{self, Disk, Text};
use coachlang_core::analysis::File;
pub use coachlang_core::host::is_log;
use coachlang_core::host::{Config, Host, Loaded, Overrides, Snapshot, is_script};
use coachlang_core::language::Target;
use coachlang_core::model::Document;
use coachlang_core::settings::ConfigError;
use coachlang_core::syntax::{Encoding, Source};
use coachlang_core::testing::script_errors;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A path as the user would write it, safe to print.
pub fn shown(path: &Path) -> String {
    let relative = std::env::current_dir()
        .ok()
        .and_then(|here| path.strip_prefix(here).ok());
    let path = relative.or(path.strip_prefix(".").ok()).unwrap_or(path);
    printable(&path.to_string_lossy())
}

/// Files as they are, and the scripts in folders; each once.
pub fn expand(paths: &[PathBuf]) -> Vec<Result<PathBuf>> {
    expand_to(paths, is_script)
}

/// The same for another kind of file.
pub fn expand_to(paths: &[PathBuf], is_wanted: fn(&Path) -> bool) -> Vec<Result<PathBuf>> {
    let (mut files, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
    for path in paths {
        let found = match path.is_dir() && !is_stdin(path) {
            true => disk::listing::find(path, is_wanted),
            false => vec![Ok(path.clone())],
        };
        for file in found {
            match file {
                Ok(file) => files.extend(seen.insert(disk::resolve(&file)).then_some(Ok(file))),
                Err(error) => files.push(Err(anyhow!("cannot read {error}"))),
            }
        }
    }
    files
}

/// Reads a script, and says in one line what any other file is.
pub fn read(path: &Path) -> Result<Text> {
    let name = || format!("cannot read {}", shown(path));
    if is_stdin(path) {
        return Text::from_reader(std::io::stdin().lock()).with_context(name);
    }
    let text = Text::read(path);
    let kind = match &text {
        Ok(text) => foreign::describe(path, Some(&text.text)),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => foreign::describe(path, None),
        Err(_) => None,
    };
    match kind {
        Some(kind) => bail!("{} is {kind}, not a CLang script", shown(path)),
        None => text.with_context(name),
    }
}

/// The disk, with a target that beats all settings, and a file that replaces `coachlang.toml`.
pub fn files(target: Option<Target>, config: Option<&Path>) -> Result<Snapshot> {
    let read = |path: &Path| {
        let text = Text::read(path).with_context(|| format!("cannot read {}", shown(path)))?;
        let config = Config::parse(path, Source::new(&text.text));
        config.settings.map_err(|error| located(&error))
    };
    let settings = config.map(read).transpose()?;
    let overrides = Overrides { target, settings };
    Ok(Host::with_overrides(Arc::new(Disk::default()), overrides).snapshot())
}

/// Settings and `uses` of standard input start from the current folder.
pub fn load(files: &Snapshot, path: &Path, text: &str) -> Result<Loaded> {
    let full = disk::resolve(path);
    let loaded = match is_stdin(path) {
        true => files.load_document(Document::new(text), None, full.parent()),
        false => files.load_text(&full, text),
    };
    match &loaded.config_error {
        None => Ok(loaded),
        Some(error) => Err(located(error)),
    }
}

fn located(error: &ConfigError) -> anyhow::Error {
    let (found, name) = (&error.diagnostic, shown(&error.path));
    let at = error.source.position(found.span.start, Encoding::Chars);
    anyhow!(
        "{name}:{}:{}: {}",
        at.line + 1,
        at.column + 1,
        found.message
    )
}

pub fn load_script(args: &ScriptArgs) -> Result<Loaded> {
    anyhow::ensure!(
        !is_log(&args.file),
        "{} is a log, which only `check` and `replay` read",
        shown(&args.file)
    );
    let files = files(args.version.target, None)?;
    load(&files, &args.file, &read(&args.file)?.text)
}

pub fn name_of(file: &File) -> String {
    file.path.as_deref().map_or("-".into(), shown)
}

/// For commands that do their best with a wrong script: names its errors on standard error.
pub fn note_errors(loaded: &Loaded) -> Status {
    const SHOWN: usize = 10;
    let reporter = Reporter::for_stderr(Format::Concise);
    let errors = script_errors(&loaded.script, &loaded.settings.levels);
    for (file, error) in errors.iter().take(SHOWN) {
        note(
            reporter
                .render(&name_of(file), file.document.source(), 0, error)
                .trim_end(),
        );
    }
    if errors.len() > SHOWN {
        note("`coachlang check` shows the other errors.");
    }
    Status::of(!errors.is_empty())
}

/// Works on the files in parallel. In a terminal, a run that lasts shows its progress.
pub fn for_each<T: Send>(
    files: Vec<Result<PathBuf>>,
    work: impl Fn(&Path, &Progress) -> Result<T> + Sync,
) -> Vec<Result<T>> {
    let size = |path: &Path| std::fs::metadata(path).map_or(0, |metadata| metadata.len());
    let progress = Progress::new(|| files.iter().flatten().map(|path| size(path)).sum());
    let each = |file: Result<PathBuf>| {
        let path = file?;
        let result = work(&path, &progress);
        if !progress.0.is_hidden() && !is_log(&path) {
            progress.0.inc(size(&path));
        }
        result
    };
    let results = files.into_par_iter().with_max_len(1).map(each).collect();
    progress.0.finish_and_clear();
    results
}

pub struct Progress(pub ProgressBar);

impl Progress {
    /// Less than this is done before anyone could read a bar.
    const WORTH_SHOWING: u64 = 4 << 20;

    fn new(total: impl FnOnce() -> u64) -> Self {
        let total = std::io::IsTerminal::is_terminal(&std::io::stderr())
            .then(total)
            .filter(|total| *total >= Self::WORTH_SHOWING);
        let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(total.map_or_else(ProgressBar::hidden, |total| {
            ProgressBar::new(total).with_style(style)
        }))
    }
}
