//! `coachlang replay`

use anyhow::{Result, bail};

use super::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<Status> {
    bail!("`replay` is not built yet")
}
