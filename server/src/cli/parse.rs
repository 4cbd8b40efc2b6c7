//! `coachlang parse`.

use anyhow::Result;

use super::args::ScriptArgs;
use super::report::json_array;
use super::{Status, input, print};
use coachlang_core::print::json;

pub fn run(args: &ScriptArgs) -> Result<Status> {
    let loaded = input::load_script(args)?;
    let rows = loaded
        .script
        .main()
        .roots()
        .map(|root| serde_json::to_string(&json::message(&loaded.script, root)));
    print(&json_array(&rows.collect::<Result<Vec<_>, _>>()?))?;
    Ok(input::note_errors(&loaded))
}
