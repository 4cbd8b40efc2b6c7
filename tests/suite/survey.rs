//! `coachlang survey`.

mod property;

use coachlang_core::analysis::Script;
use coachlang_core::language::Target;
use coachlang_core::program::Program;
use coachlang_core::survey::Survey;

use crate::support::{Folder, repository, run_in};

fn survey(text: &str) -> Survey {
    let script = Script::of_text(text, Target::Any);
    coachlang_core::survey::survey(&script, &Program::of(&script), &Default::default())
}

/// Each line is the inside of a rule, or a comment.
fn rules(lines: &[&str]) -> String {
    let rules = lines
        .iter()
        .enumerate()
        .map(|(number, line)| match line.starts_with('#') {
            true => format!("{line}\n"),
            false => format!("(define (definerule R{number} direc ({line})))\n"),
        });
    String::from_iter(rules) + "(rule (on all))\n"
}

fn kinds(text: &str) -> Vec<String> {
    let findings = survey(text).findings.into_iter();
    Vec::from_iter(findings.map(|it| format!("{} {}", it.kind.lint().code, it.players())))
}

const HOME: &str = "(true) (do our {0} (home (pt 0 0)))";

#[test]
fn finds_what_is_planted_however_small() {
    let left = "(bpos (rec (pt -60 -40) (pt 10 40))) (do our {2} (pos (pt 1 1)))";
    let right = |x| format!("(bpos (rec (pt {x} -40) (pt 60 40))) (do our {{2}} (pos (pt 2 2)))");
    for (lines, found) in [
        (&[left, &right("10.001")][..], &["gap 2"][..]),
        (&[left, &right("10")], &["clash 2"]),
        (
            &["(time != 4321) (do our {2 3} (pos (pt 1 1)))"],
            &["gap 2 3"],
        ),
        (
            &["(goal_diff > -7) (do our {2} (home (pt 1 1)))"],
            &["gap 2"],
        ),
        (
            &["(not (bowner opp {4})) (do our {2} (pos (pt 1 1)))"],
            &["gap 2"],
        ),
        (
            &[
                "(and (time < 3000) (not (playm gk_opp)) (bowner our {0})) (do our {2} (pos (pt 1 1)))",
            ],
            &["gap 2"; 3],
        ),
        (
            &[HOME, "(playm ki_opp) (do our {6} (home (pt 0 0.1)))"],
            &["clash 6"],
        ),
        (
            &[
                HOME,
                "(ppos opp {X} 2 2 (rec (pt 0 0) (pt 9 9))) (do our {4} (pos (pt opp X)))",
            ],
            &["clash 4"],
        ),
        (
            &[
                HOME,
                "(true) (do our {4} (pos (pt ball)) (pos (rec (pt -52 -40) (pt 60 40))))",
            ],
            &["clash 4"],
        ),
        (
            &[
                "(time == 9) (do our {4} (mark {3}))",
                "(true) (dont our {0} (mark {3 5}))",
            ],
            &["clash 4"],
        ),
        (
            &["(true) (do our {4} (bto (pt 1 1) {p})) (dont our {4} (bto (pt 1 1) {p s}))"],
            &["clash 4"],
        ),
        (
            &["(true) (do our {4} (pass (pt ball))) (dont our {4} (pass (rec (pt 7 7) (pt 9 9))))"],
            &["clash 4"],
        ),
        (
            &["(true) (do our {9} (pos ((pt ball) * (pt 0.5 0.5) + (pt 0 17.1))))"],
            &["off-pitch 9"],
        ),
        (
            &["(true) (do our {9} (pos (arc (pt 9 0 (pt ball)) 0 3 0 360)))"],
            &["off-pitch 9"],
        ),
        (
            &[
                HOME,
                "(playm ck_our) (do our {11} (pos (pt 10 0 (pt ball))))",
            ],
            &["off-pitch 11"],
        ),
        (
            &[HOME, "(time > 9) (do our {11} (pos (pt 62 0)))"],
            &["off-pitch 11"],
        ),
    ] {
        assert_eq!(kinds(&rules(lines)), found, "{lines:?}");
    }
}

#[test]
fn is_silent_where_the_laws_or_the_meaning_rule_a_finding_out() {
    for lines in [
        &[HOME, "(playm play_on) (do our {2} (pos (pt ball)))"][..],
        &[
            HOME,
            "(and (playm ck_our) (bpos (rec (pt -60 -40) (pt 0 40)))) (do our {2} (home (pt 9 9)))",
        ],
        &[
            HOME,
            "(playm ck_opp) (do our {2} (pos (pt 10 0 (pt ball))))",
        ],
        &[
            HOME,
            "(playm ki_our) (do our {2} (pos ((pt ball) * (pt 1 1.03))))",
        ],
        &[
            HOME,
            "(true) (do our {2} (home (rec (pt 0 0) (pt 5 5)))) (do opp {2} (pos (pt 99 0)))",
        ],
        &[
            "(true) (do our {2} (pass {3 4}) (shoot)) (dont our {2} (pass {3})) (dont our {3} (shoot))",
        ],
        &["(true) (do our {2} (pos (rec (pt 0 0) (pt 99 9)))) (dont our {2} (pos (pt 1 1)))"],
        &[
            "(playm bko) (do our {2} (pos (null)))",
            "(not (playm bko)) (do our {2} (pos (pt 1 1)))",
        ],
        &[
            "(time < 6000) (do our {2} (pos (pt 1 1)))",
            "(false) (do our {3} (pos (pt 1 1)))",
        ],
    ] {
        let survey = survey(&rules(lines));
        assert!(
            survey.findings.is_empty() && survey.open.is_empty(),
            "{lines:?}: {:?} {:?}",
            survey.findings,
            survey.open
        );
    }
    assert!(kinds("(info (9 (playm bko) (do our {2} (pos (pt 99 0)) (pos (pt 0 0)))))").is_empty());
}

#[test]
fn one_hole_does_not_hide_another() {
    let holes = "(reg (rec (pt -40 0) (pt -20 30)) (rec (pt 30 -9) (pt 30.5 -8.5)))";
    let survey = survey(&rules(&[&format!(
        "(not (bpos {holes})) (do our {{2}} (pos (pt 1 1)))"
    )]));
    let [gap] = &survey.findings[..] else {
        panic!("{:?}", survey.findings);
    };
    let balls = gap
        .also
        .iter()
        .chain([&gap.situation])
        .map(|it| it.ball.unwrap().x > 0.0);
    assert!(
        matches!(Vec::from_iter(balls)[..], [true, false] | [false, true]),
        "{gap:?}"
    );
}

#[test]
fn shows_five_different_holes_and_says_if_it_found_more() {
    for (count, notes) in [(5, 0), (8, 1)] {
        let holes = (0..count).map(|hole| hole * 10 - 40);
        let holes = String::from_iter(holes.map(|x| format!("(rec (pt {x} 0) (pt {} 2))", x + 2)));
        let survey = survey(&rules(&[&format!(
            "(not (bpos (reg {holes}))) (do our {{2}} (pos (pt 1 1)))"
        )]));
        let [gap] = &survey.findings[..] else {
            panic!("{:?}", survey.findings);
        };
        let shown = gap.also.iter().chain([&gap.situation]);
        let shown = shown.map(|it| (it.ball.unwrap().x / 10.0).round() as i32);
        let shown = std::collections::BTreeSet::from_iter(shown);
        assert_eq!((shown.len(), gap.notes.len()), (5, notes), "{gap:?}");
    }
}

#[test]
fn finds_a_hole_among_more_conditions_than_can_be_solved_together() {
    let zones = (0..60).filter(|zone| *zone != 33).map(|zone| {
        let (x, y) = (zone % 10 * 12 - 60, zone / 10 * 12 - 36);
        let area = format!("(rec (pt {x} {y}) (pt {} {}))", x + 12, y + 12);
        let edges = format!("(reg (rec (pt {x} -60) (pt {x} 60)) (rec (pt -60 {y}) (pt 60 {y})))");
        format!(
            "(and (playm play_on) (bpos {area}) (not (bpos {edges}))) (do our {{2}} (pos (pt 0 0)))"
        )
    });
    let mut lines = Vec::from_iter(zones);
    lines.push("(not (playm play_on)) (do our {2} (pos (pt 0 0)))".into());
    let survey = survey(&rules(&Vec::from_iter(lines.iter().map(String::as_str))));
    let ball = survey.findings[0].situation.ball.unwrap();
    assert!((-24.0..=-12.0).contains(&ball.x) && (0.0..=12.0).contains(&ball.y));
}

#[test]
fn says_what_it_did_not_try() {
    let follower = survey(&rules(&["(true) (do our {2} (pos (pt 9 0 (pt opp 9))))"]));
    assert!(follower.findings.is_empty() && follower.open[0].contains("moves with a player"));
    let lines = Vec::from_iter((0..16).map(|x| format!("(true) (do our {{2}} (pos (pt {x} 0)))")));
    let crowded = survey(&rules(&Vec::from_iter(lines.iter().map(String::as_str))));
    assert_eq!(crowded.findings[0].cases.len(), 100);
    assert!(crowded.open[0].contains("our 2 has 100 clashes"));
}

const FAULTY: [&str; 3] = [
    "(or (playm play_on) (playm fk_our)) (do our {6} (pos (pt 0 0))) (do our {11} (pos (pt 9.5 0 (pt ball))))",
    "(and (playm play_on) (goal_diff < 0)) (do our {6} (pos (pt 20 0)))",
    "(playm ck_our) (do our {6 11} (pos (pt 45 0)))",
];

#[test]
fn each_finding_has_its_lines_and_flags_that_show_it_in_eval() {
    let folder = Folder::with(&[("a.clang", &rules(&FAULTY))]);
    let (pretty, json) = (
        folder.run("survey a.clang"),
        folder.run("survey a.clang --format json"),
    );
    assert_eq!((pretty.status, json.status), (1, 1));
    insta::assert_snapshot!(pretty.out + &pretty.err + &json.out);
    for row in json.rows() {
        let orders = folder
            .run(&format!(
                "eval a.clang --format json {}",
                row["flags"].as_str().unwrap()
            ))
            .rows();
        let own = orders.iter().filter(|it| it["player"] == row["player"]);
        let expected: &[f64] = match row["kind"].as_str().unwrap() {
            "gap" => &[],
            "clash" => &[0.0, 20.0],
            _ => &[62.0],
        };
        assert_eq!(
            Vec::from_iter(own.map(|it| it["at"][0].as_f64().unwrap())),
            expected
        );
    }
}

#[test]
fn a_finding_can_be_allowed_and_check_knows_the_codes() {
    let [open_play, behind, corner] = FAULTY;
    let (gap, both) = ("# coachlang: allow(gap)", "# coachlang: allow(gap, clash)");
    let all = "# coachlang: allow(gap, off-pitch)";
    // That a set piece is only for its mode does not excuse the formation.
    assert_eq!(
        kinds(&rules(&[open_play, behind, gap, corner])),
        ["gap 6 11", "clash 6", "off-pitch 11"]
    );
    let folder = Folder::with(&[
        (
            "a.clang",
            &rules(&[all, open_play, both, behind, gap, corner]),
        ),
        ("b/b.clang", &rules(&FAULTY)),
        (
            "b/coachlang.toml",
            "[lints]\ngap = 'off'\noff-pitch = 'off'",
        ),
    ]);
    assert_eq!(folder.run("survey a.clang").status, 0);
    assert_eq!(folder.run("check --format json").out, "[]\n");
    assert_eq!(
        folder.run("survey b/b.clang --format json").column("kind"),
        ["clash"]
    );
}

#[test]
fn the_examples_are_clean_and_a_script_with_errors_is_not() {
    let run = |script| {
        run_in(
            &repository().join("examples"),
            &format!("survey --format json {script}"),
            "",
        )
    };
    for script in ["4-3-3/team.clang", "corners.clang", "counter-2001.clang"] {
        let run = run(script);
        assert_eq!(
            (run.status, &*run.out, &*run.err),
            (0, "[]\n", ""),
            "{script}"
        );
    }
    assert_eq!(run("mistakes.clang").status, 1);
}
