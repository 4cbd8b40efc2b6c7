//! One player's orders, from C and from Python, and what it costs to hear for a long time.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use coachlang_core::advisor::Advisor;

use crate::support::generate::Generator;
use crate::support::{Folder, repository};
use crate::{Args, percentile, row, table};

pub fn library(args: &Args) {
    orders(args);
    hearing();
}

fn run(command: &mut Command) -> String {
    let output = command.current_dir(repository()).output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {complaint}");
    String::from_utf8(output.stdout).unwrap()
}

/// Builds both as a user would, and gives the commands that time them.
fn programs(folder: &Path) -> [Command; 2] {
    let (cmake, python) = (folder.join("cmake"), folder.join("python/bin/python"));
    let target = repository().join("target/bindings/cargo");
    run(Command::new("cmake")
        .args(["-S", "tests/bindings", "-DCMAKE_BUILD_TYPE=Release", "-B"])
        .arg(&cmake)
        .arg(format!("-DCOACHLANG_TARGET_DIR={}", target.display())));
    run(Command::new("cmake")
        .arg("--build")
        .arg(&cmake)
        .args(["--target", "speed"]));
    run(Command::new("python3")
        .args(["-m", "venv"])
        .arg(folder.join("python")));
    run(Command::new(&python)
        .args(["-m", "pip", "install", "."])
        .env("CARGO_TARGET_DIR", target));
    let mut timed = Command::new(python);
    timed.arg("tests/bindings/speed.py");
    [Command::new(cmake.join("speed")), timed]
}

fn orders(args: &Args) {
    let mut programs = programs(&repository().join("target/bindings"));
    table(
        "One player's orders, each time in a new situation with all 22 players; median of 5 runs",
        &["rules", "orders a player", "from C", "from Python"],
    );
    for rules in [30, 500] {
        let folder = Folder::with(&[("script", &Generator::new(args.seed).rules(rules))]);
        let mut told = 0.0;
        let cells = programs.each_mut().map(|program| {
            let mut times = Vec::new();
            for _ in 0..5 {
                let printed = run(program.stdin(File::open(folder.path("script")).unwrap()));
                let (time, count) = printed.trim().split_once(' ').unwrap();
                times.push(time.parse().unwrap());
                told = count.parse().unwrap();
            }
            format!("{:.1} µs", percentile(times, 0.5))
        });
        row(&[&[rules.to_string(), format!("{told:.1}")], &cells[..]].concat());
    }
}

fn hearing() {
    table(
        "Hearing a coach who redefines one of 30 rules and gives advice in every cycle",
        &["messages before", "mean of the next 3,000", "slowest"],
    );
    let (mut advisor, mut times) = (Advisor::new(), Vec::new());
    for cycle in 0..101_000 {
        let (name, order) = (
            cycle % 30,
            format!("(do our {{7}} (pos (pt {} 0)))", cycle % 50),
        );
        for message in [
            format!("(define (definerule R{name} direc ((playm play_on) {order})))"),
            format!("(rule (on R{name}))"),
            format!("(advice (20 (true) {order}))"),
        ] {
            let datagram = format!("(hear {cycle} online_coach_left {message})");
            let start = Instant::now();
            advisor.hear(datagram).unwrap();
            times.push(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    for before in [0, 30_000, 300_000] {
        let next = &times[before..before + 3_000];
        row(&[
            before.to_string(),
            format!("{:.0} µs", next.iter().sum::<f64>() / next.len() as f64),
            format!("{:.0} µs", percentile(next.to_vec(), 1.0)),
        ]);
    }
}
