//! Clients that spell and support things differently.

use std::process::Command;

use serde_json::{Value, json};

use super::workspace::{REGIONS, USER};
use super::{FILE, at, capable};
use crate::support::client::{Client, apply, position, uri};
use crate::support::{BINARY, Folder};

fn start(params: Value) -> (Client, Value) {
    let mut client = Client::spawn(Command::new(BINARY).arg("lsp"));
    let result = client.request("initialize", params);
    client.notify("initialized", json!({}));
    (client, result["capabilities"].clone())
}

#[test]
fn a_uri_is_taken_as_it_is_sent_and_answered_in_that_spelling() {
    for (team, name) in [("team[2027]", "plan[1].clang"), ("a|b é", "50%.clang")] {
        let folder = Folder::with(&[(&format!("{team}/regions.clang"), REGIONS)]);
        let root = format!("{}/{team}", uri(&folder.path("")));
        let folders = json!([{"uri": root, "name": team}]);
        let (mut client, _) =
            start(json!({"capabilities": {}, "rootUri": root, "workspaceFolders": folders}));
        let file = format!("{root}/{name}");
        client.open(&file, &format!("{USER}(rule (on Other))"));
        client.expect_codes(&file, &["undefined-name"]);
        let jump = client.about("definition", &file, at(USER, "Box"));
        assert_eq!(jump[0]["uri"], format!("{root}/regions.clang"));
        let params = json!({"position": position(USER, "Box"), "newName": "Area"});
        let edit = client.about("rename", &file, params);
        assert_eq!(
            apply(USER, &edit["changes"][&file]),
            USER.replace("Box", "Area")
        );
        client.close(&file);
        client.expect_codes(&file, &[]);
    }
}

#[test]
fn values_of_a_later_protocol_and_unknown_requests_do_no_harm() {
    let (mut client, _) = start(json!({"trace": "compact", "capabilities": {
        "workspace": {"workspaceEdit": {"resourceOperations": ["copy"], "failureHandling": "retry"}},
        "textDocument": {
            "foldingRange": {"foldingRangeKind": {"valueSet": ["comment", "cell"]}},
            "hover": {"contentFormat": ["asciidoc", "markdown"]},
        },
    }}));
    client.open(FILE, "(rule (on all))");
    let hover = client.about(
        "hover",
        FILE,
        json!({"position": {"line": 0, "character": 2}}),
    );
    assert_eq!(hover["contents"]["kind"], "markdown");
    client.notify("$/unknown", json!({}));
    assert_eq!(client.ask("$/unknown", json!({}))["error"]["code"], -32601);
    assert_eq!(client.request("shutdown", json!({})), Value::Null);
    client.notify("exit", json!({}));
    assert_eq!(client.exit_code(), Some(0));
}

#[test]
fn options_follow_the_clients_capabilities() {
    let (_, plain) = start(json!({"capabilities": {}}));
    assert_eq!(
        [&plain["renameProvider"], &plain["codeActionProvider"]],
        [true, true]
    );
    assert!(plain["workspace"]["fileOperations"].is_null());
    let (_, full) = start(json!({"capabilities": capable()}));
    assert_eq!(full["renameProvider"]["prepareProvider"], true);
    assert!(full["codeActionProvider"]["codeActionKinds"].is_array());
    assert!(full["workspace"]["fileOperations"]["willRename"].is_object());
    assert!(
        !full["executeCommandProvider"]
            .to_string()
            .contains("applyEdit")
    );
}

#[test]
fn without_literals_a_code_action_is_a_command_that_applies_its_edit() {
    let text = "(define (definea \"a\" (pass 7)))";
    let (mut client, cursor) = (Client::start(&[], json!({})), position(text, "7"));
    let file = "untitled:plan[1]";
    client.open(file, text);
    let params = json!({"range": {"start": cursor, "end": cursor}, "context": {"diagnostics": []}});
    let actions = client.about("codeAction", file, params);
    assert!(actions[0]["edit"].is_null());
    client.request("workspace/executeCommand", actions[0].clone());
    let request = client.wait(|message| message["method"] == "workspace/applyEdit");
    let edits = &request["params"]["edit"]["changes"][file];
    assert_eq!(apply(text, edits), text.replace('7', "{7}"));
    let unknown = client.ask("workspace/executeCommand", json!({"command": "other"}));
    assert_eq!(unknown["error"]["code"], -32602);
}

#[test]
fn newer_kinds_go_only_to_a_client_that_lists_them() {
    let text = "(define (definer \"a\" (null)) (definec \"b\" (playm play_on)))";
    let all = json!({"valueSet": Vec::from_iter(1..=26)});
    let knowing = json!({"workspace": {"symbol": {"symbolKind": all}}, "textDocument": {
        "documentSymbol": {"symbolKind": all}, "completion": {"completionItemKind": all},
    }});
    for (capabilities, kinds) in [(json!({}), [5, 5, 13]), (knowing, [23, 23, 20])] {
        let (folder, mut client) = (Folder::with(&[]), Client::start(&[], capabilities));
        let file = uri(&folder.path("a.clang"));
        client.open(&file, text);
        let found = [
            client.about("documentSymbol", &file, json!({}))[0]["kind"].take(),
            client.request("workspace/symbol", json!({"query": "a"}))[0]["kind"].take(),
            client.about("completion", &file, at(text, "play_on"))["items"][0]["kind"].take(),
        ];
        assert_eq!(found, kinds);
    }
}

#[test]
fn the_log_is_silent_unless_it_is_asked_for() {
    let log = |level| {
        let mut client = Client::spawn(Command::new(BINARY).arg("lsp").env("COACHLANG_LOG", level));
        client.initialize(&[], json!({}));
        client.request("workspace/symbol", json!({"query": ""}));
        client.stop()
    };
    assert_eq!(log(""), "");
    assert!(log("debug").contains("workspace/symbol"));
    assert!(log("coachlang=loud").contains("COACHLANG_LOG is ignored"));
}
