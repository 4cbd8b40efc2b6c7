//! The command, as a team's coach.

use std::fs::File;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::network::Network;
use super::pitch::{Loopback, PATIENCE, Pitch, Socket, on_pitch};
use super::{TEAM, as_relayed, build, orders};
use crate::support::{BINARY, Folder};

const BOTH: Option<(u32, u32)> = Some((7, 8));

const SCRIPT: &str = r#"(define (definer "Spot" (pt 1 2)))
(define (definerule ProtectLead direc ((true) (do our {2} (pos "Spot")))))
(define (definerule Keep direc ((true) (do our {1} (hold)))))
(rule (on all))
"#;

struct Sending {
    child: Child,
    folder: Folder,
    start: Instant,
}

impl Sending {
    fn new(pitch: &dyn Pitch, script: &str, flags: &[&str]) -> Self {
        Self::of(pitch, Folder::with(&[("a.clang", script)]), flags)
    }

    fn of(pitch: &dyn Pitch, folder: Folder, flags: &[&str]) -> Self {
        let file = |name| File::create(folder.path(name)).unwrap();
        let port = pitch.port().to_string();
        let child = Command::new(BINARY)
            .args([
                "send", "a.clang", "--team", TEAM, "--wait", "600", "--port", &port,
            ])
            .args(flags)
            .current_dir(folder.path(""))
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::piped())
            .stdout(file("out"))
            .stderr(file("err"))
            .spawn();
        Self {
            child: child.unwrap(),
            folder,
            start: Instant::now(),
        }
    }

    #[track_caller]
    fn play_until(
        &mut self,
        pitch: &mut dyn Pitch,
        mut is_reached: impl FnMut(&mut Self, &dyn Pitch) -> bool,
    ) {
        while !is_reached(self, pitch) {
            assert!(
                self.start.elapsed() < PATIENCE,
                "{}",
                self.folder.read("err")
            );
            pitch.cycle();
        }
    }

    #[track_caller]
    fn says(&mut self, pitch: &mut dyn Pitch, text: &str) {
        self.play_until(pitch, |sending, _| {
            sending.folder.read("err").contains(text)
        });
    }

    /// Waits until a player has heard what tells him the same as `script`.
    #[track_caller]
    fn tells(&mut self, pitch: &mut dyn Pitch, number: u8, script: &str) {
        let (expected, mut compared) = (orders(script), 0);
        self.play_until(pitch, |_, pitch| {
            let heard = pitch.heard(number);
            std::mem::replace(&mut compared, heard.len()) < heard.len()
                && orders(&heard.concat()) == expected
        });
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// In one step, however long this thread is kept waiting.
    fn saves(&self, name: &str, text: &str) {
        self.folder.write("new", text);
        std::fs::rename(self.folder.path("new"), self.folder.path(name)).unwrap();
    }

    fn types(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// The exit status and the last line.
    #[track_caller]
    fn finish(&mut self, pitch: &mut dyn Pitch) -> (i32, String) {
        self.play_until(pitch, |sending, _| {
            sending.child.try_wait().unwrap().is_some()
        });
        pitch.cycle();
        let status = self.child.wait().unwrap().code().unwrap();
        (status, self.folder.read("out").trim_end().into())
    }
}

impl Drop for Sending {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn built(script: &str) -> Vec<String> {
    as_relayed(&build(script).unwrap().script())
}

#[test]
fn a_script_of_300_kb_waits_for_the_team_and_reaches_it_whole() {
    on_pitch(&[], |pitch| {
        let points = " (pt -10.125 -20.375)".repeat(370);
        let region = |number| format!("(define (definer \"r{number}\" (reg{points})))\n");
        let script = (0..40).map(region).collect::<String>() + SCRIPT;
        assert!(script.len() > 300 << 10);
        let mut sending = Sending::new(pitch, &script, &[]);
        sending.says(pitch, "Waiting for a player of Red to join.");
        (0..10).for_each(|_| pitch.join(BOTH));
        sending.says(pitch, "10 of 11 are ready");
        pitch.join(BOTH);
        assert_eq!(
            sending.finish(pitch),
            (0, "Delivered 44 messages to all 11 players.".into())
        );
        let expected = built(&script);
        assert!((1..=11).all(|number| pitch.heard(number) == expected));
    });
}

#[test]
fn during_play_the_messages_wait_for_their_windows_and_keep_their_order() {
    on_pitch(
        &[("clang_win_size", 40), ("clang_mess_delay", 5)],
        |pitch| {
            pitch.join(BOTH);
            pitch.call("play_on");
            pitch.cycle();
            let script = format!(
                "{SCRIPT}(rule (off Keep))\n(advice (9 (true) (do our {{1}} (mark {{2}}))))"
            );
            let mut sending = Sending::new(pitch, &script, &[]);
            assert_eq!(
                sending.finish(pitch),
                (0, "Delivered 6 messages to player 1.".into())
            );
            assert_eq!(pitch.heard(1), built(&script));
        },
    );
}

#[test]
fn a_stoppage_ends_the_wait_for_a_window() {
    on_pitch(
        &[("clang_win_size", 1_000_000), ("half_time", 100_000)],
        |pitch| {
            pitch.join(BOTH);
            let mut sending = Sending::new(pitch, SCRIPT, &["--players", "2"]);
            sending.says(pitch, "1 of 2 are ready");
            pitch.call("play_on");
            sending.says(
                pitch,
                "Waiting for cycle 1000001 or a stoppage, to send the `define` of a.clang:2",
            );
            pitch.call("kick_in_l");
            assert_eq!(sending.finish(pitch).0, 0);
            assert_eq!(pitch.heard(1), built(SCRIPT));
        },
    );
}

#[test]
fn those_who_cannot_hear_are_named_and_a_refusal_has_its_line() {
    on_pitch(&[("say_coach_msg_size", 5)], |pitch| {
        [BOTH, Some((7, 7)), None]
            .into_iter()
            .for_each(|versions| pitch.join(versions));
        let script = format!("(freeform \"far too long\")\n{SCRIPT}");
        let mut sending = Sending::new(pitch, &script, &["--players", "2", "--format", "json"]);
        let (status, out) = sending.finish(pitch);
        let json: serde_json::Value = serde_json::from_str(&out).unwrap();
        assert_eq!(
            (status, &json["refused"], &json["unheard"]),
            (1, &1.into(), &4.into())
        );
        assert_eq!(json["missed_by"], serde_json::json!([2, 3]));
        for line in [
            "a.clang:1: error: the server answered this `freeform` with `(error could_not_parse_say)`",
            "a.clang:2: error: player 3 cannot hear this message",
            "a.clang:3: error: player 2 cannot hear this message, or others like it: it needs CLang 8",
        ] {
            assert!(
                sending.folder.read("err").contains(line),
                "{}",
                sending.folder.read("err")
            );
        }
        assert_eq!(pitch.heard(1), built(SCRIPT));
        assert_eq!(pitch.heard(3), ["(unsupported_clang)"; 4]);
    });
}

#[test]
fn watching_follows_saves_typed_lines_and_late_joiners() {
    on_pitch(&[], |pitch| {
        pitch.join(BOTH);
        let (spot, rules) = SCRIPT.split_once('\n').unwrap();
        let main = format!("# coachlang: uses spot.clang\n{rules}");
        let folder = Folder::with(&[("a.clang", &main), ("spot.clang", spot)]);
        let mut sending = Sending::of(pitch, folder, &["--watch", "--players", "1"]);
        sending.tells(pitch, 1, SCRIPT);

        sending.saves("spot.clang", &spot.replace("1 2", "3 4"));
        let moved = SCRIPT.replace("1 2", "3 4");
        sending.tells(pitch, 1, &moved);
        assert!(!pitch.heard(1)[4..].concat().contains("Keep"));

        let count = pitch.heard(1).len();
        sending.saves("a.clang", &main.replace("{1}", "1"));
        sending.says(pitch, "Sent nothing, because of 1 error.");
        sending.types("(rule (off ProtectLeed))");
        sending.says(pitch, "there is no rule named `ProtectLeed`");
        sending.signal(Signal::TSTP);
        sending.says(pitch, "Not suspending");
        sending.types("(rule (off ProtectLead))");
        let switched = format!("{moved}(rule (off ProtectLead))");
        sending.tells(pitch, 1, &switched);
        assert_eq!(pitch.heard(1)[count..], built(&switched)[4..]);

        // The end of standard input is not that of the match.
        sending.child.stdin = None;
        pitch.join(BOTH);
        sending.tells(pitch, 2, &switched);
        sending.saves("a.clang", &main);
        sending.tells(pitch, 2, &moved);
        pitch.call("time_over");
        let (status, line) = sending.finish(pitch);
        assert!(
            status == 0 && line.starts_with("The match is over. Delivered"),
            "{line}"
        );
    });
}

#[test]
fn a_team_has_one_coach_and_none_after_he_has_left() {
    on_pitch(&[], |pitch| {
        pitch.join(BOTH);
        let unsent = "Delivered nothing; 4 messages were not sent, from a.clang:1 on.";
        let mut first = Sending::new(pitch, SCRIPT, &[]);
        first.says(pitch, "1 of 11 are ready");
        let (status, line) = Sending::new(pitch, SCRIPT, &[]).finish(pitch);
        assert!(
            status == 1 && line.starts_with("Red already has a coach") && line.ends_with(unsent)
        );

        first.signal(Signal::INT);
        assert_eq!(first.finish(pitch), (1, format!("Interrupted. {unsent}")));
        let (status, line) = Sending::new(pitch, SCRIPT, &[]).finish(pitch);
        assert!(
            status == 1 && line.starts_with("A coach of Red has left"),
            "{line}"
        );
    });
}

#[test]
fn a_script_gets_through_a_network_that_loses_and_delays() {
    let mut pitch = Loopback::new(&[]);
    let mut sending = Sending::new(&pitch, SCRIPT, &["--players", "1", "--watch"]);
    pitch.join(BOTH);
    sending.says(&mut pitch, "Watching.");
    pitch.networks = [1, 2].map(|seed| Network::new(seed, 5, Duration::from_millis(20)));
    let moved = SCRIPT.replace("1 2", "3 4");
    sending.saves("a.clang", &moved);
    sending.tells(&mut pitch, 1, &moved);
}

#[test]
fn a_silent_server_and_bad_input_each_get_one_line() {
    let (silent, folder) = (
        Socket::new(),
        Folder::with(&[("a.clang", SCRIPT), ("b.clang", "(rule)")]),
    );
    let port = silent.port();
    let send = |rest: &str| folder.run(&format!("send --port {port} --wait 1 {rest}"));
    for (rest, status, text) in [
        ("b.clang --team Red", 1, "Sent nothing, because of 1 error."),
        ("c.clang --team Red", 2, "cannot read c.clang"),
        ("a.clang --team Red)(bye", 2, "a team's name has"),
        ("- --team Red --watch", 2, "needs a file to watch"),
    ] {
        let run = send(rest);
        assert!(
            run.status == status && run.err.contains(text),
            "{}",
            run.err
        );
    }
    assert!(silent.0.recv(&mut [0]).is_err(), "something was sent");

    let run = send("a.clang --team Red");
    let line = format!(
        "No server answered at 127.0.0.1:{port} in 1 s. Delivered nothing; 4 messages were not sent, from a.clang:1 on.\n"
    );
    assert_eq!((run.status, run.out), (1, line));
}
