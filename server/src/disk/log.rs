//! The recording that lies beside a command log, which has the server's parameters.

use std::path::Path;

use anyhow::Result;
use coachlang_core::relay::Parameters;

use super::recording;

/// `None` if there is no `.rcg` of the same name.
pub fn parameters_beside(log: &Path) -> Result<Option<Parameters>> {
    let is_zipped = log
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("gz"));
    let plain = if is_zipped {
        log.with_extension("")
    } else {
        log.into()
    };
    let mut paths = ["rcg", "rcg.gz", "RCG", "RCG.GZ"]
        .into_iter()
        .map(|end| plain.with_extension(end));
    let Some(path) = paths.find(|path| path.is_file()) else {
        return Ok(None);
    };
    let recording = recording::open(&path)?;
    Ok(Some(Parameters::with(|name| {
        recording.parameters().get(name)
    })))
}
