//! What the records so far add up to, and our reading of a frame.

use super::frame::Frame;
use super::record::{Parameters, Player, Show};
use super::teams::{Side, Teams};
use crate::analysis::{PlayMode, Players};

/// The server's modes by their numbers, as far as CLang can name them.
const NUMBERED_MODES: [(u8, &str); 17] = [
    (1, "before_kick_off"),
    (2, "time_over"),
    (3, "play_on"),
    (4, "kick_off_l"),
    (5, "kick_off_r"),
    (6, "kick_in_l"),
    (7, "kick_in_r"),
    (8, "free_kick_l"),
    (9, "free_kick_r"),
    (10, "corner_kick_l"),
    (11, "corner_kick_r"),
    (12, "goal_kick_l"),
    (13, "goal_kick_r"),
    (14, "goal_l"),
    (15, "goal_r"),
    (38, "indirect_free_kick_l"),
    (39, "indirect_free_kick_r"),
];

/// Far more than the server's 18. It bounds what a damaged record can allocate.
const PLAYER_TYPES: usize = 1 << 16;

pub struct State {
    pub parameters: Parameters,
    pub teams: Teams,
    /// The last record of a frame, which a reader fills in.
    pub show: Show,
    /// The match is over, or the server has written its result.
    pub is_closed: bool,
    score: [u32; 2],
    mode: String,
    /// What CLang calls it, for each side.
    modes: [PlayMode; 2],
    /// The side that has a free kick, unless it is known to follow a catch.
    free_kick: Option<Side>,
    /// How far a player can kick the ball from: by his type, and if that is not recorded.
    reaches: Vec<Option<f64>>,
    usual_reach: f64,
    owner: Option<(Side, u8)>,
    clock: Option<(u32, u32)>,
}

impl Default for State {
    fn default() -> Self {
        let mut state = Self {
            parameters: Parameters::default(),
            teams: Teams::default(),
            show: Show::default(),
            is_closed: false,
            score: [0; 2],
            mode: String::new(),
            modes: [PlayMode::Other; 2],
            free_kick: None,
            reaches: Vec::new(),
            usual_reach: 0.0,
            owner: None,
            clock: None,
        };
        state.set_parameters(Parameters::default());
        state.set_mode("before_kick_off");
        state
    }
}

impl State {
    pub fn set_parameters(&mut self, parameters: Parameters) {
        self.parameters = parameters;
        self.usual_reach = self.reach(&self.parameters);
    }

    pub fn add_player_type(&mut self, parameters: &Parameters) -> Option<()> {
        let id = Some(parameters.get("id")? as usize).filter(|id| *id < PLAYER_TYPES)?;
        self.reaches.resize(self.reaches.len().max(id + 1), None);
        self.reaches[id] = Some(self.reach(parameters));
        Some(())
    }

    fn reach(&self, player: &Parameters) -> f64 {
        player.get("player_size").unwrap_or(0.3)
            + self.parameters.get("ball_size").unwrap_or(0.085)
            + player.get("kickable_margin").unwrap_or(0.7)
    }

    pub fn set_team(&mut self, side: Side, name: &[u8], score: u32) {
        // A team that has left is still the one that played.
        if !name.is_empty() {
            self.teams.0[side as usize] = String::from_utf8_lossy(name).into();
        }
        self.score[side as usize] = score;
    }

    pub fn hear(&mut self, message: &[u8]) {
        self.is_closed |= message.starts_with(b"(result ");
    }

    pub fn set_numbered_mode(&mut self, number: u8) {
        let known = NUMBERED_MODES.iter().find(|mode| mode.0 == number);
        self.set_mode(known.map_or("", |mode| mode.1));
    }

    pub fn set_mode(&mut self, mode: &str) {
        if mode == self.mode {
            return;
        }
        mode.clone_into(&mut self.mode);
        self.is_closed = mode == "time_over";
        let (kind, side) = match mode.as_bytes() {
            [.., b'_', letter @ (b'l' | b'r')] => {
                (&mode[..mode.len() - 2], Side::of_letter(*letter))
            }
            _ => (mode, None),
        };
        self.free_kick = side.filter(|_| kind == "free_kick");
        let word = match kind {
            "before_kick_off" => "bko",
            "play_on" | "time_over" => kind,
            "kick_off" => "ko",
            "kick_in" => "ki",
            "corner_kick" => "ck",
            "goal_kick" => "gk",
            "free_kick" | "indirect_free_kick" => "fk",
            "goal" => "ag",
            _ => "other",
        };
        self.modes = named_modes(word, side);
    }

    /// Moves on by the `show`.
    pub fn frame(&mut self) -> Frame {
        let Show { time, ball, .. } = self.show;
        let players = &self.show.players;
        let has_caught = |side: &Side| players[*side as usize].iter().any(|one| one.has_caught());
        if let Some(side) = self.free_kick.filter(has_caught) {
            (self.modes, self.free_kick) = (named_modes("gc", Some(side)), None);
        }
        self.owner = self.nearest_in_reach().or(self.owner);
        let stoppage = match self.clock {
            Some((before, stoppage)) if before == time => stoppage.saturating_add(1),
            _ => 0,
        };
        self.clock = Some((time, stoppage));
        let teams = players.each_ref();
        Frame {
            time,
            stoppage,
            modes: self.modes,
            score: self.score,
            ball,
            owner: self.owner,
            at: teams.map(|team| team.each_ref().map(|player| player.at)),
            on_pitch: teams.map(|team| Players::passing(team, |player| player.is_on_pitch())),
            kickers: teams.map(|team| Players::passing(team, |player| player.has_kicked())),
        }
    }

    fn nearest_in_reach(&self) -> Option<(Side, u8)> {
        let (mut nearest, mut least) = (None, f64::INFINITY);
        for side in Side::BOTH {
            for (number, player) in (1..=11).zip(&self.show.players[side as usize]) {
                let way = player.at - self.show.ball;
                let square = way.dot(way);
                if square <= self.reach_of(player).powi(2) && square < least && player.is_on_pitch()
                {
                    (nearest, least) = (Some((side, number)), square);
                }
            }
        }
        nearest
    }

    fn reach_of(&self, player: &Player) -> f64 {
        let recorded = self.reaches.get(player.player_type as usize);
        recorded.copied().flatten().unwrap_or(self.usual_reach)
    }
}

/// For the left team and the right, given the side that the mode is for.
fn named_modes(word: &str, side: Option<Side>) -> [PlayMode; 2] {
    Side::BOTH.map(|viewer| {
        let team = side.map_or("", |side| if side == viewer { "_our" } else { "_opp" });
        format!("{word}{team}").parse().unwrap_or(PlayMode::Other)
    })
}
