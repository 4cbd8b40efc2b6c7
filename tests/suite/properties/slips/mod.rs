//! One slip does not change what fixing makes of the rest of a script.

mod scripts;

use std::collections::BTreeSet;
use std::ops::Range;

use coachlang_core::analysis::Script;
use coachlang_core::language::Target;
use coachlang_core::lints::fixing::{edited, fix};
use coachlang_core::lints::{self, Options};
use coachlang_core::syntax::Span;
use fastrand::Rng;

use super::told::told;
use scripts::{Version, clean};

const CASES: [(Version, Target); 8] = [
    (Version::V2001, Target::Any),
    (Version::V2001, Target::Any),
    (Version::V2001, Target::V2001),
    (Version::Clang7, Target::Any),
    (Version::Clang7, Target::V11),
    (Version::Clang8, Target::Any),
    (Version::Clang8, Target::V19),
    (Version::Both, Target::Any),
];

/// Which flag must mend a slip.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mended {
    Safely,
    ByGuess,
    /// What was meant cannot always be told.
    Perhaps,
}

/// Each is a right text, and what may be written for it.
#[rustfmt::skip]
const SLIPS: &[(Mended, &[(&str, &str)])] = &[
    (Mended::Safely, &[
        ("(arc", "(ARC"), ("(htype", "(Htype"), ("(advice", "(ADVICE"), ("(pmode", "(PMODE"), ("(playm", "(Playm"),
        ("(define ", "(DEFINE "), ("our", "OUR"), ("(rule", "(RULE"), ("(definerule", "(DefineRule"),
        (" 45 ", " 45, "), ("600 ", "600, "), (") (", "), ("), ("{2 3}", "{2,3}"), ("(pmode ", "(pmode, "),
        ("\"Wing\"", "“Wing”"), ("\"Type\"", "'Type'"), ("\"Wing\"", "Wing"),
        (" ", "\u{A0}"), ("pt -", "pt \u{2212}"), ("600", "600.0"), ("(htype 3", "(htype 3.0"),
        ("our {9}", "our 9"), ("{7 8}", "7 8"), ("{7 8}", "(7 8)"), ("{2 3}", "[2 3]"),
        ("do our", "doour"), ("(advice 600", "(advice600"), ("(htype 3", "(htype3"), ("(pmode bko", "(pmodebko"),
        (" (true)", " true"), ("(pmode bko)", "bko"), ("(playm bko)", "(bko)"), ("play_on", "\"play_on\""),
        ("Press direc", "Pressdirec"), ("(rule (on Press))", "(on Press)"),
        ("(define (defined \"Type\" (do our {9} (htype 3))))", "(defined \"Type\" (do our {9} (htype 3)))"),
        ("\n", " ; a note\n"), ("\n", "\n// a note\n"), (") (", ") /* a note */ ("), ("\n", ";\n"),
    ]),
    (Mended::ByGuess, &[
        ("(arc", "(ark"), ("(htype", "(htpye"), ("(advice", "(advise"), ("(pmode", "(pmod"), ("(playm", "(playm_"),
        ("play_on", "playon"), ("do our", "do own"), ("do our", "do"), (" direc", ""), ("on Press", "on Pres"),
        ("os \"Wing\"", "os \"Wign\""), (")\n", "\n"), (")\n", "))\n"), ("}", ""), ("{2 3}", "{2; 3}"),
    ]),
    (Mended::Perhaps, &[
        (")", ""), (")", "))"), ("(", ""), ("(", "(("), ("\"", ""), (" 45", ""), (" ", " ? "), (" 600", ""), ("\n", "\nsome prose\n"),
    ]),
];

/// The script with each slip, at each of a few positions.
fn slipped(rng: &mut Rng, text: &str) -> Vec<(Mended, String)> {
    let mut all = Vec::new();
    for (mended, slips) in SLIPS {
        for (right, wrong) in *slips {
            let spans: Vec<Range<usize>> = text
                .match_indices(right)
                .map(|(at, _)| at..at + right.len())
                .collect();
            if let Some(span) = rng.choice(spans) {
                let mut text = text.to_owned();
                text.replace_range(span, wrong);
                all.push((*mended, text));
            }
        }
    }
    all
}

fn text(script: &Script) -> String {
    script.main().document.source().text()
}

fn fixed(source: &str, target: Target, allow_unsafe: bool) -> String {
    let once = |source: &str| {
        let outcome = fix(
            &Script::of_text(source, target),
            &Options::default(),
            allow_unsafe,
        );
        assert!(outcome.is_complete, "{source}");
        outcome.fixed.map(|fixed| text(&fixed.script))
    };
    let Some(result) = once(source) else {
        return source.to_owned();
    };
    assert_eq!(
        once(&result),
        None,
        "fixing again changed more of\n{source}"
    );
    result
}

/// The text without its comments and spacing.
fn code(text: &str) -> Vec<String> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap());
    let spaced = lines
        .collect::<Vec<_>>()
        .join(" ")
        .replace('(', " ( ")
        .replace(')', " ) ");
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn numbers(text: &str) -> BTreeSet<&str> {
    let runs = text.split(|c: char| !c.is_ascii_digit());
    runs.filter(|run| !run.is_empty()).collect()
}

fn has_error(text: &str, target: Target) -> bool {
    let found = lints::check(&Script::of_text(text, target), &Options::default());
    found.iter().any(|found| found.is_error())
}

#[test]
fn fixing_with_one_slip_gives_what_fixing_without_gives_and_again_changes_nothing() {
    let mut compared = 0;
    for seed in 0..24 {
        let (mut rng, (version, target)) =
            (Rng::with_seed(seed), CASES[seed as usize % CASES.len()]);
        let source = clean(&mut rng, version, target);
        assert!(!has_error(&source, target), "seed {seed}:\n{source}");
        let expected =
            [false, true].map(|allow_unsafe| code(&fixed(&source, target, allow_unsafe)));
        let heard = |text: &str| told(&Script::of_text(text, target));
        assert!(
            heard(&fixed(&source, target, true)) == heard(&source),
            "seed {seed}:\n{source}"
        );
        for (mended, wrong) in slipped(&mut rng, &source) {
            for allow_unsafe in [false, true] {
                let result = fixed(&wrong, target, allow_unsafe);
                let wanted = &expected[usize::from(allow_unsafe)];
                let is_same = code(&result) == *wanted;
                let is_waiting = match mended {
                    Mended::Safely => false,
                    Mended::ByGuess => {
                        !allow_unsafe && code(&fixed(&result, target, true)) == expected[1]
                    }
                    // The error is still there, and a 2001 file is not converted around it.
                    Mended::Perhaps => {
                        has_error(&result, target)
                            && (version != Version::V2001 || numbers(&result) == numbers(&wrong))
                    }
                };
                assert!(
                    is_same || is_waiting,
                    "seed {seed}, unsafe {allow_unsafe}:\n{wrong}\n{result}"
                );
                compared += usize::from(is_same);
            }
        }
    }
    assert!(compared > 1_200, "only {compared} results were compared");
}

#[test]
fn a_modern_file_keeps_its_numbers_whatever_slip_the_manual_teaches() {
    for seed in 0..40 {
        let version = [Version::Clang7, Version::Clang8][seed as usize % 2];
        let source = clean(&mut Rng::with_seed(seed), version, Target::V19)
            + "(define (defined \"Tight\" (do our {4} (markl {9}))))\n"
            + "(define (definec \"Pair\" (ppos our {2 3} 2 2 (arc (pt 0 0) 0 20 45 180))))\n";
        for (right, wrong) in [
            ("(mark {9})", "(mark 9)"),
            ("(markl {9})", "(markl 9)"),
            ("} 2 2", "}"),
        ] {
            assert_eq!(
                fixed(&source.replace(right, wrong), Target::Any, false),
                source,
                "seed {seed}"
            );
        }
    }
}

/// As an editor does it: any one fix, then any next.
#[test]
fn fixes_taken_one_at_a_time_keep_what_the_players_are_told() {
    let mut taken = 0;
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let source = clean(
            &mut rng,
            [Version::V2001, Version::Both, Version::Clang7][seed as usize % 3],
            Target::Any,
        );
        let safe = slipped(&mut rng, &source)
            .into_iter()
            .filter(|(mended, _)| *mended == Mended::Safely);
        let (_, wrong) = rng.choice(safe.collect::<Vec<_>>()).unwrap();
        let mut script = Script::of_text(&wrong, Target::Any);
        loop {
            let whole = Span::new(0, script.main().document.source().len());
            let options = Options {
                fixes: true,
                every_occurrence: true,
                only: Some(whole),
                ..Options::default()
            };
            let found = lints::check(&script, &options);
            let offered = found
                .iter()
                .flat_map(|found| &found.fixes)
                .filter(|fix| !fix.is_choice());
            let Some(fix) = rng.choice(offered.collect::<Vec<_>>()) else {
                break;
            };
            script = edited(&script, &fix.edits);
            taken += 1;
        }
        let expected = told(&Script::of_text(&source, Target::Any));
        assert!(
            told(&script) == expected,
            "seed {seed}:\n{wrong}\n{}",
            text(&script)
        );
    }
    assert!(taken > 80, "only {taken} fixes were taken");
}
