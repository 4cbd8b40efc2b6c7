//! `check` on many files, and on a long log.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::client::Client;
use crate::support::generate::{Generator, SHAPES, Shape};
use crate::support::{BINARY, Folder};
use crate::{Args, percentile, row, table, time};

pub fn batch(args: &Args) {
    table(
        "`check` on 100 scripts, 10 MB; median of 5",
        &["shape", "coachlang", "rcssserver", "ratio"],
    );
    for shape in SHAPES {
        let folder = Folder::with(&[]);
        let names: Vec<_> = (0..100).map(|n| format!("{n}.clang")).collect();
        for (seed, name) in (args.seed * 1000..).zip(&names) {
            folder.write(name, Generator::new(seed).script(shape, 100_000));
        }
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..5 {
            ours.push(time(
                Command::new(BINARY)
                    .arg("check")
                    .current_dir(folder.path("")),
            ));
            let baseline = args
                .rcssserver
                .as_ref()
                .map(|command| format!("{command} {}", names.join(" ")));
            theirs.push(baseline.map_or(f64::NAN, |line| {
                time(
                    Command::new("sh")
                        .args(["-c", &line])
                        .current_dir(folder.path("")),
                )
            }));
        }
        let (ours, theirs) = (percentile(ours, 0.5), percentile(theirs, 0.5));
        row(&[
            format!("{shape:?}"),
            format!("{:.1} MB/s", 1e4 / ours),
            format!("{:.1} MB/s", 1e4 / theirs),
            format!("{:.2}×", theirs / ours),
        ]);
    }
}

pub fn log(args: &Args) {
    table(
        "`check` on a log of 100 MB",
        &["share of coach messages", "time", "peak memory"],
    );
    let script = Generator::new(args.seed).script(Shape::Errors, 10_000_000);
    for commands_between in [0, 500] {
        let commands = "70,0\tRecv Team_7: (dash 100)(turn_neck 20)\n".repeat(commands_between);
        let mut log = String::new();
        for message in script.lines().filter(|line| line.starts_with('(')).cycle() {
            log.extend(["70,0\tRecv Team_Coach: ", message, "\n", &commands]);
            if log.len() > 100_000_000 {
                break;
            }
        }
        let folder = Folder::with(&[("match.rcl", &log)]);
        let (time, peak) = measure(&folder, "check match.rcl");
        row(&[
            (if commands_between == 0 { "all" } else { "1%" }).into(),
            format!("{:.1} s", time / 1e3),
            format!("{peak:.0} MB"),
        ]);
    }
}

/// The milliseconds and the peak megabytes of one of our commands.
pub fn measure(folder: &Folder, args: &str) -> (f64, f64) {
    let (start, mut command) = (Instant::now(), Command::new(BINARY));
    command.args(args.split(' ')).current_dir(folder.path(""));
    let (mut client, mut peak) = (Client::spawn(command.stderr(Stdio::null())), 0.0);
    while client.process.try_wait().unwrap().is_none() {
        peak = client.memory("VmHWM").unwrap_or(peak);
        std::thread::sleep(Duration::from_micros(500));
    }
    (start.elapsed().as_secs_f64() * 1e3, peak)
}
