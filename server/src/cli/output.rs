//! The files that a command writes.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use coachlang_core::analysis::Script;
use coachlang_core::host::{is_script, normalize};

use super::input::shown;

pub fn write_picture(path: &Path, svg: &str, script: &Script) -> Result<()> {
    ensure!(
        !is_script(path) && script.main().path != Some(normalize(path)),
        "{} is a script, and is not overwritten with a picture",
        shown(path)
    );
    std::fs::write(path, svg).with_context(|| format!("cannot write {}", shown(path)))
}
