//! A save leaves the players as the new script alone would.

use std::collections::BTreeSet;

use coachlang_core::analysis::Script;
use coachlang_core::delivery::{Ledger, Outgoing, Repeat};
use coachlang_core::language::{NameKind, Target};
use fastrand::Rng;

use super::{as_relayed, orders, outgoing};
use crate::eval::random::Random;

/// A script that is edited at random.
pub struct Drafts {
    random: Random,
    lines: Vec<String>,
}

impl Drafts {
    pub fn new(seed: u64) -> Self {
        let (rng, is_simple) = (Rng::with_seed(seed), true);
        let mut drafts = Self {
            random: Random { rng, is_simple },
            lines: Vec::new(),
        };
        drafts.lines = drafts.fresh();
        drafts
    }

    fn fresh(&mut self) -> Vec<String> {
        let messages = self.random.script();
        messages
            .iter()
            .map(|message| format!("{message}\n"))
            .collect()
    }

    /// The next version that can be built. Its advice outlasts any test.
    pub fn next(&mut self) -> (String, Vec<Outgoing>) {
        loop {
            let (mut lines, spare) = (self.lines.clone(), self.fresh());
            let rng = &mut self.random.rng;
            for _ in 0..rng.usize(1..=4) {
                let (one, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
                match rng.u8(..4) {
                    0 => lines[one].clear(),
                    1 => lines.swap(one, other),
                    _ => lines.insert(one, rng.choice(&spare).unwrap().clone()),
                }
            }
            // When both long names are there, each is sent under another name than when alone.
            let second = *rng.choice(&["R1", "R1", "OurCornerLeftShot"]).unwrap();
            let text = (lines.concat().replace("R0", "OurCornerLeftShort")).replace("R1", second);
            let text = text
                .replace("(advice (", "(advice (90000")
                .replace("90000clear", "clear");
            if let Some(script) = outgoing(&text) {
                self.lines = lines;
                return (text, script);
            }
            if self.random.rng.u8(..8) == 0 {
                self.lines = spare;
            }
        }
    }
}

/// The rules that a coach can switch by name, and whether each is on.
fn rules(text: &str) -> BTreeSet<(String, bool)> {
    let script = Script::of_text(text, Target::V11);
    let (activation, all) = (script.activation(), script.names.of_kind(NameKind::Rule));
    let alive = all.filter(|&id| activation.survives(id));
    let states = alive.map(|id| {
        (
            script.name_node(id).text().to_owned(),
            activation.ends_on(id),
        )
    });
    states
        .filter(|(name, is_on)| *is_on || !name.starts_with('_'))
        .collect()
}

#[derive(Default)]
struct Team {
    ledger: Ledger,
    heard: String,
}

impl Team {
    fn tell(&mut self, messages: &[Outgoing], time: u32) {
        for message in messages {
            self.heard += &as_relayed(&message.text).concat();
            self.ledger.add(message.clone(), time);
        }
    }

    fn changes(&mut self, script: &[Outgoing], repeat: Repeat, time: u32) -> Vec<String> {
        let changes = self.ledger.changes(script, repeat, time).unwrap();
        self.tell(&changes, time);
        Vec::from_iter(changes.into_iter().map(|message| message.text))
    }
}

#[test]
fn after_any_saves_the_players_are_told_what_the_last_script_tells_them() {
    let (mut compared, mut told, mut endless) = (0, 0, 0);
    for seed in 0..8 {
        let (mut drafts, mut team) = (Drafts::new(seed), Team::default());
        let mut rng = Rng::with_seed(seed);
        // A save may come at any point of the sending.
        let mut part_of = |all: &[Outgoing]| rng.usize(..=3 * all.len()).min(all.len());
        let (_, first) = drafts.next();
        team.tell(&first[..part_of(&first)], 0);
        for _ in 0..4 {
            let (text, script) = drafts.next();
            let changes = match team.ledger.changes(&script, Repeat::default(), 0) {
                Ok(changes) => changes,
                Err(error) => {
                    assert!(error.contains("through `all`") && text.contains("all"));
                    endless += 1;
                    continue;
                }
            };
            let sent = part_of(&changes);
            team.tell(&changes[..sent], 0);
            if sent < changes.len() {
                continue;
            }
            let (expected, context) = (orders(&text), format!("seed {seed}\n{text}"));
            assert_eq!(orders(&team.heard), expected, "{context}");
            let built = String::from_iter(script.iter().map(|message| message.text.as_str()));
            assert_eq!(rules(&team.heard), rules(&built), "{context}");
            assert_eq!(
                team.changes(&script, Repeat::default(), 0),
                [""; 0],
                "{context}"
            );

            let again = team.changes(&script, Repeat::ALL, 0).concat();
            assert_eq!(orders(&again), expected, "a late joiner, {context}");
            assert_eq!(orders(&team.heard), expected, "his team, {context}");
            compared += 1;
            told += expected.iter().flatten().count();
        }
    }
    assert!(
        compared > 12 && told > 200 && endless < compared,
        "{compared} {told} {endless}"
    );
}

const SCRIPT: &str = r#"(define (definer "Box" (pt 1 1)) (definer "Far" (pt 9 9)))
(define (definerule Run direc ((true) (do our {2} (pos "Box")))))
(define (definerule Wait direc ((true) (do our {3} (pos "Far")))))
(rule (on all))
(advice (100 (true) (do our {4} (mark {5}))))
(freeform "go")
"#;

fn after_script() -> Team {
    let mut team = Team::default();
    team.tell(&outgoing(SCRIPT).unwrap(), 0);
    team
}

#[test]
fn only_what_changed_is_sent() {
    let wait = "(define (definerule Wait direc ((true) (do our {3} (pos \"Far\")))))";
    for (old, new, sent) in [
        ("(rule (on all))", "# On.\n(rule (on (Wait Run)))", &[][..]),
        ("(on all)", "(on Run)", &["(rule (off Wait))"]),
        (wait, "", &["(delete Wait)"]),
        (
            "(pt 9 9)",
            "(pt 8 8)",
            &[
                r#"(define (definer "Far" (pt 8 8)))"#,
                wait,
                "(rule (on Wait))",
            ],
        ),
        ("\"go\"", "\"stop\"", &["(freeform \"stop\")"]),
        (
            "{5}",
            "{6}",
            &[
                "(advice (clear))",
                "(advice (100 (true) (do our {4} (mark {6}))))",
            ],
        ),
    ] {
        let changes = after_script().changes(
            &outgoing(&SCRIPT.replace(old, new)).unwrap(),
            Repeat::default(),
            0,
        );
        assert_eq!(
            changes,
            Vec::from_iter(sent.iter().map(|text| format!("(say {text})")))
        );
    }
}

#[test]
fn a_late_joiner_does_not_make_advice_last_longer() {
    let mut team = after_script();
    for (time, left) in [(30, Some(70)), (90, Some(10)), (101, None), (500, None)] {
        let changes = team.changes(&outgoing(SCRIPT).unwrap(), Repeat::ALL, time);
        let token = changes.iter().find(|text| text.contains("(mark"));
        let expected =
            left.map(|left| format!("(say (advice ({left} (true) (do our {{4}} (mark {{5}})))))"));
        assert_eq!(token, expected.as_ref());
    }
}

#[test]
fn a_long_list_of_rules_is_split() {
    let rule = |number| format!("(definerule Rule{number} direc ((true) (do our {{1}} (hold))))");
    let text = format!("(define {})", (0..1200).map(rule).collect::<String>());
    let mut team = Team::default();
    team.tell(&outgoing(&text).unwrap(), 0);
    let changes = team.changes(&[], Repeat::default(), 0);
    assert!(changes.len() == 2 && changes.iter().all(|text| text.len() <= 8154));
    assert!(rules(&team.heard).is_empty());
}
