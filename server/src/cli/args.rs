//! The commands and their flags.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use coachlang_core::analysis::{Situation, Vec2};
use coachlang_core::language::{Mode, Target};
use coachlang_core::model::{Layout, Team};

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
    Check(CheckArgs),
    /// Format scripts in place
    Fmt(FmtArgs),
    /// Print `(say …)` lines that a server accepts and relays whole
    Build(BuildArgs),
    /// Show what each player is told in a situation
    Eval(EvalArgs),
    /// Draw a script, or one name in it, on the pitch
    Draw(DrawArgs),
    /// Print the typed messages as JSON
    Parse(ScriptArgs),
    /// Print the manual entry of a keyword or a diagnostic code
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
fn one_of<T: std::str::FromStr<Err = String> + Clone + Send + Sync + 'static>(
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

#[derive(Args)]
pub struct CheckArgs {
    /// Scripts, folders, command logs (`*.rcl`, `*.rcl.gz`), or `-` for standard input
    #[arg(default_value = ".")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub version: TargetArg,
    #[arg(long, value_enum, default_value_t = Format::Pretty)]
    pub format: Format,
    /// Apply the fixes that keep the meaning and the names
    #[arg(long)]
    pub fix: bool,
    /// Apply the other fixes too, such as guesses and shorter names
    #[arg(long)]
    pub unsafe_fixes: bool,
}

#[derive(Args)]
pub struct FmtArgs {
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

#[derive(Args)]
pub struct BuildArgs {
    #[command(flatten)]
    pub script: ScriptArgs,
    /// The rcssserver version to build for
    #[arg(long, default_value = "19", value_parser = one_of::<Target>(&["11", "19"]))]
    pub server: Target,
}

#[derive(Args)]
#[command(next_help_heading = "Situation")]
pub struct SituationArgs {
    /// The ball's position
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = Situation::parse_point)]
    ball: Option<Vec2>,
    /// The play mode, such as `play_on`
    #[arg(long, value_parser = Situation::parse_mode)]
    mode: Option<Mode>,
    /// The last player who had the ball
    #[arg(long, value_name = "TEAM:N", value_parser = Situation::parse_player)]
    owner: Option<(Team, u8)>,
    /// The cycle; the script counts as sent at cycle 0
    #[arg(long, value_name = "N")]
    time: Option<u32>,
    /// Our goals and theirs
    #[arg(long, value_name = "A:B", value_parser = Situation::parse_score)]
    score: Option<(u32, u32)>,
    /// A player's position; may be repeated
    #[arg(long, value_name = "TEAM:N=X,Y", value_parser = Situation::parse_placed_player)]
    player: Vec<((Team, u8), Vec2)>,
}

impl SituationArgs {
    pub fn situation(&self) -> Situation {
        let Self {
            ball,
            mode,
            owner,
            time,
            score,
            ..
        } = *self;
        Situation {
            ball,
            mode,
            owner,
            time,
            score,
            players: self.player.clone(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum EvalFormat {
    Pretty,
    Json,
}

#[derive(Args)]
pub struct EvalArgs {
    #[command(flatten)]
    pub script: ScriptArgs,
    #[arg(long, value_enum, default_value_t = EvalFormat::Pretty)]
    pub format: EvalFormat,
    #[command(flatten)]
    pub situation: SituationArgs,
}

#[derive(Args)]
pub struct DrawArgs {
    #[command(flatten)]
    pub script: ScriptArgs,
    /// A defined name; without one, what the whole script tells the players
    pub name: Option<String>,
    /// Write SVG to this file, or with `-` to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub situation: SituationArgs,
}
