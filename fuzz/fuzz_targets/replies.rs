//! Whatever a server sends, the coach keeps his order, claims no more than was confirmed, and shows
//! only text.

#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use coachlang_core::analysis::Script;
use coachlang_core::builder::build;
use coachlang_core::delivery::{Coach, Datagram, Ending, Options, Outgoing};
use coachlang_core::language::Target;
use coachlang_core::lints::Levels;

static SCRIPT: LazyLock<Vec<Outgoing>> = LazyLock::new(|| {
    let text = r#"(define (definerule A direc ((true) (do our {1} (hold)))))
        (rule (on A)) (advice (9 (true) (do our {1} (mark {2})))) (freeform "go") (delete A)"#;
    let script = Script::of_text(text, Target::V19);
    let built = build(&script, &Levels::default(), Target::V19).ok();
    Outgoing::all_of(&built.unwrap(), &["a".into()])
});

/// A line of one byte stands for one of these, so that the fuzzer soon gets into a match.
const KNOWN: [&str; 10] = [
    "(ok say)",
    "(think)",
    "(see_global 0 ((p \"A\" 1) 0 0))",
    "(see_global 4294967295 ((p \"A\" 2) 0 0))",
    "(clang (ver (p \"A\" 1) 7 8))",
    "(clang (ver (p \"A\" 2) 8 8))",
    "(hear 1 referee play_on)",
    "(error said_too_many_define_messages)",
    "(error cannot_say_freeform_while_playon)",
    "(server_param (clang_win_size 1)(freeform_wait_period 1e99)(half_time -1))",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options {
        team: "A".into(),
        server: "here".into(),
        players: 1,
        stays: true,
        patience: Duration::from_secs(15),
    };
    let mut coach = Coach::new(options, SCRIPT.clone());
    let (mut now, mut confirmations, mut has_defined) = (Duration::ZERO, 0, false);
    for line in String::from_utf8_lossy(bytes).split('\n') {
        let text = match line.as_bytes() {
            [byte] => KNOWN[usize::from(*byte) % KNOWN.len()],
            _ => line,
        };
        now += Duration::from_millis(300);
        confirmations += usize::from(Datagram::read(text, "A") == Some(Datagram::Accepted));
        coach.hear(text, now);
        for said in coach.step(now) {
            has_defined |= said.starts_with("(say (define");
            assert!(!said.starts_with("(say (rule") || (has_defined && confirmations > 0));
        }
    }
    coach.end(Ending::Interrupted);
    assert!(coach.outcome().delivered <= confirmations);
    let report = (coach.outcome()).report(coach.ending().unwrap(), coach.options());
    assert!(!(coach.take_notes().concat() + &report).contains(char::is_control));
});
