//! `check` on command logs, and the model of the server.

mod files;
mod players;
mod real;

use crate::support::Folder;

/// Records are written as `TIME SENDER DATAGRAM`, or `TIME CALL` for the referee.
fn log(records: &str) -> String {
    let record = |line: &str| {
        let (time, rest) = line.split_once(' ').unwrap();
        let stopped = if time.contains(',') { "" } else { ",0" };
        match rest.split_once(' ') {
            Some((sender, datagram)) => format!(
                "{time}{stopped}\tRecv {sender}: {}\n",
                datagram.replace("\\n", "\n").replace("\\r", "\r")
            ),
            None => format!("{time}{stopped}\t(referee {rest})\n"),
        }
    };
    records.trim().lines().map(str::trim).map(record).collect()
}

/// Each as `LINE CODE MESSAGE`.
fn findings_in(folder: &Folder, name: &str) -> Vec<String> {
    let run = folder.run(&format!("check --format json {name}"));
    let [lines, codes, messages] = ["line", "code", "message"].map(|field| run.column(field));
    (0..lines.len())
        .map(|n| format!("{} {} {}", lines[n], codes[n], messages[n]))
        .collect()
}

/// With a recording that has these parameters.
fn findings(parameters: &str, records: &str) -> String {
    let recording = format!("ULG6\n(server_param (goal_width 14.02){parameters})\n");
    let folder = Folder::with(&[("m.rcl", &log(records)), ("m.rcg", &recording)]);
    findings_in(&folder, "m.rcl").join("\n")
}

#[test]
fn each_refusal_has_its_reply_and_the_time_at_which_it_would_have_passed() {
    let records = r#"
        0,1 A_Coach (init A (version 18))
        0,2 A_Coach (say (rule (on all)))
        0,2 A_Coach (say (rule (on all)))
        0,3 A_Coach (rule (on all))
        0,3 A_Coach (definer "a" (null))
        0,3 A_Coach # a comment
        0,3 A_Coach (eye open)
        0,3 A_Coach (say (rule (on all))) # go
        0,3 A_Coach (say (rule\r\n (on all)))
        0,3 A_Coach (say (unsupported_clang))
        0,3 Coach (say the trainer is no coach)
        1 play_on
        5 A_Coach (say (rule (on)))
        6 A_Coach (say (rule (on all)))
        6 B_Coach (say (rule (on all)))
        300 A_Coach (say (rule (on all)))
        301 A_Coach (say (rule (on all)))
        310 A_Coach (say (rule (off all)))
        320 A_Coach (say (freeform "now"))
        330 drop_ball
        330 play_on
        400 goal_l_1
        400,51 kick_off_r
        410 play_on
        420 A_Coach (say (freeform "now"))
        1011 A_Coach (say (freeform "now"))"#;
    insta::assert_snapshot!(findings(
        "(clang_rule_win 1)(freeform_wait_period 600)",
        records
    ));
}

#[test]
fn the_limits_are_those_of_the_recording_beside_the_log() {
    let records = format!(
        r#"
        0,1 A_Coach (say (freeform "{}"))
        0,1 A_Coach (say (freeform "{}"))
        0,1 A_Coach (say (freeform "again"))
        1 play_on
        2 A_Coach (say (delete all))
        3 A_Coach (say (delete all))
        4 A_Coach (say (delete all))
        5 A_Coach (say (meta (ver 8)))"#,
        "x".repeat(201),
        "x".repeat(200)
    );
    let parameters = "(clang_del_win 2)(clang_meta_win 0)(clang_win_size 20)(say_coach_msg_size 200)(say_coach_cnt_max 1)(half_time 40)(slow_down_factor 2)(freeform_wait_period 9)";
    insta::assert_snapshot!(findings(parameters, &records));

    let alone = findings_in(&Folder::with(&[("m.rcl", &log(&records))]), "m.rcl");
    assert_eq!(alone.len(), 4);
    assert!(
        alone[3].ends_with(
            "at cycle 301 (by the default limits, as no `.rcg` beside the log gives them)"
        )
    );
}

#[test]
fn players_hear_what_they_have_declared_by_the_time_of_the_relay() {
    let records = r#"
        0,1 A_1 (init A (version 18))
        0,1 B_1 (init B (version 18))
        0,1 A_1 (ear (off opp))(clang (ver 7 8))
        0,2 A_Coach (say (advice (9 (true) (do our {1} (shoot)))))
        0,3 A_2 (clang (ver 8 8))
        0,3 A_3 (clang (ver 7 7))
        0,3 A_4 (init A (version 18))
        0,3 A_Coach (say (advice (9 (true) (do our {1} (shoot)))))
        0,4 A_Coach (say (freeform "all"))
        1 play_on
        10 A_Coach (say (meta (ver 7)))
        20 A_Coach (say (rule (on all)))
        30 A_4 (clang (ver 7 8))
        65 kick_in_l
        70 red_card_l_3
        70 A_2 (bye)
        71 A_Coach (say (advice (9 (true) (do our {1} (shoot)))))
        72 A_2 (reconnect A 2)
        73 A_Coach (say (meta (ver 7)))"#;
    insta::assert_snapshot!(findings("", records));
}

#[test]
fn each_use_of_a_name_needs_a_definition_that_arrived() {
    let records = r#"
        0,1 A_1 (clang (ver 7 8))
        0,1 A_Coach (say (define (definer "r" (pt 1 2)) (definea "a" (pos "later"))))
        0,1 B_Coach (say (define (definec "c" (bpos "r"))))
        0,2 A_2 (clang (ver 7 8))
        1 play_on
        2 A_Coach (say (define (definer "later" (reg "r"))))
        3 A_Coach (say (define (definerule Lost direc all) (definerule Again direc all)))
        4 A_Coach (say (rule (on Lost) (on Again)))
        5 A_Coach (say (rule (on Unsaid)))
        100 kick_in_l
        101 A_Coach (say (define (definerule Again direc all)))
        102 A_Coach (say (delete (Again Lost)))"#;
    insta::assert_snapshot!(findings("(clang_rule_win 1)(clang_define_win 1)", records));
}

#[test]
fn a_coach_below_version_7_speaks_free_text_until_he_reconnects() {
    let records = r#"
        0,1 A_Coach (init A)
        0,2 A_Coach (say go on)
        0,2 A_Coach (say "go on")
        0,2 A_Coach (say (rule (on all)))
        1 play_on
        2 A_Coach (say go on)
        9 kick_in_l
        10 A_Coach (bye)
        11 A_Coach (init A (version 7))
        12 A_Coach (say go)
        13 A_Coach (init A (version 7))"#;
    insta::assert_snapshot!(findings("", records));
}

#[test]
fn explain_knows_the_replies() {
    let run = Folder::with(&[]).run("explain said_too_many_del_messages");
    assert!(run.out.contains("one `delete` message"), "{}", run.out);
}
