//! A chosen match, and what each rule did in it.

use serde_json::{Value, json};

use super::uris;
use crate::support::client::{Client, position, text_of};
use crate::support::{Folder, repository};

const ZONE: &str = "(define (definer \"Zone\" (rec (pt 0 -40) (pt 60 40))))\n";
const TEAM: &str = r#"# coachlang: uses zone.clang
(define (definerule Up direc ((bpos "Zone")
  ((time > 8) (do our {9} (shoot)))
  ((time > 99) (do our {9} (hold)))
  ((true) (do our {1} (hold))))))
(define (definerule Unsure direc ((bpos "Nowhere") (do our {9} (hold)))))
(define (definerule Idle direc ((true) (do our {9} (hold)))))
(rule (on (Up Unsure)))
"#;

/// Ten cycles, with the ball in the right half from `crossing` on.
fn recording(crossing: u32) -> String {
    let show = |time| {
        let x = if time < crossing { -5 } else { 5 };
        format!("(show {time} ((b) {x} 0 0 0))\n")
    };
    let shows = String::from_iter((1..=10).map(show));
    format!("ULG5\n(playmode 1 play_on)\n(team 1 Red Blue 0 0)\n{shows}(playmode 10 time_over)\n")
}

struct Editor {
    client: Client,
    folder: Folder,
    team: String,
}

impl Editor {
    fn new() -> Self {
        let files = [
            ("zone.clang", ZONE),
            ("team.clang", TEAM),
            ("m.rcg", &recording(7)),
        ];
        let folder = Folder::with(&files);
        let capabilities = json!({
            "workspace": {"codeLens": {"refreshSupport": true}},
            "experimental": {"matchChosen": true},
        });
        let mut client = Client::start(&[&folder.path("")], capabilities);
        let [team] = uris(&folder, ["team.clang"]);
        client.open(&team, TEAM);
        Self {
            client,
            folder,
            team,
        }
    }

    fn command(&mut self, name: &str, argument: Value) {
        let params = json!({"command": name, "arguments": [argument]});
        self.client.request("workspace/executeCommand", params);
    }

    fn wish(&mut self, file: &str, team: &str) {
        let [uri] = uris(&self.folder, [file]);
        let wish = json!({"uri": uri, "team": team, "scriptUri": self.team});
        self.command("coachlang.setMatch", wish);
    }

    fn choose(&mut self, file: &str, team: &str) -> Value {
        self.wish(file, team);
        self.next("workspace/codeLens/refresh");
        self.next("coachlang/matchChosen")["match"].take()
    }

    fn next(&mut self, method: &str) -> Value {
        self.client.wait(|message| message["method"] == method)["params"].take()
    }

    fn lenses(&mut self, file: &str) -> Vec<Value> {
        let [uri] = uris(&self.folder, [file]);
        serde_json::from_value(self.client.about("codeLens", &uri, json!({}))).unwrap()
    }

    fn titles(&mut self, file: &str) -> Vec<String> {
        let title = |lens: &Value| lens["command"]["title"].as_str().unwrap().to_owned();
        self.lenses(file).iter().map(title).collect()
    }
}

#[test]
fn each_rule_has_a_lens_and_only_those_that_surely_never_held_are_dimmed() {
    let mut editor = Editor::new();
    assert!(editor.lenses("team.clang").is_empty());
    assert_eq!(editor.choose("m.rcg", "Red")["side"], "left");
    assert_eq!(
        editor.titles("team.clang"),
        [
            "held 40% · first at 7",
            "held 20% · first at 9",
            "never held",
            "held 40% · first at 7",
            "undecided 100%",
            "never held · not switched on",
        ]
    );
    let lenses = editor.lenses("team.clang");
    assert_eq!(lenses[1]["range"]["start"], position(TEAM, "((time > 8)"));
    let dimmed = lenses.iter().filter_map(|lens| lens.pointer("/data/dim"));
    assert_eq!(
        Vec::from_iter(dimmed.map(|range| text_of(TEAM, range))),
        [
            "((time > 99) (do our {9} (hold)))",
            "(definerule Idle direc ((true) (do our {9} (hold))))",
        ]
    );

    assert_eq!(editor.choose("m.rcg", "right")["team"], "Blue");
    assert_eq!(editor.titles("team.clang")[0], "held 60% · first at 1");
    editor.command("coachlang.unsetMatch", Value::Null);
    assert!(editor.next("coachlang/matchChosen")["match"].is_null());
    assert!(editor.lenses("team.clang").is_empty());
}

#[test]
fn lenses_agree_with_replay_on_a_real_match() {
    let (mut editor, example) = (Editor::new(), repository().join("examples/4-3-3"));
    for name in ["team.clang", "regions.clang", "match.rcg.gz"] {
        let content = std::fs::read(example.join(name)).unwrap();
        editor.folder.write(&format!("real/{name}"), content);
    }
    let [uri] = uris(&editor.folder, ["real/team.clang"]);
    editor
        .client
        .open(&uri, &editor.folder.read("real/team.clang"));
    editor.choose("real/match.rcg.gz", "Red");
    let args = "replay real/team.clang real/match.rcg.gz --team Red --format json";
    let report: Value = serde_json::from_str(&editor.folder.run(args).out).unwrap();
    let expected = report["rules"].as_array().unwrap().iter().map(|rule| {
        let share = rule["held"].as_f64().unwrap() / report["frames"].as_f64().unwrap();
        match (100.0 * share).round() {
            _ if share == 0.0 => "never held".into(),
            0.0 => format!("held <1% · first at {}", rule["first"]),
            100.0 if share < 1.0 => format!("held >99% · first at {}", rule["first"]),
            percent => format!("held {percent}% · first at {}", rule["first"]),
        }
    });
    assert_eq!(editor.titles("real/team.clang"), Vec::from_iter(expected));
}

#[test]
fn lenses_follow_an_edit_after_its_diagnostics_and_name_rules_that_share_a_line() {
    let mut editor = Editor::new();
    editor.choose("m.rcg", "Red");
    let text = TEAM
        .replace("> 8", "> 7")
        .replace("\n  ((time > 99", " ((time > 99");
    editor.client.diagnostics();
    editor.client.backlog.clear();
    editor.client.change(&editor.team, json!({"text": text}));
    assert_eq!(
        editor.titles("team.clang")[1..3],
        ["Up.1: held 30% · first at 8", "Up.2: never held"]
    );
    let is_for_edit = |message: &Value| message["params"]["version"] == 2;
    assert!(editor.client.backlog.iter().any(is_for_edit));
}

#[test]
fn the_client_is_told_when_a_used_file_changes_in_a_buffer_or_on_disk() {
    let mut editor = Editor::new();
    let [zone] = uris(&editor.folder, ["zone.clang"]);
    editor.choose("m.rcg", "Red");
    editor.lenses("team.clang");
    editor
        .folder
        .write("zone.clang", ZONE.replace("pt 0", "pt -10"));
    editor.next("workspace/codeLens/refresh");
    assert_eq!(editor.titles("team.clang")[0], "held 100% · first at 1");
    editor.client.open(&zone, &ZONE.replace("pt 0", "pt 10"));
    editor.next("workspace/codeLens/refresh");
    assert_eq!(editor.titles("team.clang")[0], "never held");
}

#[test]
fn the_rules_of_a_used_file_are_judged_in_the_script_that_switches_them_on() {
    let mut editor = Editor::new();
    let rules = "(define (definerule Late direc ((time > 5) (do our {9} (shoot)))))\n";
    let [uri] = uris(&editor.folder, ["rules.clang"]);
    editor.folder.write("rules.clang", rules);
    editor.client.open(&uri, rules);
    let user = "# coachlang: uses rules.clang\n(rule (on Late))\n";
    editor.client.change(&editor.team, json!({"text": user}));
    let expected = ["held 50% · first at 6 · in team.clang"];
    editor.choose("m.rcg", "Red");
    assert_eq!(editor.titles("rules.clang"), expected);
    editor.team = uri;
    editor.choose("m.rcg", "Red");
    assert_eq!(editor.titles("rules.clang"), expected);
}

#[test]
fn a_recording_that_is_overwritten_is_read_again() {
    let mut editor = Editor::new();
    editor.choose("m.rcg", "Red");
    editor
        .folder
        .write("m.rcg", recording(3).replace("Red Blue", "Blue Red"));
    assert_eq!(
        editor.next("coachlang/matchChosen")["match"]["side"],
        "right"
    );
    assert_eq!(editor.titles("team.clang")[0], "held 20% · first at 1");
}

#[test]
fn a_bad_choice_gets_one_message_and_leaves_the_match_as_it_was() {
    let mut editor = Editor::new();
    editor.choose("m.rcg", "Red");
    editor.folder.write("empty.rcg", "ULG5\n");
    for (file, team, ending) in [
        (
            "m.rcg",
            "[a](b)",
            "no team `[a] (b)`; its teams are `Red` (left) and `Blue` (right)",
        ),
        (
            "team.clang",
            "Red",
            "team.clang: it is not a recording (`.rcg`)",
        ),
        ("empty.rcg", "Red", "has no frames"),
        ("gone.rcg", "Red", "gone.rcg"),
    ] {
        editor.wish(file, team);
        assert_eq!(editor.next("coachlang/matchChosen")["match"]["team"], "Red");
        let shown = editor.next("window/showMessage");
        assert!(
            shown["message"].as_str().unwrap().ends_with(ending),
            "{shown}"
        );
        assert_eq!(editor.titles("team.clang")[0], "held 40% · first at 7");
    }
    let whole = recording(7);
    editor
        .folder
        .write("cut.rcg", &whole[..whole.find("(show 9").unwrap() + 9]);
    editor.choose("cut.rcg", "Red");
    assert_eq!(
        editor.next("window/showMessage")["message"],
        "cut.rcg is cut short"
    );
    assert_eq!(editor.titles("team.clang")[0], "held 25% · first at 7");
}

#[test]
fn the_user_is_asked_for_what_the_command_leaves_out() {
    let mut editor = Editor::new();
    editor.client.answers = vec!["m.rcg", "Blue (right)"];
    editor.command("coachlang.setMatch", json!({}));
    assert_eq!(
        editor.next("coachlang/matchChosen")["match"]["team"],
        "Blue"
    );
    editor.client.answers = vec!["No match"];
    editor.command("coachlang.setMatch", json!({}));
    assert!(editor.next("coachlang/matchChosen")["match"].is_null());
}
