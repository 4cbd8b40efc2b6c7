//! What a survey finds, as plain data.

use crate::analysis::{NodeId, Players, Situation};
use crate::lints::{Lint, logic, tactics};

#[derive(Default)]
pub struct Survey {
    /// Gaps, then clashes, then places off the pitch.
    pub findings: Vec<Finding>,
    /// What was not decided or not tried, a sentence each.
    pub open: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Gap,
    Clash,
    OffPitch,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Gap, Self::Clash, Self::OffPitch];

    /// Its code is the kind's name, also in `allow` comments and in the settings.
    pub fn lint(self) -> &'static Lint {
        match self {
            Self::Gap => &tactics::GAP,
            Self::Clash => &tactics::CLASH,
            Self::OffPitch => &logic::off_pitch::LINT,
        }
    }
}

/// All that goes wrong in one way under the same conditions.
#[derive(Debug)]
pub struct Finding {
    pub kind: Kind,
    /// One sentence.
    pub message: String,
    /// It shows every case. It has the ball, the mode and whatever else matters.
    pub situation: Situation,
    /// More that show a gap, with the ball in other parts of the pitch.
    pub also: Vec<Situation>,
    /// There is at least one.
    pub cases: Vec<Case>,
    pub notes: Vec<String>,
}

/// Players of ours to whom a finding applies because of the same lines.
#[derive(Debug)]
pub struct Case {
    pub players: Players,
    /// The two actions of a clash, or the one that leaves the pitch. For a gap, the condition of a
    /// rule that places them at other times.
    pub sources: Vec<NodeId>,
    pub message: String,
}

impl Finding {
    pub fn players(&self) -> Players {
        players_of(&self.cases)
    }
}

pub(super) fn players_of(cases: &[Case]) -> Players {
    cases
        .iter()
        .fold(Players::NONE, |all, case| all.or(case.players))
}

/// The players, with the verb for one or for several.
pub(super) fn who(players: Players, [one, several]: [&str; 2]) -> String {
    match players.only() {
        Some(number) => format!("our {number} {one}"),
        None if players == Players::ALL => format!("all our players {several}"),
        None => format!("our {{{players}}} {several}"),
    }
}
