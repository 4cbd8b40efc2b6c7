//! `coachlang test`.

use coachlang_core::analysis::{Script, Situation};
use coachlang_core::language::Target;
use coachlang_core::program::Program;
use coachlang_core::testing::{Run, Status, TestFile, write};
use serde_json::{Value, json};

use crate::support::{Folder, repository, run_in};

const SCRIPT: &str = r#"(define (definer "Box" (rec (pt 36 -20) (pt 52.5 20))) (defined "Wait" (do our {4} (hold))))
(define (definerule Attack direc ((bowner our {X})
  ((bpos "Box") (do our {X} (shoot)) (dont our {X} (pass {2 3})))
  ((not (bpos "Box")) (do our {X} (pass "Box")) (do our {11} (pos ((pt ball) + (pt 5 0))))))))
(define (definerule Late direc ((and (bowner our {X}) (time > 5400)) (do our {X} (hold)) (do our {2} (pos (pt 1 1))))))
(define (definerule Guard direc ((ppos opp {Y} 1 11 "Box") (do our {5} (mark {Y})) (do our {6} (pos (pt opp Y))))))
(rule (on all))
(define (definerule Spare direc ((true) "Wait")))
"#;

fn run(script: &str, tests: &str) -> Run {
    let script = Script::of_text(script, Target::Any);
    TestFile::read(tests).run(&script, &Default::default(), |_| true)
}

fn with_tests(tests: &str) -> Folder {
    let tests = format!("script = \"team.clang\"\n{tests}");
    Folder::with(&[("a/team.clang", SCRIPT), ("a/team.test.toml", &tests)])
}

#[test]
fn expectations_are_judged_by_meaning_and_undecided_ones_fail() {
    let (far, near) = (
        "ball = [0, 2]\nowner = 'our:9'",
        "ball = [40, 0]\nowner = 'our:9'",
    );
    let crowd = "players = ['opp:7=40,1', 'opp:8=41,2', 'opp:9=0,0']";
    for (situation, expectation, passes) in [
        (
            near,
            "told = ['(do our {9} (shoot))', '(dont our {9} (pass {3 2}))']",
            true,
        ),
        (near, "told = ['(do our {9 10} (shoot))']", false),
        (near, "told = ['(do our {9} (shoot) (hold))']", false),
        (near, "told = ['(do opp {9} (shoot))']", false),
        (near, "told = ['(do our {9} (pass {2 3}))']", false),
        (near, "told = ['(dont our {9} (pass {2}))']", false),
        (near, "not-told = ['(do our {9 10} (shoot))']", false),
        ("", "not-told = ['\"Wait\"']", false),
        (near, "not-told = ['\"Wait\"']", true),
        (near, "not-told = ['(do our {10} (shoot))']\ntime = 0", true),
        (far, "told = ['(do our {9} (pass \"Box\"))']", true),
        (
            far,
            "told = ['(do our {9} (pass (rec (pt 52.5 -20) (pt 36 20))))']",
            true,
        ),
        (
            far,
            "told = ['(do our {11} (pos (pt 5.005 2))) # close']",
            true,
        ),
        (
            far,
            "told = ['(do our {11} (pos (pt 5 0 (pt ball))))']",
            true,
        ),
        (far, "told = ['(do our {11} (pos (pt 5.02 2)))']", false),
        (
            far,
            "told = ['(do our {11} (pos (pt 5.4 2)))']\ntolerance = 0.5",
            true,
        ),
        (far, "told = ['(do our {11} (pos (pt our 3)))']", false),
        (far, "not-told = ['(do our {11} (pos (pt our 3)))']", false),
        // `Late` is undecided, which matters only for what it could say.
        (far, "told = ['(do our {9} (hold))']", false),
        (far, "not-told = ['(do our {9} (hold))']", false),
        (far, "not-told = ['(do our {10} (hold))']", true),
        (far, "not-told = ['(do our {2} (pos (pt 1 1)))']", false),
        (far, "not-told = ['(do our {2} (pos (pt 1 2)))']", true),
        (
            far,
            "holds = ['Attack', 'Attack.2']\nfails = ['Attack.1', 'Spare']",
            true,
        ),
        (far, "holds = ['Late']", false),
        (far, "fails = ['Late']", false),
        (far, "fails = ['Attack']", false),
        (far, "holds = ['Spare']", false),
        (
            crowd,
            "told = ['(do our {5} (mark {7 8}))', '(do our {6} (pos (pt 41 2)))']",
            true,
        ),
        (crowd, "not-told = ['(do our {5} (mark {7 8 9}))']", true),
        (crowd, "not-told = ['(do our {5} (mark {7 8 10}))']", false),
        (crowd, "not-told = ['(do our {6} (pos (pt 45 0)))']", false),
    ] {
        let run = run(
            SCRIPT,
            &format!("[[test]]\nname = 'a'\n{situation}\n{expectation}"),
        );
        let status = if passes {
            Status::Passed
        } else {
            Status::Failed
        };
        assert_eq!(
            run.outcomes[0].status,
            status,
            "{expectation}: {:?}",
            run.diagnostics()
        );
    }
}

#[test]
fn a_rule_that_fails_inside_gives_the_reasons_from_there() {
    let script =
        "(define (definerule A direc ((true) ((playm bko) (do our {2} (hold)))))) (rule (on A))";
    let run = run(
        script,
        "[[test]]\nname = 'a'\nmode = 'other'\nholds = ['A']",
    );
    assert!(run.outcomes[0].failures[0].notes[1].ends_with("(playm bko) is false"));
}

#[test]
fn a_directive_has_the_servers_meaning_whatever_the_script() {
    let script = "(advice 9 ((true) (do our {2} (mark 9)) (do our {2} (htype 3))))";
    let tests = "[[test]]\nname = 'a'\nholds = ['advice']
        told = ['(do our {2} (mark 9))', '(do our {2} (mark {9}) (htype 2))']";
    assert_eq!(run(script, tests).diagnostics(), []);
}

#[test]
fn each_mistake_is_located_and_keeps_its_test_from_passing() {
    let test = |rest: &str| format!("[[test]]\nname = 'a'\n{rest}");
    let told = |directive: &str| test(&format!("told = ['{directive}']"));
    let also = |line: &str| test(&format!("fails = ['Spare']\n{line}"));
    for (text, marked, message) in [
        (String::new(), "", "has no tests"),
        ("test = []".into(), "test", "not a list of tests"),
        ("[test]\nname = 'a'".into(), "test", "not a list of tests"),
        (
            format!("scirpt = 'a'\n{}", also("")),
            "scirpt",
            "did you mean `script`",
        ),
        (
            format!("mode = 'bko'\n{}", also("")),
            "mode",
            "below a `[[test]]`",
        ),
        (
            "[[test]]\nfails = ['Spare']".into(),
            "[[test]]",
            "has no name",
        ),
        (test("told = []"), "'a'", "expects nothing"),
        (
            test("not_told = ['a']"),
            "not_told",
            "did you mean `not-told`",
        ),
        (
            test("told = '(do our {1} (hold))'"),
            "'(do our {1} (hold))'",
            "a list of strings",
        ),
        (also("name = 'b'"), "name", "not TOML: duplicate key"),
        (also("ball = [1, 2, 3]"), "[1, 2, 3]", "two numbers"),
        (also("ball = [nan, 2]"), "[nan, 2]", "two numbers"),
        (also("mode = 'playon'"), "'playon'", "`play_on`"),
        (also("owner = 'our:12'"), "'our:12'", "from 1 to 11"),
        (also("time = -1"), "-1", "whole number"),
        (also("score = '2:1'"), "'2:1'", "`score = [2, 1]`"),
        (also("tolerance = inf"), "inf", "a distance"),
        (
            also("players = ['opp:9=1,1', 'opp:9=2,2']"),
            "'opp:9=2,2'",
            "already",
        ),
        (test("holds = ['Atack']"), "Atack", "did you mean `Attack`"),
        (test("fails = ['Attack.3']"), "Attack.3", "no rule named"),
        (
            told("(do our {9} (pos \"Bx\"))"),
            "Bx",
            "did you mean `\"Box\"`",
        ),
        (told("(do our {9} (shot))"), "shot", "shoot"),
        (told("(do our 9 (shoot))"), "9", "{9}"),
        (told("(do our {12} (shoot))"), "12", "no player 12"),
        (told("(do our {X} (shoot))"), "X", "stands for nobody"),
        (told("(do our {} (mark 3))"), "{}", "no players"),
        (told(""), "''", "one whole directive"),
        (
            told("\"Wait\" \"Wait\""),
            "'\"Wait\" \"Wait\"'",
            "one whole directive",
        ),
        (
            told("\"Wait\")) (rule (off all"),
            "'\"Wait\")) (rule (off all'",
            "one whole directive",
        ),
    ] {
        let run = run(SCRIPT, &text);
        let [found] = &run.diagnostics()[..] else {
            panic!("{text}: {:?}", run.diagnostics());
        };
        assert_eq!(&text[found.span.range()], marked, "{text}: {found:?}");
        assert!(
            format!("{}; {}", found.message, found.help).contains(message),
            "{found:?}"
        );
        assert!(
            run.outcomes.iter().all(|it| it.status == Status::Error),
            "{text}"
        );
    }
}

#[test]
fn a_written_test_passes() {
    let program = Program::of(&Script::of_text(SCRIPT, Target::Any));
    for situation in [
        json!({"ball": [0.123456, 2], "owner": "our:9", "mode": "other", "time": 5401, "score": [1, 0]}),
        json!({"ball": [40, 0], "owner": "our:9", "players": ["opp:7=40,1", "our:2=absent"]}),
        json!({"owner": "none"}),
    ] {
        let situation: Situation = serde_json::from_value(situation).unwrap();
        let test = write::test("it's \"a\"\ntest", &program, &situation).unwrap();
        let text = write::header("a\\b.clang") + &test;
        let file = TestFile::read(&text);
        assert_eq!(file.script.unwrap().value, "a\\b.clang");
        assert_eq!(file.tests[0].situation, situation);
        assert_eq!(run(SCRIPT, &text).diagnostics(), [], "{text}");
    }
}

const MIXED: &str = r#"
[[test]]
name = "he passes"
ball = [0, 2]
owner = "our:9"
told = ['(do our {9} (pass "Box"))']

[[test]]
name = "he shoots <&\"%\u001b]]>\n::error::"
ball = [0, 2]
owner = "our:9"
told = ["(do our {9} (shoot))"]
not-told = ["(do our {0} (hold))"]
fails = ["Attack.2"]

[[test]]
name = "a slip"
holds = ["Gaurd"]
"#;

#[test]
fn has_four_formats() {
    let folder = with_tests(MIXED);
    let runs =
        ["pretty", "json", "github", "junit"].map(|it| folder.run(&format!("test --format {it}")));
    assert!(runs.iter().all(|run| run.status == 1));
    insta::assert_snapshot!(String::from_iter(
        runs.iter().map(|run| format!("{}{}\n", run.out, run.err))
    ));
}

#[test]
fn another_script_can_be_tested_and_files_share_their_coverage() {
    let test =
        |ball| format!("[[test]]\nname = 'a'\nball = {ball}\nowner = 'our:9'\nholds = ['Attack']");
    let folder = with_tests(&test("[0, 0]"));
    folder.write(
        "b.TEST.toml",
        format!("script = 'a/team.clang'\n{}", test("[40, 0]")),
    );
    folder.write("pupil.clang", SCRIPT.replace("(on all)", "(on Late)"));
    let result: Value = serde_json::from_str(&folder.run("test --format json").out).unwrap();
    let untested = result["untested"].as_array().unwrap().iter();
    assert_eq!(
        Vec::from_iter(untested.map(|it| &it["rule"])),
        ["Late", "Guard", "Spare"]
    );
    assert_eq!(folder.run("test").status, 0);
    let marked = folder.run("test a --script pupil.clang");
    assert!(marked.status == 1 && marked.out.contains("Attack (pupil.clang:2) is off"));
    assert_eq!(
        folder
            .pipe("test - --script a/team.clang", &test("[0, 0]"))
            .status,
        0
    );
}

#[test]
fn nothing_passes_without_tests_or_a_sound_script() {
    let test = "[[test]]\nname = 'a'\nnot-told = ['(do our {1} (shoot))']\nowner = 'none'";
    let folder = with_tests(test);
    folder.write("empty/notes.toml", "");
    folder.write("wrong.clang", format!("{SCRIPT}(rule (on Nothing))"));
    folder.write("unaimed.test.toml", test);
    folder.write("lost.test.toml", format!("script = 'lost.clang'\n{test}"));
    for (args, status, said) in [
        ("a", 0, "1 passed"),
        ("empty", 2, "found no `*.test.toml` file"),
        ("a missing.test.toml", 2, "cannot read missing.test.toml"),
        ("a/team.clang", 2, "is a script"),
        ("a --script missing.clang", 2, "cannot read missing.clang"),
        ("a --script wrong.clang", 1, "an error at wrong.clang:9"),
        ("unaimed.test.toml", 1, "names no script"),
        ("lost.test.toml", 1, "lost.test.toml:1:10"),
    ] {
        let run = folder.run(&format!("test {args}"));
        let all = run.out + &run.err;
        assert!(run.status == status && all.contains(said), "{args}: {all}");
    }
}

#[test]
fn the_examples_pass_their_tests_which_make_every_rule_hold() {
    let run = run_in(&repository().join("examples"), "test", "");
    assert_eq!(
        (run.status, &*run.out),
        (0, "19 tests in 3 files: 19 passed.\n")
    );
}
