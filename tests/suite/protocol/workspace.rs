//! Several files, folders and settings.

use serde_json::{Value, json};

use super::{action, at, capable};
use crate::support::Folder;
use crate::support::client::{Client, apply, position, uri};

pub const REGIONS: &str = "(define (definer \"Box\" (rec (pt 36 -20) (pt 52 20))) (defined \"Go\" (do our {X} (shoot))))\n";
pub const USER: &str = "# coachlang: uses regions.clang\n(define (definerule R direc ((and (bpos \"Box\") (bowner our {X})) \"Go\")))\n(rule (on R))\n";

pub fn indexed(folder: &Folder) -> Client {
    let mut client = Client::start(&[&folder.path("")], capable());
    client.wait(|message| message["params"]["value"]["kind"] == "end");
    client
}

pub fn changed_files(edit: &Value) -> Vec<&str> {
    edit["changes"]
        .as_object()
        .unwrap()
        .keys()
        .map(|uri| uri.rsplit('/').next().unwrap())
        .collect()
}

#[test]
fn names_and_variables_are_followed_across_files_but_not_into_strangers() {
    let folder = Folder::with(&[
        ("regions.clang", REGIONS),
        ("a.clang", USER),
        ("stranger.clang", REGIONS),
    ]);
    let (mut client, [a, regions]) = (
        indexed(&folder),
        ["a.clang", "regions.clang"].map(|name| uri(&folder.path(name))),
    );
    client.open(&a, USER);
    client.expect_codes(&a, &[]);
    assert_eq!(
        client.about("definition", &a, at(USER, "Box"))[0]["uri"],
        regions
    );
    assert_eq!(
        client.about("completion", &a, at(USER, "regions"))["items"][0]["label"],
        "regions.clang"
    );
    assert_eq!(
        client.about("documentLink", &a, json!({}))[0]["target"],
        regions
    );
    assert_eq!(
        client
            .request("workspace/symbol", json!({"query": "bx"}))
            .as_array()
            .unwrap()
            .len(),
        2
    );

    // The client has not told the server of this one.
    folder.write("b.clang", USER);
    for (needle, old, new) in [("Box", "Box", "Range"), ("X}", "X}", "Owner")] {
        let edit = client.about(
            "rename",
            &a,
            json!({"position": position(USER, needle), "newName": new}),
        );
        assert_eq!(
            changed_files(&edit),
            ["a.clang", "b.clang", "regions.clang"]
        );
        assert_eq!(
            apply(REGIONS, &edit["changes"][&regions]),
            REGIONS.replace(old.trim_end_matches('}'), new)
        );
    }
    client.open(&regions, REGIONS);
    client.expect_codes(&regions, &[]);
    let found = client.about(
        "references",
        &regions,
        json!({"position": position(REGIONS, "Box"), "context": {"includeDeclaration": false}}),
    );
    assert_eq!(found.as_array().unwrap().len(), 2);
}

#[test]
fn a_name_from_elsewhere_jumps_there_and_its_fix_adds_the_uses_line() {
    let text = USER.split_once('\n').unwrap().1;
    let folder = Folder::with(&[("lib/regions.clang", REGIONS)]);
    let (mut client, a) = (indexed(&folder), uri(&folder.path("team/a.clang")));
    client.open(&a, text);
    client.expect_codes(&a, &["undefined-name", "undefined-name"]);
    assert_eq!(
        client.about("definition", &a, at(text, "Box"))[0]["uri"],
        uri(&folder.path("lib/regions.clang"))
    );
    let edits = action(&mut client, &a, text, "Box", "Use ../lib/regions.clang");
    assert_eq!(
        apply(text, &edits),
        format!("# coachlang: uses ../lib/regions.clang\n{text}")
    );
}

#[test]
fn a_used_file_counts_as_it_is_in_its_buffer_or_else_on_disk() {
    let folder = Folder::with(&[("regions.clang", REGIONS)]);
    let (mut client, [a, regions]) = (
        Client::start(&[], json!({})),
        ["a.clang", "regions.clang"].map(|name| uri(&folder.path(name))),
    );
    client.open(&a, USER);
    client.expect_codes(&a, &[]);
    client.open(&regions, &REGIONS.replace("Box", "Area"));
    client.expect_codes(&a, &["undefined-name"]);
    client.close(&regions);
    client.expect_codes(&a, &[]);

    std::fs::remove_file(folder.path("regions.clang")).unwrap();
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({"changes": [{"uri": regions, "type": 3}]}),
    );
    client.expect_codes(&a, &["missing-file"]);
    // No notification this time.
    folder.write("regions.clang", REGIONS);
    client.expect_codes(&a, &[]);
}

#[test]
fn each_folder_has_its_own_settings_which_apply_as_they_are_typed() {
    let text = "(define (definerule VeryLongName direc all))\n(rule (on all))\n";
    let (old, new) = (
        Folder::with(&[("coachlang.toml", "target = 11"), ("a.clang", text)]),
        Folder::with(&[("coachlang.toml", "target = 19"), ("b.clang", text)]),
    );
    let (mut client, a, b, settings) = (
        indexed(&old),
        uri(&old.path("a.clang")),
        uri(&new.path("b.clang")),
        uri(&new.path("coachlang.toml")),
    );
    let symbols = |client: &mut Client| {
        client
            .request("workspace/symbol", json!({"query": "Very"}))
            .as_array()
            .unwrap()
            .len()
    };
    let folders = |folder: &Folder| json!([{"uri": uri(&folder.path("")), "name": "f"}]);

    client.notify(
        "workspace/didChangeWorkspaceFolders",
        json!({"event": {"added": folders(&new), "removed": []}}),
    );
    client.wait(|message| message["params"]["value"]["kind"] == "end");
    assert_eq!(symbols(&mut client), 2);
    client.notify(
        "workspace/didChangeWorkspaceFolders",
        json!({"event": {"added": [], "removed": folders(&old)}}),
    );
    assert_eq!(symbols(&mut client), 1);

    client.open(&a, text);
    client.open(&b, text);
    client.expect_codes(&a, &[]);
    client.expect_codes(&b, &["name-too-long"]);
    client.open(&settings, "target = 1");
    client.expect_codes(&settings, &["invalid-setting"]);
    client.expect_codes(&b, &["portability"]);
    client.change(&settings, json!({"text": "target = 11"}));
    client.expect_codes(&b, &[]);
}

#[test]
fn a_wrong_settings_file_is_marked_though_it_is_closed() {
    let folder = Folder::with(&[("coachlang.toml", "taget = 19")]);
    let (mut client, settings) = (
        Client::start(&[], json!({})),
        uri(&folder.path("coachlang.toml")),
    );
    client.open(&uri(&folder.path("a.clang")), "");
    client.expect_codes(&settings, &["invalid-setting"]);
    folder.write("coachlang.toml", "target = 19");
    client.expect_codes(&settings, &[]);
}

#[test]
fn two_spellings_are_one_file_and_answers_use_the_clients() {
    let folder = Folder::with(&[]);
    let (mut client, a) = (Client::start(&[], json!({})), uri(&folder.path("a.clang")));
    let odd = uri(&folder.path("regions.clang")).replace("regions.clang", "%72egions%2Eclang");
    client.open(&odd, REGIONS);
    client.open(&a, USER);
    assert_eq!(
        client.about("definition", &a, at(USER, "Box"))[0]["uri"],
        odd
    );
}
