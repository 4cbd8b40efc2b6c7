//! `coachlang diff`, on the changes that people make and on those that cost it most.

use crate::batch::measure;
use crate::support::Folder;
use crate::support::generate::Generator;
use crate::{Args, percentile, row, table};

/// The first fixed corner in the second half of a script, 0.1 m farther along x.
fn with_corner_moved(script: &str) -> String {
    let (before, after) = script.split_at(script.len() / 2);
    let (between, after) = after.split_once("(bpos (rec (pt ").unwrap();
    let (x, after) = after.split_once(' ').unwrap();
    let x = x.parse::<f64>().unwrap() + 0.1;
    format!("{before}{between}(bpos (rec (pt {x:.1} {after}")
}

pub fn diff(args: &Args) {
    table(
        "`diff`; median of 3 runs",
        &[
            "rules",
            "compared with",
            "time",
            "differences",
            "exhaustive",
            "situations",
        ],
    );
    for rules in [30, 500] {
        let script = Generator::new(args.seed).rules(rules);
        let folder = Folder::with(&[("old.clang", &script)]);
        for (name, new) in [
            ("its build", folder.run("build old.clang").out),
            ("one corner moved by 0.1 m", with_corner_moved(&script)),
            (
                "an unrelated script",
                Generator::new(args.seed + 1).rules(rules),
            ),
            (
                "each `(pt ball)` times 1, which cannot be proved the same",
                script.replace("(pt ball)", "((pt ball) * (pt 1 1))"),
            ),
        ] {
            folder.write("new.clang", new);
            let command = "diff old.clang new.clang --format json";
            let times = Vec::from_iter((0..3).map(|_| measure(&folder, command).0));
            let found: serde_json::Value = serde_json::from_str(&folder.run(command).out).unwrap();
            row(&[
                rules.to_string(),
                name.into(),
                format!("{:.0} ms", percentile(times, 0.5)),
                found["differences"].as_array().unwrap().len().to_string(),
                found["exhaustive"].to_string(),
                found["tried"].to_string(),
            ]);
        }
    }
}
