//! The setting `players`.

use crate::support::{Folder, repository};

/// The lines, counted from 1, that get `not-understood`.
fn not_understood(folder: &Folder, args: &str) -> Vec<usize> {
    let rows = folder.run(&format!("check --format json {args}")).rows();
    let rows = rows.iter().filter(|row| row["code"] == "not-understood");
    rows.map(|row| row["line"].as_u64().unwrap() as usize)
        .collect()
}

/// The table has the verdicts of librcsc 2024's parser on what rcssserver 19.0.0 relays.
#[test]
fn librcsc_reads_what_its_parser_does() {
    let table = std::fs::read_to_string(repository().join("tests/cases/librcsc.tsv")).unwrap();
    let (mut script, mut dropped) = (String::new(), Vec::new());
    for (line, row) in (1..).zip(table.lines().skip(1)) {
        let (verdict, message) = row.split_once('\t').unwrap();
        script.extend([message, "\n"]);
        dropped.extend((verdict == "drops").then_some(line));
    }
    let folder = Folder::with(&[
        ("a.clang", &script),
        ("coachlang.toml", "players = 'librcsc'"),
    ]);
    assert_eq!(not_understood(&folder, "--target 19 a.clang"), dropped);
}

#[test]
fn a_comment_overrides_the_settings_file() {
    let script = "(meta (ver 7))\n(delete all)\n";
    let folder = Folder::with(&[
        ("a.clang", script),
        ("b.clang", &format!("{script}# coachlang: players=8")),
        ("coachlang.toml", "players = 7"),
        ("other.toml", "players = '7-8'"),
    ]);
    let found = ["a.clang", "b.clang", "a.clang --config other.toml"]
        .map(|args| not_understood(&folder, args));
    assert_eq!(found, [vec![2], vec![1], vec![]]);
}
