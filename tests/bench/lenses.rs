//! Lenses and tests that follow keystrokes, and what they cost the diagnostics.

use std::time::Instant;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::editing::capabilities;
use crate::replay::tactics;
use crate::support::Folder;
use crate::support::client::{Client, position, position_at, uri};
use crate::{Args, percentile, row, table};

const KEYSTROKES: usize = 200;
/// Each keystroke changes the digit, and with it the verdict of every test.
const RULE: &str = "(define (definerule Late direc ((time > 1) (do our {9} (hold)))))\n";
const TEST: &str = "[[test]]\nname = \"late\"\ntime = 2\nholds = [\"Late\"]\n";

#[derive(Clone, Copy, PartialEq)]
enum Follower {
    Nothing,
    Lenses,
    Tests,
}

pub fn lenses(args: &Args) {
    let Some(recording) = &args.recording else {
        return println!("\nLenses need `--recording FILE`.");
    };
    let script = RULE.to_owned() + &tactics(&mut Rng::with_seed(args.seed), 29);
    table(
        "Milliseconds from a keystroke in a script of 30 rules: the median, and the 95th percentile",
        &[
            "with",
            "to the script's diagnostics",
            "to the lenses or the tests",
        ],
    );
    for (name, follower) in [
        ("nothing else", Follower::Nothing),
        ("lenses on the whole match", Follower::Lenses),
        ("100 tests", Follower::Tests),
    ] {
        let cells = type_in(&script, recording, follower).map(|samples| match samples.is_empty() {
            true => String::new(),
            false => {
                let [median, high] = [0.5, 0.95].map(|share| percentile(samples.clone(), share));
                format!("{median:.2}, {high:.2}")
            }
        });
        row(&[&[name.to_owned()], &cells[..]].concat());
    }
}

/// The times to the diagnostics, and to what follows them.
fn type_in(script: &str, recording: &str, follower: Follower) -> [Vec<f64>; 2] {
    let folder = Folder::with(&[("team.clang", script)]);
    let [team, tests] = ["team.clang", "team.test.toml"].map(|name| uri(&folder.path(name)));
    let is_tested = |message: &Value| message["params"]["uri"] == tests;
    if follower == Follower::Tests {
        folder.write(
            "team.test.toml",
            "script = \"team.clang\"\n".to_owned() + &TEST.repeat(100),
        );
    }
    let mut capabilities = capabilities();
    capabilities["experimental"]["matchChosen"] = true.into();
    let mut client = Client::start(&[&folder.path("")], capabilities);
    client.open(&team, script);
    client.diagnostics();
    if follower == Follower::Lenses {
        let wish = json!({"uri": uri(&std::path::absolute(recording).unwrap()), "side": "left"});
        let command = json!({"command": "coachlang.setMatch", "arguments": [wish]});
        client.request("workspace/executeCommand", command);
        client.wait(|message| message["method"] == "coachlang/matchChosen");
    } else if follower == Follower::Tests {
        client.wait(is_tested);
    }

    let (start, end) = (
        position(RULE, "1)"),
        position_at(RULE, RULE.find("1)").unwrap() + 1),
    );
    let (mut checked, mut followed) = (Vec::new(), Vec::new());
    for digit in ["3", "1"].into_iter().cycle().take(KEYSTROKES) {
        // Otherwise the server would be asleep in some rows, and awake in others.
        std::thread::sleep(std::time::Duration::from_millis(20));
        let typed = Instant::now();
        let since = |client: &Client| (client.arrived - typed).as_secs_f64() * 1e3;
        client.edit(&team, &start, &end, digit);
        let asked = (follower == Follower::Lenses).then(|| {
            client.send(
                "textDocument/codeLens",
                json!({"textDocument": {"uri": team}}),
            )
        });
        client.diagnostics();
        checked.push(since(&client));
        if let Some(id) = asked {
            assert_eq!(client.response(id)["result"].as_array().unwrap().len(), 30);
            followed.push(since(&client));
        } else if follower == Follower::Tests {
            client.wait(is_tested);
            followed.push(since(&client));
        }
    }
    [checked, followed]
}
