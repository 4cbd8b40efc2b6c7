//! Our own requests.

use serde_json::json;

use super::{FILE, at, capable, editing};
use crate::support::client::{apply, position};

const TEXT: &str = r#"(define (definer "Box" (rec (pt 36 -20) (pt 52.5 20))))
(define (definerule FinishIt1 direc ((and (bpos "Box") (bowner our {X})) (do our {X} (shoot)))))
(rule (on all))
"#;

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
    let handle = shown["svg"]
        .as_str()
        .unwrap()
        .split("data-handle=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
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
