//! `test` and `survey`, each as a whole run of the binary.

use std::fmt::Write;
use std::process::Command;

use fastrand::Rng;

use crate::support::generate::Generator;
use crate::support::{BINARY, Folder};
use crate::{Args, percentile, row, table, time};

pub fn tactics(args: &Args) {
    table("Tests and surveys", &["job", "result", "median ms"]);
    for (columns, rows) in [(6, 5), (25, 20)] {
        let count = columns * rows;
        let folder = Folder::with(&[
            ("zones.clang", &zones(columns, rows, 0.0)),
            ("overlapping.clang", &zones(columns, rows, 1.0)),
            ("random.clang", &Generator::new(args.seed).rules(count)),
            ("zones.test.toml", &tests(columns, rows, args.seed)),
        ]);
        let measure = |job: &str, args: &str| {
            let run = folder.run(args);
            let said = if args == "test" { run.out } else { run.err };
            let result = said
                .lines()
                .find(|it| it.starts_with("Found") || it.starts_with("1000 "));
            let mut command = Command::new(BINARY);
            command.args(args.split(' ')).current_dir(folder.path(""));
            let times = Vec::from_iter((0..5).map(|_| time(&mut command)));
            row(&[
                format!("{job}, {count} rules"),
                result.unwrap().into(),
                format!("{:.0}", percentile(times, 0.5)),
            ]);
        };
        measure("1,000 tests", "test");
        measure("survey of zones", "survey zones.clang");
        measure("survey of zones that overlap", "survey overlapping.clang");
        measure("survey of random rules", "survey random.clang");
    }
}

/// The x and y of a zone's first corner, and then its size.
fn zone(columns: usize, rows: usize, index: usize) -> [f64; 4] {
    let (length, width) = (110.0 / columns as f64, 70.0 / rows as f64);
    let (column, row) = ((index % columns) as f64, (index / columns) as f64);
    [column * length - 55.0, row * width - 35.0, length, width]
}

/// How a player stands to half the ball's position, in a zone.
fn offset(index: usize, player: usize) -> [f64; 2] {
    [
        (player * 3 + index % 7) as f64 - 20.0,
        (player * 2) as f64 - 12.0,
    ]
}

/// A rule for each zone of the pitch, which places all eleven. A zone yields its first two edges to
/// its neighbours, unless it reaches past them by `overlap`.
fn zones(columns: usize, rows: usize, overlap: f64) -> String {
    let mut script = String::new();
    for index in 0..columns * rows {
        let [x, y, _, _] = zone(columns, rows, index);
        let far = |step: usize, axis: usize, is_last: bool| match is_last {
            true => 60.0,
            false => zone(columns, rows, index + step)[axis] + overlap,
        };
        let to_x = far(1, 0, index % columns == columns - 1);
        let to_y = far(columns, 1, index / columns == rows - 1);
        let mut condition = format!("(bpos (rec (pt {x} {y}) (pt {to_x} {to_y})))");
        if overlap == 0.0 {
            condition = format!(
                "(and {condition} (not (bpos (reg (rec (pt {x} -60) (pt {x} 60)) (rec (pt -60 {y}) (pt 60 {y}))))))"
            );
        }
        let orders = String::from_iter((1..=11).map(|player| {
            let [x, y] = offset(index, player);
            format!(" (do our {{{player}}} (pos ((pt ball) * (pt 0.5 0.5) + (pt {x} {y}))))")
        }));
        let _ = writeln!(
            script,
            "(define (definerule Z{index} direc ({condition}{orders})))"
        );
    }
    script + "(rule (on all))\n"
}

/// Each has one expectation of every kind.
fn tests(columns: usize, rows: usize, seed: u64) -> String {
    let (mut random, mut file) = (
        Rng::with_seed(seed),
        "script = \"zones.clang\"\n".to_owned(),
    );
    for number in 0..1000 {
        let (index, player) = (random.usize(..columns * rows), random.usize(1..=11));
        let ([x, y, length, width], [dx, dy]) = (zone(columns, rows, index), offset(index, player));
        let (x, y) = (x + length * (0.1 + 0.8 * random.f64()), y + width * 0.5);
        let (to_x, to_y, other) = (x / 2.0 + dx, y / 2.0 + dy, (index + 1) % (columns * rows));
        let _ = write!(
            file,
            "\n[[test]]\nname = \"test {number}\"\nball = [{x}, {y}]\nmode = \"play_on\"\n\
             told = [\"(do our {{{player}}} (pos (pt {to_x:.3} {to_y:.3})))\"]\n\
             not-told = [\"(do our {{{player}}} (shoot))\"]\nholds = [\"Z{index}\"]\nfails = [\"Z{other}\"]\n"
        );
    }
    file
}
