//! Rewrites keep what each player is told.

use coachlang_core::analysis::Script;
use coachlang_core::builder::build;
use coachlang_core::language::Target;
use coachlang_core::lints::fixing::{Fixed, fix};
use coachlang_core::lints::{self, Levels, Options};

use crate::support::generate::Generator;

use super::told::{awkward, told};

fn from_2001(seed: u64) -> Script {
    let mut g = Generator::new(seed);
    let region = |g: &mut Generator| {
        let [a, b, c, d] =
            [(); 4].map(|()| format!("(pt {} {})", g.rng.i8(-50..50), g.rng.i8(-30..30)));
        if g.rng.bool() {
            format!("(quad {a} {b} {c} {d})")
        } else {
            format!(
                "(arc {a} 0 45 {} {})",
                g.rng.i16(-180..360),
                g.rng.i16(..360).rem_euclid(360)
            )
        }
    };
    let messages = (0..8).map(|_| {
        let conditions = [
            format!("(pmode {})", g.pick("ki_out bko")),
            format!("(bpos {})", region(&mut g)),
            format!("(ppos opp {} {})", g.pick("{2} {} {3}"), region(&mut g)),
            "(not (bowner our {}))".into(),
        ];
        let actions = [
            format!("({} 7)", g.pick("mark markl htype")),
            format!("(pos {})", region(&mut g)),
        ];
        format!(
            "({} {} ({} (do our {{{}}} {})))\n",
            g.pick("advice info"),
            g.rng.u8(2..9),
            conditions[g.rng.usize(..4)],
            g.rng.u8(..12),
            actions[g.rng.usize(..2)]
        )
    });
    Script::of_text(&messages.collect::<String>(), Target::Any)
}

fn text(script: &Script) -> String {
    script.main().document.source().text()
}

#[test]
fn build_keeps_what_each_player_is_told() {
    let mut orders = 0;
    for (seed, script) in (0..60).flat_map(|seed| [(seed, awkward(seed)), (seed, from_2001(seed))])
    {
        let server = [Target::V19, Target::V19, Target::V11][seed as usize % 3];
        let run = || {
            build(&script, &Levels::default(), server)
                .unwrap_or_else(|errors| panic!("seed {seed}: {errors:?}"))
                .script()
        };
        let built = Script::of_text(&run(), server);
        assert_eq!(
            text(&built),
            run(),
            "seed {seed}: it is built differently each time"
        );
        assert!(
            !lints::check(&built, &Options::default())
                .iter()
                .any(|found| found.is_error()),
            "seed {seed}"
        );
        let expected = told(&script);
        assert!(
            told(&built) == expected,
            "seed {seed}:\n{}\n{}",
            text(&script),
            text(&built)
        );
        orders += expected.len();
    }
    assert!(orders > 5_000, "only {orders} orders were compared");
}

#[test]
fn safe_fixes_keep_the_meaning() {
    let mut fixes = 0;
    for (seed, script) in (0..30).flat_map(|seed| [(seed, awkward(seed)), (seed, from_2001(seed))])
    {
        let Some(Fixed {
            script: fixed,
            count,
        }) = fix(&script, &Options::default(), false).fixed
        else {
            continue;
        };
        fixes += count;
        assert!(
            told(&fixed) == told(&script),
            "seed {seed}:\n{}\n{}",
            text(&script),
            text(&fixed)
        );
    }
    assert!(fixes > 100, "only {fixes} fixes were tried");
}
