//! Our verdicts beside the servers', and on scripts that real coaches wrote.

use std::collections::BTreeSet;

use coachlang_core::analysis::Script;
use coachlang_core::language::{Form, Sort, Target, Versions, Word};
use coachlang_core::lints::{self, Group, Options, fixing};
use coachlang_core::model::Document;

use crate::support::{repository, run_in};

pub fn rows() -> impl Iterator<Item = [&'static str; 5]> {
    include_str!("../cases/verdicts.tsv")
        .lines()
        .skip(1)
        .map(|line| line.splitn(5, '\t').collect::<Vec<_>>().try_into().unwrap())
}

fn is_refused(text: &str, target: Target) -> bool {
    lints::check(&Script::of_text(text, target), &Options::default())
        .iter()
        .any(|found| found.lint.group == Group::Refused)
}

#[test]
fn every_verdict_matches_under_every_target() {
    assert_eq!(rows().count(), 3000);
    for [v2001, v11, v19, heard_by, message] in rows() {
        let by_all = if [v2001, v11, v19].contains(&"ok") {
            "ok"
        } else {
            "refused"
        };
        for (target, verdict) in Target::ALL.into_iter().zip([by_all, v2001, v11, v19]) {
            assert_eq!(
                is_refused(message, target),
                verdict == "refused",
                "under {target}: {message}"
            );
        }
        let script = Script::of_text(message, Target::Any);
        let json = serde_json::to_value(coachlang_core::print::json::message(
            &script,
            script.roots().next().unwrap(),
        ))
        .unwrap();
        let root = script.roots().next().unwrap();
        assert!(
            json["relayed"].as_str().is_none_or(
                |relayed| relayed.len() <= coachlang_core::print::wire::relayed_at_most(root)
            ),
            "{message}"
        );
        assert_eq!(
            json["heard_by"].as_str().unwrap_or("-"),
            heard_by,
            "{message}"
        );
    }
}

/// A whole message around an example of a category.
pub fn wrapped(category: Sort, example: &str) -> String {
    let around = match category {
        Sort::Command | Sort::Message => "$",
        Sort::Version => "(meta $)",
        Sort::Switch => "(rule $)",
        Sort::Ids => "(delete $)",
        Sort::Token => "(info $)",
        Sort::UntimedToken => "(info 1 $)",
        Sort::Definition => "(define $)",
        Sort::Rule => "(define (definerule R direc $))",
        Sort::Condition => "(define (definec \"a\" $))",
        Sort::Directive => "(define (defined \"a\" $))",
        Sort::Action => "(define (defined \"a\" (do our {1} $)))",
        Sort::Region | Sort::Point => "(define (definer \"a\" $))",
        Sort::Players => "(define (definec \"a\" (bowner our $)))",
        Sort::Moves => "(define (defined \"a\" (do our {1} (bto (null) $))))",
        other => panic!("{other:?} is no category"),
    };
    around.replace('$', example)
}

#[test]
fn every_example_in_the_vocabulary_is_valid_and_shows_its_form() {
    for form in Form::ALL {
        let text = wrapped(form.info().category, form.info().example);
        for target in form.info().versions.targets() {
            assert!(!is_refused(&text, target), "under {target}: {text}");
        }
        assert!(
            Document::new(&text).messages()[0]
                .first_node()
                .descendants()
                .any(|node| node.form() == Some(*form)),
            "{form:?}"
        );
    }
    for (word, (_, example)) in Word::all().filter_map(|word| Some((word, word.doc()?))) {
        let accepted = |text: &str| {
            Document::new(text).messages()[0]
                .accepted
                .and(word.versions())
        };
        assert!(
            [example.to_owned(), wrapped(Sort::Condition, example)]
                .iter()
                .any(|text| accepted(text) != Versions::NONE),
            "{example}"
        );
        assert!(example.contains(word.text()));
    }
}

#[test]
fn the_examples_are_clean_formatted_and_build() {
    let run = |args: &str| run_in(&repository().join("examples"), args, "");
    assert_eq!(
        run("check --format json")
            .column("file")
            .into_iter()
            .collect::<BTreeSet<_>>(),
        ["mistakes.clang".to_owned()].into()
    );
    assert_eq!(run("fmt --check").status, 0);
    for script in ["4-3-3/team.clang", "corners.clang", "counter-2001.clang"] {
        let built = run(&format!("build {script}"));
        assert_eq!(
            (
                built.status,
                run_in(&repository(), "check --target 19 -", &built.out).status
            ),
            (0, 0),
            "{script}"
        );
    }
    insta::assert_snapshot!(run("check mistakes.clang").out);
}

/// Others wrote these, so they lie beside the repository, not in it.
#[test]
#[ignore = "needs ../shared/real; run with --include-ignored"]
fn real_scripts() {
    let folder = repository().join("../shared/real");
    let run = |args: &str, input: &str| run_in(&folder, args, input);
    assert_eq!(run("check", "").status, 0);

    let on_19 = run(
        "check --target 19 --format json coach-assistant-352.clang",
        "",
    )
    .rows();
    let refused: BTreeSet<_> = on_19
        .iter()
        .filter(|row| row["group"] == "refused")
        .map(|row| row["line"].as_u64())
        .collect();
    assert_eq!(refused.len(), 26);

    let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    let exported = Script::of_text(&read("coach-assistant-352.clang"), Target::V19);
    let mending = fixing::mend_names(&exported, &Options::default()).unwrap();
    let left = lints::check(
        &fixing::edited(&exported, &mending.edits),
        &Options::default(),
    );
    assert!(!left.iter().any(|found| found.is_error()), "{left:#?}");

    let from_2001: String = read("parser-tests-2001.clang")
        .split_inclusive('\n')
        .take(33)
        .collect();
    assert_eq!(run("check --target 2001 -", &from_2001).status, 0);
    for source in [read("coach-assistant-352.clang"), from_2001] {
        let built = run("build -", &source);
        assert_eq!(
            (built.status, run("check --target 19 -", &built.out).status),
            (0, 0),
            "{}",
            built.err
        );
    }

    let told = run(
        "eval coach-assistant-352.clang --ball=-20,10 --format json",
        "",
    )
    .rows();
    let places: Vec<_> = told
        .iter()
        .filter(|row| row["player"] == 2 && row["action"] == "pos")
        .map(|row| row["at"].to_string())
        .collect();
    assert_eq!(places, ["[-22.8,14.0]"]);
}
