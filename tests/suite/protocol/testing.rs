//! Test files: their failures, their list, and how they follow names and moves.

use serde_json::{Value, json};

use super::workspace::{changed_files, indexed};
use super::{capable, uris};
use crate::support::Folder;
use crate::support::client::{Client, apply, position, text_of};

const REGIONS: &str = "(define (definer \"Box\" (rec (pt 36 -20) (pt 52 20))))\n";
const TEAM: &str = r#"# coachlang: uses regions.clang
(define (definerule Finish direc ((bpos "Box") ((true) (do our {9} (shoot) (pos "Box"))))))
(rule (on Finish))
"#;
const TESTS: &str = r#"script = "../team.clang"

[[test]]
name = "shoots"
ball = [40, 0]
holds = ["Finish.1"]
told = ["(do our {9} (pos \"Box\"))"]

[[test]]
name = "waits"
ball = [0, 0]
fails = ["Finish"]
"#;
const NAMES: [&str; 3] = ["regions.clang", "team.clang", "tests/team.test.toml"];

fn project() -> (Folder, [String; 3]) {
    let folder = Folder::with(&Vec::from_iter(
        NAMES.into_iter().zip([REGIONS, TEAM, TESTS]),
    ));
    let uris = uris(&folder, NAMES);
    (folder, uris)
}

fn replace(client: &mut Client, uri: &str, text: String) {
    client.change(uri, json!({"text": text}));
}

#[test]
fn a_closed_test_file_follows_its_script_and_what_that_uses() {
    let (folder, [regions, team, tests]) = project();
    let mut client = indexed(&folder);
    client.open(&team, TEAM);
    client.expect_codes(&tests, &[]);

    replace(&mut client, &team, TEAM.replace("(bpos \"Box\")", "(true)"));
    let failed = client.wait(|message| message["params"]["uri"] == *tests);
    let range = &failed["params"]["diagnostics"][0]["range"];
    assert!(text_of(TESTS, range).contains("Finish"), "{failed}");
    let is_for_edit = |message: &Value| message["params"]["version"] == 2;
    assert!(
        client.backlog.iter().any(is_for_edit),
        "the script's own come first"
    );

    replace(&mut client, &team, TEAM.replace("(shoot)", "(shot)"));
    client.expect_codes(&tests, &["invalid-test"]);
    client.close(&team);
    client.expect_codes(&tests, &[]);
    client.open(&regions, &REGIONS.replace("36", "45"));
    client.expect_codes(&tests, &["failed-test", "failed-test"]);
    std::fs::remove_file(folder.path(NAMES[2])).unwrap();
    client.expect_codes(&tests, &[]);
}

#[test]
fn an_open_test_file_is_run_as_it_is_typed_and_as_saved_once_it_is_closed() {
    let (folder, [_, _, tests]) = project();
    folder.write(NAMES[2], TESTS.replace("[0, 0]", "[40, 0]"));
    let mut client = Client::start(&[], capable());
    client.open(&tests, TESTS);
    assert!(client.diagnostics().is_empty());
    replace(&mut client, &tests, TESTS.replace("../team", "gone"));
    assert_eq!(
        client.diagnostics()[0]["message"],
        "cannot read `gone.clang`: there is no such file"
    );
    replace(&mut client, &tests, TESTS.replace("[0, 0]", "[0, "));
    assert_eq!(client.diagnostics()[0]["code"], "invalid-test");
    replace(&mut client, &tests, TESTS.into());
    assert!(client.diagnostics().is_empty());
    client.open(&uris(&folder, ["tests/other.clang"])[0], "");
    client.close(&tests);
    client.expect_codes(&tests, &["failed-test"]);
}

#[test]
fn tests_are_listed_and_run_on_unsaved_text_but_not_those_of_other_programs() {
    let (folder, [_, team, tests]) = project();
    let [foreign] = uris(&folder, ["config.test.toml"]);
    let mut client = Client::start(
        &[&folder.path("")],
        json!({"experimental": {"tests": true}}),
    );
    client.open(&foreign, "[database]\nport = 1\n");
    let next_list = |client: &mut Client| {
        let mut list = client.wait(|message| message["method"] == "coachlang/tests");
        assert_eq!(list["params"]["uri"], tests);
        list["params"]["tests"].take()
    };
    let listed = next_list(&mut client);
    assert_eq!(listed[1]["name"], "waits");
    assert!(text_of(TESTS, &listed[1]["range"]).starts_with("[[test]]\nname = \"waits\""));

    let twins = TESTS.replace("waits", "shoots");
    client.open(&tests, &twins);
    let listed = next_list(&mut client);
    client.open(&team, &TEAM.replace("(bpos \"Box\")", "(true)"));
    let all = client.about("coachlang/runTests", &tests, json!({}));
    assert_eq!(all["outcomes"][0]["status"], "passed");
    let one = client.about(
        "coachlang/runTests",
        &tests,
        json!({"ids": [listed[1]["id"]]}),
    );
    assert_eq!(one["outcomes"], json!([all["outcomes"][1]]));
    assert_eq!(one["outcomes"][0]["status"], "failed");
    let range = &one["outcomes"][0]["messages"][0]["range"];
    assert_eq!(range["start"]["line"], position(&twins, "fails")["line"]);

    std::fs::remove_file(folder.path(NAMES[2])).unwrap();
    assert!(next_list(&mut client).is_null());
    assert!(
        client
            .backlog
            .iter()
            .all(|message| message["params"]["uri"] != foreign)
    );
}

#[test]
fn a_name_is_renamed_in_the_tests_of_its_script_alone() {
    let (folder, [regions, team, tests]) = project();
    folder.write(
        "other.clang",
        [REGIONS, TEAM.split_once('\n').unwrap().1].concat(),
    );
    folder.write("other.test.toml", TESTS.replace("../team", "other"));
    let mut client = indexed(&folder);
    let rename = |client: &mut Client, file: &str, text: &str, old: &str| {
        client.open(file, text);
        let params = json!({"position": position(text, old), "newName": "New"});
        client.about("rename", file, params)
    };
    let edit = rename(&mut client, &regions, REGIONS, "Box");
    let mut files = changed_files(&edit);
    files.sort();
    assert_eq!(files, ["regions.clang", "team.clang", "team.test.toml"]);
    assert_eq!(
        apply(TESTS, &edit["changes"][&tests]),
        TESTS.replace("Box", "New")
    );

    let unsaved = format!("# é😀\n{TESTS}");
    client.open(&tests, &unsaved);
    let edit = rename(&mut client, &team, TEAM, "Finish");
    assert_eq!(
        apply(&unsaved, &edit["changes"][&tests]),
        unsaved.replace("Finish", "New")
    );
    let params =
        json!({"position": position(TEAM, "Finish"), "context": {"includeDeclaration": false}});
    let found = client.about("references", &team, params);
    let files = Vec::from_iter(found.as_array().unwrap().iter().map(|it| &it["uri"]));
    assert_eq!(files, [&team, &tests, &tests]);

    let again = format!("{TEAM}{REGIONS}");
    replace(&mut client, &team, again);
    let edit = rename(&mut client, &regions, REGIONS, "Box");
    assert!(
        edit["changes"][&tests].is_null(),
        "a test means the last definition"
    );
}

#[test]
fn the_script_of_a_test_file_follows_a_move_of_either() {
    let (folder, [_, _, tests]) = project();
    let mut client = indexed(&folder);
    for (from, to, script) in [
        ("team.clang", "o'ne/a b.clang", "../o'ne/a b.clang"),
        ("tests/team.test.toml", "team.test.toml", "team.clang"),
        ("tests", "deep/down", "../../team.clang"),
        ("tests", "checks", "../team.clang"),
    ] {
        let [from, to] = uris(&folder, [from, to]);
        let moves = json!({"files": [{"oldUri": from, "newUri": to}]});
        let edit = client.request("workspace/willRenameFiles", moves);
        let edits = edit["changes"].get(&tests);
        let moved = edits.map_or(TESTS.into(), |edits| apply(TESTS, edits));
        assert_eq!(moved, TESTS.replace("../team.clang", script));
    }
}
