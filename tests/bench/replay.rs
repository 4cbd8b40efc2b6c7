//! Replays, beside a program that only reads the recording.

use std::io::{Read, Write};
use std::process::Command;
use std::time::Instant;

use coachlang_core::analysis::Script;
use coachlang_core::language::Target;
use coachlang_core::program::Program;
use coachlang_core::recording::{Match, Recording, Side};
use coachlang_core::replay::held;
use fastrand::Rng;
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};

use crate::batch::measure;
use crate::support::{BINARY, Folder};
use crate::{Args, percentile, row, table, time};

pub fn replay(args: &Args) {
    let Some(path) = &args.recording else {
        return println!("\nReplays need `--recording FILE`.");
    };
    let (given, mut plain) = (std::fs::read(path).unwrap(), Vec::new());
    if MultiGzDecoder::new(&given[..])
        .read_to_end(&mut plain)
        .is_err()
    {
        plain = given;
    }
    let mut zipped = GzEncoder::new(Vec::new(), Compression::default());
    zipped.write_all(&plain).unwrap();
    let script = tactics(&mut Rng::with_seed(args.seed), 30);
    let folder = Folder::with(&[("team.clang", &script)]);
    folder.write("match.rcg", &plain);
    folder.write("match.rcg.gz", zipped.finish().unwrap());

    let game = Match::read(Recording::open(&plain[..]).unwrap());
    in_memory(&script, &game);
    one_match(args, &folder);
    folders(&folder);
}

/// Rules of one to three conditions and directives, over regions that lie on the pitch.
pub fn tactics(rng: &mut Rng, rules: usize) -> String {
    let mut script = String::new();
    for number in 0..rules {
        let conditions = several(rng, condition);
        let directives = several(rng, |rng| {
            let verb = if rng.u8(..4) == 0 { "dont" } else { "do" };
            let players = several(rng, |rng| rng.u8(1..=11).to_string());
            format!("({verb} our {{{players}}} {})", action(rng))
        });
        script +=
            &format!("(define (definerule R{number} direc ((and {conditions}) {directives})))\n");
    }
    script + "(rule (on all))\n"
}

fn several(rng: &mut Rng, one: fn(&mut Rng) -> String) -> String {
    Vec::from_iter((0..rng.u8(1..=3)).map(|_| one(rng))).join(" ")
}

fn region(rng: &mut Rng) -> String {
    let (x, y, size) = (rng.i32(-50..30), rng.i32(-32..15), rng.i32(5..25));
    match rng.u8(..4) {
        0 => format!("(rec (pt {x} {y}) (pt {} {}))", x + size, y + size),
        1 => format!(
            "(tri (pt {x} {y}) (pt {} {y}) (pt {x} {}))",
            x + size,
            y + size
        ),
        2 => format!("(arc (pt {x} {y}) 0 {size} 0 {})", rng.i32(90..360)),
        _ => format!("(arc (pt ball) 0 {} 0 360)", size / 2),
    }
}

fn condition(rng: &mut Rng) -> String {
    match rng.u8(..8) {
        0 | 1 => format!("(bpos {})", region(rng)),
        2 => format!("(ppos opp {{0}} {} 11 {})", rng.u8(1..4), region(rng)),
        3 => format!("(ppos our {{X}} 1 11 {})", region(rng)),
        4 => "(playm play_on)".into(),
        5 => format!("(bowner {} {{0}})", rng.choice(["our", "opp"]).unwrap()),
        6 => format!("(time > {})", rng.u32(..5000)),
        _ => format!("(goal_diff > {})", rng.i32(-2..=1)),
    }
}

fn action(rng: &mut Rng) -> String {
    match rng.u8(..6) {
        0 => format!("(pos {})", region(rng)),
        1 => format!(
            "(pos ((pt ball) * (pt 0.5 0.3) + (pt {} 0)))",
            rng.i32(-20..20)
        ),
        2 => format!("(pass {})", region(rng)),
        3 => "(pass {7 8})".into(),
        4 => "(mark {9 10})".into(),
        _ => "(shoot)".into(),
    }
}

fn in_memory(script: &str, game: &Match) {
    table(
        "30 rules over a match in memory, as for the lenses; median of 11 runs",
        &["frames", "rules that never held", "time"],
    );
    let (mut times, mut never) = (Vec::new(), 0);
    for _ in 0..11 {
        let start = Instant::now();
        let rules = held(
            &Program::of(&Script::of_text(script, Target::Any)),
            game,
            Side::Left,
        );
        times.push(start.elapsed().as_secs_f64() * 1e3);
        never = rules.iter().filter(|rule| rule.frames == 0).count();
    }
    let time = format!("{:.1} ms", percentile(times, 0.5));
    row(&[game.frames.len().to_string(), never.to_string(), time]);
}

fn one_match(args: &Args, folder: &Folder) {
    table(
        "`replay` of one match with those rules, beside a reader; median of 11 runs",
        &["recording", "coachlang", "the reader", "ratio"],
    );
    for name in ["match.rcg", "match.rcg.gz"] {
        let mut ours = Command::new(BINARY);
        ours.args(["replay", "team.clang", name, "--side", "left"]);
        let mut reader = args.reader.as_deref().map(|reader| {
            let mut words = reader.split(' ');
            let mut command = Command::new(words.next().unwrap());
            command.args(words).arg(folder.path(name));
            command
        });
        let (mut mine, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..11 {
            mine.push(time(ours.current_dir(folder.path(""))));
            theirs.push(reader.as_mut().map_or(f64::NAN, time));
        }
        let (mine, theirs) = (percentile(mine, 0.5), percentile(theirs, 0.5));
        row(&[
            name.into(),
            format!("{mine:.0} ms"),
            format!("{theirs:.0} ms"),
            format!("{:.1}×", theirs / mine),
        ]);
    }
}

fn folders(folder: &Folder) {
    table(
        "`replay --format json` of a folder of gzipped matches",
        &["matches", "time", "for each", "peak memory"],
    );
    for count in [20, 200] {
        for number in 0..count {
            let link = folder.path(&format!("{count}/{number}.rcg.gz"));
            std::fs::create_dir_all(link.parent().unwrap()).unwrap();
            std::fs::hard_link(folder.path("match.rcg.gz"), link).unwrap();
        }
        let (time, peak) = measure(
            folder,
            &format!("replay team.clang {count} --side left --format json"),
        );
        row(&[
            count.to_string(),
            format!("{:.1} s", time / 1e3),
            format!("{:.0} ms", time / f64::from(count)),
            format!("{peak:.0} MB"),
        ]);
    }
}
