//! The online coach: what to say next, and when.

use std::collections::VecDeque;
use std::mem::take;
use std::time::Duration;

use super::connection::Connection;
use super::flight::{Flight, Moment, Next};
use super::game::{Chance, Game};
use super::{Datagram, Ending, Ledger, Options, Outcome, Outgoing, Repeat, wording};
use crate::analysis::Players;
use crate::relay::{Hearing, Kind, Needs, Refusal};

/// So many copies in a row without a reply are no bad luck.
const MOST_UNANSWERED: u32 = 12;
/// The answers to `init`, which may come late.
const NOT_FOR_SAY: [&str; 2] = ["no_such_team", "only_init_allowed_on_init_port"];

/// Every `now` counts from when the coach was made.
pub struct Coach {
    options: Options,
    connection: Connection,
    game: Game,
    /// What the players are to end up with.
    script: Vec<Outgoing>,
    ledger: Ledger,
    queue: VecDeque<Outgoing>,
    flight: Option<Flight>,
    has_begun: bool,
    /// The queue no longer leads to the script.
    is_stale: bool,
    /// Something that the rest may need was refused.
    is_halted: bool,
    /// What the queue has to repeat, and who has come since it was made.
    repeat: Repeat,
    newcomers: Players,
    /// A message that the players may have heard, though the ledger lacks it.
    doubtful: Option<Outgoing>,
    unanswered: u32,
    /// The first cycle in which to try again after a refusal.
    resumes: u64,
    outcome: Outcome,
    /// Whether the user has yet to be told how the latest messages fared.
    has_news: bool,
    reported: Vec<(Needs, Hearing)>,
    awaited: String,
    ending: Option<Ending>,
    datagrams: Vec<String>,
    notes: Vec<String>,
}

impl Coach {
    pub fn new(options: Options, script: Vec<Outgoing>) -> Self {
        Self {
            options,
            connection: Connection::default(),
            game: Game::new(),
            queue: script.iter().cloned().collect(),
            script,
            ledger: Ledger::default(),
            flight: None,
            has_begun: false,
            is_stale: false,
            is_halted: false,
            repeat: Repeat::default(),
            newcomers: Players::NONE,
            doubtful: None,
            unanswered: 0,
            resumes: 0,
            outcome: Outcome::default(),
            has_news: false,
            reported: Vec::new(),
            awaited: String::new(),
            ending: None,
            datagrams: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// From then on, the server is spoken to where the last datagram came from.
    pub fn is_admitted(&self) -> bool {
        self.connection.is_admitted
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The lines for the user since the last call.
    pub fn take_notes(&mut self) -> Vec<String> {
        take(&mut self.notes)
    }

    /// Takes a new version of the script.
    pub fn revise(&mut self, script: Vec<Outgoing>) {
        match self.has_begun {
            true => self.is_stale = true,
            false => self.queue = script.iter().cloned().collect(),
        }
        self.script = script;
    }

    /// Takes the script with more messages at its end. They are sent as they are, unless they
    /// have changed how the earlier ones are built.
    pub fn extend(&mut self, script: Vec<Outgoing>) {
        let is_kept = script.len() >= self.script.len()
            && (self.script.iter().zip(&script)).all(|(old, new)| old.text == new.text);
        if !is_kept {
            return self.revise(script);
        }
        let more = &script[self.script.len()..];
        match more.iter().find(|new| self.is_halted && new.switches_on) {
            Some(switch) => {
                let why = "this waits for a save, since a part of the script was refused";
                self.notes.push(wording::error(switch.origin.as_ref(), why));
                self.outcome.unsent += more.len();
            }
            None => self.queue.extend(more.iter().cloned()),
        }
        self.script = script;
    }

    pub fn hear(&mut self, text: &str, now: Duration) {
        let Some(datagram) = Datagram::read(text, &self.options.team) else {
            return;
        };
        self.connection.hear(datagram, now);
        match datagram {
            Datagram::Error("no_such_team") if !self.is_admitted() => {
                let team = &self.options.team;
                self.wait_for(format!("Waiting for a player of {team} to join."));
            }
            Datagram::Error(name) if !self.is_admitted() => {
                self.end(Ending::TurnedAway(name.into()))
            }
            Datagram::Error(name) if NOT_FOR_SAY.contains(&name) => {}
            Datagram::Error(name) => self.take_reply(Some(name)),
            Datagram::Accepted => self.take_reply(None),
            Datagram::Parameters(pairs) => self.game.set_parameters(pairs),
            Datagram::Declared(number, least, greatest) => {
                self.game.declare(number, least, greatest)
            }
            Datagram::Sight(time, players) => self.game.see(time, players),
            Datagram::Referee(time, call) => self.game.referee(time, call),
            Datagram::WrongWelcome => self.end(Ending::WrongPort),
            Datagram::Think | Datagram::Other => {}
        }
        self.count_relayed();
        let arrivals = take(&mut self.game.arrivals);
        if self.has_begun {
            self.newcomers = self.newcomers.or(arrivals);
            let undeclared = self.game.hearing(Needs::Either).undeclared;
            let is_late = self.outcome.delivered > 0;
            self.outcome.undeclared = undeclared.without(self.outcome.deaf).filter(|_| is_late);
        }
    }

    /// The datagrams to send now. Call it once all that has come is heard, and every few milliseconds.
    pub fn step(&mut self, now: Duration) -> Vec<String> {
        let last_heard = self.connection.last_heard;
        if now >= last_heard.unwrap_or_default() + self.options.patience {
            self.end(last_heard.map_or(Ending::NoServer, |_| Ending::ServerSilent));
        } else if last_heard.is_none() && now >= Duration::from_millis(500) {
            self.wait_for(format!("Waiting for a server at {}.", self.options.server));
        }
        if self.ending.is_none() && self.game.cycles > 0 {
            self.speak(Moment {
                wall: now,
                cycles: self.game.cycles,
            });
        }
        if self.ending.is_none() {
            let is_talking = (self.flight.as_ref()).is_some_and(|flight| flight.message.is_some());
            let team = &self.options.team;
            (self.connection).step(team, is_talking, now, &mut self.datagrams);
        }
        take(&mut self.datagrams)
    }

    /// The next `step` says goodbye.
    pub fn end(&mut self, ending: Ending) {
        if self.ending.is_some() {
            return;
        }
        self.ending = Some(ending);
        if self.is_admitted() {
            self.datagrams.push("(bye)".into());
        }
        let flying = self.flight.take().and_then(|flight| flight.message);
        if self.is_stale || !self.newcomers.is_empty() {
            self.plan();
        } else if flying.is_none() && self.doubtful.is_some() {
            self.queue.pop_front();
            self.outcome.unconfirmed += 1;
        }
        self.outcome.unconfirmed += usize::from(flying.is_some());
        self.outcome.held = self.game.held;
        self.drop_queue();
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    fn speak(&mut self, now: Moment) {
        if !self.begin() || !self.settle(now) {
            return;
        }
        let is_idle = |coach: &Self| coach.queue.is_empty() && coach.game.held == 0;
        if self.is_stale || (is_idle(self) && !self.newcomers.is_empty()) {
            self.plan();
            self.announce();
        }
        if is_idle(self) {
            return self.rest();
        }
        let Some(next) = self
            .queue
            .front()
            .filter(|next| self.game.has_room_for(next))
        else {
            if self.game.is_playing() {
                self.wait_for(
                    "Waiting for the server to relay: during play it holds each message back."
                        .into(),
                );
            }
            return;
        };
        match self.game.chance(next.kind) {
            Chance::Later(time) => {
                self.wait_for(wording::awaited_window(next, time, &self.game.parameters))
            }
            Chance::Now if now.cycles < self.resumes => {}
            Chance::Now => {
                self.datagrams.push(next.text.clone());
                self.flight = self.queue.pop_front().map(|next| Flight::new(next, now));
                self.has_news = true;
            }
            Chance::Never => {
                let why = "this is not sent, since the match's `freeform` messages are used up";
                self.notes.push(wording::error(next.origin.as_ref(), why));
                self.queue.pop_front();
                self.outcome.unsent += 1;
            }
        }
    }

    /// Whether the wait for the players is over.
    fn begin(&mut self) -> bool {
        if self.has_begun {
            return true;
        }
        let hearing = self.game.hearing(Needs::Either);
        let (declared, wanted) = (
            hearing.understood.or(hearing.other_version),
            self.options.players,
        );
        if declared.count() < wanted.into() {
            if !self.game.has_kicked_off {
                self.wait_for(wording::awaited_players(hearing, wanted));
                return false;
            }
            let ready = declared.count();
            self.notes.push(format!(
                "The match has begun, with {ready} of {wanted} players ready."
            ));
        }
        let room = self
            .game
            .room_before_kick_off
            .filter(|_| !self.game.has_kicked_off);
        if room.is_some_and(|room| self.queue.len() > room) {
            self.notes.push(
                "Joining messages, since there are too many to send before the kick-off.".into(),
            );
            let messages = take(&mut self.queue).into();
            self.pack(messages);
        }
        (self.has_begun, self.has_news) = (true, true);
        self.announce();
        true
    }

    /// Whether no reply is awaited any more.
    fn settle(&mut self, now: Moment) -> bool {
        let Some(flight) = &mut self.flight else {
            return true;
        };
        let lost = match flight.next(now) {
            Next::Wait => return false,
            Next::Finished => {
                self.flight = None;
                return true;
            }
            Next::SendAgain(text) => {
                self.datagrams.push(text);
                None
            }
            Next::Lost(message) => Some(message),
        };
        match lost {
            None => {
                self.wait_for("Waiting for a reply that is late or lost; sending again.".into())
            }
            Some(message) if message.kind == Kind::Freeform => {
                let why = "this got no reply, and is not sent again, since the players might hear it twice";
                self.notes
                    .push(wording::error(message.origin.as_ref(), why));
                self.outcome.unconfirmed += 1;
                self.ledger.add(message, self.game.time());
            }
            Some(message) => {
                self.notes.push(
                    "A message got no reply; sending what is right with or without it.".into(),
                );
                (self.doubtful, self.is_stale) = (Some(message), true);
            }
        }
        self.unanswered += 1;
        if self.unanswered == MOST_UNANSWERED {
            self.end(Ending::NoReplies);
        }
        false
    }

    /// `error` is `None` for `(ok say)`.
    fn take_reply(&mut self, error: Option<&str>) {
        let Some(flight) = &mut self.flight else {
            return;
        };
        let Some(message) = flight.answer() else {
            return;
        };
        self.unanswered = 0;
        let Some(name) = error else {
            if !self.game.accept(&message) {
                let why = "the server is set to relay nothing: its `clang_mess_per_cycle` is 0";
                self.notes
                    .push(wording::error(message.origin.as_ref(), why));
                self.outcome.unheard += 1;
            }
            self.doubtful = None;
            return self.ledger.add(message, self.game.time());
        };
        let too_early = match message.kind {
            Kind::Freeform => Refusal::FreeformInPlay,
            kind => Refusal::TooMany(kind),
        };
        if name == too_early.reply().name {
            // An earlier copy may be what used up the window.
            if flight.unanswered > 0 {
                self.doubtful = Some(message.clone());
            }
            self.game.put_off(message.kind);
            self.resumes = self.game.cycles + 1;
            return self.queue.push_front(message);
        }
        self.notes.push(wording::refusal(&message, name));
        self.outcome.refused += 1;
        if !message.is_remark() {
            (self.is_halted, self.doubtful) = (true, None);
            self.drop_queue();
        }
    }

    /// Makes the queue lead from what the players have been told to the script.
    fn plan(&mut self) {
        if let Some(message) = self.doubtful.take().filter(|message| !message.is_remark()) {
            match message.kind {
                Kind::Advice | Kind::Info => self.repeat.tokens = true,
                _ => self.repeat.definitions = true,
            }
            self.ledger.add(message, self.game.time());
        }
        let newcomers = take(&mut self.newcomers);
        if !newcomers.is_empty() {
            let who = wording::players(newcomers);
            self.notes
                .push(format!("The script is to be sent again, for {who}."));
            self.repeat = Repeat::ALL;
            (self.outcome.unheard, self.outcome.deaf) = (0, Players::NONE);
        }
        // Whatever is still wanted of these comes into the new queue.
        (self.outcome.refused, self.outcome.unsent, self.outcome.next) = (0, 0, None);
        let changes = self
            .ledger
            .changes(&self.script, self.repeat, self.game.time());
        (self.is_halted, self.outcome.is_behind) = (changes.is_err(), changes.is_err());
        self.notes.extend(changes.as_ref().err().cloned());
        self.pack(changes.unwrap_or_default());
        self.is_stale = false;
        self.reported.clear();
    }

    fn pack(&mut self, messages: Vec<Outgoing>) {
        self.queue = Outgoing::pack(messages, |needs| self.game.hearing(needs).understood).into();
    }

    fn announce(&mut self) {
        match self.queue.len() {
            0 if self.is_halted => {}
            0 => self.notes.push("There is nothing new to send.".into()),
            count => self
                .notes
                .push(format!("Sending {}.", wording::messages(count))),
        }
    }

    fn drop_queue(&mut self) {
        let queue = take(&mut self.queue);
        self.outcome.unsent += queue.len();
        if self.outcome.next.is_none() {
            self.outcome.next = queue.into_iter().find_map(|message| message.origin);
        }
    }

    fn count_relayed(&mut self) {
        for (held, hearing) in take(&mut self.game.relayed) {
            let outcome = &mut self.outcome;
            outcome.hearers = outcome.hearers.or(hearing.understood);
            if hearing.unsupported().is_empty() && !hearing.understood.is_empty() {
                outcome.delivered += 1;
                continue;
            }
            outcome.unheard += 1;
            outcome.deaf = outcome.deaf.or(hearing.unsupported());
            let needs = if hearing.other_version.is_empty() {
                Needs::Either
            } else {
                held.needs
            };
            if !self.reported.contains(&(needs, hearing)) {
                self.reported.push((needs, hearing));
                self.notes.extend(wording::deafness(&held, hearing));
            }
        }
    }

    /// All is sent and relayed.
    fn rest(&mut self) {
        if !self.is_halted {
            self.repeat = Repeat::default();
        }
        if !self.options.stays {
            self.end(Ending::Finished);
        } else if self.game.is_over {
            self.end(Ending::MatchOver);
        } else if take(&mut self.has_news) {
            let (summary, time) = (self.outcome.summary(), self.game.time());
            self.notes
                .push(format!("Cycle {time}: {summary} so far. Watching."));
            self.awaited.clear();
        } else if !self.outcome.undeclared.is_empty() {
            let late = wording::players(self.outcome.undeclared);
            self.wait_for(format!(
                "Waiting for `(clang (ver 7 8))` from {late}, to send the script again."
            ));
        }
    }

    fn wait_for(&mut self, line: String) {
        if line != self.awaited {
            self.notes.push(line.clone());
            self.awaited = line;
        }
    }
}
