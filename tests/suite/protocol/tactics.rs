//! Our own requests.

use serde_json::{Value, json};

use super::{FILE, at, capable, editing};
use crate::support::client::{Client, apply, position, uri};
use crate::support::{Folder, repository};

const TEXT: &str = r#"(define (definer "Box" (rec (pt 36 -20) (pt 52.5 20))))
(define (definerule FinishIt1 direc ((and (bpos "Box") (bowner our {X})) (do our {X} (shoot)))))
(rule (on all))
"#;

fn first_handle(board: &Value) -> &str {
    let svg = board["svg"].as_str().unwrap();
    let (_, rest) = svg.split_once("data-handle=\"").unwrap();
    rest.split('"').next().unwrap()
}

#[test]
fn the_board_lights_rules_and_moves_corners() {
    let mut client = editing(TEXT, capable());
    let mut board = |situation| {
        client.about(
            "coachlang/board",
            FILE,
            json!({"position": position(TEXT, "rec"), "situation": situation}),
        )
    };
    let states = [
        json!({"ball": [0, 0]}),
        json!({"ball": [40, 0]}),
        json!({"ball": [40, 0], "owner": "our:9"}),
    ]
    .map(|situation| {
        let rule = board(situation)["rules"][0].take();
        format!(
            "{} {} {}",
            rule["state"].as_str().unwrap(),
            rule["reason"].as_str().unwrap(),
            rule["place"]
        )
    });
    assert_eq!(
        states,
        [
            "fails (bpos \"Box\") is false [0,1,8,1,95]",
            "undecided depends on the ball owner [0,1,8,1,95]",
            "holds  [0,1,8,1,95]"
        ]
    );

    let shown = board(json!({}));
    let handle = first_handle(&shown);
    let drag = json!({"textDocument": {"uri": FILE}, "revision": shown["revision"], "handle": handle, "to": [30, -25.5]});
    assert_eq!(
        apply(
            TEXT,
            &client.request("coachlang/movePoint", drag.clone())["changes"][FILE]
        ),
        TEXT.replace("36 -20", "30 -25.5")
    );
    client.change(FILE, json!({"text": format!("(meta (ver 8))\n{TEXT}")}));
    assert_eq!(
        client.ask("coachlang/movePoint", drag)["error"]["code"],
        -32801
    );
}

#[test]
fn pitch_build_and_target() {
    let mut client = editing(TEXT, capable());
    assert!(
        client.about("coachlang/pitch", FILE, at(TEXT, "shoot"))["text"]
            .as_str()
            .unwrap()
            .starts_with("rule FinishIt1\n")
    );
    assert_eq!(
        client.about("coachlang/target", FILE, json!({})),
        json!({"target": "any", "readsAs2001": false})
    );
    let built = client.about("coachlang/build", FILE, json!({}));
    assert_eq!(
        (
            built["script"].as_str().unwrap().lines().count(),
            &built["report"][0]
        ),
        (3, &json!("renamed the rule FinishIt1 to FinisIt1"))
    );
    client.change(FILE, json!({"text": "(rule (on Nobody))"}));
    assert_eq!(
        client.about("coachlang/build", FILE, json!({}))["errors"][0]["location"]["uri"],
        FILE
    );
}

#[test]
fn a_drag_is_previewed_made_and_taken_back_after_typing() {
    let mut client = editing(TEXT, capable());
    let mut scene = json!({"position": position(TEXT, "rec"), "situation": {"ball": [30, 0], "owner": "our:9"}});
    let shown = client.about("coachlang/board", FILE, scene.clone());
    let drag =
        json!({"revision": shown["revision"], "handle": first_handle(&shown), "by": [-10, 0]});
    scene["preview"] = drag.clone();
    let preview = client.about("coachlang/board", FILE, scene);
    assert_eq!(
        [&shown, &preview].map(|it| &it["rules"][0]["state"]),
        ["fails", "holds"]
    );

    let change = client.about("coachlang/drag", FILE, drag);
    let typed = format!(
        "# (pt 26 -20)\n{}",
        apply(TEXT, &change["edit"]["changes"][FILE])
    );
    client.change(FILE, json!({"text": typed}));
    let back = client.about("coachlang/revert", FILE, change["undo"].clone());
    let undone = apply(&typed, &back["edit"]["changes"][FILE]);
    assert_eq!(undone, format!("# (pt 26 -20)\n{TEXT}"));
    client.change(FILE, json!({"text": undone}));
    assert_eq!(
        client.about("coachlang/revert", FILE, change["undo"].clone()),
        json!({})
    );
}

#[test]
fn a_rule_has_a_map_and_a_situation() {
    let mut client = editing(TEXT, capable());
    let mut scene = at(TEXT, "shoot");
    scene["situation"] = json!({"ball": [0, 0], "time": 77});
    let map = client.about("coachlang/map", FILE, scene.clone());
    assert_eq!(
        [&map["holds"], &map["undecided"]],
        ["", "M36 -20H52.50V20H36z"]
    );
    scene["situation"] = client.about("coachlang/setUp", FILE, scene.clone());
    assert_eq!(scene["situation"]["time"], 77);
    let board = client.about("coachlang/board", FILE, scene);
    assert_eq!(board["rules"][0]["state"], "holds");
    assert_eq!(board["rules"][0]["id"], board["chosen"]);
}

#[test]
fn the_bands_of_a_match_agree_with_its_frames() {
    let mut client = editing(TEXT, capable());
    let game = uri(&repository().join("examples/4-3-3/match.rcg.gz"));
    let moment = |frame: u64| json!({"match": {"uri": game, "team": "Red", "frame": frame}});
    let bands = client.about("coachlang/match", FILE, moment(0));
    assert_eq!(bands["teams"], json!({"left": "Red", "right": "Blue"}));
    let [first, end] = [0, 1].map(|at| bands["rules"][0]["runs"][0][at].as_u64().unwrap());
    let states = [first - 1, first, end - 1, end].map(|frame| {
        client.about("coachlang/board", FILE, moment(frame))["rules"][0]["state"].take()
    });
    assert_eq!(states, ["fails", "holds", "holds", "fails"]);

    let no_match = uri(&repository().join("README.md"));
    let params = json!({"textDocument": {"uri": FILE}, "match": {"uri": no_match, "side": "left"}});
    let refusal = client.ask("coachlang/match", params)["error"]["message"].to_string();
    assert!(refusal.contains("not a recording"), "{refusal}");
}

#[test]
fn a_new_test_passes_and_goes_to_no_file_of_another_script() {
    let folder = Folder::with(&[("a.clang", TEXT)]);
    let (file, mut client) = (uri(&folder.path("a.clang")), Client::start(&[], capable()));
    client.open(&file, TEXT);
    let situation = json!({"ball": [40, 0], "owner": "our:9"});
    let params =
        json!({"textDocument": {"uri": file}, "name": "a \"shot\"", "situation": situation});
    let changes =
        client.request("coachlang/newTest", params.clone())["edit"]["documentChanges"].take();
    assert_eq!(changes[0]["kind"], "create");
    let text = changes[1]["edits"][0]["newText"].as_str().unwrap();
    assert!(text.contains("(do our {9} (shoot))"));
    folder.write("a.test.toml", text);
    assert_eq!(folder.run("test a.test.toml").status, 0);

    folder.write("a.test.toml", text.replace("a.clang", "b.clang"));
    let refusal = client.ask("coachlang/newTest", params)["error"]["message"].to_string();
    assert!(refusal.contains("its `script` is another"), "{refusal}");
}

#[test]
fn a_finding_of_the_survey_comes_with_its_situation_and_source() {
    let text =
        format!("{TEXT}(advice (9000 (bpos \"Box\") (do our {{4}} (pos (pt 20 0 (pt ball))))))");
    let mut client = editing(&text, capable());
    let survey = client.about("coachlang/survey", FILE, json!({}));
    let mut findings = survey["findings"].as_array().unwrap().iter();
    let finding = findings.find(|it| it["kind"] == "off-pitch").unwrap();
    assert_eq!(finding["place"][1], 3);
    let scene = json!({"situation": finding["situation"], "only": []});
    let board = client.about("coachlang/board", FILE, scene);
    let rules = board["rules"].as_array().unwrap();
    assert!(rules.iter().all(|rule| rule["state"] == "holds"));
    assert!(
        rules.last().unwrap()["label"]
            .as_str()
            .unwrap()
            .starts_with("advice on line 4: (do our {4}")
    );
}
