//! Runs the model of the server over a log.

use std::io::{self, BufRead};
use std::rc::Rc;

use index_vec::IndexVec;
use rayon::prelude::*;

use super::records::{Entry, Record, Records};
use super::sent::{Judge, Sent};
use crate::relay::{Answer, Clock, Kind, Refusal, Relayed, Server, Speech, TeamId};

const BYTES_AT_ONCE: usize = 1 << 19;
/// With more than this in a team's queue, the oldest message counts as relayed when it is due.
const MAX_QUEUED_BYTES: usize = 1 << 20;
const MAX_TEAMS: usize = 64;

pub(super) enum Event {
    Answered(TeamId, Rc<Sent>, Answer, Chance),
    Relayed(Relayed<Rc<Sent>>),
    /// The server has spent this cycle outside `play_on`.
    Stoppage(Clock),
    /// Also where two logs are joined.
    MatchOver,
    CutShort(Record, String),
}

/// When a message that came at the wrong time would pass.
#[derive(Clone, Copy, Default)]
pub(super) struct Chance {
    /// If the mode stays.
    pub time: Option<u32>,
    pub in_stoppage: bool,
}

pub(super) fn follow(reader: impl BufRead, judge: &Judge, on: impl FnMut(Event)) -> io::Result<()> {
    let mut records = Records::new(reader);
    let mut follower = Follower {
        judge,
        server: Server::new(judge.parameters.clone()),
        queued_bytes: IndexVec::new(),
        on,
    };
    loop {
        let batch = records.read(BYTES_AT_ONCE)?;
        if batch.is_empty() {
            follower.end_match();
            return Ok(());
        }
        crate::cancel::checkpoint();
        let read = |entry: &Entry| match entry {
            Entry::Coach(record, command) => Some(judge.read(record, *command)),
            _ => None,
        };
        let sent: Vec<_> = batch.par_iter().map(read).collect();
        for (entry, sent) in batch.into_iter().zip(sent) {
            follower.take(entry, sent)?;
        }
    }
}

struct Follower<'a, F> {
    judge: &'a Judge<'a>,
    server: Server<Rc<Sent>>,
    queued_bytes: IndexVec<TeamId, usize>,
    on: F,
}

fn weight(sent: &Sent) -> usize {
    sent.record.text.len() + size_of::<Sent>() + size_of::<Record>()
}

impl<F: FnMut(Event)> Follower<'_, F> {
    fn take(&mut self, entry: Entry, sent: Option<Sent>) -> io::Result<()> {
        match entry {
            Entry::Referee(clock, call) => {
                self.advance(clock);
                self.server.referee(&call);
            }
            Entry::Player(clock, team, number, commands) => {
                self.advance(clock);
                let team = self.team(&team)?;
                for command in commands {
                    self.server.player(team, number, command);
                }
            }
            Entry::Coach(record, _) => {
                self.advance(record.clock);
                let team = self.team(record.team())?;
                if let Some(sent) = sent {
                    self.coach(team, Rc::new(sent));
                }
            }
            Entry::CutShort(record, reason) => (self.on)(Event::CutShort(record, reason)),
        }
        Ok(())
    }

    fn team(&mut self, name: &str) -> io::Result<TeamId> {
        let team = self.server.team(name);
        if team >= MAX_TEAMS {
            let reason =
                format!("it is not the log of a match: it has more than {MAX_TEAMS} teams");
            return Err(io::Error::other(reason));
        }
        if team == self.queued_bytes.len() {
            self.queued_bytes.push(0);
        }
        Ok(team)
    }

    fn advance(&mut self, to: Clock) {
        if to.time == 0 && self.server.now().time > 0 {
            self.end_match();
        }
        if to != self.server.now() && !self.server.is_playing() {
            (self.on)(Event::Stoppage(self.server.now()));
        }
        for relayed in self.server.advance(to) {
            self.relay(relayed);
        }
    }

    fn coach(&mut self, team: TeamId, sent: Rc<Sent>) {
        let answer = self
            .server
            .coach(team, sent.command, sent.speech, sent.clone());
        let chance = match (answer, sent.speech) {
            (
                Answer::Refused(Refusal::TooMany(_) | Refusal::FreeformInPlay),
                Speech::Message(kind, _),
            ) => Chance {
                time: self.server.next_chance(team, kind),
                in_stoppage: kind != Kind::Freeform || self.server.has_room(team, kind),
            },
            (Answer::Refused(Refusal::FreeTextInPlay), _) => Chance {
                time: None,
                in_stoppage: self.server.has_room(team, Kind::Freeform),
            },
            _ => Chance::default(),
        };
        if answer == Answer::Queued {
            self.queued_bytes[team] += weight(&sent);
        }
        (self.on)(Event::Answered(team, sent, answer, chance));
        while self.queued_bytes[team] > MAX_QUEUED_BYTES
            && let Some(relayed) = self.server.relay_next(team)
        {
            self.relay(relayed);
        }
    }

    fn relay(&mut self, relayed: Relayed<Rc<Sent>>) {
        self.queued_bytes[relayed.team] -= weight(&relayed.message);
        (self.on)(Event::Relayed(relayed));
    }

    fn end_match(&mut self) {
        if !self.server.is_playing() {
            (self.on)(Event::Stoppage(self.server.now()));
        }
        for relayed in self.server.relay_rest() {
            self.relay(relayed);
        }
        (self.on)(Event::MatchOver);
        self.server = Server::new(self.judge.parameters.clone());
        self.queued_bytes.clear();
    }
}
