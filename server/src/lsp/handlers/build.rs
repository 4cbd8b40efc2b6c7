//! `coachlang/build` and `coachlang/target`.

use serde::{Deserialize, Serialize};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Location, TextDocumentIdentifier};

use crate::lsp::session::start_thread_pool;
use crate::lsp::workspace::View;
use coachlang_core::builder;
use coachlang_core::ide;
use coachlang_core::language::Target;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    pub text_document: TextDocumentIdentifier,
    server: Option<String>,
}

#[derive(Serialize)]
pub struct Outcome {
    script: Option<String>,
    report: Vec<String>,
    errors: Vec<BuildError>,
}

#[derive(Serialize)]
struct BuildError {
    location: Location,
    message: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TargetInfo {
    target: &'static str,
    reads_as_2001: bool,
}

pub fn build(view: View, params: &Params) -> Result<Outcome> {
    let server = params
        .server
        .as_deref()
        .unwrap_or("19")
        .parse()
        .ok()
        .filter(|server: &Target| server.is_server());
    let server = server.ok_or_else(|| Error::invalid_params("the server is `11` or `19`"))?;
    start_thread_pool();
    Ok(
        match builder::build(view.script(), &view.loaded.settings.levels, server) {
            Ok(built) => Outcome {
                script: Some(built.script()),
                report: built.report,
                errors: Vec::new(),
            },
            Err(errors) => {
                let errors = errors.into_iter().map(|(index, error)| {
                    let file = &view.script().files()[index];
                    let location = view.location(&ide::Location {
                        path: file.path.clone(),
                        document: file.document.clone(),
                        span: error.span,
                    });
                    BuildError {
                        location,
                        message: error.message,
                    }
                });
                Outcome {
                    script: None,
                    report: Vec::new(),
                    errors: errors.collect(),
                }
            }
        },
    )
}

pub fn target(view: View) -> TargetInfo {
    let file = view.script().main();
    TargetInfo {
        target: file.dialect.target.name(),
        reads_as_2001: file.dialect.is_2001(),
    }
}
