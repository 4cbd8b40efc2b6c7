//! The flags that commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use coachlang_core::language::Target;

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
