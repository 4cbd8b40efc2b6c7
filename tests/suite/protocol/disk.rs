//! Files that move, vanish or have two names, and files that are closed.

use serde_json::{Value, json};

use super::workspace::{REGIONS, USER, changed_files, indexed};
use super::{action, at, capable, uris};
use crate::support::Folder;
use crate::support::client::{Client, apply, position, uri};

const RULE: &str = "(define (definerule Keep direc ((true) (do our {1} (hold)))))\n";

fn rename_box(client: &mut Client, file: &str, text: &str) -> Value {
    let params = json!({"position": position(text, "Box"), "newName": "Area"});
    client.about("rename", file, params)
}

#[test]
fn a_file_that_is_gone_is_missing_though_the_editor_keeps_it_open() {
    let folder = Folder::with(&[("regions.clang", REGIONS), ("a.clang", USER)]);
    let (mut client, [a, regions]) = (
        indexed(&folder),
        uris(&folder, ["a.clang", "regions.clang"]),
    );
    let unsaved = format!("{REGIONS}(rule (on Unsaved))");
    client.open(&regions, &unsaved);
    client.open(&a, USER);
    client.expect_codes(&regions, &["undefined-name"]);
    client.expect_codes(&a, &[]);

    std::fs::remove_file(folder.path("regions.clang")).unwrap();
    assert!(client.about("coachlang/build", &a, json!({}))["script"].is_null());
    assert_eq!(
        changed_files(&rename_box(&mut client, &a, USER)),
        ["a.clang"]
    );
    assert_eq!(
        client.request("workspace/symbol", json!({"query": "Box"})),
        json!([])
    );
    client.expect_codes(&a, &["missing-file"]);
    client.expect_codes(&regions, &[]);

    // Its buffer lives on, and stands for the file again once that is saved.
    let start = position(&unsaved, "Box");
    client.edit(&regions, &start, &start, "Big");
    client.expect_codes(&regions, &["undefined-name"]);
    folder.write("regions.clang", REGIONS);
    client.expect_codes(&a, &["undefined-name"]);
}

#[test]
fn a_buffer_without_a_file_is_new_unless_the_client_has_no_such_buffers() {
    for (is_untitled, codes) in [(false, &[][..]), (true, &["missing-file"])] {
        let capabilities = json!({"experimental": {"newFilesAreUntitled": is_untitled}});
        let (folder, mut client) = (Folder::with(&[]), Client::start(&[], capabilities));
        let [a, regions] = uris(&folder, ["a.clang", "regions.clang"]);
        client.open(&regions, REGIONS);
        client.open(&a, USER);
        client.expect_codes(&a, codes);
    }
}

#[test]
fn a_user_that_is_gone_is_not_renamed_in() {
    let folder = Folder::with(&[("regions.clang", REGIONS), ("a.clang", USER)]);
    let (mut client, [a, regions]) = (
        indexed(&folder),
        uris(&folder, ["a.clang", "regions.clang"]),
    );
    client.open(&a, USER);
    client.open(&regions, REGIONS);
    client.expect_codes(&a, &[]);
    std::fs::rename(folder.path("a.clang"), folder.path("b.clang")).unwrap();
    let edit = rename_box(&mut client, &regions, REGIONS);
    assert_eq!(changed_files(&edit), ["b.clang", "regions.clang"]);
}

#[cfg(unix)]
#[test]
fn a_link_and_its_target_are_two_buffers_of_one_file() {
    let folder = Folder::with(&[("regions.clang", REGIONS), ("a.clang", USER)]);
    std::os::unix::fs::symlink("regions.clang", folder.path("link.clang")).unwrap();
    let [a, regions, link] = uris(&folder, ["a.clang", "regions.clang", "link.clang"]);
    let mut client = indexed(&folder);
    client.open(&a, USER);
    client.open(&regions, REGIONS);
    client.open(&link, REGIONS);
    client.expect_codes(&a, &[]);

    client.change(&link, json!({"text": REGIONS.replace("Box", "Area")}));
    client.expect_codes(&a, &["undefined-name"]);
    assert_eq!(
        client.about("documentSymbol", &regions, json!({}))[0]["name"],
        "Box"
    );
    client.close(&link);
    client.expect_codes(&a, &[]);
    client.change(
        &regions,
        json!({"text": format!("{REGIONS}(rule (on Other))")}),
    );
    client.expect_codes(&regions, &["undefined-name"]);
}

#[test]
fn a_folder_that_comes_from_outside_is_known_before_a_file_in_it_is_judged() {
    let user = "# coachlang: uses rules.clang\n(rule (on Keep))";
    let folder = Folder::with(&[("old/rules.clang", RULE), ("old/main.clang", user)]);
    let mut client = indexed(&folder);
    std::fs::rename(folder.path("old"), folder.path("new")).unwrap();
    let rules = uri(&folder.path("new/rules.clang"));
    client.open(&rules, RULE);
    client.expect_codes(&rules, &[]);
    std::fs::remove_file(folder.path("new/main.clang")).unwrap();
    client.expect_codes(&rules, &["rule-never-on"]);
    folder.write("other/main.clang", user.replace("rules.", "../new/rules."));
    client.expect_codes(&rules, &[]);
}

#[test]
fn closed_files_that_an_edit_breaks_show_their_problems_until_it_is_mended() {
    let far = "# coachlang: uses a.clang\n(define (definerule Far direc ((bpos \"Box\") (do our {1} (hold)))))\n(rule (on Far))";
    let files = [
        ("regions.clang", REGIONS),
        ("a.clang", USER),
        ("far.clang", far),
    ];
    let folder = Folder::with(&files);
    folder.write("stranger.clang", "(rule (on Other))");
    let [regions, a, far] = uris(&folder, files.map(|(name, _)| name));
    let mut client = indexed(&folder);
    client.open(&regions, REGIONS);
    client.change(&regions, json!({"text": REGIONS.replace("Box", "Area")}));
    client.expect_codes(&a, &["undefined-name"]);
    client.expect_codes(&far, &["undefined-name"]);

    client.open(&a, USER);
    client.expect_codes(&a, &["undefined-name"]);
    client.close(&a);
    client.expect_codes(&a, &["undefined-name"]);

    // Closing without saving undoes the edit.
    client.close(&regions);
    client.expect_codes(&a, &[]);
    client.expect_codes(&far, &[]);
    std::fs::remove_file(folder.path("regions.clang")).unwrap();
    client.expect_codes(&a, &["missing-file"]);
    assert!(
        !client
            .backlog
            .iter()
            .any(|message| message.to_string().contains("stranger"))
    );
}

#[test]
fn moving_a_file_or_folder_mends_the_uses_comments() {
    let main = "# coachlang: uses lib/a.clang\n# coachlang: uses \"./base.clang\"\n";
    let lib = "# coachlang: uses ..\\base.clang\n# coachlang: uses b.clang\n";
    let files = [
        ("main.clang", main),
        ("lib/a.clang", lib),
        ("lib/b.clang", ""),
        ("base.clang", ""),
    ];
    let folder = Folder::with(&files);
    let mut client = Client::start(&[&folder.path("")], capable());
    let mut after_moving = |from: &str, to: &str| {
        let [from, to] = uris(&folder, [from, to]);
        let params = json!({"files": [{"oldUri": from, "newUri": to}]});
        let edit = client.request("workspace/willRenameFiles", params);
        [files[0], files[1]].map(|(name, text)| {
            let edits = edit["changes"].get(uri(&folder.path(name)));
            edits.map_or(text.into(), |edits| apply(text, edits))
        })
    };
    assert_eq!(
        after_moving("base.clang", "lib/all.clang"),
        [
            main.replace("./base", "lib/all"),
            lib.replace("..\\base", "all")
        ]
    );
    assert_eq!(
        after_moving("lib", "parts/lib"),
        [
            main.replace("lib/", "parts/lib/"),
            lib.replace("..\\", "../../")
        ]
    );
    assert_eq!(
        after_moving("main.clang", "lib/main.clang"),
        [main.replace("lib/", "").replace("./", "../"), lib.into()]
    );
    assert_eq!(after_moving("main.clang", "other.clang"), [main, lib]);
}

#[test]
fn a_missing_file_is_named_as_written_and_the_likely_one_is_offered() {
    let folder = Folder::with(&[("far/away/lib/regions.clang", REGIONS)]);
    let (mut client, a) = (indexed(&folder), uri(&folder.path("a.clang")));
    for written in ["old/regions.clang", "far/away/lib/regoins.clang", "regions"] {
        let text = USER.replace("regions.clang", written);
        client.open(&a, &text);
        let likely = "far/away/lib/regions.clang";
        assert_eq!(
            client.diagnostics()[0]["message"],
            format!(
                "cannot read `{written}`: there is no such file\nhelp: did you mean `{likely}`?"
            )
        );
        let edits = action(&mut client, &a, &text, written, &format!("Use {likely}"));
        assert_eq!(apply(&text, &edits), text.replace(written, likely));
    }
}

#[test]
fn a_closed_file_that_new_settings_break_is_shown_until_its_folder_is_removed() {
    let text = "(define (definerule VeryLongName direc all))\n(rule (on all))\n";
    let folder = Folder::with(&[("coachlang.toml", "target = 11"), ("a.clang", text)]);
    let (mut client, [a, settings]) = (
        indexed(&folder),
        uris(&folder, ["a.clang", "coachlang.toml"]),
    );
    client.open(&settings, "target = 11");
    client.change(&settings, json!({"text": "target = 19"}));
    client.expect_codes(&a, &["name-too-long"]);
    client.close(&settings);
    client.expect_codes(&a, &[]);
    folder.write("coachlang.toml", "target = 19");
    let changes = json!({"changes": [{"uri": settings, "type": 2}]});
    client.notify("workspace/didChangeWatchedFiles", changes);
    client.expect_codes(&a, &["name-too-long"]);
    let removed = json!([{"uri": uri(&folder.path("")), "name": "folder"}]);
    let event = json!({"event": {"added": [], "removed": removed}});
    client.notify("workspace/didChangeWorkspaceFolders", event);
    client.expect_codes(&a, &[]);
}

#[test]
fn a_clash_between_two_used_files_is_marked_at_the_second_comment() {
    let folder = Folder::with(&[("a.clang", REGIONS), ("b.clang", REGIONS)]);
    let text = "# coachlang: uses a.clang\n# coachlang: uses b.clang\n";
    let (mut client, main) = (indexed(&folder), uri(&folder.path("main.clang")));
    client.open(&main, text);
    let found = client.diagnostics().remove(0);
    assert_eq!(found["code"], "redefined");
    assert_eq!(found["range"]["start"], at(text, "b.clang")["position"]);

    folder.write("main.clang", text);
    let found = folder.run("check --format json main.clang");
    assert_eq!(
        [&found.column("code")[0], &found.column("line")[0]],
        ["redefined", "2"]
    );
}

#[cfg(unix)]
fn link(folder: &Folder, name: &str, target: &str) {
    let _ = std::fs::remove_file(folder.path(name));
    std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
}

#[cfg(unix)]
#[test]
fn a_link_that_is_made_changed_or_deleted_is_followed() {
    let other = REGIONS.replace("Box", "Area");
    let folder = Folder::with(&[
        ("one.clang", REGIONS),
        ("two.clang", &other),
        ("a.clang", USER),
    ]);
    let [a, one, regions] = uris(&folder, ["a.clang", "one.clang", "regions.clang"]);
    let mut client = indexed(&folder);
    client.open(&a, USER);
    client.expect_codes(&a, &["missing-file"]);
    link(&folder, "regions.clang", "one.clang");
    client.expect_codes(&a, &[]);
    client.open(&one, &other);
    client.expect_codes(&a, &["undefined-name"]);
    client.close(&one);
    client.expect_codes(&a, &[]);

    link(&folder, "regions.clang", "two.clang");
    assert!(client.about("coachlang/build", &a, json!({}))["script"].is_null());
    client.expect_codes(&a, &["undefined-name"]);
    link(&folder, "regions.clang", "one.clang");
    client.open(&regions, REGIONS);
    client.expect_codes(&a, &[]);
    std::fs::remove_file(folder.path("regions.clang")).unwrap();
    assert_eq!(
        changed_files(&rename_box(&mut client, &a, USER)),
        ["a.clang"]
    );
    client.expect_codes(&a, &["missing-file"]);
}

#[cfg(unix)]
#[test]
fn a_rename_goes_by_the_links_as_they_are_now() {
    let folder = Folder::with(&[
        ("one.clang", REGIONS),
        ("two.clang", REGIONS),
        ("a.clang", USER),
    ]);
    let [one, alias] = uris(&folder, ["one.clang", "alias.clang"]);
    link(&folder, "alias.clang", "one.clang");
    let mut client = indexed(&folder);
    client.open(&one, REGIONS);
    for (target, expected) in [
        ("one.clang", &["a.clang", "one.clang"][..]),
        ("two.clang", &["one.clang"]),
        ("one.clang", &["a.clang", "one.clang"]),
    ] {
        link(&folder, "regions.clang", target);
        assert_eq!(
            changed_files(&rename_box(&mut client, &one, REGIONS)),
            expected
        );
    }

    let a = uri(&folder.path("a.clang"));
    client.open(&a, USER);
    client.open(&alias, REGIONS);
    client.change(&alias, json!({"text": REGIONS}));
    assert_eq!(
        changed_files(&rename_box(&mut client, &a, USER)),
        ["a.clang", "alias.clang"]
    );
    std::fs::remove_file(folder.path("alias.clang")).unwrap();
    assert_eq!(
        changed_files(&rename_box(&mut client, &a, USER)),
        ["a.clang", "one.clang"]
    );
}

#[test]
fn an_untitled_buffer_is_among_the_users_of_a_file() {
    let folder = Folder::with(&[("regions.clang", REGIONS)]);
    let (mut client, [regions, moved]) = (
        indexed(&folder),
        uris(&folder, ["regions.clang", "b.clang"]),
    );
    client.open("untitled:user", USER);
    client.open(&regions, REGIONS);
    client.expect_codes(&regions, &[]);
    for (file, text) in [(&*regions, REGIONS), ("untitled:user", USER)] {
        let edit = rename_box(&mut client, file, text);
        assert_eq!(changed_files(&edit), ["regions.clang", "untitled:user"]);
        assert_eq!(
            apply(USER, &edit["changes"]["untitled:user"]),
            USER.replace("Box", "Area")
        );
    }
    let params = json!({"files": [{"oldUri": regions, "newUri": moved}]});
    let edit = client.request("workspace/willRenameFiles", params);
    assert_eq!(
        apply(USER, &edit["changes"]["untitled:user"]),
        USER.replace("regions", "b")
    );
    client.close("untitled:user");
    client.expect_codes(&regions, &["unused-name", "unused-name"]);
}

#[test]
fn settings_that_no_open_script_reads_are_watched_too() {
    let text = "(define (definerule VeryLongName direc all))\n(rule (on all))\n";
    let folder = Folder::with(&[("sub/a.clang", text)]);
    let (mut client, a) = (indexed(&folder), uri(&folder.path("sub/a.clang")));
    folder.write("sub/coachlang.toml", "target = 19");
    client.expect_codes(&a, &["name-too-long"]);
    folder.write("sub/coachlang.toml", "target = \"11\"");
    client.expect_codes(&a, &[]);
}
