#![no_main]
//! Any text can be read and run as a test file. Its spans lie in it, and a mistake never passes.

use std::sync::LazyLock;

use coachlang_core::analysis::Script;
use coachlang_core::language::Target;
use coachlang_core::testing::{Status, TestFile};

static SCRIPT: LazyLock<Script> = LazyLock::new(|| {
    let text = r#"(define (definer "Box" (rec (pt 0 0) (pt 9 9))) (defined "a" (do our {4} (hold))))
        (define (definerule R direc ((bowner our {X}) ((bpos "Box") (do our {X} (shoot)) "a"))))
        (rule (on all))"#;
    Script::of_text(text, Target::Any)
});

/// What each part of the input is put between, so that mutations reach past the TOML.
const FRAMES: [[&str; 2]; 12] = [
    ["", ""],
    ["[[test]]\nname = 'a", "'\n"],
    ["told = ['", "']\n"],
    ["told = ['''(do our {4} ", ")''']\n"],
    ["not-told = [\"", "\"]\n"],
    ["not-told = [\"\"\"(do our {0} (pos ", "))\"\"\"]\n"],
    ["holds = [\"R", "\"]\n"],
    ["fails = ['", "']\n"],
    ["ball = [1", ", 2]\n"],
    ["owner = 'our:4", "'\n"],
    ["players = ['opp:", "']\n"],
    ["tolerance = ", "\n"],
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parts = bytes
        .split(|byte| *byte == 0)
        .filter_map(<[u8]>::split_first);
    let text = String::from_iter(parts.map(|(frame, inside)| {
        FRAMES[usize::from(*frame) % FRAMES.len()].join(&coachlang_fuzz::script(inside))
    }));
    let file = TestFile::read(&text);
    let run = file.run(&SCRIPT, &Default::default(), |_| true);
    for found in run.diagnostics() {
        assert!(text.get(found.span.range()).is_some(), "{text:?} {found:?}");
    }
    for mention in file.mentions() {
        let written = &text[mention.span.range()];
        assert!(
            written == mention.name || written.contains('\\'),
            "{text:?} {mention:?}"
        );
    }
    let passes =
        !run.outcomes.is_empty() && run.outcomes.iter().all(|it| it.status == Status::Passed);
    assert_eq!(passes, run.diagnostics().is_empty(), "{text:?}");
    assert!(!passes || file.mistakes().is_empty(), "{text:?}");
});
