//! The server's state: its clock, the play mode, and each coach's allowances and queue.

use std::collections::VecDeque;

use index_vec::IndexVec;

use super::squad::Squad;
use super::{Answer, Command, Hearing, Kind, Needs, Parameters, PlayerCommand, Refusal, Speech};

/// What the referee says without changing the play mode, by its start.
const REMARKS: [&str; 6] = [
    "yellow_card",
    "red_card",
    "goalie_catch_ball",
    "half_time",
    "time_extended",
    "training",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clock {
    pub time: u32,
    /// The cycles for which the time has stood still.
    pub stopped: u32,
}

index_vec::define_index_type! {
    /// Teams in the order in which they join, so the left one is first.
    pub struct TeamId = u32;
}

pub struct Relayed<T> {
    pub team: TeamId,
    /// The server relays as it steps on from this cycle, and players hear its time.
    pub at: Clock,
    pub hearing: Hearing,
    pub message: T,
}

struct Queued<T> {
    received: u32,
    needs: Needs,
    message: T,
}

/// All of it outlasts a coach's connection.
struct Team<T> {
    name: String,
    squad: Squad,
    speaks_clang: bool,
    has_coach: bool,
    /// By kind: in this window, or for freeform in the game.
    said: [u32; 7],
    queue: VecDeque<Queued<T>>,
}

/// `T` is whatever the caller wants back when a message is relayed.
pub struct Server<T> {
    parameters: Parameters,
    now: Clock,
    /// When this spell of `play_on` began.
    play_since: Option<u32>,
    /// The time at which the server last renewed the windows, as it stepped on.
    window_start: u32,
    /// How often it has granted the count of freeform messages.
    grants: u32,
    teams: IndexVec<TeamId, Team<T>>,
}

impl<T> Server<T> {
    pub fn new(parameters: Parameters) -> Self {
        Self {
            parameters,
            now: Clock::default(),
            play_since: None,
            window_start: 0,
            grants: 1,
            teams: IndexVec::new(),
        }
    }

    pub fn now(&self) -> Clock {
        self.now
    }

    pub fn is_playing(&self) -> bool {
        self.play_since.is_some()
    }

    /// The team of this name, which joins if it is new. Its coach speaks CLang until he says otherwise.
    pub fn team(&mut self, name: &str) -> TeamId {
        let known = self.teams.position(|team| team.name == name);
        known.unwrap_or_else(|| {
            self.teams.push(Team {
                name: name.into(),
                squad: Squad::default(),
                speaks_clang: true,
                has_coach: false,
                said: [0; 7],
                queue: VecDeque::new(),
            })
        })
    }

    /// Steps on to `to` in the present mode, and gives what is relayed on the way.
    pub fn advance(&mut self, to: Clock) -> Vec<Relayed<T>> {
        if to == self.now {
            return Vec::new();
        }
        let ends_of_normal_time =
            |time: u32| time.checked_div(self.parameters.normal_time).unwrap_or(0);
        // A half that a stoppage has made too long is set back to its end, which so comes again.
        let before = if to.time < self.now.time {
            to.time.saturating_sub(1)
        } else {
            self.now.time
        };
        let ends = ends_of_normal_time(to.time) - ends_of_normal_time(before);
        self.grants = self.grants.saturating_add(ends);
        if to.time < self.now.time {
            self.now = Clock {
                time: to.time,
                stopped: 0,
            };
        }

        let mut relayed = Vec::new();
        for team in self.teams.indices() {
            while self.due(team).is_some_and(|due| due < to) {
                relayed.extend(self.relay_next(team));
            }
        }
        let last_step = if to.stopped > 0 {
            to.time
        } else {
            to.time.saturating_sub(1)
        };
        let window_start = last_step - last_step % self.parameters.window;
        if window_start > self.window_start {
            self.window_start = window_start;
            for team in &mut self.teams {
                team.said[..Kind::WINDOWED.len()].fill(0);
            }
        }
        self.now = to;
        relayed
    }

    /// When a team's oldest message is relayed, if the mode stays.
    fn due(&self, team: TeamId) -> Option<Clock> {
        let received = self.teams[team].queue.front()?.received;
        let late = Clock {
            time: received.saturating_add(self.parameters.delay),
            stopped: 0,
        };
        Some(if self.is_playing() {
            late.max(self.now)
        } else {
            self.now
        })
    }

    /// Takes a team's oldest message from the queue, as it will be relayed if nothing changes.
    pub fn relay_next(&mut self, team: TeamId) -> Option<Relayed<T>> {
        let at = self.due(team)?;
        let Queued { needs, message, .. } = self.teams[team].queue.pop_front()?;
        Some(Relayed {
            team,
            at,
            hearing: self.hearing(team, needs),
            message,
        })
    }

    /// `relay_next` for all that is queued.
    pub fn relay_rest(&mut self) -> Vec<Relayed<T>> {
        let mut relayed = Vec::new();
        for team in self.teams.indices() {
            while let Some(next) = self.relay_next(team) {
                relayed.push(next);
            }
        }
        relayed
    }

    /// Who would hear a message that was relayed now.
    pub fn hearing(&self, team: TeamId, needs: Needs) -> Hearing {
        self.teams[team].squad.hearing(needs)
    }

    /// Takes what the referee says, such as `play_on` or `red_card_l_4`.
    pub fn referee(&mut self, call: &str) {
        let card = call
            .strip_prefix("red_card_")
            .and_then(|card| card.split_once('_'));
        if let Some((side, number)) = card
            && let Some(team) = self.teams.get_mut(usize::from(side == "r"))
            && let Ok(number) = number.parse()
        {
            team.squad.apply(number, PlayerCommand::Leave);
        }
        if !REMARKS.iter().any(|remark| call.starts_with(remark)) {
            self.play_since = (call == "play_on").then_some(self.now.time);
        }
    }

    pub fn player(&mut self, team: TeamId, number: u8, command: PlayerCommand) {
        self.teams[team].squad.apply(number, command);
    }

    /// Takes a coach's command, and keeps `message` if that is to be relayed.
    pub fn coach(&mut self, team: TeamId, command: Command, speech: Speech, message: T) -> Answer {
        let answer = self.answer(team, command, speech);
        let (received, is_playing, team) =
            (self.now.time, self.is_playing(), &mut self.teams[team]);
        match command {
            Command::Init { speaks_clang } => {
                (team.speaks_clang, team.has_coach) = (speaks_clang, true)
            }
            Command::Bye => team.has_coach = false,
            _ => {}
        }
        if let (Answer::Queued | Answer::Withheld, Speech::Message(kind, needs)) = (answer, speech)
        {
            let said = &mut team.said[kind as usize];
            *said = said.saturating_add((is_playing || kind == Kind::Freeform).into());
            if answer == Answer::Queued {
                team.queue.push_back(Queued {
                    received,
                    needs,
                    message,
                });
            }
        }
        answer
    }

    /// What a command would get now.
    fn answer(&self, team: TeamId, command: Command, speech: Speech) -> Answer {
        let refusal = match (command, speech) {
            // With another version it is a new coach, after one who left without a word.
            (Command::Init { speaks_clang }, _)
                if self.teams[team].has_coach && self.teams[team].speaks_clang == speaks_clang =>
            {
                Refusal::UnknownCommand
            }
            (Command::Init { .. } | Command::Bye | Command::Other, _) => return Answer::Obeyed,
            (Command::Unknown, _) => Refusal::UnknownCommand,
            (Command::Malformed, _) => Refusal::IllegalForm,
            (Command::Say { has_free_text }, _) if !self.teams[team].speaks_clang => {
                if self.is_playing() {
                    Refusal::FreeTextInPlay
                } else if !self.has_room(team, Kind::Freeform) {
                    Refusal::TooMuchFreeText
                } else if !has_free_text {
                    Refusal::IllegalForm
                } else {
                    return Answer::FreeText;
                }
            }
            (_, Speech::NotClang) => Refusal::NotClang,
            (_, Speech::Unsupported) => return Answer::Dropped,
            (_, Speech::Message(Kind::Freeform, _))
                if self.freeform_opening(self.now.time) != Some(self.now.time) =>
            {
                Refusal::FreeformInPlay
            }
            (_, Speech::Message(kind, _)) if !self.has_room(team, kind) => Refusal::TooMany(kind),
            _ if self.parameters.relays => return Answer::Queued,
            _ => return Answer::Withheld,
        };
        Answer::Refused(refusal)
    }

    /// Whether the counts allow one more now. Only that of freeform holds in a stoppage.
    pub fn has_room(&self, team: TeamId, kind: Kind) -> bool {
        let limit = match self.parameters.per_window(kind) {
            Some(limit) => self.is_playing().then_some(limit),
            None => (self.parameters.freeform_count).map(|count| count.saturating_mul(self.grants)),
        };
        limit.is_none_or(|limit| self.teams[team].said[kind as usize] < limit)
    }

    /// The first time at which a message would pass, if the mode stays.
    pub fn next_chance(&self, team: TeamId, kind: Kind) -> Option<u32> {
        let Parameters {
            window,
            normal_time,
            freeform_count,
            ..
        } = self.parameters;
        let (now, has_room) = (self.now.time, self.has_room(team, kind));
        match self.parameters.per_window(kind) {
            Some(_) if has_room => Some(now),
            Some(0) => None,
            Some(_) => self.window_start.checked_add(window)?.checked_add(1),
            None if has_room => self.freeform_opening(now),
            None if freeform_count == Some(0) || normal_time == 0 => None,
            None => {
                self.freeform_opening(now.checked_add(1)?.checked_next_multiple_of(normal_time)?)
            }
        }
    }

    /// The first time from `from` on at which the mode lets freeform pass.
    fn freeform_opening(&self, from: u32) -> Option<u32> {
        let Some(since) = self.play_since else {
            return Some(from);
        };
        let Parameters {
            freeform_wait: wait,
            freeform_period: period,
            ..
        } = self.parameters;
        let mut age = from.saturating_sub(since).max(wait + 1);
        if age % wait >= period {
            age = age.checked_next_multiple_of(wait)?;
        }
        since.checked_add(age).filter(|_| period > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAY: Command = Command::Say {
        has_free_text: true,
    };

    fn at(time: u32, stopped: u32) -> Clock {
        Clock { time, stopped }
    }

    fn playing(values: &[(&str, f64)]) -> (Server<()>, TeamId) {
        let value = |name: &str| Some(values.iter().find(|(known, _)| *known == name)?.1);
        let mut server = Server::new(Parameters::with(value));
        server.referee("play_on");
        let team = server.team("A");
        (server, team)
    }

    fn passes(server: &mut Server<()>, clock: Clock, kind: Kind) -> bool {
        server.advance(clock);
        let speech = Speech::Message(kind, Needs::Either);
        server.coach(TeamId::new(0), SAY, speech, ()) == Answer::Queued
    }

    #[test]
    fn a_window_is_renewed_as_the_server_leaves_its_last_cycle() {
        let (mut server, team) = playing(&[]);
        let times = [1, 300, 301, 301, 600, 1501];
        assert_eq!(
            times.map(|time| passes(&mut server, at(time, 0), Kind::Rule)),
            [true, false, true, false, false, true]
        );
        assert_eq!(server.next_chance(team, Kind::Rule), Some(1801));
        assert_eq!(server.next_chance(team, Kind::Info), Some(1501));
    }

    #[test]
    fn freeform_passes_exactly_from_its_next_chance() {
        for (period, open) in [(3.0, &[11, 12, 20, 21, 22][..]), (1.0, &[20]), (0.0, &[])] {
            let (mut server, team) = playing(&[
                ("freeform_wait_period", 10.0),
                ("freeform_send_period", period),
            ]);
            for time in 0..=20 {
                assert_eq!(
                    passes(&mut server, at(time, 0), Kind::Freeform),
                    open.contains(&time)
                );
                let next = open.iter().copied().find(|&open| open >= time);
                assert_eq!(server.next_chance(team, Kind::Freeform), next);
            }
        }
    }

    #[test]
    fn the_count_of_freeform_is_granted_again_after_normal_time() {
        let (mut server, team) = playing(&[("say_coach_cnt_max", 1.0), ("half_time", 5.0)]);
        server.referee("kick_in_l");
        assert_eq!(
            [1, 99].map(|time| passes(&mut server, at(time, 0), Kind::Freeform)),
            [true, false]
        );
        assert_eq!(server.next_chance(team, Kind::Freeform), Some(100));
        // The half runs over, and is set back.
        let clocks = [at(100, 0), at(101, 0), at(100, 1), at(100, 2)];
        assert_eq!(
            clocks.map(|clock| passes(&mut server, clock, Kind::Freeform)),
            [true, false, true, false]
        );
    }

    #[test]
    fn the_queue_waits_for_the_delay_or_a_stoppage() {
        let (mut server, _) = playing(&[]);
        let relayed = |server: &mut Server<()>, to| {
            Vec::from_iter(server.advance(to).iter().map(|relayed| relayed.at))
        };
        assert!(
            passes(&mut server, at(10, 0), Kind::Rule)
                && passes(&mut server, at(30, 0), Kind::Info)
        );
        server.referee("yellow_card_l_2");
        assert_eq!(relayed(&mut server, at(60, 0)), []);
        assert_eq!(relayed(&mut server, at(70, 0)), [at(60, 0)]);
        server.referee("goal_l_1");
        assert_eq!(relayed(&mut server, at(70, 9)), [at(70, 0)]);
        // Play that resumes within the cycle holds it back.
        assert!(passes(&mut server, at(80, 0), Kind::Rule));
        server.referee("play_on");
        assert_eq!(relayed(&mut server, at(200, 0)), [at(130, 0)]);
    }
}
