//! Settings, `uses`, and files as people save them.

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
