//! Command logs that are open.

use serde_json::json;

use super::{at, capable, uris};
use crate::support::Folder;
use crate::support::client::{Client, text_of};

const LOG: &str = "0,1\tRecv A_Coach: (init A (version 18))
0,2\tRecv A_Coach: (say (rule   (on)))
1,0\t(referee play_on)
6,0\tRecv A_Coach: (say (rule (on all)))
7,0\tRecv A_Coach: (say (rule (on all)))
";

#[test]
fn an_open_log_has_the_diagnostics_of_check_until_it_is_closed() {
    let folder = Folder::with(&[("m.rcl", LOG)]);
    let (mut client, [log]) = (Client::start(&[], capable()), uris(&folder, ["m.rcl"]));
    client.open(&log, LOG);
    let (found, checked) = (
        client.diagnostics(),
        folder.run("check --format json m.rcl"),
    );
    assert_eq!(found.len(), 2);
    for (found, row) in found.iter().zip(checked.rows()) {
        assert_eq!(found["code"], row["code"]);
        assert_eq!(
            found["range"]["start"]["line"],
            row["line"].as_u64().unwrap() - 1
        );
    }
    assert_eq!(text_of(LOG, &found[1]["range"]), "rule");

    client.change(&log, json!({"text": LOG.replace("(on)", "(on all)")}));
    assert_eq!(client.diagnostics().len(), 1);
    client.close(&log);
    client.expect_codes(&log, &[]);
}

#[test]
fn the_recording_beside_a_log_gives_the_limits() {
    let folder = Folder::with(&[("m.rcg", "ULG6\n(server_param (clang_rule_win 0))\n")]);
    let (mut client, [log]) = (Client::start(&[], capable()), uris(&folder, ["m.rcl"]));
    client.open(&log, LOG);
    let message = client.diagnostics()[1]["message"].to_string();
    assert!(!message.contains("default"), "{message}");

    folder.write("m.rcg", "something else");
    client.change(&log, json!({"text": LOG}));
    let message = client.diagnostics()[0]["message"].to_string();
    assert!(
        message.contains("is checked by the default limits"),
        "{message}"
    );
}

#[test]
fn another_kind_of_file_gets_one_note() {
    let (mut client, [log]) = (
        Client::start(&[], capable()),
        uris(&Folder::with(&[]), ["a.rcl"]),
    );
    client.open(&log, "let x = 1;\n{ a = x }\n");
    let found = client.diagnostics();
    assert_eq!((found.len(), &found[0]["severity"]), (1, &json!(3)));
}

#[test]
fn a_log_or_a_test_file_is_not_taken_for_a_script() {
    let (mut client, text) = (
        Client::start(&[], capable()),
        "(rule   (on  R)) (bowner our 9)",
    );
    let cursor = at(text, "R)")["position"].take();
    let params = json!({
        "position": cursor, "range": {"start": cursor, "end": cursor}, "newName": "S",
        "context": {"diagnostics": [], "triggerKind": 1},
        "options": {"tabSize": 2, "insertSpaces": true},
    });
    for file in uris(&Folder::with(&[]), ["m.rcl", "m.RCL.gz", "a.test.toml"]) {
        client.open(&file, text);
        for method in ["formatting", "codeAction", "completion", "hover", "rename"] {
            assert!(
                client.about(method, &file, params.clone()).is_null(),
                "{method}"
            );
        }
    }
}
