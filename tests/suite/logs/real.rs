//! Logs of rcssserver 19, beside what it really answered and relayed.

use std::collections::BTreeSet;
use std::io::BufReader;
use std::path::PathBuf;

use coachlang_core::analysis::Script;
use coachlang_core::language::Target;
use coachlang_core::logs;
use coachlang_core::print::wire;
use coachlang_core::relay::Parameters;

use crate::support::{repository, run_in};

fn shared(path: &str) -> PathBuf {
    repository().join("../shared").join(path)
}

#[test]
#[ignore = "needs ../shared/matches"]
fn each_reply_is_predicted_with_its_cycle() {
    for name in ["coached", "short-json"] {
        let replies =
            std::fs::read_to_string(shared(&format!("matches/{name}.replies.tsv"))).unwrap();
        let rows = replies
            .lines()
            .skip(1)
            .map(|row| Vec::from_iter(row.split('\t')));
        let real: BTreeSet<_> = rows
            .filter(|row| row[3] != "(ok say)")
            .map(|row| {
                format!(
                    "{} cycle {}, team Red: the server answered `{}`",
                    row[0], row[1], row[3]
                )
            })
            .collect();
        let run = run_in(
            &shared("matches"),
            &format!("check --format json {name}.rcl.gz"),
            "",
        );
        let mut predicted = BTreeSet::new();
        for row in run.rows().iter().filter(|row| row["group"] == "refused") {
            let (start, _) = row["message"].as_str().unwrap().split_once(")`").unwrap();
            predicted.insert(format!("{} {start})`", row["line"]));
        }
        assert_eq!(predicted, real);
    }
}

#[test]
#[ignore = "needs ../shared/matches"]
fn each_line_that_a_player_heard_is_predicted_with_its_cycle() {
    let file = std::fs::File::open(shared("matches/coached.rcl.gz")).unwrap();
    let reader = BufReader::new(flate2::read::GzDecoder::new(file));
    let teams = logs::deliveries(reader, Target::V19, &Parameters::default())
        .unwrap()
        .teams;
    assert_eq!([&teams[0].name, &teams[1].name], ["Red", "Blue"]);
    let heard = teams[0].messages.iter().map(|message| {
        let script = Script::of_text(&message.text, Target::V19);
        let text = match message.hearing.understood.has(11) {
            true => wire::relayed(script.roots().next().unwrap().unwrapped(), Target::V19),
            false => "(unsupported_clang)".into(),
        };
        format!("(hear {} online_coach_left {text})", message.relayed.time)
    });
    let real = std::fs::read_to_string(shared("matches/coached.heard.txt")).unwrap();
    assert_eq!(Vec::from_iter(heard), Vec::from_iter(real.lines()));
}

#[test]
#[ignore = "needs ../shared/real"]
fn what_the_server_garbles_is_found() {
    let run = run_in(
        &shared("real"),
        "check --format json coach-commands.rcl",
        "",
    );
    let found = run.column("line").into_iter().zip(run.column("code"));
    let found: Vec<_> = found.map(|(line, code)| format!("{line} {code}")).collect();
    assert_eq!(
        found,
        [
            "8 not-understood",
            "8 named-condition",
            "9 not-understood",
            "9 quad",
            "10 unum-range",
            "10 mixed-versions",
            "15 invalid-character",
            "17 not-understood",
            "18 not-understood",
            "18 undefined-name",
            "18 undefined-name"
        ]
    );
}
