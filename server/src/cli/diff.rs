//! `coachlang diff`

use anyhow::{Result, bail};

use super::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<Status> {
    bail!("`diff` is not built yet")
}
