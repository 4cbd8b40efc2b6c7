//! Code actions.

use serde_json::{Value, json};

use super::editing_in;
use crate::protocol::{FILE, action, capable, editing};
use crate::support::client::{Client, apply, position, position_at, uri};
use crate::support::{Folder, repository};

fn offered(client: &mut Client, file: &str, at: Value, mut context: Value) -> Vec<Value> {
    context["diagnostics"] = json!([]);
    let params = json!({"range": {"start": at, "end": at}, "context": context});
    serde_json::from_value(client.about("codeAction", file, params)).unwrap()
}

fn titles(actions: &[Value]) -> Vec<&str> {
    actions
        .iter()
        .map(|action| action["title"].as_str().unwrap())
        .collect()
}

#[test]
fn quick_fixes_refactorings_and_fix_all() {
    let text = "(define (definerule R direc ((bowner our 5) (do our 6 (hold)))))\n(advice (9 (true) (do our {1} (pos (pt 1 2)))))\n";
    let mut client = editing(text, capable());
    assert_eq!(
        apply(text, &action(&mut client, FILE, text, "5)", "Write `{5}`")),
        text.replace("5)", "{5})")
    );
    let extracted = text
        .replace("(pt 1 2)", "\"Area\"")
        .replace("(advice", "(define (definer \"Area\" (pt 1 2)))\n(advice");
    assert_eq!(
        apply(
            text,
            &action(
                &mut client,
                FILE,
                text,
                "pt 1",
                "Extract into a named region"
            )
        ),
        extracted
    );

    let start = position_at(text, 0);
    let all = client.about("codeAction", FILE, json!({"range": {"start": start, "end": start}, "context": {"diagnostics": [], "only": ["source.fixAll"]}}));
    assert_eq!(all.as_array().unwrap().len(), 1);
    assert_eq!(
        apply(text, &all[0]["edit"]["changes"][FILE]),
        text.replace("5)", "{5})").replace("6 ", "{6} ")
    );
}

#[test]
fn new_names_avoid_the_files_beside_it_in_a_script() {
    let text = "(define (definea \"GoLeft\" (pos (pt 1 2))))\n";
    let folder = Folder::with(&[
        (
            "main.clang",
            "# coachlang: uses a.clang\n# coachlang: uses b.clang\n(advice (9 (true) (do our {1} \"GoRight\")))",
        ),
        ("a.clang", "(define (definer \"Area\" (pt 9 9)))"),
        ("b.clang", text),
    ]);
    let (mut client, file) = editing_in(&folder, "b.clang");
    let edits = action(
        &mut client,
        &file,
        text,
        "pt",
        "Extract into a named region",
    );
    assert!(apply(text, &edits).contains("(pos \"Area2\")"));
    action(
        &mut client,
        &file,
        text,
        "pt",
        "Mirror the action \"GoLeft\" as \"GoRight2\"",
    );
}

#[test]
fn mirror_says_when_another_file_switches_the_original() {
    let text = "(define (definerule Left direc ((true) (do our {1} (pos (pt 1 2))))))\n";
    let folder = Folder::with(&[
        ("main.clang", "# coachlang: uses a.clang\n(rule (on Left))"),
        ("a.clang", text),
    ]);
    let (mut client, file) = editing_in(&folder, "a.clang");
    let title = "Mirror the rule Left as Right (other files do not switch it yet)";
    let twin = text.replace("Left", "Right").replace("1 2", "1 -2");
    assert_eq!(
        apply(text, &action(&mut client, &file, text, "Left", title)),
        format!("{text}{twin}")
    );
}

#[test]
fn mirror_says_when_another_file_deletes_a_rule_that_the_original_names() {
    let text = "(define (definerule Left direc ((true) (do our {1} (pos (pt 1 2))))))\n(define (definerule Go direc ((true) Left)))";
    let folder = Folder::with(&[
        ("main.clang", "# coachlang: uses a.clang\n(delete Left)"),
        ("a.clang", text),
    ]);
    let (mut client, file) = editing_in(&folder, "a.clang");
    action(
        &mut client,
        &file,
        text,
        "Go",
        "Mirror the rule Go as GoMirror (other files do not switch it yet)",
    );
}

#[test]
fn mirror_waits_for_the_settings_to_be_mended() {
    let text = "(define (definerule Left direc ((true) (do our {4} (pos (pt 1 2))))))";
    let folder = Folder::with(&[
        ("coachlang.toml", "mirror = [[4, 5]]\nline-widht = 80"),
        ("a.clang", text),
    ]);
    let (mut client, file) = editing_in(&folder, "a.clang");
    let found = offered(
        &mut client,
        &file,
        position(text, "Left"),
        json!({"only": ["refactor.rewrite"]}),
    );
    let reason = found[0]["disabled"]["reason"].as_str();
    assert!(
        reason.is_some_and(|reason| reason.contains("coachlang.toml")),
        "{found:?}"
    );
}

#[test]
fn what_is_not_possible_is_disabled_with_the_reason() {
    let text = "(define (definer \"Box\" (null)) (definea \"Go\" (pos \"Box\")))\n";
    let folder = Folder::with(&[
        (
            "main.clang",
            "# coachlang: uses a.clang\n(define (definec \"In\" (bpos \"Box\")))",
        ),
        ("a.clang", text),
    ]);
    let (mut client, file) = editing_in(&folder, "a.clang");
    let found = offered(
        &mut client,
        &file,
        position(text, "Box\")"),
        json!({"only": ["refactor.inline"]}),
    );
    assert_eq!(
        titles(&found),
        [
            "Inline \"Box\"",
            "Inline \"Box\" and remove its definition: Another file uses the name"
        ]
    );
    assert!(found[0]["edit"].is_object() && found[1]["edit"].is_null());
    assert_eq!(found[1]["disabled"]["reason"], "Another file uses the name");
}

#[test]
fn one_action_mends_all_names_for_server_19() {
    let text = r#"# coachlang: target=19
(define (definer "PenaltyArea" (rec (pt 36 -20) (pt 52.5 20))) (definec "In" (bpos "PenaltyArea")))
(define (definerule ShootOnSight direc ("In" (do our {9} (shoot)))))
(rule (on ShootOnSight))
"#;
    let title = "Shorten all long names and write out all named conditions";
    let edits = action(&mut editing(text, capable()), FILE, text, "ShootOn", title);
    let folder = Folder::with(&[("a.clang", &apply(text, &edits))]);
    assert_eq!(folder.run("check a.clang").status, 0);
    assert_eq!(
        folder
            .run("eval a.clang --ball=40,0 --format json")
            .column("action"),
        ["shoot"]
    );
}

#[test]
fn a_fix_touches_only_names_that_no_other_file_has() {
    let long = "# coachlang: target=19\n(define (definer \"PenaltyArea\" (null)))\n";
    let undefined = "(define (definea \"Go\" (pos \"Area\")))\n";
    let variable =
        "# coachlang: target=19\n(define (defined \"D\" (do our {NearestArea} (hold))))\n";
    for (text, user, enabled) in [
        (long, "", 2),
        (long, "(define (definea \"Go\" (pos \"PenaltyArea\")))", 0),
        (long, "(define (definer \"PenaArea\" (null)))", 0),
        (undefined, "(define (definea \"To\" (pos \"Area\")))", 1),
        (undefined, "(define (definer \"Area\" (null)))", 0),
        (variable, "", 2),
        (variable, "(advice (9 (bowner our {NearestArea}) \"D\"))", 0),
    ] {
        let user = format!("# coachlang: uses a.clang\n{user}");
        let folder = Folder::with(&[("a.clang", text), ("main.clang", &user)]);
        // With no folder, nothing is indexed.
        let (mut client, file) = (Client::start(&[], capable()), uri(&folder.path("a.clang")));
        client.open(&file, text);
        let mut found = offered(
            &mut client,
            &file,
            position(text, "Area"),
            json!({"only": ["quickfix"]}),
        );
        found.retain(|action| action["disabled"].is_null());
        let names = |title: &&str| {
            ["Rename", "Shorten", "Define"]
                .iter()
                .any(|verb| title.starts_with(verb))
        };
        assert_eq!(
            titles(&found).into_iter().filter(names).count(),
            enabled,
            "{user}"
        );
    }
}

#[test]
fn every_target_is_listed_but_not_on_saving() {
    let text = "(define (definer \"PenaltyArea\" (null)))\n";
    let mut client = editing(text, capable());
    let mut pins = |trigger| {
        offered(
            &mut client,
            FILE,
            position_at(text, 0),
            json!({"only": ["source"], "triggerKind": trigger}),
        )
    };
    assert_eq!(
        titles(&pins(1)),
        [
            "Pin the target to 19 (1 error)",
            "Pin the target to 11 (no errors)",
            "Pin the target to 2001 (no errors)",
            "Pin the target to any (no errors; the target now)",
        ]
    );
    assert!(pins(2).is_empty());
}

#[test]
fn mirror_does_what_the_manual_shows() {
    let page = std::fs::read_to_string(repository().join("docs/editing.md")).unwrap();
    let blocks = page.split("```").skip(1).step_by(2);
    let blocks: Vec<_> = blocks
        .map(|block| block.split_once('\n').unwrap().1)
        .collect();
    let [settings, before, after] = blocks[..] else {
        panic!("{blocks:?}")
    };
    let folder = Folder::with(&[("coachlang.toml", settings), ("a.clang", before)]);
    let (mut client, file) = editing_in(&folder, "a.clang");
    let edits = action(
        &mut client,
        &file,
        before,
        "pass",
        "Mirror the rule LeftRun as RightRun",
    );
    assert_eq!(apply(before, &edits), after);

    folder.write("a.clang", after);
    for (ball, player, text) in [("30,-25", "4", "(pass {9})"), ("30,25", "5", "(pass {10})")] {
        let told = folder.run(&format!("eval a.clang --ball={ball} --format json"));
        assert_eq!(
            [told.column("player"), told.column("text")],
            [[player], [text]]
        );
    }
}
