//! The commands, through the real binary.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{BINARY, Folder};

const WRONG: &str =
    "# é\n(define (definec \"Five\" (bowner our 5)) (definec \"b\" (not \"Five\")))\n";
const CLEAN: &str =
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
fn safe_fixes_keep_the_names_and_unsafe_ones_do_the_rest() {
    let folder = Folder::with(&[(
        "a.clang",
        "(definerule defense direc ((bowner our 5) (do our {5} (pass 11))))\n(RULE (on defense))\n",
    )]);
    assert_eq!(folder.run("check --fix").status, 1);
    let fixed = "(define (definerule defense direc ((bowner our {5}) (do our {5} (pass {11})))))\n(rule (on defense))\n";
    assert_eq!(folder.read("a.clang"), fixed);
    assert_eq!(
        folder.pipe("check --unsafe-fixes -", fixed).out,
        fixed.replace("defense", "Defense")
    );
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

const TACTICS: &str = r#"
(define (definer "Box" (rec (pt 36 -20) (pt 52.5 20))) (definea "Run" (pos ((pt ball) * (pt 0.64 0.4) + (pt -10 10)))))
(define (definerule Shape direc ((true) (do our {2} "Run"))))
(define (definerule Shoot direc ((and (bpos "Box") (bowner our {X})) (do our {X} (shoot)) (dont our {X} (hold)))))
(define (definerule Mark direc ((ppos opp {Y} 1 11 "Box") (do our {3} (pos (pt -1 0 (pt opp Y)))))))
(define (definerule Live direc ((playm play_on) (Shoot Mark))))
(define (definerule Gone direc ((true) (do our {4} (hold)))) (definerule Idle direc ((true) (do our {5} (hold)))))
(rule (on all) (off (Shoot Mark Idle)))
(delete Gone)
(advice (100 (true) (do our {6} (mark {9}))) (clear) (100 (true) (do our {7} (mark {9}))))
"#;

#[test]
fn eval_follows_switches_nesting_variables_and_arithmetic() {
    let folder = Folder::with(&[("a.clang", TACTICS)]);
    let told = |flags: &str| {
        let rows = folder
            .run(&format!("eval a.clang --format json {flags}"))
            .rows();
        rows.iter()
            .map(|row| {
                format!(
                    "{} {} {} {} {}",
                    row["rule"], row["player"], row["negated"], row["action"], row["at"]
                )
                .replace('"', "")
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(
        told("--ball=-20,10"),
        ["Shape 2 false pos [-22.8,14.0]", "advice 7 false mark null"]
    );
    assert_eq!(
        told(
            "--ball 40,0 --mode play_on --owner our:9 --time 101 --player opp:4=45,5 --player opp:5=0,0"
        ),
        [
            "Shape 2 false pos [15.6,10.0]",
            "Mark 3 false pos [44.0,5.0]",
            "Shoot 9 false shoot null",
            "Shoot 9 true hold null"
        ]
    );
    assert_eq!(told("--mode bko"), ["advice 7 false mark null"]);
    insta::assert_snapshot!(folder.run("eval a.clang --ball=0,0 --mode play_on").out);
}

#[test]
fn the_order_of_conditions_does_not_change_what_a_variable_means() {
    let (pick, count, spare) = (
        "(unum X {2 4})",
        "(ppos our {X} 1 1 (rec (pt 0 0) (pt 9 9)))",
        "(not (bowner our {X}))",
    );
    for parts in [[pick, count, spare], [spare, count, pick]] {
        let script = format!(
            "(define (definerule R direc ((and {}) (do our {{X}} (hold)))))\n(rule (on R))",
            parts.join(" ")
        );
        let told = Folder::with(&[]).pipe("eval - --format json --owner our:4 --player our:2=1,1 --player our:3=2,2 --player our:4=20,0", &script);
        assert_eq!(told.column("player"), ["2"]);
    }
}

#[test]
fn draw_makes_text_and_svg() {
    let folder = Folder::with(&[("a.clang", TACTICS)]);
    insta::assert_snapshot!(
        folder
            .run("draw a.clang --ball=40,-12 --mode play_on --owner our:9 --player opp:4=45,15")
            .out
    );
    assert_eq!(folder.run("draw a.clang Box -o box.svg").status, 0);
    assert!(
        folder
            .read("box.svg")
            .contains("M36 -20L52.50 -20L52.50 20L36 20z")
    );
    assert_eq!(
        (
            folder.run("draw a.clang -o a.clang").status,
            &*folder.read("a.clang")
        ),
        (2, TACTICS)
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
fn explain_knows_keywords_and_codes() {
    let folder = Folder::with(&[]);
    assert!(
        folder
            .run("explain ppos")
            .out
            .contains("(ppos team {players} min max region)")
    );
    let quad = folder.run("explain quad").out;
    assert!(quad.contains("four-sided") && quad.contains("Use instead"));
    assert!(
        folder
            .run("explain own_goals")
            .err
            .contains("did you mean `our_goals`")
    );
}

#[test]
fn logs_are_read_plain_and_compressed() {
    let log = "5,0\tRecv A_1: (say \"hi, all\")\n70,0\tRecv A_Coach: (say (define\n (definec \"a\" (ture))))\n";
    let folder = Folder::with(&[("m.rcl", log)]);
    let mut compressed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    compressed.write_all(log.as_bytes()).unwrap();
    folder.write("m.rcl.gz", compressed.finish().unwrap());
    for name in ["m.rcl", "m.rcl.gz"] {
        let expected = format!(
            "{name}:3:16: error[unknown-word]: cycle 70, team A: `ture` is not a condition; did you mean `true`?\n"
        );
        assert_eq!(
            folder.run(&format!("check --format concise {name}")).out,
            expected
        );
    }
    assert_eq!(
        (
            folder.run("fmt m.rcl").status,
            folder.run("check --fix m.rcl").status,
            &*folder.read("m.rcl")
        ),
        (2, 1, log)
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
