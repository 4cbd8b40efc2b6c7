use crate::ide::actions::fixture::{check, outcome, refused};

/// The body of a region's twin.
#[track_caller]
fn twin_of(target: &str, region: &str) -> String {
    let original = format!("# coachlang: target={target}\n(define (definer \"$0Left\" {region}))");
    let text = outcome("Mirror", &original).unwrap();
    let twin = text
        .lines()
        .last()
        .unwrap()
        .strip_prefix("(define (definer \"Right\" ");
    twin.unwrap().strip_suffix("))").unwrap().to_owned()
}

#[test]
fn places_flip_and_factors_do_not() {
    for (region, twin) in [
        ("(rec (pt 0 -34) (pt 9 +.5))", "(rec (pt 0 34) (pt 9 -.5))"),
        (
            "(tri (pt 1-2) (pt 3 0) (pt ball))",
            "(tri (pt 1 2) (pt 3 0) (pt ball))",
        ),
        ("(pt -5 3 (pt our 4))", "(pt -5 -3 (pt our 5))"),
        (
            "((pt ball) * (pt 0.5 0.3) + (pt -9 7))",
            "((pt ball) * (pt 0.5 0.3) + (pt -9 -7))",
        ),
        (
            "((pt 1 2) * ((pt opp 9) - (pt 3 4)) / (pt 5 6))",
            "((pt 1 2) * ((pt opp 10) - (pt 3 -4)) / (pt 5 6))",
        ),
        ("((pt 8 6) / (pt 2 3))", "((pt 8 -6) / (pt 2 3))"),
        (
            "((pt ball) * (pt ball) * (pt 1 0.02))",
            "((pt ball) * (pt ball) * (pt 1 -0.02))",
        ),
        (
            "((pt ball) / (pt our 1))",
            "((pt ball) / (pt our 1) * (pt 1 -1))",
        ),
    ] {
        assert_eq!(twin_of("any", region), twin);
    }
}

#[test]
fn arcs_flip_in_both_readings() {
    for (target, angles, twin) in [
        ("11", "30 60", "270 60"),
        ("11", "-90 60", "30 60"),
        ("11", "90 -60", "330 -60"),
        ("11", "0.1 0.2", "359.7 0.2"),
        ("11", "0 360", "0 360"),
        ("2001", "45 180", "180 315"),
        ("2001", "300 20", "340 60"),
        ("2001", "0 360", "0 360"),
    ] {
        assert_eq!(
            twin_of(target, &format!("(arc (pt 1 2) 3 4 {angles})")),
            format!("(arc (pt 1 -2) 3 4 {twin})")
        );
    }
}

#[test]
fn a_rule_brings_what_it_uses_and_is_switched_like_the_original() {
    check(
        "Mirror the rule LeftRun as RightRun",
        r#"
        (define
          (definer "Box" (rec (pt 36 -20) (pt 52.5 20)))
          # Down the left.
          (definer "LeftWing" (rec (pt 0 -34) (pt 52.5 -20))))

        # The left back overlaps.
        (say (define
          (definerule LeftRun direc
            ((and (bpos "LeftWing") (unum X {9 11})) # on the left
             (do our {4 X} (pass "Box") (mark {$010})))))) # early

        (rule (on LeftRun) (off (LeftRun)))
        (delete LeftRun)"#,
        r#"
        (define
          (definer "Box" (rec (pt 36 -20) (pt 52.5 20)))
          # Down the left.
          (definer "LeftWing" (rec (pt 0 -34) (pt 52.5 -20))))

        # The left back overlaps.
        (say (define
          (definerule LeftRun direc
            ((and (bpos "LeftWing") (unum X {9 11})) # on the left
             (do our {4 X} (pass "Box") (mark {10})))))) # early

        # Down the right.
        (say (define
          (definer "RightWing" (rec (pt 0 34) (pt 52.5 20)))))

        # The right back overlaps.
        (say (define
          (definerule RightRun direc
            ((and (bpos "RightWing") (unum X {10 11})) # on the right
             (do our {5 X} (pass "Box") (mark {9}))))))

        (rule (on (LeftRun RightRun)) (off (LeftRun RightRun)))
        (delete (LeftRun RightRun))"#,
    );
}

#[test]
fn among_other_definitions_the_twin_goes_beside_its_original() {
    check(
        "Mirror",
        "(define\r\n  # coachlang: allow(off-pitch)\r\n  (definer \"$0Far\" (pt 0 99)) # out\r\n  (definer \"B\" (null)))",
        "(define\r\n  # coachlang: allow(off-pitch)\r\n  (definer \"Far\" (pt 0 99)) # out\r\n  # coachlang: allow(off-pitch)\r\n  (definer \"FarMirror\" (pt 0 -99))\r\n  (definer \"B\" (null)))",
    );
}

/// What the twin of an action says, if `"Left"` is so and `"Right"` so.
#[track_caller]
fn reuse(left: &str, right: &str) -> String {
    let regions = format!("(define (definer \"Left\" {left}) (definer \"Right\" {right}))");
    let text = outcome(
        "Mirror",
        &format!("{regions}\n(define (definea \"$0A\" (pos (reg \"Left\" (pt 1 1)))))"),
    );
    text.unwrap()
        .rsplit("(reg \"")
        .next()
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .to_owned()
}

#[test]
fn only_a_true_twin_is_reused_however_it_is_written() {
    let sum = "((pt ball) * (pt 1 0.5) + (pt 2 3))";
    for (left, right, used) in [
        (
            "(rec (pt 0 -34) (pt 9 -20))",
            "(rec (pt 0.0 20) (pt 9 34))",
            "Right",
        ),
        (
            "(rec (pt 0 -34) (pt 9 -20))",
            "(rec (pt 0 -20) (pt 9 34))",
            "Right2",
        ),
        (
            "(arc (pt 0 0) 0 9 30 60)",
            "(arc (pt 0 0) 0 9 -30 -60)",
            "Right",
        ),
        (
            "(arc (pt 0 0) 0 9 30 60)",
            "(arc (pt 0 0) 0 9 -30 60)",
            "Right2",
        ),
        (
            "(tri (pt 1 2) (pt 3 4) (pt our 4))",
            "(tri (pt our 5) (pt 3 -4) (pt 1 -2))",
            "Right",
        ),
        ("(pt our 4)", "(pt opp 5)", "Right2"),
        (sum, "(pt 2 -3 ((pt 1 0.5) * (pt ball)))", "Right"),
        (sum, "((pt ball) * (pt 1 -0.5) + (pt 2 -3))", "Right2"),
        ("(reg (pt 1 2) (reg (pt 5 0) (pt 1 -2)))", "(null)", "Left"),
        ("(arc (pt 52.5 0) 0 21 125 110)", "(null)", "Left"),
    ] {
        assert_eq!(reuse(left, right), used, "{left} {right}");
    }
}

#[test]
fn it_waits_for_a_twin_that_is_defined_later() {
    let text = "(define (definer \"L\" (pt 1 2)))\n(define (definea \"$0GoLeft\" (pos \"L\")))\n(define (definer \"R\" (pt 1 -2)))";
    let twin = "\n(define (definea \"GoRight\" (pos \"R\")))";
    check("Mirror", text, &(text.replace("$0", "") + twin));
}

#[test]
fn a_name_that_has_changed_its_meaning_is_not_reused() {
    let text = "(define (definer \"A\" (pt 1 0)))\n(define (definer \"$0A\" (reg \"A\" (pt 1 2))))";
    let twins = "\n(define (definer \"AMirror2\" (pt 1 0)))\n(define (definer \"AMirror\" (reg \"AMirror2\" (pt 1 -2))))";
    check("Mirror", text, &(text.replace("$0", "") + twins));
}

#[test]
fn a_twin_is_never_read_otherwise_than_it_was_written() {
    let text = r#"
        (define (definec "Old" (and (pmode bko) (bpos (arc (pt 0 0) 0 9 30 60)))))
        (define (definec "$0New" (and "Old" (playm bko))))"#;
    refused("Mirror", text, "2001 meaning");
}

#[test]
fn a_rule_that_outlives_the_original_is_not_its_twin() {
    let text = "(define (definerule Left direc ((true) (do our {4} (hold)))))\n(define (definerule Right direc ((true) (do our {5} (hold)))))\n(define (definerule $0A direc ((true) Left)))\n";
    let after = |deleted: &str| outcome("Mirror", &format!("{text}(delete {deleted})")).unwrap();
    assert!(after("Left").ends_with("((true) Right2)))\n(delete (Left Right2))"));
    assert!(after("(Left Right)").ends_with("((true) Right)))\n(delete (Left Right))"));
}

#[test]
fn names_fit_the_target() {
    let text = "# coachlang: target=19\n(define (definer \"$0LeftWing\" (pt 1 2)))";
    assert!(outcome("Mirror the region \"LeftWing\" as \"RighWing\"", text).is_ok());
}

#[test]
fn says_why_it_cannot() {
    let rule =
        |name: &str, body: &str| format!("(define (definerule {name} direc ((true) {body})))\n");
    let (left, right) = (
        rule("$0A", "(do our {4} (hold))"),
        rule("B", "(do our {5} (hold))"),
    );
    for (text, reason) in [
        (rule("$0A", "(do our {5 4} (hold))"), "same on both wings"),
        (format!("{left}{right}"), "B is its mirror image"),
        (format!("{left}{}", rule("A", "all")), "defined again"),
        (rule("$0A", "all"), "`all`"),
        (rule("$0A", "\"Order\""), "\"Order\" is not defined"),
        (rule("$0A", "(do our 4 (hold))"), "with an error"),
    ] {
        refused("Mirror", &text, reason);
    }
}
