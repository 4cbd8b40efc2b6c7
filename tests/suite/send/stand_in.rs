//! A stand-in for rcssserver, as a team's coach and players see it. The rules are the core's model.

use std::collections::BTreeMap;

use coachlang_core::language::Target;
use coachlang_core::model::Document;
use coachlang_core::print::wire::relayed;
use coachlang_core::relay::{
    Answer, Clock, Command, Parameters, PlayerCommand, Server, Speech, TeamId,
};

use super::TEAM;
use crate::support::repository;

/// The bytes that a player's socket holds, and what each datagram takes there beyond its text.
const SOCKET: usize = 212_992;
const OVERHEAD: usize = 832;

pub type Settings<'a> = &'a [(&'a str, i32)];
pub type Versions = Option<(u32, u32)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    Free,
    Taken {
        has_eye_on: bool,
    },
    /// The server closes a coach's socket when he leaves, and never opens it again.
    Left,
}

pub struct StandIn {
    server: Server<String>,
    team: TeamId,
    settings: String,
    freeform_length: usize,
    pub seat: Seat,
    players: BTreeMap<u8, Versions>,
    /// The datagrams for the coach.
    pub outbox: Vec<String>,
    /// By number, each `(hear …)` that reached a player who reads once a cycle.
    pub heard: BTreeMap<u8, Vec<String>>,
    pub is_awaited: bool,
}

impl StandIn {
    pub fn new(settings: Settings) -> Self {
        let value = |name: &str| Some(settings.iter().find(|pair| pair.0 == name)?.1.into());
        let parameters = Parameters::with(value);
        let pairs = settings
            .iter()
            .map(|(name, value)| format!("({name} {value})"));
        let mut server = Server::new(parameters.clone());
        Self {
            team: server.team(TEAM),
            server,
            settings: format!("(server_param (synch_mode 1){})", pairs.collect::<String>()),
            freeform_length: parameters.freeform_length,
            seat: Seat::Free,
            players: BTreeMap::new(),
            outbox: Vec::new(),
            heard: BTreeMap::new(),
            is_awaited: false,
        }
    }

    fn tell(&mut self, datagram: String) {
        if matches!(self.seat, Seat::Taken { .. }) {
            self.outbox.push(datagram);
        }
    }

    pub fn join(&mut self, number: u8, versions: Versions) {
        self.players.insert(number, versions);
        self.server.player(self.team, number, PlayerCommand::Join);
        if let Some((least, greatest)) = versions {
            let declaration = PlayerCommand::Declare(least, greatest);
            self.server.player(self.team, number, declaration);
            self.tell(format!(
                "(clang (ver (p \"{TEAM}\" {number}) {least} {greatest}))"
            ));
        }
    }

    pub fn call(&mut self, call: &str) {
        self.server.referee(call);
        self.tell(format!("(hear {} referee {call})", self.time()));
    }

    pub fn time(&self) -> u32 {
        self.server.now().time
    }

    /// One cycle, in which the time moves only during play.
    pub fn step(&mut self) {
        self.step_to(self.time() + u32::from(self.server.is_playing()));
    }

    pub fn step_to(&mut self, time: u32) {
        let now = self.server.now();
        let stopped = if time == now.time { now.stopped + 1 } else { 0 };
        let mut unread = [0; 12];
        for relayed in self.server.advance(Clock { time, stopped }) {
            let hearing = relayed.hearing;
            for number in hearing.understood.or(hearing.unsupported()).iter() {
                let message = match hearing.understood.has(number) {
                    true => &relayed.message,
                    false => "(unsupported_clang)",
                };
                unread[usize::from(number)] += message.len() + OVERHEAD;
                if unread[usize::from(number)] <= SOCKET {
                    let heard = format!("(hear {} online_coach_left {message})", relayed.at.time);
                    self.heard.entry(number).or_default().push(heard);
                }
            }
        }
        if self.seat == (Seat::Taken { has_eye_on: true }) {
            let numbers = self.players.keys();
            let players = numbers.map(|number| format!(" ((p \"{TEAM}\" {number}) 0 0 0 0 0 0)"));
            let players: String = players.collect();
            self.tell(format!("(see_global {time} ((b) 0 0 0 0){players})"));
            self.tell("(think)".into());
            self.is_awaited = true;
        }
    }

    /// Takes an `init` from someone who is not the coach. An error is the answer that he gets.
    pub fn admit(&mut self, datagram: &str) -> Result<(), &'static str> {
        match self.seat {
            _ if self.players.is_empty() || !datagram.starts_with(&format!("(init {TEAM} ")) => {
                return Err("(error no_such_team)");
            }
            Seat::Taken { .. } => return Err("(error already_have_coach)"),
            Seat::Left => return Err("(error connection_failed)"),
            Seat::Free => self.seat = Seat::Taken { has_eye_on: false },
        }
        let init = Command::of(datagram);
        self.server
            .coach(self.team, init, Speech::NotClang, String::new());
        self.outbox
            .extend(["(init l ok)".into(), self.settings.clone()]);
        for (number, versions) in self.players.clone() {
            self.join(number, versions);
        }
        Ok(())
    }

    /// Takes a datagram of the coach.
    pub fn receive(&mut self, datagram: &str) {
        match datagram {
            _ if self.seat == Seat::Left => {}
            "(done)" => self.is_awaited = false,
            "(bye)" => (self.seat, self.is_awaited) = (Seat::Left, false),
            "(eye on)" => {
                self.seat = Seat::Taken { has_eye_on: true };
                self.tell("(ok eye on)".into());
            }
            _ if datagram.starts_with("(init ") => {
                self.tell("(error only_init_allowed_on_init_port)".into());
            }
            _ => self.say(datagram),
        }
    }

    fn say(&mut self, datagram: &str) {
        let document = Document::new(datagram);
        let (message, root) = (&document.messages()[0], document.messages()[0].first_node());
        let text = datagram.strip_prefix("(say (freeform \"");
        let is_long = text.is_some_and(|text| text.len() - "\"))".len() > self.freeform_length);
        let (speech, text) = match message.accepted.meets(Target::V19.versions()) && !is_long {
            true => (Speech::of(root), relayed(root, Target::V19)),
            false => (Speech::NotClang, String::new()),
        };
        match self
            .server
            .coach(self.team, Command::of(datagram), speech, text)
        {
            Answer::Refused(refusal) => self.tell(format!("(error {})", refusal.reply().name)),
            _ => self.tell("(ok say)".into()),
        }
    }
}

/// The messages inside what a player has heard.
pub fn messages(heard: &[String]) -> Vec<String> {
    let inside = |heard: &String| Some(heard.splitn(4, ' ').nth(3)?.strip_suffix(')')?.to_owned());
    heard.iter().map(|heard| inside(heard).unwrap()).collect()
}

#[test]
#[ignore = "needs ../shared/matches"]
fn it_says_what_the_real_server_said_in_a_whole_match() {
    let read = |name| std::fs::read_to_string(repository().join("../shared/matches").join(name));
    let [wire, replies, heard] = [
        "coached.wire.txt",
        "coached.replies.tsv",
        "coached.heard.txt",
    ]
    .map(|name| read(name).unwrap());
    let mut times = replies.lines().skip(1).map(|row| row.split('\t').nth(1));
    let mut stand_in = StandIn::new(&[]);
    for number in 1..=11 {
        stand_in.join(number, Some((if number == 11 { 8 } else { 7 }, 8)));
    }
    stand_in.admit("(init Red (version 18))").unwrap();
    stand_in.receive("(eye on)");
    for line in wire.lines() {
        if let Some(said) = line.strip_prefix("> ") {
            stand_in.step_to(times.next().flatten().unwrap().parse().unwrap());
            stand_in.receive(said);
        } else if let Some((start, call)) = line.split_once(" referee ") {
            let time = start["< (hear ".len()..].parse().unwrap();
            if time != stand_in.time() {
                stand_in.step_to(time);
            }
            stand_in.call(call.trim_end_matches(')'));
        }
    }

    // The server lists the declarations in any order, and sees and thinks in each cycle.
    let real = wire.lines().filter_map(|line| line.strip_prefix("< "));
    let real = Vec::from_iter(real.map(|line| line.replace(" goalie)", ")")));
    let those = |lines: &[String], starts: &[&str]| {
        let is_wanted = |line: &&String| starts.iter().any(|start| line.starts_with(start));
        Vec::from_iter(lines.iter().filter(is_wanted).cloned())
    };
    let in_order = ["(init", "(ok say", "(ok eye", "(error", "(hear"];
    let same_lines = |ours: &[String], theirs: &str| {
        let (ours, theirs) = (ours.join("\n"), theirs.trim_end());
        let diff = similar::TextDiff::from_lines(theirs, &ours);
        assert!(ours == theirs, "{}", diff.unified_diff());
    };
    same_lines(
        &those(&stand_in.outbox, &in_order),
        &those(&real, &in_order).join("\n"),
    );
    let [ours, theirs] = [&stand_in.outbox, &real].map(|lines| {
        std::collections::BTreeSet::from_iter(those(lines, &["(clang (ver (p \"Red\""]))
    });
    assert_eq!(ours, theirs);
    same_lines(&stand_in.heard[&11], &heard);
}
