//! Settings, `uses`, and files as people save them.

#[cfg(unix)]
mod writing;

use crate::support::Folder;

const LONG_NAME: &str = "(define (definerule VeryLongName direc all))\n(rule (on all))\n";

#[test]
fn a_flag_beats_a_comment_which_beats_the_nearest_toml() {
    let pinned = format!("# coachlang: target=11\n{LONG_NAME}");
    let folder = Folder::with(&[
        ("coachlang.toml", "target = 19"),
        ("a.clang", LONG_NAME),
        ("b.clang", &pinned),
        ("sub/coachlang.toml", "[lints]\nportability = \"error\""),
        ("sub/deep/c.clang", LONG_NAME),
    ]);
    let found = folder.run("check --format json");
    assert_eq!(
        [
            found.column("file"),
            found.column("code"),
            found.column("severity")
        ],
        [
            ["a.clang", "sub/deep/c.clang"],
            ["name-too-long", "portability"],
            ["error", "error"]
        ]
    );
    assert_eq!(folder.run("check --target 19 b.clang").status, 1);
}

#[test]
fn mistakes_in_settings_and_uses_are_located() {
    let folder = Folder::with(&[
        ("a.clang", "# coachlang: uses b.clang\n"),
        ("b.clang", "\n# coachlang: uses a.clang\n"),
        ("c.clang", "# coachlang: uses gone.clang\n(rule (on There))"),
        ("sub/coachlang.toml", "\nlayout = \"wide\""),
        ("sub/d.clang", ""),
    ]);
    let found = folder.run("check --format json a.clang b.clang c.clang");
    assert_eq!(
        [
            found.column("code"),
            found.column("line"),
            found.column("column")
        ],
        [
            ["uses-loop", "uses-loop", "missing-file"],
            ["1", "2", "1"],
            ["19"; 3]
        ]
    );
    let failed = folder.run("check sub");
    assert_eq!(
        (failed.status, &*failed.err),
        (
            2,
            "error: sub/coachlang.toml:2:10: `wide` is not a layout; use `keep`, `expand` or `line`\n"
        )
    );
}

#[test]
fn each_file_is_a_script_of_its_own() {
    let (region, user) = (
        "(define (definer \"LongRegionName\" (pt 1 2)))\n",
        "(advice (9 (true) (do our {1} (pos \"LongRegionName\"))))\n",
    );
    let folder = Folder::with(&[
        ("coachlang.toml", "target = 11"),
        ("lib.clang", region),
        (
            "with.clang",
            &format!("# coachlang: uses lib.clang\n{user}"),
        ),
        ("without.clang", user),
    ]);
    let found = folder.run("check --format json");
    assert_eq!(
        [found.column("file"), found.column("code")],
        [["without.clang"], ["undefined-name"]]
    );

    folder.write("lib/far.clang", region);
    folder.write("team/a.clang", "# coachlang: uses ../lib/far.clang");
    folder.run("check --target 19 --unsafe-fixes lib.clang lib");
    assert_eq!(folder.read("lib/far.clang"), region);
    assert_eq!(
        folder.read("lib.clang"),
        region,
        "a name that another file needs was changed"
    );
}

const SCRIPT: &str =
    "# Défense\n(define\n  (definec \"a\" (bowner our 5))\n  (definer \"b\"  (pt 99 0)))\n";

#[test]
fn however_a_file_is_saved_it_gives_the_same_result() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{SCRIPT}")
            .encode_utf16()
            .flat_map(order)
            .collect::<Vec<_>>()
    };
    let variants = [
        SCRIPT.replace('\n', "\r\n").into_bytes(),
        SCRIPT.replace('\n', "\r").into_bytes(),
        format!("\u{FEFF}{SCRIPT}").into_bytes(),
        SCRIPT.replace(' ', "\t").into_bytes(),
        SCRIPT.trim_end().into(),
        SCRIPT.chars().map(|c| c as u8).collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let folder = Folder::with(&[("a.clang", SCRIPT)]);
    let clean = folder.run("check --format json").rows();
    assert_eq!(clean.len(), 2);
    for variant in variants {
        folder.write("a.clang", &variant);
        assert_eq!(
            folder.run("check --format json").rows(),
            clean,
            "{variant:?}"
        );
        assert!(folder.run("check").out.contains("--> a.clang:3:28"));
    }
}

#[test]
fn what_cannot_be_decoded_is_never_rewritten() {
    let folder = Folder::with(&[]);
    for bytes in [
        SCRIPT.chars().map(|c| c as u8).collect::<Vec<_>>(),
        format!("\u{FEFF}{SCRIPT}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    ] {
        folder.write("a.clang", &bytes);
        for command in ["fmt", "check --fix"] {
            assert!(folder.run(command).err.contains("left as it is, because"));
            assert_eq!(std::fs::read(folder.path("a.clang")).unwrap(), bytes);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_rewrite_keeps_line_ends_bom_permissions_and_symlinks() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let saved = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let folder = Folder::with(&[("real/a.txt", &saved(SCRIPT))]);
    std::fs::set_permissions(
        folder.path("real/a.txt"),
        std::fs::Permissions::from_mode(0o754),
    )
    .unwrap();
    symlink("real/a.txt", folder.path("link.clang")).unwrap();
    folder.run("check --fix");
    folder.run("fmt");
    assert_eq!(
        folder.read("real/a.txt"),
        saved(&SCRIPT.replace("our 5", "our {5}").replace("\"  (", "\" ("))
    );
    assert!(folder.path("link.clang").is_symlink());
    assert_eq!(
        std::fs::metadata(folder.path("real/a.txt"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o754
    );
    assert_eq!(std::fs::read_dir(folder.path("real")).unwrap().count(), 1);
}

#[test]
fn another_kind_of_file_gets_one_line_and_a_script_by_any_name_is_checked() {
    let program = "import sys\nsend(\"\"\"\n(say (rule (on all)))\n\"\"\")\n";
    let folder = Folder::with(&[
        ("match.rcg", "ULG5\n(server_param (goal_width 14.02))\n"),
        ("coach.py", program),
        ("pair.py", "(host, port) = address\n"),
        ("coach", &format!("#!/usr/bin/env python3\n{program}")),
        ("misspelt", "(rlue)"),
        ("notes", "Press higher (if we can).\n"),
        ("plan.txt", "Half time:\n(rule (on Press))"),
        ("plan.py", "# A script.\n(rule (on Press))"),
        ("wrong.clang", program),
    ]);
    folder.write("packed", b"\x1f\x8b\x08\0(say");
    for (name, kind) in [
        ("match.rcg", "the recording of a match"),
        ("coach.py", "a Python program"),
        ("pair.py", "a Python program"),
        ("coach", "a program"),
        ("notes", "some other text"),
        ("packed", "a binary file"),
    ] {
        for command in ["check", "check --fix", "fmt", "build"] {
            let run = folder.run(&format!("{command} {name}"));
            assert_eq!((run.status, &*run.out, run.err.lines().count()), (2, "", 1));
            assert!(
                run.err.starts_with(&format!("error: {name} is {kind}")),
                "{}",
                run.err
            );
        }
    }
    for name in ["plan.txt", "plan.py", "misspelt", "wrong.clang", "-"] {
        assert_eq!(
            folder.pipe(&format!("check {name}"), program).status,
            1,
            "{name}"
        );
    }
}

#[test]
fn a_marker_can_set_the_rules_for_check() {
    let allowed = format!("# coachlang: allow(portability)\n{LONG_NAME}");
    let folder = Folder::with(&[
        ("a.clang", &allowed),
        ("hint.clang", "(define (definer \"a\" (null)))"),
        ("own/b.clang", LONG_NAME),
        ("own/coachlang.toml", "not even TOML"),
        ("strict.toml", "target = 19"),
        ("wrong.toml", "target = 18"),
    ]);
    for (flags, status) in [
        ("a.clang hint.clang --deny-warnings", 0),
        ("a.clang --ignore-allow", 0),
        ("a.clang --ignore-allow --deny-warnings", 1),
        ("own --config strict.toml", 1),
        ("own --config strict.toml --target 11", 0),
        ("a.clang --config none.toml", 2),
    ] {
        assert_eq!(
            folder.run(&format!("check {flags}")).status,
            status,
            "{flags}"
        );
    }
    let wrong = folder.run("check a.clang --config wrong.toml");
    assert!(
        wrong.err.starts_with("error: wrong.toml:1:10: "),
        "{}",
        wrong.err
    );
}

#[test]
fn the_likely_file_is_named_but_never_written_in() {
    let text = "# coachlang: uses zone2.clang\n";
    let folder = Folder::with(&[("a.clang", text), ("zone1.clang", "")]);
    let run = folder.run("check --unsafe-fixes a.clang");
    assert!(
        run.out.contains("did you mean `zone1.clang`?"),
        "{}",
        run.out
    );
    assert_eq!(folder.read("a.clang"), text);
}
