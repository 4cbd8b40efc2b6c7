//! Each feature once, on a script with a half-typed message in it.

use serde_json::{Value, json};

use super::{FILE, at, capable, editing};
use crate::support::client::{Client, apply, position, position_at, text_of};

const TEXT: &str = r#"# 😀 Where we
# shoot from.
(define (definer "Box" (arc (pt 52.5 0) 0 20 90 180)))
(define (definec "Half" (playm
(define
(definerule Finish direc ((and (bpos "Box") (bowner our {X})) (do our {X} (shoot)))))
(rule (on Finish))
"#;

fn texts<'a>(items: &Value, pointer: &str) -> Vec<&'a str> {
    items
        .as_array()
        .unwrap()
        .iter()
        .map(|item| text_of(TEXT, item.pointer(pointer).unwrap()))
        .collect()
}

#[test]
fn diagnostics_follow_the_typing() {
    let mut client = editing(TEXT, capable());
    let found = client.diagnostics();
    assert_eq!(
        (
            found.len(),
            text_of(TEXT, &found[0]["range"]),
            &found[0]["code"]
        ),
        (1, "(playm", &json!("unclosed-bracket"))
    );
    let end = position(TEXT, "\n(define\n");
    client.edit(FILE, &end, &end, " bko)))");
    client.expect_codes(FILE, &["unused-name"]);
    client.edit(
        FILE,
        &position(TEXT, "ox\" (arc"),
        &position(TEXT, "\" (arc"),
        "ux",
    );
    let found = client.diagnostics();
    assert!(found.iter().any(|found| {
        found["code"] == "undefined-name"
            && found["message"]
                .as_str()
                .unwrap()
                .contains("did you mean `\"Bux\"`")
    }));
    client.notify(
        "textDocument/didClose",
        json!({"textDocument": {"uri": FILE}}),
    );
    client.expect_codes(FILE, &[]);
}

#[test]
fn columns_count_in_the_clients_encoding() {
    for (encoding, column) in [("utf-8", 17), ("utf-16", 15), ("utf-32", 14)] {
        let mut client =
            Client::spawn(std::process::Command::new(crate::support::BINARY).arg("lsp"));
        let result = client.initialize(&[], json!({"general": {"positionEncodings": [encoding]}}));
        assert_eq!(result["capabilities"]["positionEncoding"], encoding);
        client.open(FILE, "(freeform \"😀\" 5)");
        let cursor = json!({"line": 0, "character": column});
        assert_eq!(client.diagnostics()[1]["range"]["start"], cursor);
        client.edit(
            FILE,
            &cursor,
            &json!({"line": 0, "character": column + 1}),
            "",
        );
        assert_eq!(client.diagnostics().len(), 1);
    }
}

#[test]
fn hover_suits_the_client() {
    let hover = |capabilities| {
        editing(TEXT, capabilities).about("hover", FILE, at(TEXT, "Box\")"))["contents"].take()
    };
    let [plain, markdown] = [json!({}), capable()].map(hover);
    assert!(plain["kind"] == "plaintext" && !plain["value"].as_str().unwrap().contains("```"));
    assert!(
        [
            "```clang\n(definer \"Box\"",
            "Where we\nshoot from.",
            "```text\n",
            "▒"
        ]
        .iter()
        .all(|part| markdown["value"].as_str().unwrap().contains(part))
    );
    let mut with_images = capable();
    with_images["experimental"] = json!({"hoverImages": true});
    assert!(
        hover(with_images)["value"]
            .as_str()
            .unwrap()
            .contains("](data:image/svg+xml;base64,")
    );
}

#[test]
fn definition_references_highlights_and_rename() {
    let mut client = editing(TEXT, capable());
    assert_eq!(
        client.about("definition", FILE, at(TEXT, "Box\")"))[0]["range"]["start"],
        position(TEXT, "\"Box\"")
    );
    assert_eq!(
        client.about("definition", FILE, at(TEXT, "X} (shoot"))[0]["range"]["start"],
        position(TEXT, "X}")
    );
    let references = |client: &mut Client, with| {
        client.about(
            "references",
            FILE,
            json!({"position": position(TEXT, "Finish"), "context": {"includeDeclaration": with}}),
        )
    };
    assert_eq!(
        [true, false].map(|with| texts(&references(&mut client, with), "/range").len()),
        [2, 1]
    );
    let highlights = client.about("documentHighlight", FILE, at(TEXT, "X}"));
    assert_eq!([&highlights[0]["kind"], &highlights[1]["kind"]], [3, 2]);

    assert_eq!(
        client.about("prepareRename", FILE, at(TEXT, "Box"))["placeholder"],
        "Box"
    );
    let renamed = client.about(
        "rename",
        FILE,
        json!({"position": position(TEXT, "Box"), "newName": "Range"}),
    );
    assert_eq!(
        apply(TEXT, &renamed["changes"][FILE]),
        TEXT.replace("Box", "Range")
    );
    let refused = client.ask("textDocument/rename", json!({"textDocument": {"uri": FILE}, "position": position(TEXT, "Finish"), "newName": "score"}));
    assert!(
        refused["error"]["message"]
            .as_str()
            .unwrap()
            .contains("starts with `c`, `d`, `p` or `s`")
    );
}

#[test]
fn signatures_and_inlay_hints() {
    let mut client = editing(TEXT, capable());
    let help = client.about("signatureHelp", FILE, at(TEXT, "90 180"));
    assert_eq!(
        [
            &help["activeParameter"],
            &help["signatures"][0]["parameters"][3]["label"]
        ],
        [&json!(3), &json!([24, 29])]
    );
    let hints = client.about(
        "inlayHint",
        FILE,
        json!({"range": {"start": position_at(TEXT, 0), "end": position_at(TEXT, TEXT.len())}}),
    );
    assert_eq!(
        [&hints[3]["label"], &hints[3]["position"]],
        [&json!("span:"), &position(TEXT, "180")]
    );
}

#[test]
fn symbols_folds_selections_and_tokens() {
    let mut client = editing(TEXT, capable());
    assert_eq!(
        texts(
            &client.about("documentSymbol", FILE, json!({})),
            "/selectionRange"
        ),
        ["\"Box\"", "\"Half\"", "Finish"]
    );
    assert_eq!(
        editing(TEXT, json!({})).about("documentSymbol", FILE, json!({}))[0]["location"]["uri"],
        FILE
    );
    assert_eq!(
        client.about("foldingRange", FILE, json!({})),
        json!([{"startLine": 0, "endLine": 1, "kind": "comment"}, {"startLine": 4, "endLine": 5}])
    );
    assert_eq!(
        texts(
            &client.about(
                "selectionRange",
                FILE,
                json!({"positions": [position(TEXT, "shoot)")]})
            ),
            "/parent/range"
        ),
        ["(shoot)"]
    );

    let data = client.about("semanticTokens/full", FILE, json!({}))["data"].take();
    assert_eq!(
        data.as_array().unwrap()[..25],
        [
            0, 0, 13, 6, 0, 1, 0, 13, 6, 0, 1, 1, 6, 0, 0, 0, 8, 7, 0, 0, 0, 8, 5, 9, 1
        ]
    );
    let last_line =
        json!({"range": {"start": position(TEXT, "(rule"), "end": position_at(TEXT, TEXT.len())}});
    assert_eq!(
        client.about("semanticTokens/range", FILE, last_line)["data"],
        json!([6, 1, 4, 0, 0, 0, 6, 2, 0, 0, 0, 3, 6, 8, 0])
    );
}

#[test]
fn formatting_a_document_or_a_range() {
    let text = "(rule  (on all))\n(rule  (on\n(meta  (ver 7))\n(meta  (ver 8))\n";
    let (mut client, options) = (
        editing(text, capable()),
        json!({"tabSize": 8, "insertSpaces": false}),
    );
    assert_eq!(
        apply(
            text,
            &client.about("formatting", FILE, json!({"options": options}))
        ),
        "(rule (on all))\n(rule  (on\n(meta (ver 7))\n(meta (ver 8))\n"
    );
    let range =
        json!({"start": position(text, "(meta  (ver 8"), "end": position_at(text, text.len())});
    assert_eq!(
        apply(
            text,
            &client.about(
                "rangeFormatting",
                FILE,
                json!({"options": options, "range": range})
            )
        ),
        text.replace("  (ver 8", " (ver 8")
    );
}
