//! `coachlang draw`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::args::ScriptArgs;
use super::input::{self, is_stdin};
use super::situation::SituationArgs;
use super::{Status, output, print};
use coachlang_core::analysis::Script;
use coachlang_core::ide::board::overview;
use coachlang_core::language::{NameKind, closest};
use coachlang_core::model::{NameKey, Node};
use coachlang_core::picture::{self, Sketch};

#[derive(clap::Args)]
pub struct Args {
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

pub fn run(args: &Args) -> Result<Status> {
    let loaded = input::load_script(&args.script)?;
    let (script, situation) = (&loaded.script, args.situation.situation()?);
    let scene = match &args.name {
        Some(name) => Sketch::of_parts(
            script,
            &definitions(script, name.trim_matches('"'))?,
            &situation,
        ),
        None => overview(&loaded, &situation),
    };
    match &args.output {
        None => print(&(picture::text(&scene, 79) + "\n"))?,
        Some(path) if is_stdin(path) => print(&picture::svg(&scene, 920, None))?,
        Some(path) => output::write_picture(path, &picture::svg(&scene, 920, None), script)?,
    }
    Ok(input::note_errors(&loaded))
}

/// The last definition of a name, of each kind that has one.
fn definitions<'a>(script: &'a Script, name: &str) -> Result<Vec<Node<'a>>> {
    let ids = NameKind::ALL
        .into_iter()
        .filter_map(|kind| script.names.all_defs(NameKey::new(kind, name)).last());
    let found: Vec<_> = ids.map(|id| script.definition_node(id)).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let known = script
        .names
        .defs
        .indices()
        .map(|id| script.name_node(id).name());
    let hint = closest(name, known.map(|known| (known, known)))
        .map(|known| format!("; did you mean `{known}`?"));
    Err(anyhow!(
        "the script defines nothing named `{name}`{}",
        hint.unwrap_or_default()
    ))
}
