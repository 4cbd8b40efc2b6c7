//! Which flag applies which fix.

use coachlang_core::analysis::Script;
use coachlang_core::language::Target;
use coachlang_core::lints::Options;
use coachlang_core::lints::fixing::mend_names;

use super::fixed;
use crate::support::Folder;

fn rule(directive: &str) -> String {
    format!(
        "(define (definer \"BOX\" (pt 1 1)) (definer \"ball\" (pt 2 2)))\n(define (definerule R direc ((true) {directive})))\n(rule (on R))\n"
    )
}

#[test]
fn a_fix_with_two_readings_waits_for_unsafe_fixes() {
    for (written, guessed) in [
        (
            "(do our {2; 3; 4\n 5} (hold))",
            "(do our {2 3 4\n 5} (hold))",
        ),
        (
            "(do our {2 ; keeper\n 5} (hold))",
            "(do our {2 # keeper\n 5} (hold))",
        ),
        ("(do our {2} (pass (10 5)))", "(do our {2} (pass {10 5}))"),
        ("(do our {2} (pass [10 5]))", "(do our {2} (pass {10 5}))"),
        ("(do our {2} (markl 10 5))", "(do our {2} (markl {10 5}))"),
        (
            "(do our {2} (pass (30 -5)))",
            "(do our {2} (pass (pt 30 -5)))",
        ),
        ("(do our {2} (bto (10 5)))", "(do our {2} (bto {10 5}))"),
        (
            "(do our {2\n; 3; 4\n 5} (hold))",
            "(do our {2\n 3 4\n 5} (hold))",
        ),
        (
            "(do our {2; 3; 4 # back\n 5} (hold))",
            "(do our {2 3 4 # back\n 5} (hold))",
        ),
        (
            "(do our {2} (bto \"BOX\" {p; d\n s}))",
            "(do our {2} (bto \"BOX\" {p d\n s}))",
        ),
        ("(do our ALL (hold))", "(do our {ALL} (hold))"),
        ("(do our {2} (pos ball))", "(do our {2} (pos (pt ball)))"),
        (
            "(do our {2} (pos (pt 10,5)))",
            "(do our {2} (pos (pt 10 5)))",
        ),
        (
            "(do our {2} (pos (pt 1.2.3)))",
            "(do our {2} (pos (pt 1.2 .3)))",
        ),
        ("(do our {1\u{200B}0} (hold))", "(do our {10} (hold))"),
        (
            "((time > 6.000) (do our {2} (hold)))",
            "((time > 6) (do our {2} (hold)))",
        ),
    ] {
        assert_eq!(fixed("--fix", &rule(written)), rule(written));
        assert_eq!(fixed("--unsafe-fixes", &rule(written)), rule(guessed));
    }
}

#[test]
fn a_fix_with_one_reading_is_safe() {
    for (written, meant) in [
        (
            "(do our {2} (dribble (10 5)))",
            "(do our {2} (dribble (pt 10 5)))",
        ),
        ("(do our {2} (pass BOX))", "(do our {2} (pass \"BOX\"))"),
        (
            "(do our {2} (pass (9 10 11)))",
            "(do our {2} (pass {9 10 11}))",
        ),
        (
            "(do our {2} ; 4 is too slow\n (hold))",
            "(do our {2} # 4 is too slow\n (hold))",
        ),
        (
            "((bowner our X) (do our X (hold)))",
            "((bowner our {X}) (do our {X} (hold)))",
        ),
    ] {
        assert_eq!(fixed("--fix", &rule(written)), rule(meant));
    }
}

#[test]
fn no_number_or_side_is_guessed_in_bulk() {
    let defined = "(define (definer \"Zone1\" (pt 1 1)) (definer \"OurBox\" (pt 2 2)))\n";
    for (condition, suggested) in [
        ("(bpos \"Zone2\")", "`\"Zone1\"`"),
        ("(bpos \"OppBox\")", "`\"OurBox\"`"),
        ("(playm corner)", "`ck_our` or `ck_opp`"),
        ("(bowner left {2})", "`our` or `opp`"),
        ("(and (bowner our {X1}) (bpos (pt our X2)))", "`X1`"),
    ] {
        let text = format!(
            "{defined}(define (definerule R direc ({condition} (do our {{2}} (hold)))))\n(rule (on R))\n"
        );
        let run = Folder::with(&[]).pipe("check --unsafe-fixes -", &text);
        assert_eq!(run.out, text);
        assert!(
            run.err.contains(&format!("did you mean {suggested}?")),
            "{}",
            run.err
        );
    }
    let typo = format!("{defined}(define (definec \"a\" (bpos \"Zoen1\")))\n");
    assert_eq!(fixed("--unsafe-fixes", &typo), typo.replace("Zoen", "Zone"));
}

#[test]
fn a_fix_that_does_harm_holds_up_no_other() {
    let line =
        |n: usize, player: &str| format!("(define (defined \"D{n}\" (do our {player} (hold))))\n");
    let script = |right: &str| {
        (0..600)
            .map(|n| line(n, if n % 2 == 0 { "12" } else { right }))
            .collect::<String>()
    };
    assert_eq!(fixed("--fix", &script("2")), script("{2}"));
}

#[test]
fn a_condition_is_written_out_only_where_all_of_it_fits() {
    let mut text = "(define (definec \"c0\" (playm bko)))\n".to_owned();
    for n in 1..=14 {
        text += &format!(
            "(define (definec \"c{n}\" (or \"c{0}\" \"c{0}\")))\n",
            n - 1
        );
    }
    let result = fixed("--unsafe-fixes", &text);
    let written_out = result.lines().filter(|line| line.contains("playm")).count();
    assert_eq!(written_out, 9);
    assert!(result.lines().skip(9).eq(text.lines().skip(9)));
}

#[test]
fn names_are_shortened_after_the_fixes_that_copy_them() {
    let text: String = (0..300)
        .map(|n| format!("(define (definer \"LongRegion{n}\" (pt 1 1)) (definec \"c{n}\" (bpos \"LongRegion{n}\")))\n(define (definerule LongRuleName{n} direc (\"c{n}\" (do our {{2}} (hold)))))\n"))
        .collect();
    let result = fixed("--unsafe-fixes --target 19", &text);
    assert_eq!(
        Folder::with(&[])
            .pipe("check --target 19 -", &result)
            .status,
        0
    );
}

#[test]
fn what_may_be_code_or_a_name_is_left_by_fix() {
    let named = "(define (definea \"Shoot\" (pass {9})) (definec \"bko\" (time > 5)))\n";
    for written in [
        "(do our {2} (hold); shoot\n)",
        "(do our {2} (hold)); dont our {3} (shoot)\n",
        "(do our {2} (Shoot))",
        "((bko) (do our {2} (hold)))",
        "((ppos our 2 3 (null)) (do our {2} (hold)))",
        "((time =! 100) (do our {2} (hold)))",
    ] {
        let text = named.to_owned() + &rule(written);
        assert_eq!(fixed("--fix", &text), text);
    }
    for written in [
        "(do our {\"5\"} (hold))",
        "((bowner our {}) (do our {2} (hold)))",
    ] {
        assert_eq!(fixed("--unsafe-fixes", &rule(written)), rule(written));
    }
}

#[test]
fn a_rules_name_is_shortened_only_for_target_19() {
    let text = rule("(do our {2} (hold))").replace(" R", " pressHigh");
    for (target, name) in [
        ("any", "PressHigh"),
        ("11", "PressHigh"),
        ("19", "PresHigh"),
    ] {
        let flags = format!("--unsafe-fixes --target {target}");
        assert_eq!(fixed(&flags, &text), text.replace("pressHigh", name));
    }
}

#[test]
fn a_used_file_is_not_told_to_run_a_fix_that_it_will_not_get() {
    let folder = Folder::with(&[
        ("lib.clang", "(define (definer \"LeftWingArea\" (pt 0 0)))"),
        ("main.clang", "# coachlang: uses lib.clang"),
    ]);
    let run = folder.run("check lib.clang --unsafe-fixes --target 19");
    assert!(
        run.out.contains("another file uses this one"),
        "{}",
        run.out
    );
}

#[test]
fn mending_the_names_of_a_used_file_promises_no_renaming() {
    let text =
        "(define (definer \"LeftWingArea\" (null)) (definec \"a\" (true)) (definec \"b\" \"a\"))";
    let options = Options {
        is_shared: true,
        ..Options::default()
    };
    let fix = mend_names(&Script::of_text(text, Target::V19), &options).unwrap();
    assert!(fix.title.contains("long names stay") && fix.edits[0].text.contains("LeftWingArea"));
}
