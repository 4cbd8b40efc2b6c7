//! An advisor that hears anything, and forgets often, tells what a whole program does.

#![no_main]

use coachlang_core::advisor::{Advisor, Error, Heard, Situation, Target, Team, Vec2};
use coachlang_core::model::{Dialect, Document};
use coachlang_core::program::{Doubt, Program};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut advisor, mut program) = (Advisor::new(), Program::default());
    assert!(!matches!(
        Advisor::new().hear(bytes),
        Err(Error::Internal(_))
    ));
    let mut situation = Situation {
        ball: Some(Vec2::new(1.0, 2.0)),
        mode: "play_on".parse().ok(),
        owner: "our:7".parse().ok(),
        ..Situation::default()
    };
    let text = coachlang_fuzz::script(bytes).replace('\0', "\n");
    let padding = " ".repeat(3_000);
    for (time, line) in (0..).zip(text.lines()) {
        match advisor.hear(format!("(hear {time} online_coach_left {padding}{line})")) {
            Ok(Heard::Advice) => {
                let document = Document::new(line);
                let dialect = Dialect::of(&document, Target::V11);
                program.apply(&document.messages()[0], dialect, time);
            }
            Err(Error::Internal(reason)) => panic!("{reason}"),
            _ => {}
        }

        situation.time = Some(time);
        let mut evaluator = program.evaluator();
        let expected = evaluator.evaluate(&situation).orders().filter(|order| {
            (order.team, order.player, order.is_model) == (Team::Our, 7, false)
                && order.doubt.is_none_or(Doubt::is_not_finite)
        });
        let mut expected = Vec::from_iter(expected.map(|order| order.text()));
        let found = advisor.orders(7, &situation).unwrap().iter();
        let mut found = Vec::from_iter(found.map(|order| order.text.clone()));
        expected.sort();
        found.sort();
        assert_eq!(found, expected);
    }
});
