//! Recordings, `coachlang replay`, and the situations that `eval` and `draw` take from a match.

mod agreement;
mod blame;
mod command;
mod conduct;
mod reading;

use std::fmt::Write;

use serde_json::Value;

use crate::support::{Folder, repository};

/// A recording of version 5 between Red and Blue. Each frame is like the one before, but for what
/// is changed, and a player is on the pitch once he has been put somewhere.
#[derive(Clone)]
struct Film {
    text: String,
    time: u32,
    ball: (f64, f64),
    /// The state and the place of each, as in `l7`.
    players: std::collections::BTreeMap<String, (u32, (f64, f64))>,
}

impl Film {
    fn new() -> Self {
        Self {
            text: "ULG5\n(playmode 1 play_on)\n(team 1 Red Blue 0 0)\n".into(),
            time: 0,
            ball: (0.0, 0.0),
            players: Default::default(),
        }
    }

    fn line(&mut self, line: &str) -> &mut Self {
        writeln!(self.text, "{line}").unwrap();
        self
    }

    fn mode(&mut self, mode: &str) -> &mut Self {
        self.line(&format!("(playmode {} {mode})", self.time))
    }

    fn put(&mut self, player: &str, x: f64, y: f64) -> &mut Self {
        self.players.insert(player.into(), (1, (x, y)));
        self
    }

    fn state(&mut self, player: &str, state: u32) -> &mut Self {
        self.players.get_mut(player).unwrap().0 = state;
        self
    }

    /// The next cycle, with the ball there.
    fn ball(&mut self, x: f64, y: f64) -> &mut Self {
        (self.time, self.ball) = (self.time + 1, (x, y));
        self.again()
    }

    /// The same, after a kick.
    fn kick(&mut self, player: &str, x: f64, y: f64) -> &mut Self {
        self.state(player, 3).ball(x, y).state(player, 1)
    }

    /// Another frame of the same cycle.
    fn again(&mut self) -> &mut Self {
        let mut line = format!(
            "(show {} ((b) {} {} 0 0)",
            self.time, self.ball.0, self.ball.1
        );
        for (player, (state, (x, y))) in &self.players {
            let (side, number) = player.split_at(1);
            line += &format!(" (({side} {number}) 0 {state:#x} {x} {y} 0 0 0 0 (v h 90) (c 0 0))");
        }
        self.line(&(line + ")"))
    }

    fn ended(&self) -> String {
        format!(
            "{}(msg {} 1 \"(result 1 Red_0-vs-Blue_0)\")\n",
            self.text, self.time
        )
    }

    /// The JSON of a replay for Red.
    fn replay(&self, script: &str) -> Value {
        let folder = Folder::with(&[("a.clang", script), ("a.rcg", &self.ended())]);
        json(&folder, "a.clang a.rcg --team Red")
    }
}

fn json(folder: &Folder, args: &str) -> Value {
    let run = folder.run(&format!("replay {args} --format json"));
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}{}", run.out, run.err))
}

/// As in `Attack 12 from 3, Lead 0`.
fn held(report: &Value) -> String {
    let row = |rule: &Value| {
        let first = rule["first"].as_u64().map(|first| format!(" from {first}"));
        let name = rule["name"].as_str().unwrap();
        format!("{name} {}{}", rule["held"], first.unwrap_or_default())
    };
    Vec::from_iter(report["rules"].as_array().unwrap().iter().map(row)).join(", ")
}

/// A script with a rule for each pair of a name and a body, all switched on.
fn rules(rules: &[(&str, &str)]) -> String {
    let define =
        |(name, body): &(&str, &str)| format!("(define (definerule {name} direc ({body})))\n");
    String::from_iter(rules.iter().map(define)) + "(rule (on all))\n"
}

/// One that rcssserver 19.0.0 wrote, as it lies gzipped.
fn recorded(version: &str) -> Vec<u8> {
    std::fs::read(repository().join(format!("tests/cases/recordings/{version}.rcg.gz"))).unwrap()
}
