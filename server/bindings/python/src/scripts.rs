//! `check`, `parse` and `build`. Each gives JSON, to which the Python side gives types.

use std::path::{Path, PathBuf};

use coachlang_core::analysis::File;
use coachlang_core::builder;
use coachlang_core::host::Loaded;
use coachlang_core::language::Target;
use coachlang_core::language::limits::STACK_BYTES;
use coachlang_core::lints::{self, Diagnostic, Options, Row};
use coachlang_core::model::Document;
use coachlang_core::print;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::value_error;

#[pyfunction]
pub fn check(
    py: Python,
    text: &str,
    target: Option<&str>,
    path: Option<PathBuf>,
) -> PyResult<String> {
    with_script(py, text, target, path.as_deref(), |loaded| {
        let options = Options {
            levels: loaded.settings.levels.clone(),
            ..Options::default()
        };
        let found = lints::check(&loaded.script, &options);
        found
            .iter()
            .map(|found| row(loaded.script.main(), found))
            .collect()
    })
}

#[pyfunction]
pub fn parse(
    py: Python,
    text: &str,
    target: Option<&str>,
    path: Option<PathBuf>,
) -> PyResult<String> {
    with_script(
        py,
        text,
        target,
        path.as_deref(),
        |Loaded { script, .. }| {
            let roots = script.main().roots();
            roots
                .map(|root| json!(print::json::message(script, root)))
                .collect()
        },
    )
}

#[pyfunction]
pub fn build(
    py: Python,
    text: &str,
    target: Option<&str>,
    path: Option<PathBuf>,
    server: &str,
) -> PyResult<String> {
    let known = server
        .parse()
        .ok()
        .filter(|server: &Target| server.is_server());
    let server = known
        .ok_or_else(|| value_error(format!("`{server}` is not a server; use `11` or `19`")))?;
    with_script(py, text, target, path.as_deref(), |loaded| {
        let files = loaded.script.files();
        match builder::build(&loaded.script, &loaded.settings.levels, server) {
            Ok(built) => {
                let messages = built.messages.iter().map(|sent| {
                    json!({"text": sent.text, "file": name(&files[sent.file]), "line": sent.line})
                });
                json!({"messages": Value::from_iter(messages), "names": built.names, "report": built.report})
            }
            Err(errors) => {
                let rows = errors.iter().map(|(file, error)| row(&files[*file], error));
                json!({"errors": Value::from_iter(rows)})
            }
        }
    })
}

/// Works on a thread with a large stack, while Python's others run.
fn with_script(
    py: Python,
    text: &str,
    target: Option<&str>,
    path: Option<&Path>,
    work: impl FnOnce(&Loaded) -> Value + Send,
) -> PyResult<String> {
    let target = target
        .map(str::parse::<Target>)
        .transpose()
        .map_err(value_error)?;
    let load = || -> anyhow::Result<Loaded> {
        let files = coachlang::files(target, None)?;
        match path {
            Some(path) => coachlang::load(&files, path, text),
            None => Ok(files.load_document(Document::new(text), None, None)),
        }
    };
    // Unlike rayon's global pool, one of our own leaves no thread behind for a `fork` to lose.
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .stack_size(STACK_BYTES);
    let pool = pool
        .build()
        .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    let answer = py.detach(|| pool.install(|| load().map(|loaded| work(&loaded).to_string())));
    answer.map_err(value_error)
}

fn name(file: &File) -> String {
    file.path
        .as_deref()
        .map_or("-".into(), |path| path.to_string_lossy().into())
}

fn row(file: &File, found: &Diagnostic) -> Value {
    json!(Row::new(&name(file), file.document.source(), 0, found))
}
