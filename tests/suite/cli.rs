//! The commands, through the real binary.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{BINARY, Folder};

pub const WRONG: &str =
    "# é\n(define (definec \"Five\" (bowner our 5)) (definec \"b\" (not \"Five\")))\n";
pub const CLEAN: &str =
    "(define (definerule Keep direc ((true) (do our {1} (hold)))))\n(rule (on Keep))\n";

#[test]
fn check_has_four_formats() {
    let folder = Folder::with(&[("a,b.clang", WRONG)]);
    let out = |format| folder.run(&format!("check --format {format}")).out;
    assert_eq!(
        out("concise"),
        "a,b.clang:2:37: error[expected-set]: `bowner` takes a set of players; write `{5}`\n"
    );
    assert_eq!(
        out("github"),
        "::error file=a%2Cb.clang,line=2,col=37,endLine=2,endColumn=38,title=expected-set::`bowner` takes a set of players; write `{5}`\n"
    );
    assert!(out("pretty").starts_with(
        "error[expected-set]: `bowner` takes a set of players\n --> a,b.clang:2:37\n"
    ));
    let row = json!({
        "file": "a,b.clang", "line": 2, "column": 37, "end_line": 2, "end_column": 38, "severity": "error",
        "group": "refused", "code": "expected-set", "message": "`bowner` takes a set of players; write `{5}`",
    });
    assert_eq!(folder.run("check --format json").rows(), [row]);
}

#[test]
fn a_long_line_is_cut_but_its_column_is_true() {
    let out = Folder::with(&[])
        .pipe(
            "check -",
            &format!("(meta{} (vr 1))", " (ver 1)".repeat(500)),
        )
        .out;
    assert!(out.contains("--> -:1:4008\n") && out.len() < 400, "{out}");
}

#[test]
fn the_exit_status_tells_errors_from_failures() {
    let folder = Folder::with(&[
        ("clean.clang", CLEAN),
        ("wrong.clang", WRONG),
        ("sub/.clang", "(("),
        ("sub/notes.txt", "(("),
    ]);
    assert_eq!(
        ["check clean.clang", "check sub", "check"].map(|args| folder.run(args).status),
        [0, 0, 1]
    );
    assert_eq!(folder.pipe("check -", WRONG).status, 1);
    for args in [
        "check missing.clang",
        "check --formt json",
        "check --target 18",
        "build sub",
        "eval clean.clang --ball=1",
        "eval clean.clang --owner our:12",
        "draw clean.clang Kep",
        "explain ture",
        "fmt --layout tidy",
        "build",
    ] {
        let run = folder.run(args);
        assert_eq!(
            (run.status, run.err.lines().count(), &*run.out),
            (2, 1, ""),
            "{args}: {}",
            run.err
        );
    }
}

#[test]
fn fmt_checks_shows_and_writes() {
    let folder = Folder::with(&[
        ("a.clang", "(define  (definec \"a\" (true)))"),
        ("b.clang", CLEAN),
    ]);
    let checked = folder.run("fmt --check");
    assert_eq!(
        (checked.status, &*checked.out),
        (1, "Would reformat a.clang\n")
    );
    assert!(
        folder
            .run("fmt --diff")
            .out
            .ends_with("+(define (definec \"a\" (true)))\n")
    );
    assert_eq!(folder.run("fmt --layout expand a.clang").status, 0);
    assert_eq!(
        folder.read("a.clang"),
        "(define\n  (definec \"a\" (true)))\n"
    );
    assert_eq!(
        folder
            .pipe("fmt --layout line -", &folder.read("a.clang"))
            .out,
        "(define (definec \"a\" (true)))\n"
    );
}

#[test]
fn parse_gives_typed_messages() {
    let rows = Folder::with(&[])
        .pipe("parse -", "\n(define (definec \"a\" (bowner our {5 X})))")
        .rows();
    let condition = json!({"node": "condition", "keyword": "bowner", "team": "our", "players": [5, {"variable": "X"}]});
    assert_eq!(
        rows[0]["message"]["definitions"][0],
        json!({"node": "definition", "keyword": "definec", "name": "a", "condition": condition})
    );
    assert_eq!(
        [
            &rows[0]["line"],
            &rows[0]["accepted_by"],
            &rows[0]["heard_by"]
        ],
        [&json!(2), &json!(["11", "19"]), &json!("8")]
    );
}

#[test]
fn version_completions_colour_and_closed_pipes() {
    let folder = Folder::with(&[("a.clang", &WRONG.repeat(2000))]);
    assert_eq!(
        folder.run("--version").out,
        format!("coachlang {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert!(
        folder
            .run("completions bash")
            .out
            .contains("--unsafe-fixes")
    );

    let check = || {
        let mut command = Command::new(BINARY);
        command
            .arg("check")
            .current_dir(folder.path(""))
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1");
        command
    };
    assert!(check().output().unwrap().stdout.contains(&0x1B));
    assert!(
        !check()
            .env("NO_COLOR", "1")
            .output()
            .unwrap()
            .stdout
            .contains(&0x1B)
    );

    let mut child = check()
        .args(["--format", "json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}
