//! Logs as they are found on disk.

use std::io::Write;

use coachlang_core::language::Target;
use coachlang_core::lints::Levels;
use coachlang_core::logs::{self, Options};

use super::{findings_in, log};
use crate::support::Folder;

const LOG: &str = "5,0\tRecv A_1: (say \"hi, all\")\n70,0\tRecv A_Coach: (say (define\n (definec \"a\" (ture))))\n71,0\tRecv A_1: (done)\n";
const FOUND: &str = "3 unknown-word cycle 70, team A: the server answered `(error could_not_parse_say)`: `ture` is not a condition; did you mean `true`?";

fn zipped(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn findings(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let folder = Folder::with(&[]);
    folder.write(name, bytes);
    findings_in(&folder, name)
}

fn lines_and_codes(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let start = |found: &String| Vec::from_iter(found.split(' ').take(2)).join(" ");
    findings(name, bytes).iter().map(start).collect()
}

#[test]
fn any_line_ends_and_any_packing_give_the_same() {
    for end in ["\n", "\r\n", "\r"] {
        let text = LOG.replace('\n', end);
        assert_eq!(findings("m.rcl", &text), [FOUND]);
        assert_eq!(
            findings("m.rcl", format!("\u{FEFF}{}", text.trim_end())),
            [FOUND]
        );
        assert_eq!(findings("m.rcl.gz", &text), [FOUND]);
        assert_eq!(
            findings("m.rcl.gz", [zipped(&text), vec![0; 512]].concat()),
            [FOUND]
        );
    }
}

#[test]
fn an_editor_gets_spans_in_its_own_text() {
    let options = Options {
        target: Target::V19,
        parameters: None,
        levels: &Levels::default(),
    };
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("\u{FEFF}{LOG}")
            .replace('\n', end)
            .replace("hi", "hé");
        let found = logs::check_text(&text, options).unwrap();
        assert_eq!(
            Vec::from_iter(found.iter().map(|found| &text[found.span.range()])),
            ["ture"]
        );
    }
}

#[test]
fn line_ends_may_be_mixed_once_a_players_line_shows_it() {
    let text = "0,1\tRecv A_1: (done)\r\n0,2\tRecv A_Coach: (say\r\n(rule\n(on\r\nR)))\r\n";
    let options = Options {
        target: Target::V19,
        parameters: None,
        levels: &Levels::default(),
    };
    let marked = |text: &str| {
        let found = logs::check_text(text, options).unwrap();
        Vec::from_iter(
            found
                .iter()
                .map(|found| text[found.span.range()].to_owned()),
        )
    };
    assert_eq!(marked(text), ["R"]);
    assert_eq!(marked(&text.replacen('\r', "", 1)), ["\r"]);
}

#[test]
fn a_log_that_is_cut_anywhere_keeps_its_findings_and_gains_none() {
    let text =
        LOG.to_owned() + "72,0\tRecv A_Coach: (say (rule\n (on all)))\n73,0\tRecv A_1: (done)\n";
    let options = Options {
        target: Target::V19,
        parameters: None,
        levels: &Levels::default(),
    };
    // Only a failing reader can show that a message goes on after one of its own line ends.
    let inside = text.find(" (on all").unwrap();
    for length in (LOG.len()..text.len()).filter(|length| *length != inside) {
        let found = logs::check_text(&text[..length], options).unwrap();
        let codes = found.iter().map(|found| found.lint.code);
        assert_eq!(
            Vec::from_iter(codes.filter(|code| *code != "log-cut-short")),
            ["unknown-word"],
            "{length}"
        );
    }
    let bytes = zipped(&text);
    let header = bytes.windows(3).position(|start| start == b"5,0").unwrap();
    assert_eq!(
        lines_and_codes("m.rcl.gz", &bytes[..header + inside]),
        ["3 unknown-word", "5 log-cut-short"]
    );
    assert_eq!(
        lines_and_codes("m.rcl.gz", &bytes[..bytes.len() - 4]),
        ["3 unknown-word", "7 log-cut-short"]
    );
    assert_eq!(
        lines_and_codes("m.rcl", &text[..inside - 3]),
        ["3 unknown-word", "5 log-cut-short"]
    );
}

#[test]
fn a_record_that_the_logger_cut_is_too_long_and_not_unclosed() {
    let definitions =
        " (definerule R direc ((bowner our {1 2}) (do our {3} (pos \"(a\"))))".repeat(130);
    let record = |first: &str, shift: usize| {
        let body = format!(
            "Recv A_Coach: (say (define {first}{}{definitions}",
            " ".repeat(shift)
        );
        format!("0,1\t{}\n", &body[..8191])
    };
    let text: String = (0..66)
        .map(|shift| record("(definer \"(a\" (null))", shift))
        .collect();
    let expected = Vec::from_iter((1..=66).map(|line| format!("{line} message-size")));
    assert_eq!(lines_and_codes("m.rcl", text), expected);
    assert_eq!(
        lines_and_codes("m.rcl", record("(definer \"a\" (nul))", 0)),
        ["1 unknown-word"]
    );
}

#[test]
fn a_team_may_have_any_name() {
    for team in ["a:b", "A:", "Coach", "X_Coach", "T_1", "Recv", "é,[x]"] {
        let text = log(&format!(
            "0,1 {team}_2 (init {team})\n0,1 {team}_Coach (say (rule (on all)))"
        ));
        let expected = format!("2 not-understood cycle 0, team {team}: player 2 heard");
        assert!(findings("m.rcl", text)[0].starts_with(&expected), "{team}");
    }
}

#[test]
fn logs_that_are_joined_are_each_a_match() {
    let one = log("0,1 A_Coach (say (rule (on all)))\n1 play_on\n2 A_Coach (say (rule (on all)))");
    assert_eq!(findings("m.rcl", one.repeat(2)), [""; 0]);
}

#[test]
fn other_text_does_not_pass_for_a_clean_log() {
    let teams: String = (0..65)
        .map(|team| log(&format!("0,1 T{team}_1 (bye)")))
        .collect();
    for (text, reason) in [
        (LOG.replace('\t', "    "), "no line starts with a time"),
        (teams, "more than 64 teams"),
    ] {
        let run = Folder::with(&[("m.rcl", &text)]).run("check m.rcl");
        assert!(run.status == 2 && run.err.contains(reason), "{}", run.err);
    }
}

#[test]
fn a_log_is_never_changed_and_a_broken_recording_is_named() {
    let folder = Folder::with(&[("m.rcl", LOG), ("m.rcg.gz", "<html>")]);
    let run = folder.run("check --fix m.rcl");
    assert!(
        run.err.contains("m.rcl is checked by the default limits"),
        "{}",
        run.err
    );
    assert_eq!(
        (
            run.status,
            folder.run("fmt m.rcl").status,
            &*folder.read("m.rcl")
        ),
        (1, 2, LOG)
    );
}

#[test]
fn a_team_keeps_its_players_if_its_name_is_not_utf8() {
    let text = log("0,1 @_1 (init @ (version 18))\n0,2 @_Coach (say (rule (on all)))");
    let latin = text
        .bytes()
        .map(|byte| if byte == b'@' { 0xe9 } else { byte });
    assert_eq!(
        lines_and_codes("m.rcl", Vec::from_iter(latin)),
        ["2 not-understood"]
    );
}

#[test]
fn what_follows_a_message_is_not_to_be_made_a_comment() {
    let found = findings("m.rcl", log("0,1 A_Coach (say (rule (on all))) x")).join("\n");
    assert!(
        found.ends_with("end of the message; send each message by itself"),
        "{found}"
    );
}
