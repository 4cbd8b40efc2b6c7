//! `coachlang build`.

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
