//! `coachlang build`.

use anyhow::Result;
use serde::Serialize;

use super::args::{Format, ReportFormat, ScriptArgs, one_of};
use super::report::Reporter;
use super::{Status, count, input, note, print};
use coachlang_core::analysis::Script;
use coachlang_core::builder::{self, Built};
use coachlang_core::language::Target;

const ERRORS_SHOWN: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub script: ScriptArgs,
    /// The rcssserver version to build for
    #[arg(long, default_value = "19", value_parser = one_of::<Target>(&["11", "19"]))]
    pub server: Target,
    /// `json` also gives each message's origin, and the name by which each name is sent
    #[arg(long, value_enum, default_value_t = ReportFormat::Pretty)]
    pub format: ReportFormat,
}

#[derive(Serialize)]
struct BuiltJson<'a> {
    messages: Vec<MessageJson<'a>>,
    names: &'a [builder::Name],
}

#[derive(Serialize)]
struct MessageJson<'a> {
    text: &'a str,
    file: &'a str,
    line: usize,
}

fn json(script: &Script, built: &Built) -> Result<String> {
    let files: Vec<_> = script.files().iter().map(input::name_of).collect();
    let messages = built.messages.iter().map(|sent| MessageJson {
        text: &sent.text,
        file: &files[sent.file],
        line: sent.line,
    });
    let whole = BuiltJson {
        messages: messages.collect(),
        names: &built.names,
    };
    Ok(serde_json::to_string_pretty(&whole)? + "\n")
}

pub fn run(args: &Args) -> Result<Status> {
    let loaded = input::load_script(&args.script)?;
    match builder::build(&loaded.script, &loaded.settings.levels, args.server) {
        Ok(built) => {
            if !built.report.is_empty() {
                note(&built.report.join("\n"));
            }
            let output = match args.format {
                ReportFormat::Pretty => built.script(),
                ReportFormat::Json => json(&loaded.script, &built)?,
            };
            print(&output).map(|()| Status::Clean)
        }
        Err(errors) => {
            note_errors(&loaded.script, &errors, "Built nothing");
            Ok(Status::Errors)
        }
    }
}

/// Shows why a script cannot be built, and ends with `result`.
pub fn note_errors(script: &Script, errors: &[builder::Located], result: &str) {
    let reporter = Reporter::for_stderr(Format::Pretty);
    let rendered = errors.iter().take(ERRORS_SHOWN).map(|(index, error)| {
        let file = &script.files()[*index];
        reporter.render(&input::name_of(file), file.document.source(), 0, error)
    });
    note(&format!(
        "{}{result}, because of {}.",
        rendered.collect::<String>(),
        count(errors.len(), "error")
    ));
}
