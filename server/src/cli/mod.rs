//! The command line.

mod args;
mod board;
mod build;
mod check;
mod command;
mod diff;
mod draw;
mod eval;
mod explain;
mod fmt;
mod foreign;
mod input;
mod output;
mod parse;
mod pretty;
mod replay;
mod report;
mod send;
mod situation;
mod survey;
mod test;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};

use anyhow::Result;
use clap::{CommandFactory, Parser};

use coachlang_core::language::limits::STACK_BYTES;
use command::{Cli, Command};
pub use input::{files, load};

/// The exit status. The worst one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean,
    Errors,
    CouldNotRun,
}

impl Status {
    fn of(has_errors: bool) -> Self {
        if has_errors {
            Self::Errors
        } else {
            Self::Clean
        }
    }
}

pub fn run(arguments: Vec<OsString>) -> u8 {
    let status = match Cli::try_parse_from(arguments) {
        Ok(cli) => dispatch(cli.command).unwrap_or_else(|error| fail(&error)),
        Err(error)
            if !error.use_stderr()
                || error.kind()
                    == clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand =>
        {
            error.exit()
        }
        Err(error) => {
            let text = error.to_string();
            let lines = text
                .lines()
                .map(str::trim)
                .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
            let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
            note(&printable(&lines.join(" ").replace(" tip:", ";")));
            Status::CouldNotRun
        }
    };
    status as u8
}

fn dispatch(command: Command) -> Result<Status> {
    if matches!(
        command,
        Command::Check(_)
            | Command::Fmt(_)
            | Command::Build(_)
            | Command::Test(_)
            | Command::Survey(_)
            | Command::Diff(_)
            | Command::Replay(_)
            | Command::Send(_)
    ) {
        rayon::ThreadPoolBuilder::new()
            .stack_size(STACK_BYTES)
            .use_current_thread()
            .build_global()?;
    }
    match command {
        Command::Lsp { .. } => Ok(Status::of(!crate::lsp::serve()?)),
        Command::Check(args) => check::run(&args),
        Command::Fmt(args) => fmt::run(&args),
        Command::Build(args) => build::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Draw(args) => draw::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Test(args) => test::run(&args),
        Command::Survey(args) => survey::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Send(args) => send::run(&args),
        Command::Board(args) => board::run(&args),
        Command::Parse(args) => parse::run(&args),
        Command::Explain { word } => explain::run(&word),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "coachlang", &mut script);
            print(&String::from_utf8(script)?).map(|()| Status::Clean)
        }
    }
}

fn fail(error: &anyhow::Error) -> Status {
    note(&printable(&format!("error: {error:#}")));
    Status::CouldNotRun
}

/// Writes to standard output. A reader that has gone away is no error.
fn print(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(anyhow::Error::from(error).context("cannot write the output"))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error.
fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// One line that cannot command a terminal, whatever file names are in it.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

/// "1 error", "2 errors".
fn count(number: usize, noun: &str) -> String {
    let plural = if noun.ends_with('x') { "es" } else { "s" };
    format!("{number} {noun}{}", if number == 1 { "" } else { plural })
}
