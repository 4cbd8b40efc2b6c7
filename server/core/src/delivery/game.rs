//! The match as a coach sees it, kept in the model of the server.

use super::datagram::parameter;
use super::{Origin, Outgoing};
use crate::analysis::Players;
use crate::relay::{
    Answer, Clock, Command, Hearing, Kind, Needs, Parameters, PlayerCommand, Server, Speech, TeamId,
};

/// The bytes that may reach a player at once. A socket holds 208 KB by default on Linux, which leaves
/// room for a player who falls some cycles behind while he parses.
const BURST: usize = 16 << 10;
/// What a datagram takes there beyond its text.
const OVERHEAD: usize = 1 << 10;
/// The messages that are sure to be confirmed in a cycle. The server reads ten times in each.
const MESSAGES_IN_CYCLE: f64 = 5.0;

const TEAM: TeamId = TeamId::from_raw_unchecked(0);
const SAY: Command = Command::Say {
    has_free_text: false,
};
/// Every mode but `play_on` is the same to a coach.
const STOPPAGE: &str = "before_kick_off";

/// A message in the server's queue.
pub struct Held {
    pub origin: Option<Origin>,
    pub needs: Needs,
    size: usize,
}

pub enum Chance {
    Now,
    /// At this time, if any, or else in a stoppage.
    Later(Option<u32>),
    Never,
}

pub struct Game {
    /// `None` stands for a message that the server counts, and that we did not see it take.
    server: Server<Option<Held>>,
    pub parameters: Parameters,
    /// How many messages fit before a kick-off that nobody can put off.
    pub room_before_kick_off: Option<usize>,
    pub cycles: u64,
    pub has_kicked_off: bool,
    pub is_over: bool,
    /// A coach who joins during the match is not told the mode until it changes.
    knows_mode: bool,
    /// The time last seen, and how often it has been seen again.
    last_time: (u32, u32),
    seen: Players,
    away: Players,
    declarations: [Option<PlayerCommand>; 12],
    /// Those who can hear more than they could.
    pub arrivals: Players,
    /// The number and the bytes of the messages in the server's queue.
    pub held: usize,
    held_bytes: usize,
    pub relayed: Vec<(Held, Hearing)>,
}

fn server(parameters: &Parameters) -> Server<Option<Held>> {
    let mut server = Server::new(parameters.clone());
    server.team("");
    server
}

impl Game {
    pub fn new() -> Self {
        let parameters = Parameters::default();
        Self {
            server: server(&parameters),
            parameters,
            room_before_kick_off: None,
            cycles: 0,
            has_kicked_off: false,
            is_over: false,
            knows_mode: false,
            last_time: (0, 0),
            seen: Players::NONE,
            away: Players::NONE,
            declarations: [None; 12],
            arrivals: Players::NONE,
            held: 0,
            held_bytes: 0,
            relayed: Vec::new(),
        }
    }

    /// They come before the first cycle is seen, though a declaration may overtake them.
    pub fn set_parameters(&mut self, pairs: &str) {
        if self.cycles > 0 {
            return;
        }
        self.parameters = Parameters::with(|name| parameter(pairs, name));
        (self.server, self.knows_mode) = (server(&self.parameters), false);
        for (number, declaration) in (0..).zip(self.declarations) {
            if let Some(declaration) = declaration {
                self.server.player(TEAM, number, declaration);
            }
        }
        if parameter(pairs, "auto_mode") == Some(1.0) {
            let cycles = parameter(pairs, "kick_off_wait");
            self.room_before_kick_off = cycles.map(|cycles| (cycles * MESSAGES_IN_CYCLE) as usize);
        }
    }

    pub fn declare(&mut self, number: u8, least: u32, greatest: u32) {
        let declaration = PlayerCommand::Declare(least, greatest);
        self.server.player(TEAM, number, declaration);
        if self.declarations[usize::from(number)].replace(declaration) != Some(declaration) {
            self.arrivals = self.arrivals.or(Players::numbered(number.into()));
        }
    }

    pub fn see(&mut self, time: u32, players: Players) {
        let has_moved = time != self.last_time.0;
        self.last_time = (time, if has_moved { 0 } else { self.last_time.1 + 1 });
        self.cycles += 1;
        self.has_kicked_off |= time > 0;

        // The referee's call comes first, so its cycle may have been entered already.
        let now = self.server.now();
        if time > now.time {
            self.advance(Clock { time, stopped: 0 });
        } else if time < now.time || !has_moved {
            let stopped = now.stopped.saturating_add(1);
            self.advance(Clock { stopped, ..now });
        }
        if self.last_time.1 > 1 {
            self.server.referee(STOPPAGE);
        } else if has_moved && !self.knows_mode && !self.is_playing() {
            self.server.referee("play_on");
        }

        let (joined, left) = (players.without(self.seen), self.seen.without(players));
        for (changed, command) in [(joined, PlayerCommand::Join), (left, PlayerCommand::Leave)] {
            for number in changed.iter() {
                self.server.player(TEAM, number, command);
            }
        }
        self.arrivals = self.arrivals.or(joined.and(self.away));
        (self.seen, self.away) = (players, self.away.or(left).without(joined));
    }

    pub fn referee(&mut self, time: u32, call: &str) {
        if time > self.time() {
            self.advance(Clock { time, stopped: 0 });
        }
        // Who is sent off shows in the next cycle, whichever side we play on.
        if !call.contains("_card_") {
            self.server.referee(call);
            self.knows_mode = true;
        }
        self.has_kicked_off |= call != "before_kick_off";
        self.is_over |= call == "time_over";
    }

    fn advance(&mut self, to: Clock) {
        for relayed in self.server.advance(to) {
            if let Some(held) = relayed.message {
                self.held -= 1;
                self.held_bytes -= held.size;
                self.relayed.push((held, relayed.hearing));
            }
        }
    }

    pub fn time(&self) -> u32 {
        self.server.now().time
    }

    pub fn is_playing(&self) -> bool {
        self.server.is_playing()
    }

    pub fn hearing(&self, needs: Needs) -> Hearing {
        self.server.hearing(TEAM, needs)
    }

    /// A stoppage relays the whole queue at once, so all of it must fit into a player's socket.
    pub fn has_room_for(&self, message: &Outgoing) -> bool {
        self.held_bytes + message.size + OVERHEAD <= BURST
    }

    pub fn chance(&self, kind: Kind) -> Chance {
        match self.server.next_chance(TEAM, kind) {
            _ if kind == Kind::Freeform && !self.server.has_room(TEAM, kind) => Chance::Never,
            Some(time) if time <= self.time() => Chance::Now,
            // Only the reply can tell play from a free kick.
            _ if !self.knows_mode => Chance::Now,
            time => Chance::Later(time),
        }
    }

    /// The server has taken a message. False if it is set to relay nothing.
    pub fn accept(&mut self, message: &Outgoing) -> bool {
        if self.server.next_chance(TEAM, message.kind) != Some(self.time()) {
            self.server.referee(STOPPAGE);
            self.knows_mode = true;
        }
        let (needs, size) = (message.needs, message.size + OVERHEAD);
        let held = Held {
            origin: message.origin.clone(),
            needs,
            size,
        };
        let speech = Speech::Message(message.kind, needs);
        let is_queued = self.server.coach(TEAM, SAY, speech, Some(held)) == Answer::Queued;
        if is_queued {
            self.held += 1;
            self.held_bytes += size;
        }
        is_queued
    }

    /// The server has refused a message because of the mode, so it counts more than we knew of.
    pub fn put_off(&mut self, kind: Kind) {
        if !self.is_playing() {
            self.server.referee("play_on");
        }
        self.knows_mode = true;
        if kind != Kind::Freeform {
            let speech = Speech::Message(kind, Needs::Either);
            self.server.coach(TEAM, SAY, speech, None);
        }
    }
}
