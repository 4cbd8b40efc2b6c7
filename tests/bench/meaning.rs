//! Evaluation, beside the released evaluator, and on scripts that are made to hurt it.

use std::process::Command;
use std::time::Instant;

use coachlang_core::analysis::{Script, Situation};
use coachlang_core::language::Target;
use coachlang_core::program::Program;

use crate::batch::measure;
use crate::support::generate::Generator;
use crate::support::{Folder, hostile, repository};
use crate::{Args, build_release, percentile, row, table};

pub fn meaning(args: &Args) {
    speed(args);
    hard_scripts();
}

/// One a line: the mode, the owner, the time, the ball and each player, as `eval` takes them.
fn situations(seed: u64) -> String {
    let mut g = Generator::new(seed);
    let place = |g: &mut Generator| format!("{},{}", g.rng.i8(-52..=52), g.rng.i8(-34..=34));
    let mut lines = String::new();
    for time in 0..500 {
        let (mode, team) = (g.pick("play_on play_on play_on ki_our"), g.pick("our opp"));
        lines += &format!(
            "{mode} {team}:{} {time} {}",
            g.rng.u8(1..=11),
            place(&mut g)
        );
        for (team, number) in (1..=11).flat_map(|number| [("our", number), ("opp", number)]) {
            lines += &format!(" {team}:{number}={}", place(&mut g));
        }
        lines.push('\n');
    }
    lines
}

/// Microseconds for a situation.
fn ours(script: &str, situations: &str) -> f64 {
    let read = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        Situation {
            mode: words[0].parse().ok(),
            owner: words[1].parse().ok(),
            time: words[2].parse().ok(),
            ball: Situation::parse_point(words[3]).ok(),
            score: Some((1, 0)),
            players: words[4..]
                .iter()
                .flat_map(|word| Situation::parse_placed_player(word))
                .collect(),
        }
    };
    let situations: Vec<_> = situations.lines().map(read).collect();
    let program = Program::of(&Script::of_text(script, Target::Any));
    let (mut evaluator, start) = (program.evaluator(), Instant::now());
    for situation in &situations {
        std::hint::black_box(evaluator.evaluate(situation));
    }
    start.elapsed().as_secs_f64() * 1e6 / situations.len() as f64
}

/// Builds `released/main.rs` against a checkout of 0.1.0.
fn released(checkout: &str) -> std::path::PathBuf {
    let (folder, server) = (
        repository().join("target/released"),
        std::path::absolute(checkout).unwrap().join("server"),
    );
    let main = repository().join("tests/bench/released/main.rs");
    let manifest = format!(
        "package = {{ name = \"released\", edition = \"2024\" }}\nworkspace = {{}}\nbin = [{{ name = \"released\", path = {main:?} }}]\n\
         dependencies = {{ coachlang = {{ path = {server:?} }}, mimalloc = \"*\" }}\nprofile.release = {{ lto = \"fat\", codegen-units = 1 }}\n"
    );
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    std::fs::copy(
        server.with_file_name("Cargo.lock"),
        folder.join("Cargo.lock"),
    )
    .unwrap();
    build_release(&folder, "released")
}

fn speed(args: &Args) {
    let (peer, situations) = (
        args.released.as_deref().map(released),
        situations(args.seed),
    );
    table(
        "One evaluation, in a full situation; median of 5 runs over 500 situations",
        &["rules", "coachlang", "0.1.0", "ratio"],
    );
    for rules in [30, 500, 5_000] {
        let script = Generator::new(args.seed).rules(rules);
        let folder = Folder::with(&[("script", &script), ("situations", &situations)]);
        let (mut mine, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..5 {
            mine.push(ours(&script, &situations));
            theirs.push(peer.as_ref().map_or(f64::NAN, |peer| {
                let output = Command::new(peer)
                    .current_dir(folder.path(""))
                    .output()
                    .unwrap();
                String::from_utf8_lossy(&output.stdout)
                    .trim()
                    .parse()
                    .unwrap()
            }));
        }
        let (mine, theirs) = (percentile(mine, 0.5), percentile(theirs, 0.5));
        row(&[
            rules.to_string(),
            format!("{mine:.1} µs"),
            format!("{theirs:.0} µs"),
            format!("{:.1}×", theirs / mine),
        ]);
    }
}

fn hard_scripts() {
    let players: String = (1..=11)
        .map(|n| format!(" --player our:{n}={},{}", 4 * n - 20, 7 * n % 23 - 10))
        .collect();
    let commands = ["eval", "eval --format json", "draw"]
        .map(|command| format!("{command} --ball=1,1 --owner our:1{players}"));
    let commands = [
        &commands[0],
        &commands[1],
        &commands[2],
        "check --unsafe-fixes",
    ];
    table(
        "Scripts that are hard to evaluate or to fix",
        &[
            "script",
            "`eval`",
            "`eval` as JSON",
            "`draw`",
            "`--unsafe-fixes`",
        ],
    );
    for (name, text) in [
        ("six variables in points", hostile::six_variables()),
        ("100 searches past the limit", hostile::endless_search(100)),
        (
            "100 rules with orders past the limit",
            hostile::endless_orders(100),
        ),
        (
            "a region of 2¹³ copies, used 800 times",
            hostile::region_diamond(),
        ),
        (
            "a condition of 2¹⁴ copies, used 200 times",
            hostile::condition_diamond(),
        ),
        (
            "the same with a variable, used 800 times",
            hostile::variable_diamond(),
        ),
    ] {
        let cells = commands.map(|command| {
            let (time, peak) = measure(
                &Folder::with(&[("a.clang", &text)]),
                &format!("{command} a.clang"),
            );
            format!("{time:.0} ms, {peak:.0} MB")
        });
        row(&[&[name.to_owned()], &cells[..]].concat());
    }
}
