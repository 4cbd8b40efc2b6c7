//! `coachlang fmt`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::args::{TargetArg, one_of};
use super::input::{self, is_log, is_stdin, shown};
use super::{Status, count, fail, note, output, print};
use coachlang_core::host::Snapshot;
use coachlang_core::model::Layout;
use coachlang_core::print::format::{Style, format, is_broken};
use coachlang_core::syntax::apply_edits;

#[derive(Default)]
struct Outcome {
    is_changed: bool,
    output: String,
    remark: Option<String>,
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
                outcome.remark.iter().for_each(|remark| note(remark));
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
        bail!("{name} is a log, which only `check` reads");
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
    let edits = format(
        document,
        Style {
            layout: args.layout.unwrap_or(style.layout),
            ..style
        },
        None,
    );
    let new = apply_edits(&text.text, &edits);

    let mut broken = loaded
        .script
        .main()
        .roots()
        .filter(|root| is_broken(root.message));
    let remark = broken.next().map(|first| {
        format!(
            "{name}:{}: left {} unformatted; `coachlang check` shows why",
            loaded.script.line(first),
            count(broken.count() + 1, "broken message")
        )
    });
    let mut outcome = Outcome {
        is_changed: !edits.is_empty(),
        remark,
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
