//! Why a rule never held, and when it came closest.

use super::{Film, held, rules};

/// The ball rolls from x = 10 to 30 and back to 20, past our 7 and then their 4.
fn film() -> Film {
    let mut film = Film::new();
    film.put("l7", 10.0, 0.0)
        .put("l9", 22.0, 4.0)
        .put("r4", 30.0, 0.0)
        .put("r5", 40.0, 0.0);
    for x in [10.0, 15.0, 20.0, 25.0, 30.0, 20.0] {
        film.ball(x, 0.0);
    }
    film
}

/// Of the last rule.
fn blame(script: &str) -> String {
    let report = film().replay(script);
    let rule = report["rules"].as_array().unwrap().last().unwrap();
    let mut words = rule["reason"].as_str().unwrap().to_owned();
    for closest in rule["blame"]
        .as_array()
        .unwrap()
        .iter()
        .map(|part| &part["closest"])
    {
        if !closest.is_null() {
            let shortfall = closest["shortfall"].as_str().unwrap_or("-");
            words += &format!(" | {}: {shortfall}", closest["cycle"]);
        }
    }
    words
}

fn of(condition: &str) -> String {
    blame(&rules(&[(
        "R",
        &format!("{condition} (do our {{2}} (hold))"),
    )]))
}

#[test]
fn each_kind_of_condition_says_by_how_much_it_missed() {
    for (condition, closest) in [
        (
            "(bpos (rec (pt 33 4) (pt 50 9)))",
            "5: the ball was 5.0 m away",
        ),
        (
            "(bpos (arc (pt 25 9) 0 6 0 360))",
            "4: the ball was 3.0 m away",
        ),
        (
            "(bpos (arc (pt 25 9) 0 6 0 180))",
            "3: the ball was 9.0 m away",
        ),
        (
            "(not (bpos (rec (pt 0 -9) (pt 32 9))))",
            "5: the ball was 2.0 m inside",
        ),
        ("(bowner our {9})", "3: our 9 was 4.5 m from the ball"),
        (
            "(ppos opp {0} 2 11 (arc (pt ball) 0 3 0 360))",
            "5: 1 player too few, with the next 7.0 m away",
        ),
        (
            "(ppos our {0} 0 1 (rec (pt 0 -9) (pt 50 9)))",
            "1: 1 player too many",
        ),
        ("(time > 9)", "6: off by 4 cycles"),
        ("(our_goals >= 2)", "1: off by 2 goals"),
        (
            "(or (playm bko) (bpos (pt 15 2)) (bpos (pt 25 1)))",
            "4: the ball was 1.0 m away",
        ),
    ] {
        assert_eq!(
            of(condition),
            format!("{condition} was never true | {closest}")
        );
    }
    assert_eq!(of("(playm ck_our)"), "(playm ck_our) was never true");
}

#[test]
fn the_closest_frame_has_the_fewest_false_parts() {
    assert_eq!(
        of("(and (bowner our {7}) (and (true) (bpos (pt 40 0))))"),
        "(bpos (pt 40 0)) was never true | 4: the ball was 15.0 m away"
    );
    assert_eq!(
        of("(and (playm ck_our) (bowner opp {0}))"),
        "(playm ck_our) was never true | 5: -"
    );
    assert_eq!(
        of("(and (time < 5) (bowner opp {0}))"),
        "(bowner opp {0}) was true in 2 frames, but never with the rest | 4: opp 4 was 5.0 m from the ball"
    );
}

#[test]
fn variables_are_bound_before_a_part_is_blamed() {
    let (owner, near) = (
        "(bowner opp {X})",
        "(ppos our {0} 1 11 (arc (pt opp X) 0 2 0 360))",
    );
    let closest = "5: 1 player too few, with the next 6.9 m away";
    assert_eq!(
        of(&format!("(and {near} {owner})")),
        format!("{near} was never true | {closest}")
    );
    assert_eq!(
        blame(&rules(&[(
            "R",
            &format!("{owner} ({near} (do our {{2}} (hold)))")
        )])),
        format!("{near} was never true while the condition of R held | {closest}")
    );
}

#[test]
fn a_rule_may_fail_through_no_part_of_its_own() {
    let hold = "((true) (do our {2} (hold)))";
    let script = rules(&[("Outer", &format!("(false) {hold}"))]);
    assert_eq!(blame(&script), "the conditions around it never held");
    let late = format!("(define (definerule Late direc {hold}))");
    assert_eq!(blame(&late), "it was never switched on");
    assert_eq!(
        blame(&(rules(&[("Caller", "(false) Late")]) + &late)),
        "it is off, and no rule that names it got that far"
    );
    assert_eq!(
        of("(bpos (pt our 3))"),
        "it was undecided in 6 frames, as it depends on the position of our 3"
    );
    let report = film().replay(&rules(&[("R", "(true) ((false) (do our {2} (hold)))")]));
    assert_eq!(held(&report), "R 0, R.1 0");
    assert_eq!(
        report["rules"][0]["reason"],
        "its condition held, but no rule inside it did"
    );
}
