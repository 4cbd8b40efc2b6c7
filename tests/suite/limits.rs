//! Input at and past the limits. The benchmark times it; this checks the answers.

use serde_json::json;

use crate::support::client::{Client, position_at};
use crate::support::{Folder, hostile};

#[test]
fn hostile_input_gets_one_clear_answer() {
    for (name, text, code) in hostile::inputs() {
        let folder = Folder::with(&[("a.clang", &text)]);
        assert_eq!(
            folder.run("check --format json").column("code"),
            Vec::from_iter(code),
            "{name}"
        );
        assert_eq!(
            (folder.run("fmt").status, folder.read("a.clang") == text),
            (0, true),
            "{name}"
        );
        let built = folder.run("build a.clang");
        assert_eq!((built.status, &*built.out), (1, ""), "{name}");
        assert!(
            built
                .err
                .contains(code.unwrap_or("past the limit on expansion"))
                && built.err.len() < 2_000,
            "{name}: {}",
            built.err
        );

        let mut client = Client::start(&[], json!({}));
        client.open("untitled:a", &text);
        assert!(
            client
                .diagnostics()
                .iter()
                .map(|found| &found["code"])
                .eq(&code),
            "{name}"
        );
        for offset in [500, text.len() / 2, text.len() - 45] {
            for method in [
                "hover",
                "completion",
                "signatureHelp",
                "definition",
                "coachlang/pitch",
            ] {
                client.about(
                    method,
                    "untitled:a",
                    json!({"position": position_at(&text, offset)}),
                );
            }
        }
    }
}

#[test]
fn a_name_past_the_limit_is_undecided_and_says_why() {
    for (name, text, _) in hostile::inputs()
        .into_iter()
        .filter(|(.., code)| code.is_none())
    {
        let out = Folder::with(&[]).pipe("eval - --mode bko", &text).out;
        assert!(out.contains("past the limit on expansion"), "{name}: {out}");
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let text = " ".repeat((16 << 20) + 1);
    let refused = Folder::with(&[("a.clang", &text)]).run("check");
    assert_eq!(
        (refused.status, &*refused.err),
        (
            2,
            "error: cannot read a.clang: it is past the limit of 16 MiB\n"
        )
    );

    let mut client = Client::start(&[], json!({}));
    client.open("untitled:a", &text);
    client.expect_codes("untitled:a", &["file-too-large"]);
    client.about(
        "completion",
        "untitled:a",
        json!({"position": {"line": 0, "character": 99}}),
    );
    client.about(
        "hover",
        "untitled:a",
        json!({"position": {"line": 0, "character": 99}}),
    );
    client.change("untitled:a", json!({"text": "(rule (on Nobody))"}));
    client.expect_codes("untitled:a", &["undefined-name"]);
}

#[test]
fn past_the_limit_on_diagnostics_errors_come_first() {
    let text = format!(
        "{}(rule (on Nobody))",
        "(unsupported_clang)\n".repeat(10_050)
    );
    let codes = Folder::with(&[])
        .pipe("check - --format json", &text)
        .column("code");
    assert_eq!(
        (codes.len(), &codes[9_999..]),
        (
            10_001,
            &[
                "undefined-name".to_owned(),
                "too-many-diagnostics".to_owned()
            ][..]
        )
    );

    let mut client = Client::start(&[], json!({}));
    client.open("untitled:a", &text);
    let found = client.diagnostics();
    assert_eq!(
        [&found[499]["code"], &found[500]["message"]],
        [
            "undefined-name",
            "9551 more diagnostics are past the limit of 500 for a file"
        ]
    );
}
