//! Starting, ending, and clients that misbehave.

use std::process::Command;

use serde_json::{Value, json};

use super::{FILE, capable, editing};
use crate::support::BINARY;
use crate::support::client::{Client, position_at};
use crate::support::generate::{Generator, Shape};

const POSITIONAL: [&str; 8] = [
    "hover",
    "completion",
    "signatureHelp",
    "definition",
    "documentHighlight",
    "prepareRename",
    "coachlang/pitch",
    "coachlang/board",
];

#[test]
fn it_ends_when_told_to_and_when_its_input_does() {
    for (shuts_down, code) in [(true, 0), (false, 1)] {
        let mut client = Client::start(&[], json!({}));
        if shuts_down {
            client.request("shutdown", Value::Null);
            assert_eq!(
                client.ask("workspace/symbol", json!({"query": ""}))["error"]["code"],
                -32600
            );
        }
        client.notify("exit", Value::Null);
        assert_eq!(client.exit_code(), Some(code));
    }
    assert!(
        Client::start(&[], json!({}))
            .process
            .wait()
            .unwrap()
            .success()
    );
}

#[cfg(unix)]
#[test]
fn it_ends_when_its_client_dies() {
    let mut editor = Command::new("sleep").arg("600").spawn().unwrap();
    let mut client = Client::spawn(Command::new(BINARY).arg("lsp"));
    client.request(
        "initialize",
        json!({"processId": editor.id(), "capabilities": {}}),
    );
    client.open(FILE, "");
    client.diagnostics();
    editor.kill().unwrap();
    editor.wait().unwrap();
    assert_eq!(client.exit_code(), Some(1));
}

#[test]
fn it_survives_malformed_messages() {
    let mut client = editing("(rule (on all))", capable());
    for (body, code) in [
        ("{not json", -32700),
        ("[]", -32600),
        (r#"{"jsonrpc":"2.0","id":"a","method":7}"#, -32600),
        (
            r#"{"jsonrpc":"2.0","id":"b","method":"textDocument/hover","params":{}}"#,
            -32602,
        ),
        (r#"{"jsonrpc":"2.0","id":"c","method":"nothing"}"#, -32601),
    ] {
        client.send_body(body);
        assert_eq!(
            client.wait(|message| message.get("error").is_some())["error"]["code"],
            code,
            "{body}"
        );
    }
    client.send_raw(
        b"garbage \xFF\r\n\r\nContent-Length: many\r\n\r\nContent-Length: 2\r\n\r\n\xFF\xFE",
    );
    client.send_body(r#"{"jsonrpc":"2.0","id":99999,"result":null}"#);
    client.notify("textDocument/didChange", json!({"textDocument": 5}));
    assert!(
        client
            .about(
                "hover",
                FILE,
                json!({"position": {"line": 0, "character": 2}})
            )
            .is_object()
    );
}

#[test]
fn positions_out_of_range_are_clamped_and_closed_files_have_no_answers() {
    let mut client = editing("(rule (on é😀", capable());
    for position in [
        json!({"line": 4_000_000_000u32, "character": 0}),
        json!({"line": 0, "character": 4_000_000_000u32}),
        json!({"line": 0, "character": 12}),
    ] {
        for method in POSITIONAL {
            client.about(method, FILE, json!({"position": position}));
            assert_eq!(
                client.about(method, "untitled:closed", json!({"position": position})),
                Value::Null
            );
        }
    }
    client.edit(
        "untitled:closed",
        &position_at("", 0),
        &position_at("", 0),
        "x",
    );
    client.edit(
        FILE,
        &json!({"line": 9, "character": 9}),
        &json!({"line": 0, "character": 10}),
        "all))",
    );
    assert!(client.diagnostics().is_empty());
}

#[test]
fn every_request_is_answered_at_every_offset_of_a_broken_script() {
    let text =
        std::fs::read_to_string(crate::support::repository().join("examples/mistakes.clang"))
            .unwrap()
            + "(define (definec \"é (and {1 ( “x” \0\n; a\n(say";
    let mut client = editing(&text, capable());
    for (offset, _) in text.char_indices().skip(170).step_by(3) {
        let cursor = position_at(&text, offset);
        for method in POSITIONAL.into_iter().chain(["codeAction"]) {
            client.about(method, FILE, json!({"position": cursor, "range": {"start": cursor, "end": cursor}, "context": {"diagnostics": [], "triggerKind": 1, "isRetrigger": false}}));
        }
    }
    assert!(client.diagnostics().len() > 13);
}

#[test]
fn ten_thousand_edits_sent_without_waiting_are_applied_in_order() {
    let (mut client, mut text) = (editing("", capable()), String::new());
    let script = Generator::new(3).script(Shape::Errors, 10_000);
    for letter in script.chars() {
        let end = position_at(&text, text.len());
        client.edit(FILE, &end, &end, &letter.to_string());
        text.push(letter);
    }
    let typed = client.diagnostics();
    assert!(!typed.is_empty());
    assert_eq!(typed, editing(&script, capable()).diagnostics());
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_flat_over_100_000_edits() {
    let text = Generator::new(4).script(Shape::References, 2_000);
    let mut client = editing(&text, json!({}));
    let mut round = |edits: usize| {
        for step in 0..edits / 2 {
            let start = position_at(&text, step / 10 * 37 % text.len());
            client.edit(FILE, &start, &start, "(");
            client.edit(FILE, &start, &json!({"line": start["line"], "character": start["character"].as_u64().unwrap() + 1}), "");
            if step % 10 == 0 {
                client.diagnostics();
                client.backlog.clear();
            }
        }
        client.memory("VmRSS").unwrap()
    };
    let (warm, end) = (round(10_000), round(90_000));
    assert!(end < warm + 3.0, "{warm} MB grew to {end} MB");
}
