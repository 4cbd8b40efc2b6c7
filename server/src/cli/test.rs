//! `coachlang test`

use anyhow::{Result, bail};

use super::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<Status> {
    bail!("`test` is not built yet")
}
