//! `coachlang diff`.

mod changes;
mod properties;
mod strategies;

use serde_json::{Value, json};

use crate::support::generate::{Generator, Shape};
use crate::support::{Folder, hostile, repository};

/// Rules `R0`, `R1` and so on, each on its own line and switched on.
fn rules(bodies: &[&str]) -> String {
    let define = |(n, body)| format!("(define (definerule R{n} direc ({body})))\n");
    String::from_iter(bodies.iter().enumerate().map(define)) + "(rule (on all))\n"
}

fn report(folder: &Folder, files: &str) -> Value {
    let run = folder.run(&format!("diff {files} --format json"));
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err))
}

fn pair(old: &str, new: &str) -> Folder {
    Folder::with(&[("old.clang", old), ("new.clang", new)])
}

fn compare(old: &str, new: &str) -> Value {
    report(&pair(old, new), "old.clang new.clang")
}

#[test]
fn a_difference_names_the_players_the_orders_the_lines_and_the_flags() {
    let script = |x, operator| {
        rules(&[
            &format!("(playm play_on) (do our {{7 8}} (pos (pt {x} 0 (pt ball))) (hold))"),
            &format!("(and (time {operator} 5400) (bowner our {{9}})) (do our {{9}} (shoot))"),
        ])
    };
    let run = pair(&script("10", ">"), &script("10.1", ">=")).run("diff old.clang new.clang");
    assert_eq!(run.status, 1);
    insta::assert_snapshot!(run.out, @r"
    our 7 8
      old  old.clang:1  R0 (do our {7 8} (pos (pt 10 0 (pt ball)))) at (10, 0)
      new  new.clang:1  R0 (do our {7 8} (pos (pt 10.1 0 (pt ball)))) at (10.1, 0)
      with --ball 0,0 --mode play_on

    our 9
      old  old.clang:2  R1 does not hold: (time > 5400) is false
      new  new.clang:2  R1 (do our {9} (shoot))
      with --owner our:9 --time 5400

    2 differences. All other orders are the same in every situation.
    ");
}

#[test]
fn each_witness_shows_its_difference_in_eval() {
    for (condition, before, after) in [
        ("(bpos (rec (pt 0 0) (pt @ 20)))", "30", "30.1"),
        ("(bpos (tri (pt 0 0) (pt @ 20) (pt 9 -7)))", "30", "30.001"),
        ("(bpos (arc (pt opp 4) 2 9 30 @))", "90", "90.1"),
        ("(bpos (rec (pt 0 0) (pt @ 20)))", "300", "301"),
        ("(and (playm ck_our) (bpos (pt @ 0)))", "1", "2"),
        ("(and (goal_diff @ -2) (our_goals == 5))", "<", "<="),
        ("(ppos opp {0} @ 11 (arc (pt ball) 0 3 0 360))", "9", "10"),
        ("(ppos opp {X} 1 @ (rec (pt 0 0) (pt 1 1)))", "4", "5"),
        (
            "(and (bowner our {X}) (ppos opp {0} 1 11 (arc (pt our X) 0 @ 0 360)))",
            "3",
            "3.1",
        ),
    ] {
        let script = |it| {
            rules(&[&format!(
                "{} (do our {{2}} (hold))",
                condition.replace('@', it)
            )])
        };
        let folder = pair(&script(before), &script(after));
        let found = report(&folder, "old.clang new.clang");
        let differences = found["differences"].as_array().unwrap();
        assert!((1..=2).contains(&differences.len()), "{condition}: {found}");
        for (difference, side) in differences.iter().flat_map(|it| [(it, "old"), (it, "new")]) {
            let flags = difference["flags"].as_str().unwrap();
            let told = folder.run(&format!("eval {side}.clang --format json {flags}"));
            let listed = difference[side].as_array().unwrap();
            assert_eq!(told.rows().len(), listed.len(), "{condition}: {found}");
            let is_odd = ["300", "1"].contains(&before);
            assert_eq!(difference["lawful"], !is_odd, "{condition}: {found}");
        }
    }
}

#[test]
fn what_is_written_in_another_way_is_proved_the_same() {
    let (left, right) = ("(rec (pt 0 0) (pt 5 9))", "(rec (pt 5 0) (pt 9 9))");
    let cases: [(&[&str], &[&str]); 7] = [
        (
            &["(and (bowner our {X}) (time > 5)) (do our {X} (shoot) (hold))"],
            &["(time >= 6) ((bowner our {Who}) (do our {Who} (hold)) (do our {Who} (shoot)))"],
        ),
        (
            &["(not (or (playm bko) (bowner opp {0}))) (do our {2 3} (hold))"],
            &[
                "(and (not (bowner opp {0})) (not (playm bko))) (do our {3} (hold))",
                "(not (playm bko)) ((not (bowner opp {0})) (do our {2} (hold)))",
            ],
        ),
        (
            &["(bpos (rec (pt 9 9) (pt 0 0))) (do our {2} (hold))"],
            &[
                &format!("(bpos {left}) (do our {{2}} (hold))"),
                &format!("(bpos {right}) (do our {{2}} (hold))"),
            ],
        ),
        (
            &["(true) (do our {2} (pos (rec (pt 9 9) (pt 0 0))))"],
            &[&format!("(true) (do our {{2}} (pos (reg {left} {right})))")],
        ),
        (
            &["(and (our_goals == 1) (opp_goals == 0)) (do our {2} (pos (pt 1 2 (pt ball))))"],
            &["(and (our_goals < 2) (goal_diff > 0)) (do our {2} (pos ((pt ball) + (pt 1 2))))"],
        ),
        (
            &["(true) (do our {0} (hold))"],
            &[
                "(true) (do our {0} (hold))",
                "(playm bko) (do our {4} (hold))",
            ],
        ),
        (
            &[],
            &["(and (playm bko) (playm play_on)) (do our {4} (hold))"],
        ),
    ];
    for (old, new) in cases {
        let found = compare(&rules(old), &rules(new));
        let verdict = (&found["differences"], &found["exhaustive"]);
        assert_eq!(verdict, (&json!([]), &json!(true)), "{new:?}");
    }
}

#[test]
fn what_is_only_tried_is_not_called_exhaustive() {
    let script = |point| rules(&[&format!("(true) (do our {{2}} (pos {point}))")]);
    let folder = pair(
        &script("((pt ball) + (pt ball))"),
        &script("((pt ball) * (pt 2 2))"),
    );
    let (run, found) = (
        folder.run("diff old.clang new.clang"),
        report(&folder, "old.clang new.clang"),
    );
    assert_eq!((run.status, &found["exhaustive"]), (0, &json!(false)));
    let summary = format!(
        "No difference was found in {} situations. That is no proof.\n",
        found["tried"]
    );
    assert!(run.out.ends_with(&summary), "{}", run.out);
    assert_eq!(
        found["unproved"]["new"],
        json!([{"rule": "R0", "file": "new.clang", "line": 1}])
    );
}

#[test]
fn what_is_undecided_is_never_the_same() {
    let sure = rules(&["(true) (do our {2} (pos (pt 0 0)))"]);
    for body in [
        "\"Nowhere\" (do our {2} (pos (pt 0 0)))",
        "(true) (do our {2} (pos \"Nowhere\"))",
        "(true) (do our {X} (pos (pt 0 0)))",
        "(true) (do our {2} (pos (pt our 0)))",
    ] {
        let open = rules(&[body]);
        let found = compare(&open, &open);
        assert_eq!(
            (&found["differences"], &found["exhaustive"]),
            (&json!([]), &json!(false)),
            "{body}"
        );
        assert_eq!(found["undecided"]["old"][0]["rule"], "R0", "{body}");
        assert_eq!(
            compare(&sure, &open)["differences"][0]["old"][0]["player"],
            2,
            "{body}"
        );
    }
}

#[test]
fn switches_advice_and_descriptions_count() {
    let rule = "(define (definerule A direc ((true) (do our {2} (hold)))))\n";
    let on = format!("{rule}(rule (on A))");
    for (old, new, situation) in [
        (on.as_str(), rule, json!({})),
        (&on, &on.replace("direc", "model"), json!({})),
        (
            "(advice (50 (true) (do our {2} (hold))))",
            "(advice (51 (true) (do our {2} (hold))))",
            json!({"time": 51}),
        ),
        (
            &format!("{rule}(define (definerule B direc ((playm bko) A)))\n(rule (on B))"),
            "",
            json!({"mode": "bko"}),
        ),
    ] {
        let found = compare(old, new);
        let situations = found["differences"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["situation"]);
        assert_eq!(Vec::from_iter(situations), [&situation], "{new}");
    }
}

#[test]
fn one_change_behind_many_names_is_one_difference() {
    for script in [hostile::region_diamond(), hostile::variable_diamond()] {
        let few = String::from_iter(script.split_inclusive('\n').take(30));
        let found = compare(&few, &few.replace("(do our", "(dont our"));
        assert_eq!(found["differences"].as_array().unwrap().len(), 1, "{few}");
    }
}

#[test]
fn scripts_are_read_as_by_eval() {
    let script = rules(&["(true) (do our {2} \"Run\")"]);
    let folder = Folder::with(&[
        ("a.clang", &format!("# coachlang: uses lib.clang\n{script}")),
        ("lib.clang", "\n\n(define (definea \"Run\" (hold)))"),
        (
            "broken.clang",
            "(define (definerule A direc ((true) (do our {2} (hld)))))",
        ),
    ]);
    let piped = folder.pipe(
        "diff a.clang - --format json",
        &script.replace("\"Run\"", "(shoot)"),
    );
    let found: Value = serde_json::from_str(&piped.out).unwrap();
    let [old, new] = ["old", "new"].map(|side| &found["differences"][0][side][0]);
    assert_eq!(
        json!([old["file"], old["line"], old["rule_line"], new["file"]]),
        json!(["lib.clang", 3, 2, "-"])
    );
    let broken = folder.run("diff broken.clang broken.clang");
    assert!(
        broken.status == 1 && broken.err.contains("hld"),
        "{}",
        broken.err
    );
    assert!(broken.out.contains("errors"), "{}", broken.out);
    for (files, complaint) in [
        ("- -", "only one"),
        ("a.clang none.clang", "cannot read none.clang"),
    ] {
        let run = folder.run(&format!("diff {files}"));
        assert!(
            run.status == 2 && run.err.contains(complaint),
            "{}",
            run.err
        );
    }
}

/// `build` has to round the span of its arc, and the crossings of its quads.
const ROUNDED: &str = "
(advice 9 ((and (pmode bko) (bpos (arc (pt 0 0) 0 9 0.1 30.3)))
  (do our {2} (pos (quad (pt 0 0) (pt 10 7) (pt 9 0) (pt 0 11))))))
(advice (9 (bpos (quad (pt 0 0 (pt our 2)) (pt 10 7 (pt our 2)) (pt 9 0 (pt our 2)) (pt 0 11 (pt our 2))))
  (do our {2} (mark {7}))))";

#[test]
fn build_fmt_and_fix_make_no_difference() {
    let example = |name| std::fs::read_to_string(repository().join("examples").join(name)).unwrap();

    let generated = (0..4).map(|seed| Generator::awkward(seed).script(Shape::References, 3000));
    for script in generated
        .chain(["corners.clang", "counter-2001.clang"].map(example))
        .chain([ROUNDED.into()])
    {
        let folder = Folder::with(
            &["a.clang", "formatted.clang", "fixed.clang"].map(|name| (name, &*script)),
        );
        let built = folder.run("build a.clang");
        assert_eq!(built.status, 0, "{}", built.err);
        folder.write("built.clang", built.out);
        folder.run("fmt formatted.clang");
        folder.run("check --fix fixed.clang");
        for rewrite in ["built", "formatted", "fixed"] {
            let found = report(&folder, &format!("a.clang {rewrite}.clang"));
            assert_eq!(found["differences"], json!([]), "{rewrite}:\n{script}");
            let is_decided = found["undecided"]["old"] == json!([]);
            assert_eq!(
                found["exhaustive"], is_decided,
                "{rewrite}: {found}\n{script}"
            );
        }
    }
}
