//! The command line.

use super::{Film, held, json, recorded, rules};
use crate::support::{Folder, repository, run_in};

const FAR: &str = "(bpos (rec (pt 10 -34) (pt 52.5 34))) (do our {2} (pos (pt 0 0)))";

/// The ball goes to x = 20 at this cycle, of five.
fn film(cycle: u32) -> Film {
    let mut film = Film::new();
    film.put("l2", 0.0, f64::from(cycle));
    for time in 1..=5 {
        film.ball(if time < cycle { 0.0 } else { 20.0 }, 0.0);
    }
    film
}

fn folder() -> Folder {
    let script = rules(&[
        ("Far", FAR),
        ("Never", "(bpos (pt 0 30)) (do our {2} (hold))"),
    ]);
    Folder::with(&[("a.clang", &script), ("a.rcg", &film(3).ended())])
}

#[test]
fn the_example_fits_a_terminal() {
    let examples = repository().join("examples/4-3-3");
    let run = run_in(&examples, "replay team.clang match.rcg.gz --team Red", "");
    assert_eq!((run.status, &*run.err), (0, ""));
    assert!(run.out.lines().all(|line| line.chars().count() <= 80));
    insta::assert_snapshot!(run.out);
}

#[test]
fn a_folder_gives_totals_and_each_match() {
    let folder = folder();
    let swapped = film(2).ended().replace("Red Blue 0 0", "Blue Red 0 3");
    for (name, text) in [
        ("cup/1.rcg", film(3).ended()),
        ("cup/2.rcg", film(5).ball(0.0, 28.0).ended()),
        ("cup/late/3.RCG", swapped),
        ("cup/4.rcg", film(1).ended().replace("Red", "Green")),
        ("cup/notes.txt", "nothing".into()),
        (".gitignore", "*.rcg".into()),
        (".git/HEAD", String::new()),
    ] {
        folder.write(name, text);
    }
    let report = json(&folder, "a.clang cup cup/1.rcg --team Red");
    let each = Vec::from_iter(report["matches"].as_array().unwrap().iter().map(held));
    assert_eq!(
        each,
        [
            "Far 3 from 3, Never 0",
            "Far 1 from 5, Never 0",
            "Far 0, Never 0"
        ]
    );
    assert_eq!(
        (held(&report), &report["frames"]),
        ("Far 4 from 3, Never 0".into(), &16.into())
    );
    assert_eq!(
        report["players"][0]["mean_distance"],
        (3.0 * 3.0 + 5.0) / 4.0
    );
    let run = folder.run("replay a.clang cup --team Red");
    assert_eq!(
        run.err,
        "note: left out 1 recording in which `Red` does not play\n"
    );
    insta::assert_snapshot!(run.out.replace('\\', "/"));

    folder.write("cup/0.rcg", "nothing");
    let run = folder.run("replay a.clang cup --side left");
    assert!(run.out.contains("over 4 matches") && run.err.contains("0.rcg"));
    assert_eq!(run.status, 2);
}

#[test]
fn bad_input_gets_one_line() {
    let folder = folder();
    folder.write("empty/notes.txt", "");
    folder.write("head.rcg", "ULG5\n(server_par");
    let teams = "`Red` (left) and `Blue` (right)";
    for (args, error) in [
        (
            "a.rcg --team red",
            format!("a.rcg has no team `red`; its teams are {teams}"),
        ),
        (
            "a.rcg",
            format!(
                "say which team is ours, with `--team NAME` or `--side left|right`; a.rcg has {teams}"
            ),
        ),
        (
            "a.clang --side left",
            "cannot read a.clang: it is not a recording (`.rcg`)".into(),
        ),
        (
            "head.rcg --side left",
            "head.rcg has no frames, and is cut short".into(),
        ),
        (
            "empty --side left",
            "empty has no recordings (`*.rcg`, `*.rcg.gz`)".into(),
        ),
    ] {
        let run = folder.run(&format!("replay a.clang {args} --format json"));
        assert_eq!(
            (run.status, &*run.out, run.err),
            (2, "", format!("error: {error}\n"))
        );
    }
}

#[test]
fn a_script_with_errors_is_replayed_without_them() {
    let folder = folder();
    folder.write(
        "a.clang",
        rules(&[("Far", FAR), ("Wrong", "(bpos) (do our {2} (hold))")]),
    );
    let run = folder.run("replay a.clang a.rcg --team Red");
    assert!(
        run.out.contains("Far") && run.err.starts_with("a.clang:2:"),
        "{}",
        run.err
    );
    assert_eq!(run.status, 1);
}

#[test]
fn a_gzip_file_may_be_cut_padded_or_joined() {
    let (folder, zipped) = (folder(), recorded("v6"));
    let frames = |bytes: &[u8]| {
        folder.write("b.rcg", bytes);
        let report = &json(&folder, "a.clang b.rcg --team Red")["matches"][0];
        (
            report["frames"].as_u64().unwrap(),
            report["cut_short"] == true,
        )
    };
    assert_eq!(frames(&[&zipped[..], &[0; 700]].concat()), (108, false));
    assert_eq!(frames(&[&zipped[..], &zipped].concat()).0, 216);
    assert_eq!(frames(&zipped[..zipped.len() - 4]), (108, true));
    let (some, is_cut) = frames(&zipped[..zipped.len() - 1000]);
    assert!(is_cut && (50..108).contains(&some));
    let run = folder.run("replay a.clang b.rcg --team Red");
    let warning = format!("warning: b.rcg is cut short; replayed the {some} frames that it has\n");
    assert_eq!((run.status, run.err), (0, warning));
}

#[test]
fn a_log_counts_each_message_from_when_it_was_relayed() {
    let define = |name: &str, condition: &str| {
        format!("(define (definerule {name} direc ({condition} (do our {{2}} (hold)))))")
    };
    let said = [
        ("0,3", define("A", "(true)")),
        ("0,4", define("B", "(true)")),
        ("0,5", "(rule (on all))".into()),
        ("1,0", "play_on".into()),
        // It waits for 5 cycles, and the second in a window is refused.
        ("5,0", "(rule (off A))".into()),
        ("6,0", "(rule (off B))".into()),
        ("15,0", "(advice (3 (true) (do our {2} (hold))))".into()),
        ("25,0", "(delete B)".into()),
        ("31,0", "kick_in_l".into()),
        ("33,0", define("A", "(time > 36)")),
        ("34,0", "(rule (on A))".into()),
        ("40,0", "time_over".into()),
    ];
    let mut log = "0,1\tRecv Red_2: (init Red (version 18))\n0,1\tRecv Red_2: (clang (ver 7 8))\n\
        0,2\tRecv Red_Coach: (init Red (version 18))\n"
        .to_owned();
    for (clock, text) in said {
        log += &match text.starts_with('(') {
            true => format!("{clock}\tRecv Red_Coach: (say {text})\n"),
            false => format!("{clock}\t(referee {text})\n"),
        };
    }
    let mut film = Film::new();
    film.line("(server_param (clang_mess_delay 5))");
    for _ in 0..40 {
        film.ball(0.0, 0.0);
    }
    let folder = Folder::with(&[("m.rcl", &log), ("other.rcg", &film.ended())]);
    for ours in ["", " --team Red", " --side left"] {
        let report = json(&folder, &format!("m.rcl other.rcg{ours}"));
        assert_eq!(held(&report), "A 13 from 1, B 29 from 1, advice 4 from 20");
        assert_eq!(report["rules"][0]["line"], 13);
    }
    let run = folder.run("replay m.rcl other.rcg --side right");
    assert!(
        run.err.starts_with("error: m.rcl has no coach of `Blue`"),
        "{}",
        run.err
    );

    folder.write("m.rcl", log.repeat(2));
    assert_eq!(
        folder.run("replay m.rcl other.rcg").err,
        "error: m.rcl has the logs of 2 matches; give that of one\n"
    );

    folder.write("m.rcl", log.replace("(ver 7 8)", "(ver 7 7)"));
    assert_eq!(held(&json(&folder, "m.rcl other.rcg")), "");
    let run = folder.run("replay m.rcl other.rcg");
    assert!(run.err.starts_with("note: left out"), "{}", run.err);
}

#[test]
fn eval_and_draw_take_their_situation_from_a_match() {
    let folder = folder();
    let follow = "(ppos our {2} 1 1 (pt 0 3)) (do our {5} (pos (pt ball)))";
    folder.write("a.clang", rules(&[("Follow", follow)]));
    let at = |flags: &str| {
        folder
            .run(&format!("eval a.clang --format json --match a.rcg {flags}"))
            .column("at")
    };
    assert_eq!(at("--cycle 2 --team Red"), ["[0.0,0.0]"]);
    assert_eq!(
        at("--cycle 3 --side left --player our:7=1,1"),
        ["[20.0,0.0]"]
    );
    assert_eq!(at("--cycle 3 --team Red --ball 4,5"), ["[4.0,5.0]"]);
    assert_eq!(
        at("--cycle 3 --team Blue --player our:2=0,3"),
        ["[-20.0,0.0]"]
    );
    assert!(at("--cycle 3 --team Blue").is_empty());

    let stated = folder.run("draw a.clang --ball 20,0 --player our:2=0,3 --owner none --mode play_on --time 3 --score 0:0");
    assert_eq!(
        folder
            .run("draw a.clang --match a.rcg --cycle 3 --team Red")
            .out,
        stated.out
    );
    let run = folder.run("eval a.clang --match a.rcg --cycle 9 --team Red");
    assert_eq!(
        run.err,
        "error: a.rcg has no cycle 9; it runs from 1 to 5\n"
    );
    for flags in ["--match a.rcg --team Red", "--cycle 3", "--team Red"] {
        assert_eq!(folder.run(&format!("eval a.clang {flags}")).status, 2);
    }
}

#[test]
fn a_team_may_join_after_the_first_frame() {
    let mut late = film(3);
    late.text = late.text.replace("Red Blue", "Red null");
    late.line("(team 6 Red Blue 0 0)").ball(-20.0, 0.0);
    let folder = folder();
    folder.write("cup/late.rcg", late.ended());
    let report = json(&folder, "a.clang cup --team Blue");
    assert_eq!(held(&report), "Far 1 from 6, Never 0");
    let eval = |ours: &str| {
        folder.run(&format!(
            "eval a.clang --match cup/late.rcg --cycle 3 {ours}"
        ))
    };
    assert_eq!(eval("--team Blue").out, eval("--side right").out);
    assert!(eval("--team Green").err.contains("and `Blue` (right)"));
}

#[test]
fn a_name_on_both_sides_is_not_guessed_at() {
    let folder = folder();
    folder.write("cup/1.rcg", film(3).ended());
    folder.write("cup/2.rcg", film(3).ended().replace("Blue", "Red"));
    let run = folder.run("replay a.clang cup --team Red");
    let error = "2.rcg has `Red` on both sides; say which is ours, with `--side`\n";
    assert!(run.status == 2 && run.err.ends_with(error), "{}", run.err);
    assert_eq!(folder.run("replay a.clang cup --side right").status, 0);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_named() {
    let folder = folder();
    std::os::unix::fs::symlink("gone", folder.path("b.rcg")).unwrap();
    let run = folder.run("replay a.clang . --team Red");
    assert!(
        run.err.contains("b.rcg") && run.out.contains("Far"),
        "{}",
        run.err
    );
    assert_eq!(run.status, 2);
}

#[test]
fn a_log_names_its_own_coaches_and_outlives_the_recording_beside_it() {
    let folder = folder();
    let said = |team: &str| format!("0,1\tRecv {team}_Coach: (say (advice (9 {FAR})))\n");
    folder.write("m.rcl", said("Red") + &said("Green"));
    for ours in ["", " --team Blue"] {
        let run = folder.run(&format!("replay m.rcl a.rcg{ours}"));
        assert!(
            run.err.contains("those of `Red` and `Green`"),
            "{}",
            run.err
        );
    }
    folder.write("m.rcg", "");
    let run = folder.run("replay m.rcl a.rcg --team Red");
    assert!(
        run.err.contains("limits are taken from a.rcg"),
        "{}",
        run.err
    );
    assert!(run.status == 0 && run.out.contains("advice"));
}
