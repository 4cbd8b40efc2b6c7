//! The commands.

use clap::{Parser, Subcommand};

use super::args::ScriptArgs;
use super::{board, build, check, diff, draw, eval, fmt, replay, send, survey, test};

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
    /// Format scripts, and write them back
    Fmt(fmt::Args),
    /// Print `(say …)` lines that a server accepts and relays whole
    Build(build::Args),
    /// Show what each player is told in a situation
    Eval(eval::Args),
    /// Draw a script, or one name in it, on the pitch
    Draw(draw::Args),
    /// Open the tactics board in a browser
    Board(board::Args),
    /// Run the tests in `*.test.toml` files
    Test(test::Args),
    /// Look over all situations for gaps, clashes and places off the pitch
    Survey(survey::Args),
    /// Find situations in which two scripts tell the players different things
    Diff(diff::Args),
    /// Act as a team's online coach, and send it a script
    Send(send::Args),
    /// Run a script, or what a coach said, over recorded matches
    Replay(replay::Args),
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
