//! `coachlang build`.

use anyhow::Result;

use super::args::{Format, ScriptArgs, one_of};
use super::report::Reporter;
use super::{Status, count, input, note, print};
use coachlang_core::builder;
use coachlang_core::language::Target;

const ERRORS_SHOWN: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub script: ScriptArgs,
    /// The rcssserver version to build for
    #[arg(long, default_value = "19", value_parser = one_of::<Target>(&["11", "19"]))]
    pub server: Target,
}

pub fn run(args: &Args) -> Result<Status> {
    let loaded = input::load_script(&args.script)?;
    match builder::build(&loaded.script, &loaded.settings.levels, args.server) {
        Ok(built) => {
            if !built.report.is_empty() {
                note(&built.report.join("\n"));
            }
            print(&built.script()).map(|()| Status::Clean)
        }
        Err(errors) => {
            let reporter = Reporter::for_stderr(Format::Pretty);
            let rendered = errors.iter().take(ERRORS_SHOWN).map(|(index, error)| {
                let file = &loaded.script.files()[*index];
                reporter.render(&input::name_of(file), file.document.source(), 0, error)
            });
            note(&format!(
                "{}Built nothing, because of {}.",
                rendered.collect::<String>(),
                count(errors.len(), "error")
            ));
            Ok(Status::Errors)
        }
    }
}
