//! The language server, through the real binary over stdio.

mod assistance;
mod clients;
mod disk;
mod features;
mod lenses;
mod lifecycle;
mod logs;
mod tactics;
mod testing;
mod workspace;

use serde_json::{Value, json};

use crate::support::Folder;
use crate::support::client::{Client, position, uri};

const FILE: &str = "untitled:script";

/// A client that can do all that we make use of.
fn capable() -> Value {
    json!({
        "window": {"workDoneProgress": true},
        "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}, "fileOperations": {"willRename": true}},
        "textDocument": {
            "hover": {"contentFormat": ["markdown"]},
            "completion": {"completionItem": {"snippetSupport": true}},
            "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}, "disabledSupport": true},
            "rename": {"prepareSupport": true},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
            "publishDiagnostics": {"relatedInformation": true},
        },
    })
}

fn uris<const N: usize>(folder: &Folder, names: [&str; N]) -> [String; N] {
    names.map(|name| uri(&folder.path(name)))
}

fn editing(text: &str, capabilities: Value) -> Client {
    let mut client = Client::start(&[], capabilities);
    client.open(FILE, text);
    client
}

fn at(text: &str, needle: &str) -> Value {
    json!({"position": position(text, needle)})
}

fn action(client: &mut Client, uri: &str, text: &str, needle: &str, title: &str) -> Value {
    let cursor = position(text, needle);
    let actions = client.about(
        "codeAction",
        uri,
        json!({"range": {"start": cursor, "end": cursor}, "context": {"diagnostics": []}}),
    );
    let found = actions
        .as_array()
        .unwrap()
        .iter()
        .find(|action| action["title"] == title);
    found.unwrap_or_else(|| panic!("{actions:#}"))["edit"]["changes"][uri].clone()
}
