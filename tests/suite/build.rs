//! `coachlang build`.

use serde_json::{Value, json};

use crate::cli::{CLEAN, WRONG};
use crate::support::Folder;

#[test]
fn build_sends_used_files_first_or_nothing() {
    let main = "# coachlang: uses lib/a.clang\n# coachlang: uses lib/b.clang\n(rule (on Keep))\n";
    let folder = Folder::with(&[
        ("main.clang", main),
        ("lib/a.clang", "# coachlang: uses b.clang\n(meta (ver 8))"),
        ("lib/b.clang", CLEAN),
    ]);
    let says = |text: &str| {
        text.lines()
            .map(|line| format!("(say {line})\n"))
            .collect::<String>()
    };
    assert_eq!(
        folder.run("build main.clang").out,
        says(&format!("{CLEAN}(meta (ver 8))\n(rule (on Keep))"))
    );
    assert_eq!(folder.read("main.clang"), main);

    folder.write("lib/a.clang", WRONG);
    assert_eq!(
        folder.run("check --format json main.clang").column("code"),
        ["refused-in-used-file"]
    );
    let failed = folder.run("build main.clang");
    assert_eq!((failed.status, &*failed.out), (1, ""));
    assert!(
        failed.err.contains("--> lib/a.clang:2:37"),
        "{}",
        failed.err
    );
}

#[test]
fn json_gives_origins_and_names_and_no_name_passes_to_another_rule() {
    let rule = |name: &str| {
        format!("(define (definerule {name} direc ((bpos \"Box\") (do our {{2}} (hold)))))\n")
    };
    let folder = Folder::with(&[("lib.clang", "\n(define (definer \"Box\" (pt 1 1)))")]);
    let build = |rules: &str| {
        folder.write("a.clang", format!("# coachlang: uses lib.clang\n{rules}"));
        serde_json::from_str::<Value>(&folder.run("build a.clang --format json").out).unwrap()
    };
    assert_eq!(
        build(&rule("OurCornerLeftShort")),
        json!({
            "messages": [
                {"text": "(say (define (definer \"Box\" (pt 1 1))))", "file": "lib.clang", "line": 2},
                {"text": format!("(say {})", rule("OuCoLeSh").trim()), "file": "a.clang", "line": 2},
            ],
            "names": [
                {"kind": "region", "source": "Box", "sent": "Box"},
                {"kind": "rule", "source": "OurCornerLeftShort", "sent": "OuCoLeSh"},
            ],
        })
    );
    let both = build(&(rule("OurCornerLeftShot") + &rule("OurCornerLeftShort")));
    assert_eq!(
        [1, 2].map(|index| &both["names"][index]["sent"]),
        ["OuComh05", "OuCoqs8i"]
    );
}

#[cfg(unix)]
#[test]
fn the_report_has_no_control_character_from_a_file_name() {
    let name = "a\u{1B}[2J.clang";
    let report = Folder::with(&[(name, "(unsupported_clang)")])
        .run(&format!("build {name}"))
        .err;
    assert!(
        report.contains("left out") && !report.contains('\u{1B}'),
        "{report:?}"
    );
}

#[test]
fn errors_quote_no_control_character_from_the_script() {
    let text = "(define (defined \"a\" (do our 2 # \u{1B}[2J\n 3 (hold))))";
    let errors = Folder::with(&[]).pipe("build -", text).err;
    assert!(
        errors.contains("expected-set") && !errors.contains('\u{1B}'),
        "{errors:?}"
    );
}
