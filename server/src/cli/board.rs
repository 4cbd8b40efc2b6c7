//! `coachlang board`.

use std::path::PathBuf;

use anyhow::Result;

use super::{Status, note, print};

#[derive(clap::Args)]
pub struct Args {
    /// A script. Drags on the board change it, and the files that it uses
    file: PathBuf,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    /// A recording to play
    #[arg(long = "match", value_name = "MATCH")]
    recording: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let announce = |address: &str| {
        print(&format!("{address}\n"))?;
        if !args.no_open && open::that_detached(address).is_err() {
            note("No browser could be started; open that address in one.");
        }
        note("Each drag is written to its file at once. Ctrl+C ends the board.");
        Ok(())
    };
    match crate::lsp::serve_file(&args.file, args.recording.as_deref(), announce)? {}
}
