//! Completion and code actions.

use serde_json::json;

use super::{FILE, action, capable, editing};

use crate::support::client::{apply, position_at};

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
