//! `coachlang draw`.

use anyhow::{Context, Result, anyhow, ensure};

use super::args::DrawArgs;
use super::input::{self, is_stdin, shown};
use super::{Status, print};
use coachlang_core::analysis::Script;
use coachlang_core::ide::board::overview;
use coachlang_core::language::{NameKind, closest};
use coachlang_core::model::{NameKey, Node};
use coachlang_core::picture::{self, Sketch};
use coachlang_core::project::{is_script, normalize};

pub fn run(args: &DrawArgs) -> Result<Status> {
    let loaded = input::load_script(&args.script)?;
    let (script, situation) = (&loaded.script, args.situation.situation());
    let scene = match &args.name {
        Some(name) => Sketch::of_parts(
            script,
            &definitions(script, name.trim_matches('"'))?,
            &situation,
        ),
        None => overview(&script.as_heard(), &situation),
    };
    match &args.output {
        None => print(&(picture::text(&scene, 79) + "\n"))?,
        Some(path) if is_stdin(path) => print(&picture::svg(&scene, 920, None))?,
        Some(path) => {
            ensure!(
                !is_script(path) && script.main().path != Some(normalize(path)),
                "{} is a script, and is not overwritten with a picture",
                shown(path)
            );
            std::fs::write(path, picture::svg(&scene, 920, None))
                .with_context(|| format!("cannot write {}", shown(path)))?;
        }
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
