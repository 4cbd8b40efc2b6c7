#![no_main]
//! Any bytes are read or refused, a cut loses only later frames, and any frames can be replayed.

use std::sync::LazyLock;

use coachlang_core::analysis::Script;
use coachlang_core::language::Target;
use coachlang_core::program::Program;
use coachlang_core::recording::{Match, Recording, Side};
use coachlang_core::replay::{Advice, replay};

const SCRIPT: &str = "
(define
  (definerule Near direc
    ((and (bowner opp {X}) (ppos our {0} 3 4 (arc (pt opp X) 1 5 10 200)) (time > 900) (goal_diff < 0))
     (do our {2} (mark {X}))))
  (definerule All direc
    ((not (bpos (tri (pt 0 0) (pt our 1) (pt 9 9))))
     (do our {0} (pos (pt ball)) (markl {1}) (pass {2}) (shoot))
     (dont our {0} (pass (quad (pt 0 0) (pt 9 0) (pt ball) (pt 0 9)))))))
(rule (on all))";

static TACTICS: LazyLock<(Script, Program)> = LazyLock::new(|| {
    let script = Script::of_text(SCRIPT, Target::V11);
    let program = Program::of(&script);
    (script, program)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(game) = Recording::open(bytes).map(Match::read) else {
        return;
    };
    let cut = Recording::open(&bytes[..bytes.len() / 2]);
    let earlier = Vec::from_iter(cut.into_iter().flatten());
    // A line that is cut where its brackets happen to balance may pass for a frame.
    assert!(
        game.frames
            .starts_with(&earlier[..earlier.len().saturating_sub(1)])
    );

    let ((script, program), frames) = (&*TACTICS, game.frames.iter().copied());
    let report = replay(script, Advice::Whole(program), frames, Side::Right);
    assert_eq!(report.frames, game.frames.len() as u64);
    for rule in &report.rules {
        let shares = rule.timeline.shares(&report.timeline, 40);
        assert!(shares.iter().all(|share| (0.0..=1.0).contains(share)));
    }
});
