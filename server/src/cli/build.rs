//! `coachlang build`.

use anyhow::Result;

use super::args::{BuildArgs, Format};
use super::report::Reporter;
use super::{Status, count, input, note, print};
use coachlang_core::builder;

const ERRORS_SHOWN: usize = 100;

pub fn run(args: &BuildArgs) -> Result<Status> {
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
