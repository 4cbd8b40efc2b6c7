//! The coach and the stand-in over a bad network, on a clock of their own.

use std::mem::take;
use std::time::Duration;

use coachlang_core::delivery::{Coach, Ending, Ledger, Options, Repeat};
use fastrand::Rng;

use super::changes::Drafts;
use super::network::Network;
use super::stand_in::{Seat, Settings, StandIn, messages};
use super::{TEAM, as_relayed, orders, outgoing};

struct Simulation {
    coach: Coach,
    server: StandIn,
    up: Network,
    down: Network,
    now: Duration,
    notes: Vec<String>,
    /// Datagrams that start so are lost, each once.
    doomed: Vec<&'static str>,
}

impl Simulation {
    fn new(text: &str, settings: Settings, stays: bool) -> Self {
        let options = Options {
            team: TEAM.into(),
            server: "here".into(),
            players: 3,
            stays,
            patience: Duration::from_secs(15),
        };
        let mut server = StandIn::new(settings);
        (1..=3).for_each(|number| server.join(number, Some((7, 8))));
        let [up, down] = [(); 2].map(|()| Network::new(0, 0, Duration::ZERO));
        Self {
            coach: Coach::new(options, outgoing(text).unwrap()),
            server,
            up,
            down,
            now: Duration::ZERO,
            notes: Vec::new(),
            doomed: Vec::new(),
        }
    }

    fn spare(&mut self, datagrams: Vec<String>) -> Vec<String> {
        let mut spared = Vec::new();
        for datagram in datagrams {
            if self
                .doomed
                .first()
                .is_some_and(|start| datagram.starts_with(start))
            {
                self.doomed.remove(0);
            } else {
                spared.push(datagram);
            }
        }
        spared
    }

    /// The server reads ten times in a cycle.
    fn cycle(&mut self) {
        for _ in 0..10 {
            self.now += Duration::from_millis(10);
            let said = self.coach.step(self.now);
            let said = self.spare(said);
            for datagram in self.up.carry(said, self.now) {
                match self.server.seat {
                    Seat::Free if datagram.starts_with("(init") => {
                        self.server.admit(&datagram).unwrap()
                    }
                    _ => self.server.receive(&datagram),
                }
            }
            let answers = take(&mut self.server.outbox);
            let answers = self.spare(answers);
            for datagram in self.down.carry(answers, self.now) {
                self.coach.hear(&datagram, self.now);
            }
        }
        self.server.step();
        self.notes.extend(self.coach.take_notes());
    }

    fn finish(&mut self) -> String {
        while self.coach.ending().is_none() {
            assert!(self.now.as_secs() < 3600, "{:#?}", self.notes);
            self.cycle();
        }
        let ending = self.coach.ending().unwrap();
        self.coach.outcome().report(ending, self.coach.options())
    }

    fn heard(&self, number: u8) -> Vec<String> {
        messages(self.server.heard.get(&number).map_or(&[], Vec::as_slice))
    }
}

#[test]
fn whatever_is_lost_or_late_the_players_end_up_with_the_script() {
    let mut complete = 0;
    for seed in 0..12 {
        let (mut drafts, mut rng) = (Drafts::new(seed), Rng::with_seed(seed));
        // With no rule that can be sent only once.
        let mut next = || loop {
            let (text, script) = drafts.next();
            if Ledger::default().changes(&script, Repeat::ALL, 0).is_ok() {
                break (text, script);
            }
        };
        let settings = [("clang_win_size", 30), ("clang_mess_delay", 5)];
        let ((first, _), (text, saved)) = (next(), next());
        let mut game = Simulation::new(&first, &settings, true);
        // There and back takes less than the two seconds after which a reply counts as lost.
        let delay = Duration::from_millis(950);
        (game.up, game.down) = (
            Network::new(seed, 10, delay),
            Network::new(!seed, 10, delay),
        );
        let [save, join] = [(); 2].map(|()| rng.u32(..600));
        for cycle in 0..600 {
            if rng.u8(..50) == 0 {
                game.server
                    .call(rng.choice(["play_on", "play_on", "kick_in_l"]).unwrap());
            }
            if cycle == save {
                game.coach.revise(saved.clone());
            }
            if cycle == join {
                game.server.join(4, Some((7, 8)));
            }
            game.cycle();
        }
        for _ in 0..5 {
            game.server.call("time_over");
            game.cycle();
        }
        let report = game.finish();
        let context = format!("seed {seed}: {report}\n{:#?}", game.notes);
        let expected = orders(&text);
        // Each message that the coach calls delivered was heard.
        assert!(
            game.coach.outcome().delivered <= game.heard(1).len(),
            "{context}"
        );
        assert_eq!(orders(&game.heard(1).concat()), expected, "{context}");
        // If his declaration is lost, the coach must take a player to be deaf.
        if game.coach.outcome().is_complete() {
            assert_eq!(orders(&game.heard(4).concat()), expected, "{context}");
            complete += 1;
        }
    }
    assert!(complete >= 4, "{complete}");
}

const RULE: &str = "(define (definerule Keep direc ((true) (do our {1} (hold)))))";
const TOKEN: &str = "(900 (true) (do our {1} (mark {2})))";

#[test]
fn a_lost_reply_doubles_nothing_that_matters() {
    let (advice, cleared) = (
        format!("(advice {TOKEN})"),
        format!("(advice (clear) {TOKEN})"),
    );
    let (rule, free) = (format!("{RULE}(rule (on Keep))"), r#"(freeform "go")"#);
    for (text, lost, heard, report) in [
        (
            &rule,
            "(ok say",
            format!("{RULE}{rule}"),
            "Delivered 2 messages",
        ),
        (&rule, "(say", rule.clone(), "Delivered 2 messages"),
        (&rule, "(init l", rule.clone(), "Delivered 2 messages"),
        (&rule, "(eye", rule.clone(), "Delivered 2 messages"),
        (
            &advice,
            "(ok say",
            format!("{advice}{cleared}"),
            "Delivered 1 message",
        ),
        (&advice, "(say", cleared.clone(), "Delivered 1 message"),
        (
            &free.into(),
            "(ok say",
            free.into(),
            "Delivered nothing; 1 message was sent but not confirmed.",
        ),
    ] {
        let mut game = Simulation::new(text, &[], false);
        game.doomed.push(lost);
        assert!(game.finish().starts_with(report), "{}", game.finish());
        assert_eq!(game.heard(1), as_relayed(&heard), "{lost}");
    }
}

#[test]
fn no_rule_is_switched_on_while_its_definition_is_lost() {
    let mut game = Simulation::new(&format!("{RULE}\n(rule (on Keep))"), &[], false);
    game.doomed = vec!["(say (define"; 100];
    assert_eq!(
        game.finish(),
        "The server runs, but answers no message. Delivered nothing; \
         1 message was sent but not confirmed; 1 message was not sent, from a.clang:2 on."
    );
    assert_eq!(game.heard(1), [""; 0]);
}

#[test]
fn no_rule_is_switched_on_after_a_refusal() {
    let text = format!("{RULE}\n(rule (on Keep))\n");
    let mut game = Simulation::new(&text, &[], true);
    game.doomed.push("(say (define");
    (0..3).for_each(|_| game.cycle());
    game.coach.hear("(error could_not_parse_say)", game.now);
    for typed in ["(rule (off Keep))", "(rule (off Keep))(rule (on all))"] {
        game.coach
            .extend(outgoing(&format!("{text}{typed}")).unwrap());
    }
    (0..50).for_each(|_| game.cycle());
    assert_eq!(game.heard(1), ["(rule (off Keep))"]);
    let refusal =
        "a.clang:1: error: the server answered this `define` with `(error could_not_parse_say)`.";
    assert!(game.notes.iter().any(|note| note.starts_with(refusal)));
    assert!(!game.coach.outcome().is_complete());

    game.coach.revise(outgoing(&text).unwrap());
    (0..5).for_each(|_| game.cycle());
    assert_eq!(game.heard(1)[1..], as_relayed(&text));
    assert!(game.coach.outcome().is_complete());
}

fn regions(count: usize, points: usize) -> String {
    let region = |number| {
        format!(
            "(define (definer \"r{number}\" (reg{})))\n",
            " (pt 10 10)".repeat(points)
        )
    };
    (0..count).map(region).collect()
}

#[test]
fn a_stoppage_does_not_release_more_than_a_player_can_take() {
    let text = regions(30, 700);
    let mut game = Simulation::new(&text, &[("clang_define_win", 99)], false);
    game.server.call("play_on");
    (0..30).for_each(|_| game.cycle());
    game.server.call("kick_in_l");
    game.finish();
    assert!(game.heard(1) == as_relayed(&text));
}

#[test]
fn messages_are_joined_only_if_the_kick_off_would_come_first() {
    for (auto_mode, heard) in [(0, 60), (1, 1)] {
        let settings = [("auto_mode", auto_mode), ("kick_off_wait", 10)];
        let mut game = Simulation::new(&regions(60, 1), &settings, false);
        game.finish();
        assert_eq!(game.heard(1).len(), heard);
        assert_eq!(game.heard(1).concat().matches("definer").count(), 60);
    }
}

#[test]
fn what_the_server_still_holds_is_not_called_delivered() {
    let mut game = Simulation::new(&regions(2, 1), &[], false);
    game.server.call("play_on");
    (0..20).for_each(|_| game.cycle());
    game.coach.end(Ending::Interrupted);
    assert_eq!(
        game.finish(),
        "Interrupted. Delivered nothing; 1 message was taken by the server but not yet relayed; \
         1 message was not sent, from a.clang:2 on."
    );
}

#[test]
fn the_port_for_players_is_told_from_that_for_coaches() {
    let mut game = Simulation::new(RULE, &[], false);
    game.coach.hear("(init l 4 before_kick_off)", game.now);
    assert_eq!(game.coach.step(game.now), ["(bye)"]);
    assert!(
        game.finish()
            .starts_with("here is not the port for online coaches")
    );
}
