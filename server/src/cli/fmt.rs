//! `coachlang fmt`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::args::{TargetArg, one_of};
use super::input::{self, is_log, is_stdin, shown};
use super::{Status, count, fail, note, output, print};
use coachlang_core::host::Snapshot;
use coachlang_core::language::limits;
use coachlang_core::model::{Document, Layout};
use coachlang_core::print::format::{Formatted, Style, format_document};
use coachlang_core::syntax::apply_edits;

#[derive(Default)]
struct Outcome {
    is_changed: bool,
    output: String,
    remarks: Vec<String>,
}

#[derive(clap::Args)]
pub struct Args {
    /// Scripts, folders, or `-` to format standard input to standard output
    #[arg(default_value = ".")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub version: TargetArg,
    /// Change nothing; exit with 1 if a file would change
    #[arg(long)]
    pub check: bool,
    /// Like `--check`, and print the changes
    #[arg(long)]
    pub diff: bool,
    /// `keep` leaves one-line messages on one line; `expand` and `line` make all alike
    #[arg(long, value_parser = one_of::<Layout>(&["keep", "expand", "line"]))]
    pub layout: Option<Layout>,
}

pub fn run(args: &Args) -> Result<Status> {
    let files = input::files(args.version.target, None)?;
    let outcomes = input::for_each(input::expand(&args.paths), |path, _| {
        one(args, &files, path)
    });
    let (mut status, mut changed, mut total) = (Status::Clean, 0, 0);
    for outcome in outcomes {
        match outcome {
            Err(error) => status = fail(&error),
            Ok(outcome) => {
                (changed, total) = (changed + usize::from(outcome.is_changed), total + 1);
                outcome.remarks.iter().for_each(|remark| note(remark));
                print(&outcome.output)?;
            }
        }
    }
    let is_dry = args.check || args.diff;
    if !args.paths.iter().any(|path| is_stdin(path)) && (total > 0 || status == Status::Clean) {
        note(&format!(
            "{} {changed} of {}.",
            if is_dry {
                "Would reformat"
            } else {
                "Reformatted"
            },
            count(total, "file")
        ));
    }
    Ok(status.max(Status::of(is_dry && changed > 0)))
}

fn one(args: &Args, files: &Snapshot, path: &Path) -> Result<Outcome> {
    let name = shown(path);
    if is_log(path) {
        bail!("{name} is a log, which only `check` and `replay` read");
    }
    if !args.check && !args.diff {
        output::ensure_rewritable(path)?;
    }
    let text = input::read(path)?;
    if let Some(why) = text.unclean {
        bail!("{name} is left as it is, because {why}; save it as UTF-8");
    }
    let loaded = input::load(files, path, &text.text)?;
    let (document, style) = (&loaded.script.main().document, loaded.settings.style);
    let layout = args.layout.unwrap_or(style.layout);
    let formatted = format_document(document, Style { layout, ..style }, None);
    let new = apply_edits(&text.text, &formatted.edits);
    let mut outcome = Outcome {
        is_changed: !formatted.edits.is_empty(),
        remarks: remarks(&name, document, &formatted),
        ..Outcome::default()
    };
    if args.diff {
        let diff = similar::TextDiff::configure()
            .timeout(std::time::Duration::from_millis(200))
            .diff_lines(&text.text, &new);
        outcome.output = diff.unified_diff().header(&name, &name).to_string();
    } else if args.check {
        outcome.output.extend(
            outcome
                .is_changed
                .then(|| format!("Would reformat {name}\n")),
        );
    } else if is_stdin(path) {
        outcome.output = text.restore(&new);
    } else if outcome.is_changed {
        output::rewrite_script(path, &text, &new)?;
    }
    Ok(outcome)
}

/// What was left unformatted, and why.
fn remarks(name: &str, document: &Document, formatted: &Formatted) -> Vec<String> {
    let messages = document.messages().iter().enumerate();
    let broken = messages.filter(|(_, message)| !message.is_blank() && message.is_broken());
    let broken = broken.map(|(index, message)| message.span().in_file(document.start(index)).start);
    let left = |offsets: &[usize], noun: &str, why: &str| {
        let line = document.source().line_of(*offsets.first()?) + 1;
        let messages = count(offsets.len(), noun);
        Some(format!("{name}:{line}: left {messages} unformatted{why}"))
    };
    let too_long = format!(
        ", as the layout would go past the servers' {} bytes",
        limits::MESSAGE_BYTES
    );
    let too_large = formatted.is_too_large.then(|| {
        let limit = limits::FILE_BYTES >> 20;
        format!("{name} is left as it is, as formatting would take it past {limit} MiB")
    });
    let remarks = [
        left(
            &Vec::from_iter(broken),
            "broken message",
            "; `coachlang check` shows why",
        ),
        left(&formatted.too_long, "message", &too_long),
        too_large,
    ];
    remarks.into_iter().flatten().collect()
}
