//! `coachlang send`

use anyhow::{Result, bail};

use super::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<Status> {
    bail!("`send` is not built yet")
}
