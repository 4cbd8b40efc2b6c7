//! Scripts on which a search could be cut short, or orders merged.

use coachlang_core::analysis::{Script, Situation};
use coachlang_core::language::Target;
use coachlang_core::program::Program;

use crate::support::{Folder, Run, hostile};

fn rule(body: &str) -> String {
    format!("(define (definerule R direc {body}))\n(rule (on R))\n")
}

fn eval(script: &str, flags: &str) -> Run {
    Folder::with(&[]).pipe(format!("eval - {flags}").trim(), script)
}

fn told(script: &str, flags: &str, field: &str) -> String {
    eval(script, &format!("--format json {flags}"))
        .column(field)
        .join(", ")
}

fn each(names: &str, part: impl Fn(char) -> String) -> String {
    names.chars().map(part).collect()
}

#[test]
fn no_number_of_variables_or_ways_changes_the_answer() {
    let four = "((and (unum A {1}) (unum B {4}) (unum C {5}) (unum D {2 3}) (not (bowner our {A B C D}))) (do our {D} (hold)))";
    assert_eq!(told(&rule(four), "--owner our:2", "player"), "3");

    let parts = each("ABCD", |name| {
        format!("(unum {name} {{0}}) (not (bowner opp {{{name}}})) ")
    });
    assert_eq!(
        told(
            &rule(&format!("((and {parts}) (do our {{A}} (hold)))")),
            "--owner our:1",
            "player"
        ),
        "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11"
    );

    for count in [32, 64, 200] {
        let parts: String = (0..count).map(|n| format!("(unum V{n} {{1}}) ")).collect();
        let script = |last| {
            rule(&format!(
                "((and {parts} (unum X {{2}}) (unum X {{{last}}})) (do our {{X V0}} (hold)))"
            ))
        };
        assert!(
            eval(&script(3), "")
                .out
                .contains("R  (unum X {3}) is false")
        );
        assert_eq!(told(&script(2), "", "player"), "1, 2");
    }
}

#[test]
fn six_variables_in_points_are_worked_out() {
    // On the line from 1 to 2, any third corner will do. Above it, none will.
    let flags = |ball: &str| {
        let ours = (3..=11).map(|number| format!(" --player our:{number}={number},9"));
        let theirs = "--player opp:1=-50,-9 --player opp:2=50,-9 --player opp:3=0,30";
        format!(
            "--ball={ball} {theirs} --player our:1=0,0 --player our:2=9,0{}",
            ours.collect::<String>()
        )
    };
    let players = |ball| told(&hostile::six_variables(), &flags(ball), "player");
    assert_eq!(players("4,0"), "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11");
    assert_eq!(players("4,-1"), "");
}

#[test]
fn a_search_past_the_limit_is_undecided_and_says_so() {
    let out = eval(&hostile::endless_search(1), "--owner our:1").out;
    assert!(
        out.contains("Undecided:\n  R0  depends on a search that is past the limit on steps"),
        "{out}"
    );
}

#[test]
fn orders_past_the_limit_are_undecided_and_ordinary_ones_never_are() {
    let run = |script: &str| {
        let program = Program::of(&Script::of_text(script, Target::Any));
        let (mut evaluator, situation) = (
            program.evaluator(),
            Situation {
                owner: "our:1".parse().ok(),
                ..Situation::default()
            },
        );
        let evaluation = evaluator.evaluate(&situation);
        (
            evaluation.orders().count(),
            evaluation
                .rules()
                .filter(|rule| rule.loose_end().is_some())
                .count(),
        )
    };
    let (orders, cut) = run(&hostile::endless_orders(1));
    assert!(orders < 100_000 && cut == 1, "{orders} {cut}");
    let advice = "(advice (9 (bowner our {X}) (do our {0} (pass {X}))))\n";
    assert_eq!(run(&advice.repeat(8_000)), (88_000, 0));
}

#[test]
fn where_there_are_too_many_parts_to_blame_the_whole_is() {
    let wide = format!(
        "(define (definec \"c\" (or{})))\n",
        " (playm bko)".repeat(50_000)
    );
    let rules =
        (0..8).map(|n| format!("(define (definerule R{n} direc (\"c\" (do our {{1}} (hold)))))\n"));
    let out = eval(
        &format!("{wide}{}(rule (on all))", rules.collect::<String>()),
        "--mode play_on",
    )
    .out;
    let reason = |rule: &str| out.lines().find(|line| line.contains(rule)).unwrap();
    assert_eq!(reason("R0").matches("(playm bko) is false").count(), 50_000);
    assert!(
        reason("R7").starts_with("  R7  (or (playm bko)") && reason("R7").ends_with("… is false")
    );
}

#[test]
fn orders_differ_by_more_than_their_centre() {
    let script = rule("((unum X {2 3}) (do our {9} (pos (pt our X))))");
    assert_eq!(
        told(&script, "--player our:3=0,0", "text"),
        "(pos (pt our 3))"
    );
    let script = rule("((unum X {2 3}) (do our {9} (pos (rec (pt our X) (pt opp X)))))");
    assert_eq!(
        told(
            &script,
            "--player our:2=1,1 --player opp:2=-1,-1 --player our:3=5,5 --player opp:3=-5,-5",
            "text"
        ),
        "(pos (rec (pt our 2) (pt opp 2))), (pos (rec (pt our 3) (pt opp 3)))"
    );
}

#[test]
fn a_switch_or_delete_touches_only_what_is_defined_by_then() {
    let (define, on) = (
        "(define (definerule R direc ((true) (do our {1} (hold)))))\n",
        "(rule (on R))\n",
    );
    let early_delete = format!("(delete R)\n{define}{on}");
    assert_eq!(told(&early_delete, "", "player"), "1");
    assert_eq!(
        Folder::with(&[])
            .pipe("check - --format json", &early_delete)
            .column("code"),
        ["used-before-defined"]
    );
    assert_eq!(told(&format!("{on}{define}"), "", "player"), "");
}

#[test]
fn a_loose_ball_and_an_unnamed_mode_can_be_stated() {
    let script = rule(
        "((not (or (bowner our {0}) (bowner opp {0}) (playm play_on))) (do our {1} (intercept)))",
    );
    assert_eq!(
        told(&script, "--owner none --mode other", "action"),
        "intercept"
    );
    assert_eq!(told(&script, "--mode other", "action"), "");
}

#[test]
fn an_order_has_its_players_and_its_text() {
    let names = r#"(define (definer "a" (reg (pt 1.0 2) (arc (pt -1 0 (pt opp X)) 0 5 90 180))) (definea "Go" (bto (reg "a" "a") {sp})))"#;
    let script = names.to_owned()
        + &rule(
            r#"((bowner our {X}) (do our {X} (pass {X 1}) "Go" (mark {0}) (htype 3) (home ((pt ball) * (pt .5 1e10) - ((pt 1 1))))))"#,
        );
    let flags = "--owner our:9 --ball=0,0 --player opp:9=1,1";
    assert_eq!(
        told(&script, flags, "players"),
        "[1,9], [], [1,2,3,4,5,6,7,8,9,10,11], [], []"
    );
    assert_eq!(
        told(&script, flags, "text"),
        "(pass {1 9}), (bto (reg (pt 1 2) (arc (pt -1 0 (pt opp 9)) 0 5 90 180)) {p s}), (mark {0}), (htype 3), (home ((pt ball) * (pt 0.5 1e10) - (pt 1 1)))"
    );
    let old = "(advice 9 ((true) (do our {1} (mark 7)) (do our {2} (htype 3)) (do our {3} (pos (arc (pt 0 0) 0 9 45 180)))))";
    assert_eq!(
        told(old, "", "text"),
        "(mark {7}), (htype 2), (pos (arc (pt 0 0) 0 9 45 135))"
    );
}

const NESTED: &str = r#"(define (definer "Box" (rec (pt 36 -20) (pt 52 20)))
  (definerule Far direc ((bpos (pt 9 9)) (do our {5} (hold))))
  (definerule Attack direc ((bowner our {X})
    ((and (bpos "Box") (playm play_on) (or (time > 99) (ppos opp {2 3 4} 0 1 "Box"))) (do our {X} (shoot)))
    ((not (bpos "Box")) ((unum X {7}) (do our {X} (hold))) ((goal_diff > 0) (do our {Y} (hold))))
    ((playm ck_our) Far))))
(rule (on Attack))"#;

#[test]
fn each_nested_rule_has_a_verdict_with_every_part_that_fails() {
    let flags =
        "--ball=0,0 --mode bko --time 5 --player opp:2=40,0 --player opp:3=40,1 --player opp:4=0,0";
    let outputs =
        ["our:7", "opp:7"].map(|owner| eval(NESTED, &format!("{flags} --owner {owner}")).out);
    insta::assert_snapshot!(outputs.join("\n\n"));
}

#[test]
fn a_picture_names_the_rules_that_it_leaves_out() {
    let folder = Folder::with(&[("a.clang", NESTED)]);
    let note = |flags: &str| {
        folder
            .run(&format!("draw a.clang {flags}"))
            .out
            .replace('\n', " ")
    };
    assert!(
        note("--mode bko")
            .contains("Left out as undecided: Attack. That depends on the ball owner")
    );
    assert!(
        note("--mode bko --owner our:7")
            .contains("Left out as undecided: Attack.2.2 on line 5. That depends on the score.")
    );
    assert!(note("--mode bko -o -").contains("Left out as undecided: Attack."));
    assert!(!note("--owner none").contains("Left out"));
}

#[test]
fn a_region_that_is_named_again_and_again_is_held_once() {
    let rows = eval(&hostile::region_diamond(), "--format json").column("text");
    assert_eq!(rows, ["(pos (rec (pt 0 0) (pt 1 1)))"; 8_800]);
}

#[test]
fn every_message_that_some_version_accepts_runs() {
    let mut rules = 0;
    for row in crate::conformance::rows() {
        let program = Program::of(&Script::of_text(
            &format!("{}\n(rule (on all))", row[4]),
            Target::V11,
        ));
        let old = Program::of(&Script::of_text(row[4], Target::V2001));
        for program in [program, old] {
            let mut evaluator = program.evaluator();
            let evaluation = evaluator.explain(&Situation::default());
            for order in evaluation
                .orders()
                .filter(|order| order.doubt.is_none() && !order.text().contains("{}"))
            {
                let again = Script::of_text(
                    &format!("(define (definea \"a\" {}))", order.text()),
                    Target::V11,
                );
                assert!(
                    again
                        .roots()
                        .all(|root| !again.main().dialect.refuses(root.message)),
                    "{}",
                    order.text()
                );
            }
            rules += evaluation.rules().count();
        }
    }
    assert!(rules > 500, "{rules}");
}
