//! The commands, and the flags that they share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::{build, check, draw, eval, fmt};
use coachlang_core::language::Target;

/// Tools for CLang, the RoboCup 2D soccer coach language
#[derive(Parser)]
#[command(
    name = "coachlang",
    version,
    after_help = "Exit status: 0 no errors, 1 errors found, 2 could not run."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report what the server will refuse or garble, and other mistakes
    Check(check::Args),
    /// Format scripts in place
    Fmt(fmt::Args),
    /// Print `(say …)` lines that a server accepts and relays whole
    Build(build::Args),
    /// Show what each player is told in a situation
    Eval(eval::Args),
    /// Draw a script, or one name in it, on the pitch
    Draw(draw::Args),
    /// Print the typed messages as JSON
    Parse(ScriptArgs),
    /// Explain a keyword, a diagnostic code or a reply of the server
    Explain { word: String },
    /// Run the language server on standard input and output
    Lsp {
        /// Has no effect; some editors always pass it
        #[arg(long)]
        stdio: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Lists the values for help and shell completion.
pub fn one_of<T: std::str::FromStr<Err = String> + Clone + Send + Sync + 'static>(
    values: &'static [&'static str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values).try_map(|value| value.parse())
}

#[derive(Args)]
pub struct TargetArg {
    /// The version that the source is written for; overrides all settings
    #[arg(long, value_parser = one_of::<Target>(&["any", "2001", "11", "19"]))]
    pub target: Option<Target>,
}

#[derive(Args)]
pub struct ScriptArgs {
    /// A script, or `-` for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub version: TargetArg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Pretty,
    Concise,
    Json,
    Github,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ReportFormat {
    Pretty,
    Json,
}
