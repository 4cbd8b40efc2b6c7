//! From bytes to frames.

use std::io::Read;

use coachlang_core::analysis::{Situation, Vec2};
use coachlang_core::language::limits::RECORD_BYTES;
use coachlang_core::model::Team;
use coachlang_core::recording::{Match, Recording, Side};

use super::{Film, recorded};

const VERSIONS: [&str; 7] = ["v1", "v2", "v3", "v4", "v5", "v6", "json"];

fn plain(version: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let zipped = recorded(version);
    flate2::read::GzDecoder::new(&zipped[..])
        .read_to_end(&mut bytes)
        .unwrap();
    bytes
}

fn read(bytes: impl AsRef<[u8]>) -> Match {
    Match::read(Recording::open(bytes.as_ref()).unwrap())
}

/// One part of each frame.
fn each(film: &Film, side: Side, part: impl Fn(Situation) -> String) -> String {
    Vec::from_iter(read(film.ended()).situations(side).map(part)).join(" ")
}

#[test]
fn every_version_is_read() {
    // The counts and places are librcsc's, by `rcg2csv`; version 1's were read by `types.h`.
    for (version, frames, ball, player) in [
        ("v1", 108, (8.0625, 0.25), (26.75, -0.0625)),
        ("v2", 108, (7.75, 0.0), (27.25, -0.625)),
        ("v3", 108, (9.0262, 0.2697), (26.5539, 0.0454)),
        ("v4", 79, (0.0, 0.0), (-43.301, 13.531)),
        ("v5", 79, (0.0, 0.0), (-14.7528, 16.1247)),
        ("v6", 108, (8.7241, 0.1423), (26.3558, -0.1705)),
        ("json", 79, (0.0, 0.0), (-18.1901, 7.9798)),
    ] {
        let game = read(plain(version));
        assert_eq!(game.teams.0, ["Red", "Blue"], "{version}");
        assert_eq!(game.frames.len(), frames, "{version}");
        assert!(game.flaws.is_empty(), "{version} {}", game.flaws);
        let situation = game.frames[40].situation(Side::Left);
        let found = [situation.ball, situation.players.get(Team::Our, 1)];
        for (found, (x, y)) in found.into_iter().zip([ball, player]) {
            assert!(
                (found.unwrap() - Vec2::new(x, y)).length() < 1e-3,
                "{version} {found:?}"
            );
        }
        let mode = game.frames[0].situation(Side::Left).mode.unwrap();
        assert_eq!(mode.to_string(), "play_on", "{version}");
        assert_eq!(situation.players.get(Team::Our, 5), None, "{version}");
    }
}

#[test]
fn the_parameters_are_known_before_the_frames() {
    for version in &VERSIONS[2..] {
        let bytes = plain(version);
        let recording = Recording::open(&bytes[..]).unwrap();
        let found = [
            "clang_win_size",
            "clang_mess_delay",
            "say_coach_cnt_max",
            "simulator_step",
        ]
        .map(|name| recording.parameters().get(name));
        assert_eq!(found, [300.0, 50.0, 128.0, 100.0].map(Some), "{version}");
    }
}

#[test]
fn a_recording_that_is_cut_anywhere_gives_the_frames_before_the_cut() {
    let mut rng = fastrand::Rng::with_seed(1);
    for version in VERSIONS {
        let bytes = plain(version);
        let whole = read(&bytes);
        for _ in 0..8 {
            let length = rng.usize(bytes.len() / 3..bytes.len() * 9 / 10);
            let cut = read(&bytes[..length]);
            assert_eq!(
                cut.flaws.to_string(),
                "is cut short",
                "{version} at {length}"
            );
            assert!(!cut.frames.is_empty() && whole.frames.starts_with(&cut.frames));
        }
    }
    let json = String::from_utf8(plain("json")).unwrap();
    let in_a_number = &json[..json.find("\"vx\":0.").unwrap() + 7];
    assert_eq!(read(in_a_number).flaws.to_string(), "is cut short");
    let whole = Film::new().ball(1.0, 2.0).text.clone();
    assert_eq!(read(whole.trim_end()).frames.len(), 1);
    assert!(read(whole).flaws.is_cut_short);
}

#[test]
fn bytes_may_come_one_at_a_time_and_with_any_line_ends() {
    struct Drip<'a>(&'a [u8]);
    impl Read for Drip<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    for version in ["v3", "v6", "json"] {
        let bytes = &plain(version)[..60_000];
        let dripped = Vec::from_iter(Recording::open(Drip(bytes)).unwrap());
        assert_eq!(dripped, read(bytes).frames, "{version}");
    }
    for version in ["v6", "json"] {
        let text = String::from_utf8(plain(version)).unwrap();
        for end in ["\r\n", "\r"] {
            let game = read(format!("\u{feff}{}", text.replace('\n', end)));
            assert_eq!(
                (game.frames, game.flaws.is_empty()),
                (read(&text).frames, true)
            );
        }
    }
}

#[test]
fn the_json_of_servers_17_and_18_is_read() {
    let records = r#"[
{"type":"header","version":"17.0.1","timestamp":"2022-01-01T00:00:00+0000"},
{"type":"server_param","params":{"auto_mode":true,"ball_size":0.5,"team_l_start":""}},
{"type":"player_param","params":{"player_types":18}},
{"type":"player_type","id":3,"params":{"player_size":0.5,"kickable_margin":1}},
{"type":"playmode","time":7,"mode":"corner_kick_r"},
{"type":"team","time":7,"teams":[{"side":"l","name":"Red","score":2},{"side":"r","name":null,"score":0}]},
{"type":"team_graphic","side":"l","x":0,"y":0,"xpm":["8 8 1 1"]},
{"type":"show","time":7,"stime":1,"ball":{"x":1,"y":2,"vx":0,"vy":0},"players":[{"side":"l","unum":4,"type":3,"state":1,"x":2.9,"y":2,"vq":"h","count":{"kick":0}}]},
{"type":"msg","time":7,"board":1,"message":"(result 1 Red_2-vs-null_0)"}
]
"#;
    for header in ["ULG6", "JSON"] {
        let game = read(format!("{header}\n{records}"));
        let [frame] = game.frames[..] else { panic!() };
        let situation = serde_json::to_value(frame.situation(Side::Left)).unwrap();
        let parts =
            ["ball", "mode", "owner", "score", "time"].map(|key| situation[key].to_string());
        assert_eq!(parts.join(" "), r#"[1.0,2.0] "ck_opp" "our:4" [2,0] 7"#);
        assert_eq!(game.teams.to_string(), "`Red` (left) and nobody (right)");
        assert!(game.flaws.is_empty());
    }
}

#[test]
fn a_record_that_is_damaged_or_too_long_is_counted_and_the_rest_is_read() {
    let mut film = Film::new();
    film.ball(1.0, 0.0).line("(show 2 ((b) nan 0 0 0))");
    film.line("(show 2 ((b) 0 0 0 0) ((l 12) 0 0x1 0 0 0 0))")
        .line("garbage");
    let message = |bytes: usize| format!("(msg 2 1 \"{}\")", "a".repeat(bytes - 12));
    film.line(&message(RECORD_BYTES))
        .line(&message(RECORD_BYTES + 1));
    let game = read(film.ball(2.0, 0.0).ended());
    assert_eq!(game.frames.len(), 2);
    assert_eq!(
        game.flaws.to_string(),
        "has 4 records that are damaged or too long"
    );

    let text = String::from_utf8(plain("json")).unwrap();
    let game = read(text.replacen("{\"show\":{\"time\":2,", "{\"show\":{\"ti", 1));
    assert_eq!((game.frames.len(), game.flaws.skipped), (78, 1));

    let endless = "{\"a\":[\n".repeat(1000) + "?\n{\"show\"";
    let game = read(text.replacen("{\"show\"", &endless, 1));
    assert_eq!((game.frames.len(), game.flaws.skipped), (79, 2));

    let mut bytes = plain("v3");
    bytes.extend([0xff; 10]);
    let flaws = read(bytes).flaws.to_string();
    assert_eq!(flaws, "cannot be read to its end (a record is damaged)");
}

#[test]
fn other_files_are_refused() {
    let font = b"\0\x01\0\0\0\x0f\0\x80".repeat(1000);
    for bytes in [
        &b""[..],
        b"ULG9\n",
        b"(rule (on all))",
        b"[1, 2]",
        b"[{\"a\": 1}]",
        &font,
    ] {
        let error = Recording::open(bytes).err().unwrap();
        assert_eq!(error.to_string(), "it is not a recording (`.rcg`)");
    }
}

#[test]
fn the_owner_is_the_nearest_in_reach_or_else_the_one_before() {
    let mut film = Film::new();
    film.put("l7", 10.0, 0.0)
        .put("r3", 11.5, 0.0)
        .put("l9", 20.0, 0.0)
        .state("l9", 0);
    for x in [8.9, 8.92, 10.7, 10.8, 15.0, 20.0] {
        film.ball(x, 0.0);
    }
    film.line("(player_type (id 0)(player_size 0.3)(kickable_margin 0.8))")
        .ball(8.9, 0.0);
    let owner = |it: Situation| it.owner.unwrap().to_string();
    assert_eq!(
        each(&film, Side::Left, owner),
        "none our:7 our:7 opp:3 opp:3 opp:3 our:7"
    );
}

#[test]
fn modes_are_named_for_each_side() {
    let mut film = Film::new();
    film.put("r1", 50.0, 0.0);
    let modes = "before_kick_off kick_off_l kick_in_r corner_kick_l goal_kick_r goal_l \
        indirect_free_kick_l foul_charge_l offside_r penalty_kick_l drop_ball time_over free_kick_r";
    for mode in modes.split(' ') {
        film.mode(mode).ball(0.0, 0.0);
    }
    // A catch, the frame after it, and a catch that failed.
    film.mode("play_on")
        .mode("free_kick_r")
        .state("r1", 0x19)
        .ball(50.0, 0.0);
    film.state("r1", 0x9).ball(50.0, 0.0);
    film.mode("play_on")
        .mode("free_kick_r")
        .state("r1", 0x39)
        .ball(50.0, 0.0);
    let mode = |it: Situation| it.mode.unwrap().to_string();
    let left = "bko ko_our ki_opp ck_our gk_opp ag_our fk_our other other other other time_over \
        fk_opp gc_opp gc_opp fk_opp";
    assert_eq!(each(&film, Side::Left, mode), left);
    let right = left
        .replace("our", "X")
        .replace("opp", "our")
        .replace('X', "opp");
    assert_eq!(each(&film, Side::Right, mode), right);
}

#[test]
fn the_right_team_sees_the_pitch_turned_and_nobody_sees_who_was_sent_off() {
    let mut film = Film::new();
    film.put("r2", 5.0, -6.0)
        .put("r3", 0.0, 0.0)
        .put("r4", 12.0, -37.0);
    film.state("r3", 0x40001)
        .state("r4", 0x80000)
        .line("(team 1 Red Blue 2 1 4 0 3 1)");
    let situation = read(film.ball(1.0, -2.0).ended()).frames[0].situation(Side::Right);
    assert_eq!(
        (situation.ball, situation.score),
        (Some(Vec2::new(-1.0, 2.0)), Some((1, 2)))
    );
    let ours = [2, 3, 4].map(|number| situation.players.get(Team::Our, number));
    assert_eq!(
        ours,
        [Some(Vec2::new(-5.0, 6.0)), Some(Vec2::default()), None]
    );
    assert!(situation.players.missing(Team::Our).is_empty());
}

#[test]
fn padding_is_no_flaw() {
    for version in VERSIONS {
        let game = read([plain(version), vec![0; 5000]].concat());
        assert!(game.flaws.is_empty(), "{version} {}", game.flaws);
    }
}
