//! The files that a command is given.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::args::{Format, ScriptArgs};
use super::report::Reporter;
use super::{Status, note};
use coachlang_core::analysis::File;
use coachlang_core::host::{self, Disk, Loaded, Text};
use coachlang_core::language::Target;
use coachlang_core::lints::{self, Options};
use coachlang_core::model::Document;
use coachlang_core::syntax::Encoding;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn is_log(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    name.ends_with(".rcl") || name.ends_with(".rcl.gz")
}

/// A path as the user would write it, safe to print.
pub fn shown(path: &Path) -> String {
    let relative = std::env::current_dir()
        .ok()
        .and_then(|here| path.strip_prefix(here).ok());
    let path = relative.or(path.strip_prefix(".").ok()).unwrap_or(path);
    path.to_string_lossy().replace(char::is_control, "\u{FFFD}")
}

/// Files as they are, and the scripts in folders; each once.
pub fn expand(paths: &[PathBuf]) -> Vec<Result<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        match path.is_dir() && !is_stdin(path) {
            true => files.extend(
                host::find_scripts(path)
                    .map(|found| found.map_err(|error| anyhow!("cannot read {error}"))),
            ),
            false => files.push(Ok(path.clone())),
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    files.retain(|file| {
        file.as_ref()
            .map_or(true, |path| seen.insert(host::normalize(path)))
    });
    files
}

pub fn read(path: &Path) -> Result<Text> {
    let text = if is_stdin(path) {
        Text::from_reader(std::io::stdin().lock())
    } else {
        host::read(path)
    };
    text.with_context(|| format!("cannot read {}", shown(path)))
}

/// Settings and `uses` of standard input start from the current folder.
pub fn load(disk: &Disk, path: &Path, text: &str, target: Option<Target>) -> Result<Loaded> {
    let full = host::normalize(path);
    let mut loaded = host::load(
        disk,
        Arc::new(Document::new(text)),
        (!is_stdin(path)).then_some(&full),
        full.parent(),
        target,
    );
    match loaded.config_error.take() {
        None => Ok(loaded),
        Some(error) => {
            let at = error
                .source
                .position(error.diagnostic.span.start, Encoding::Chars);
            Err(anyhow!(
                "{}:{}:{}: {}",
                shown(&error.path),
                at.line + 1,
                at.column + 1,
                error.diagnostic.message
            ))
        }
    }
}

pub fn load_script(args: &ScriptArgs) -> Result<Loaded> {
    anyhow::ensure!(
        !is_log(&args.file),
        "{} is a log, which only `check` reads",
        shown(&args.file)
    );
    load(
        &Disk::default(),
        &args.file,
        &read(&args.file)?.text,
        args.version.target,
    )
}

pub fn name_of(file: &File) -> String {
    file.path.as_deref().map_or("-".into(), shown)
}

/// For commands that do their best with a wrong script: names its errors on standard error.
pub fn note_errors(loaded: &Loaded) -> Status {
    const SHOWN: usize = 10;
    let (script, reporter) = (&loaded.script, Reporter::for_stderr(Format::Concise));
    let options = Options {
        levels: loaded.settings.levels.clone(),
        ..Options::default()
    };
    let found = script.files().iter().flat_map(|file| {
        lints::check_file(script, file, &options)
            .into_iter()
            .map(move |found| (file, found))
    });
    let errors: Vec<_> = found.filter(|(_, found)| found.is_error()).collect();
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
