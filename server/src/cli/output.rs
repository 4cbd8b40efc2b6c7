//! The files that a command writes.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use coachlang_core::analysis::Script;
use coachlang_core::host::is_script;
use same_file::is_same_file;

use super::input::{is_stdin, shown};
use crate::disk::write::{self, Outcome};
use crate::disk::{Text, resolve};

/// Asked before a script is read, since a pipe can be read only once.
pub fn ensure_rewritable(path: &Path) -> Result<()> {
    ensure!(
        is_stdin(path) || path.is_file() || !path.exists(),
        "{} is left as it is, because it is not a regular file; give its text on standard input, with `-`",
        shown(path)
    );
    Ok(())
}

pub fn rewrite_script(path: &Path, old: &Text, new: &str) -> Result<()> {
    let name = shown(path);
    let outcome = write::rewrite(path, &old.restore(&old.text), &old.restore(new));
    ensure!(
        outcome.with_context(|| format!("cannot write {name}"))? == Outcome::Written,
        "{name} is left as it is, because it changed while coachlang worked on it; run the command again"
    );
    Ok(())
}

pub fn write_picture(path: &Path, svg: &str, script: &Script) -> Result<()> {
    // To compare two files is to open them, and a pipe would block.
    let is_same = |source: &Path| {
        path.is_file() && source.is_file() && is_same_file(path, source).unwrap_or(false)
    };
    let mut sources = script
        .files()
        .iter()
        .filter_map(|file| file.path.as_deref());
    ensure!(
        !is_script(path) && !is_script(&resolve(path)) && !sources.any(is_same),
        "{} is a script, and is not overwritten with a picture",
        shown(path)
    );
    write::create(path, svg).with_context(|| format!("cannot write {}", shown(path)))
}
