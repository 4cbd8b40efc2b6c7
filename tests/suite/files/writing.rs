//! What `fmt`, `--fix` and `draw -o` do to files that are not plain.

use std::io::{BufRead, BufReader, Read, Seek};
use std::os::unix::fs::{FileTypeExt, MetadataExt, symlink};
use std::process::{Command, Stdio};

use crate::support::{BINARY, Folder};

const UNTIDY: &str = "(rule  (on all))\n(define (definea \"a\" (pass 7)))\n";

fn make_pipe(folder: &Folder, name: &str) {
    assert!(
        Command::new("mkfifo")
            .arg(folder.path(name))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn what_is_not_a_regular_file_is_neither_replaced_nor_waited_for() {
    let folder = Folder::with(&[("a.clang", "# coachlang: uses pipe.clang\n")]);
    make_pipe(&folder, "pipe.clang");
    make_pipe(&folder, "coachlang.toml");
    for command in ["fmt pipe.clang", "check --fix pipe.clang"] {
        let run = folder.run(command);
        assert_eq!((run.status, run.err.lines().count()), (2, 1), "{}", run.err);
        assert!(run.err.contains("not a regular file"));
    }
    assert_eq!(
        folder.run("check --format json").column("code"),
        ["missing-file"]
    );

    let pipe = folder.path("pipe.clang");
    let writer = std::thread::spawn(move || std::fs::write(pipe, UNTIDY));
    assert_eq!(folder.run("fmt --check pipe.clang").status, 1);
    writer.join().unwrap().unwrap();
    assert!(
        folder
            .path("pipe.clang")
            .metadata()
            .unwrap()
            .file_type()
            .is_fifo()
    );
}

#[test]
fn hard_links_stay_one_file() {
    let folder = Folder::with(&[("a.clang", UNTIDY), ("a.svg", "old")]);
    std::fs::hard_link(folder.path("a.clang"), folder.path("b.clang")).unwrap();
    std::fs::hard_link(folder.path("a.svg"), folder.path("b.svg")).unwrap();
    for command in ["check --fix", "fmt", "draw a.clang -o a.svg"] {
        let run = folder.run(command);
        assert_eq!(run.status, 0, "{}", run.err);
    }
    assert_eq!(
        folder.read("b.clang"),
        "(rule (on all))\n(define (definea \"a\" (pass {7})))\n"
    );
    assert!(folder.read("b.svg").contains("<svg"));
    assert_eq!(folder.path("a.clang").metadata().unwrap().nlink(), 2);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 4);
}

#[test]
fn a_write_that_fails_leaves_things_as_they_were() {
    let long = UNTIDY.repeat(100);
    let files = [
        ("a.clang", &*long),
        ("linked.clang", &long),
        ("old.svg", "old"),
    ];
    let folder = Folder::with(&files);
    std::fs::hard_link(folder.path("linked.clang"), folder.path("link")).unwrap();
    for command in [
        "fmt a.clang",
        "fmt linked.clang",
        "draw a.clang -o old.svg",
        "draw a.clang -o new.svg",
    ] {
        let line = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {command}");
        let mut shell = Command::new("sh");
        let output = shell
            .args(["-c", &line, BINARY])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{command}: {output:?}");
    }
    assert_eq!(
        files.map(|(name, _)| folder.read(name)),
        files.map(|(_, text)| text)
    );
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 4);
}

#[test]
fn a_picture_goes_into_a_pipe_but_over_no_script_by_any_name() {
    let folder = Folder::with(&[
        ("a.clang", "# coachlang: uses lib.txt\n"),
        ("lib.txt", ""),
        ("b.clang", ""),
    ]);
    std::fs::hard_link(folder.path("a.clang"), folder.path("hard.svg")).unwrap();
    symlink("b.clang", folder.path("soft.svg")).unwrap();
    for name in ["lib.txt", "hard.svg", "soft.svg"] {
        assert!(
            folder
                .run(&format!("draw a.clang -o {name}"))
                .err
                .contains("is a script")
        );
    }
    let mut held = tempfile::tempfile().unwrap();
    let mut draw = Command::new(BINARY);
    draw.args(["draw", "a.clang", "-o", "/dev/stdout"])
        .current_dir(folder.path(""));
    assert!(
        draw.stdout(held.try_clone().unwrap())
            .status()
            .unwrap()
            .success()
    );
    held.rewind().unwrap();
    assert!(std::io::read_to_string(held).unwrap().contains("<svg"));

    make_pipe(&folder, "pipe");
    let pipe = folder.path("pipe");
    let reader = std::thread::spawn(|| std::fs::read_to_string(pipe));
    assert_eq!(folder.run("draw a.clang -o pipe").status, 0);
    assert!(reader.join().unwrap().unwrap().contains("<svg"));
}

/// The log says when the script has been read; a full pipe for it then holds the command back.
#[test]
fn a_save_during_the_run_is_kept() {
    let comments = (0..250).map(|n| format!("# coachlang: uses {}{n}.clang\n", "long".repeat(40)));
    let text = comments.collect::<String>() + UNTIDY;
    for command in [&["fmt", "a.clang"][..], &["check", "--fix", "a.clang"]] {
        let deep = "deep".repeat(60);
        let folder = Folder::with(&[(&format!("{deep}/a.clang"), &text)]);
        for name in text
            .lines()
            .filter_map(|line| line.strip_prefix("# coachlang: uses "))
        {
            folder.write(&format!("{deep}/{name}"), "");
        }
        let mut process = Command::new(BINARY);
        process
            .args(command)
            .current_dir(folder.path(&deep))
            .env("COACHLANG_LOG", "trace");
        let mut process = process
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut errors, mut log) = (
            BufReader::new(process.stderr.take().unwrap()),
            String::new(),
        );
        errors.read_line(&mut log).unwrap();
        folder.write(&format!("{deep}/a.clang"), "# saved");
        errors.read_to_string(&mut log).unwrap();
        assert_eq!(process.wait().unwrap().code(), Some(2));
        assert!(log.contains("a.clang is left as it is, because it changed"));
        assert_eq!(folder.read(&format!("{deep}/a.clang")), "# saved");
    }
}

#[test]
fn no_output_has_a_control_character_from_a_file_name() {
    let name = "e\u{1B}[2J\u{9B}\u{7}.clang";
    let lib = "(define (definer \"VeryLongName\" (quad (pt 0 0) (pt 9 0) (pt 9 9) (pt 0 9))))\n(advice 9 ((true) (do our {1} (mark 9))))\n";
    let again = lib.lines().next().unwrap();
    let folder = Folder::with(&[
        (name, lib),
        ("user.clang", &format!("# coachlang: uses {name}\n{again}")),
        ("gone.clang", &format!("# coachlang: uses x{name}\n")),
        (
            &format!("loop{name}"),
            &format!("# coachlang: uses loop{name}\n"),
        ),
        (&format!("d{name}/coachlang.toml"), "wrong"),
        (&format!("d{name}/a.clang"), ""),
    ]);
    let formats =
        ["pretty", "concise", "json", "github"].map(|format| format!("check --format {format}"));
    let others = [
        "build user.clang",
        "eval user.clang",
        "draw user.clang -o -",
        "fmt --check",
    ];
    let named = [
        "build",
        "parse",
        "fmt --diff",
        "check --config",
        "explain",
        "check --format",
        "draw user.clang -o",
    ]
    .map(|command| format!("{command} {name}"));
    for command in formats.iter().chain(&named).map(|it| &**it).chain(others) {
        let run = folder.run(command);
        let all = run.out + &run.err;
        assert!(
            !all.contains(['\u{1B}', '\u{9B}', '\u{7}']),
            "{command}: {all:?}"
        );
    }
}
