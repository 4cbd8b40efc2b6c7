//! 2001's meaning of `arc` and `htype`, through `--fix` and `build`.

use super::fixed;
use crate::support::Folder;

const DEFINITIONS: &str =
    "(define (definer \"W\" (arc (pt 0 0) 0 20 45 180)) (defined \"F\" (do our {9} (htype 3))))\n";
const MARKED: &str = "(advice 600 ((bpos \"W\") \"F\"))\n";
const TIMED: &str = "(advice (600 (bpos \"W\") \"F\"))\n";

fn converted() -> String {
    DEFINITIONS
        .replace("45 180", "45 135")
        .replace("htype 3", "htype 2")
}

#[test]
fn a_2001_file_with_a_slip_is_converted_once() {
    let slip = "(advice 600 ((true) (do our 4 (mark 9))))\n";
    assert_eq!(
        fixed("--fix", &format!("{DEFINITIONS}{MARKED}{slip}")),
        converted() + TIMED + "(advice (600 (true) (do our {4} (mark {9}))))\n"
    );
    let in_arc = DEFINITIONS.replace("20 45", "20, 45");
    assert_eq!(fixed("--fix", &(in_arc + MARKED)), converted() + TIMED);
}

#[test]
fn a_condition_is_converted_before_it_is_written_out() {
    let text = "(define (definec \"C\" (bpos (arc (pt 0 0) 0 20 45 180))))\n(advice 9 ((not \"C\") (do our {2} (mark 9))))\n";
    assert_eq!(fixed("--unsafe-fixes", text).matches("45 135").count(), 2);
}

#[test]
fn build_tells_of_each_number_that_it_changes() {
    let folder = Folder::with(&[]);
    let old = folder.pipe("build -", &format!("{DEFINITIONS}{MARKED}"));
    assert!(old.out.contains("45 135") && old.out.contains("htype 2"));
    assert!(
        old.err
            .contains("line 1 of the input: changed 180 to 135 in `arc`"),
        "{}",
        old.err
    );
    assert!(old.err.contains("changed 3 to 2 in `htype`"));

    let slip = "(define (defined \"M\" (do our {4} (mark 9))))\n";
    for modern in [
        format!("{DEFINITIONS}{slip}"),
        format!("{DEFINITIONS}{slip}{TIMED}"),
    ] {
        let built = folder.pipe("build -", &modern);
        assert!(built.out.contains("45 180") && built.out.contains("htype 3"));
        assert_eq!(built.err, "");
    }
}

#[test]
fn with_evidence_both_ways_only_marked_messages_are_converted_and_not_by_fix() {
    let marked = "(advice 600 ((true) (do our {2} (htype 5))))\n";
    let (folder, text) = (Folder::with(&[]), format!("{DEFINITIONS}{TIMED}{marked}"));
    let codes = folder.pipe("check --format json -", &text).column("code");
    assert_eq!(
        codes,
        [
            "two-readings",
            "two-readings",
            "portability",
            "two-readings"
        ]
    );
    let built = folder.pipe("build -", &text);
    assert!(built.err.contains("kept 180") && built.err.contains("changed 5 to 4"));
    assert_eq!(fixed("--fix", &text), text);
    assert_eq!(
        fixed("--unsafe-fixes", &text),
        format!("{DEFINITIONS}{TIMED}(advice (600 (true) (do our {{2}} (htype 4))))\n")
    );
}

#[test]
fn no_fix_makes_a_2001_file_into_a_mixed_one() {
    let text =
        format!("{DEFINITIONS}{MARKED}(define (defined \"M\" (do our {{4}} (mark (7 8)))))\n");
    assert_eq!(fixed("--unsafe-fixes", &text), text);
}

#[test]
fn splitting_leaves_no_number_behind_its_mark() {
    let regions: String = (0..300)
        .map(|n| format!(" (definer \"R{n}\" (arc (pt 0 0) 0 20 45 180))"))
        .collect();
    let text = format!("{TIMED}{DEFINITIONS}(define (definec \"C\" (pmode bko)){regions})\n");
    assert_eq!(fixed("--fix", &text), text);
    assert_eq!(
        fixed("--unsafe-fixes", &text).matches("45 135").count(),
        300
    );
}

#[test]
fn the_only_mark_stays_while_the_numbers_are_in_doubt() {
    for slip in ["{\"9\"}", "{9m}"] {
        let text = DEFINITIONS.replace("{9}", slip) + MARKED;
        assert_eq!(fixed("--fix", &text), text);
    }
    let text = format!("{DEFINITIONS}{MARKED}");
    assert_eq!(fixed("--unsafe-fixes --target 19", &text), text);
}
