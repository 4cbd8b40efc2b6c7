//! Situations that the board finds, and those that it keeps as tests.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::Result;

use super::board::locate;
use super::matches::Memory;
use super::scene::Scene;
use crate::lsp::handlers::failed;
use crate::lsp::workspace::View;
use coachlang_core::explore::situation_for;
use coachlang_core::survey::survey;
use coachlang_core::testing::{TestFile, usual_path, write};

/// Editors take it for the end of the text, which in a buffer may differ from that on disk.
const LAST_LINE: u32 = 1 << 30;

#[derive(Deserialize)]
pub struct NewTest {
    #[serde(flatten)]
    scene: Scene,
    name: String,
}

/// A situation in which the rule at the cursor holds.
pub fn set_up(view: View, memory: &Memory, scene: Scene) -> Result<Value> {
    let present = scene.situation(view, memory)?;
    let rule = scene.focus(view);
    let found = rule.and_then(|rule| situation_for(view.loaded.program(), rule, &present));
    let reason = "no situation was found in which this rule holds";
    Ok(json!(found.ok_or_else(|| failed(reason.into()))?))
}

pub fn findings(view: View) -> Value {
    let survey = survey(
        view.script(),
        view.loaded.program(),
        &view.loaded.settings.levels,
    );
    let findings = survey.findings.iter().map(|finding| {
        let source = finding.cases.iter().flat_map(|case| &case.sources).next();
        json!({
            "kind": finding.kind.lint().code,
            "message": finding.message,
            "situation": finding.situation,
            "place": source.map(|id| locate(view, view.script(), *id)),
        })
    });
    json!({"findings": Vec::from_iter(findings), "open": survey.open})
}

/// The edit that adds a test to the script's test file, which it makes if there is none.
pub fn new_test(view: View, memory: &Memory, NewTest { scene, name }: NewTest) -> Result<Value> {
    let script = view.script().main().path.as_deref();
    let script =
        script.ok_or_else(|| failed("save the script first, so that a test can name it".into()))?;
    let situation = scene.situation(view, memory)?;
    let test = write::test(&name, view.loaded.program(), &situation)
        .ok_or_else(|| failed("no rule is decided here, so there is nothing to test".into()))?;

    let (path, files) = (usual_path(script), view.snapshot.host.file_system());
    let (uri, shown) = (view.snapshot.uri(&path), path.display());
    let text = files.stamp(&path).map(|_| files.read(&path)).transpose();
    let text = text.map_err(|error| failed(format!("cannot read {shown}: {error}")))?;
    let create = json!({"kind": "create", "uri": uri, "options": {"ignoreIfExists": true}});
    let mut changes = Vec::from_iter(text.is_none().then_some(create));
    let header = match text.filter(|text| !text.trim().is_empty()) {
        None => write::header(&script.file_name().unwrap_or_default().to_string_lossy()),
        Some(text) => {
            let tested = TestFile::read(&text).script;
            if tested.is_none_or(|it| files.resolve(&path.with_file_name(it.value)) != script) {
                let reason =
                    "has a mistake, or its `script` is another; `coachlang test` says more";
                return Err(failed(format!("{shown} {reason}")));
            }
            String::new()
        }
    };
    let end = json!({"line": LAST_LINE, "character": 0});
    changes.push(json!({
        "textDocument": {"uri": uri, "version": null},
        "edits": [{"range": {"start": end, "end": end}, "newText": format!("{header}\n{test}")}],
    }));
    Ok(json!({"edit": {"documentChanges": changes}, "file": uri}))
}
