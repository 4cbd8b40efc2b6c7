//! Completion.

use serde_json::json;

use super::editing_in;
use crate::protocol::{FILE, capable, editing};
use crate::support::Folder;
use crate::support::client::{apply, position_at};

/// Each label, and the text after accepting it. `$0` marks the cursor.
fn completed(folder: &Folder, name: &str, fixture: &str) -> Vec<(String, String)> {
    let text = fixture.replace("$0", "");
    folder.write(name, &text);
    let (mut client, file) = editing_in(folder, name);
    let position = position_at(&text, fixture.find("$0").unwrap());
    let list = client.about("completion", &file, json!({"position": position}));
    let items = list["items"].as_array().unwrap().iter();
    items
        .map(|item| {
            (
                item["label"].as_str().unwrap().into(),
                apply(&text, &json!([item["textEdit"]])),
            )
        })
        .collect()
}

#[test]
fn completion_gives_snippets_only_to_those_who_take_them() {
    for (capabilities, expected) in [(capable(), "(pt ${1:x} ${2:y})"), (json!({}), "(pt )")] {
        let list = editing("(define (definer \"a\" \n", capabilities).about(
            "completion",
            FILE,
            json!({"position": {"line": 0, "character": 21}}),
        );
        let item = list["items"]
            .as_array()
            .unwrap()
            .iter()
            .find(|item| item["label"] == "pt x y")
            .unwrap();
        assert_eq!(item["textEdit"]["newText"], expected);
        assert!(
            item["documentation"]["value"]
                .as_str()
                .unwrap()
                .contains("centre spot")
        );
    }
}

#[test]
fn uses_walks_folders() {
    let folder = Folder::with(&[
        ("b.clang", ""),
        ("notes.txt", ""),
        ("lib/left side.clang", ""),
        ("lib/deep/a.clang", ""),
    ]);
    for (typed, paths) in [
        ("$0", &["b.clang", "lib/", "../"][..]),
        ("lib/$0", &["lib/deep/", "lib/left side.clang"]),
        (
            "lib/left s$0ad.clang",
            &["lib/deep/", "lib/left side.clang"],
        ),
        ("lib/deep/../deep/$0", &["lib/deep/../deep/a.clang"]),
        ("nowhere/$0", &[]),
    ] {
        let found = completed(&folder, "a.clang", &format!("# coachlang: uses {typed}\n"));
        let texts: Vec<_> = found
            .iter()
            .map(|(_, text)| text.trim().trim_start_matches("# coachlang: uses "))
            .collect();
        assert_eq!(texts, paths);
    }
}

#[test]
fn the_settings_file_is_completed() {
    let found = completed(
        &Folder::with(&[]),
        "coachlang.toml",
        "# é\ntarget = \"1$0\"",
    );
    assert!(found.contains(&("19".into(), "# é\ntarget = \"19\"".into())));
}

#[test]
fn overloads_differ_in_their_label_and_match_by_their_keyword() {
    let text = "(define (definea \"a\" (pass";
    let position = position_at(text, text.len());
    let list = editing(text, capable()).about("completion", FILE, json!({"position": position}));
    let items = list["items"].as_array().unwrap().iter();
    let labels: Vec<_> = items
        .filter(|item| item["filterText"] == "pass")
        .map(|item| &item["label"])
        .collect();
    assert_eq!(labels, ["pass {teammates}", "pass region"]);
}
