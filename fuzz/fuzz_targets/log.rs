#![no_main]
//! Any log is read under any parameters, each span lies in it, and messages are relayed in order.

use coachlang_core::language::Target;
use coachlang_core::lints::Levels;
use coachlang_core::logs::{self, Options};
use coachlang_core::relay::Parameters;

/// What the bytes from 128 on stand for, so that most inputs have records.
const PIECES: [&str; 24] = [
    "\n0,1\t",
    "\n1,0\t",
    "\n300,0\t",
    "\n300,9\t",
    "\n4294967295,0\t",
    "Recv A_Coach: ",
    "Recv B_Coach: ",
    "Recv A_1: ",
    "Recv A_2: ",
    "Recv Coach: (change_mode goal_l)",
    "(referee play_on)",
    "(referee kick_in_l)",
    "(referee red_card_l_2)",
    "(init A (version 6))",
    "(init A (version 18))",
    "(clang (ver 7 8))",
    "(clang (ver 8 8))",
    "(bye)",
    "(say (rule (on R)))",
    "(say (define (definerule R direc ((true) \"é\"))))",
    "(say (advice (9 (true) (do our {1} (shoot)))))",
    "(say (freeform \"a\"))",
    "(say (define ",
    "\r\n",
];

libfuzzer_sys::fuzz_target!(|input: ([i8; 17], &[u8])| {
    let (values, bytes) = input;
    let mut text = String::new();
    for &byte in bytes {
        match byte {
            0..128 => text.push(byte.into()),
            // Fills the record as far as the logger does.
            255 => {
                let body = text.rsplit('\t').next().unwrap_or_default().len();
                text += &" ".repeat(8191_usize.saturating_sub(body));
            }
            _ => text += PIECES[usize::from(byte) % PIECES.len()],
        }
    }
    let parameters = Parameters::with(|name| {
        let sum: usize = name.bytes().map(usize::from).sum();
        Some(match values[sum % values.len()] {
            0 => return None,
            i8::MAX => f64::MAX,
            value => f64::from(value / 2),
        })
    });
    let options = Options {
        target: Target::V19,
        parameters: Some(&parameters),
        levels: &Levels::default(),
    };
    for found in logs::check_text(&text, options).unwrap_or_default() {
        assert!(text.get(found.span.range()).is_some(), "{text:?} {found:?}");
    }
    for team in logs::deliveries(text.as_bytes(), Target::V19, &parameters)
        .unwrap_or_default()
        .teams
    {
        assert!(
            team.messages.is_sorted_by_key(|message| message.line),
            "{text:?}"
        );
    }
    let _ = logs::check(bytes, options, |record, found| {
        record.text[found.span.range()].len()
    });
});
