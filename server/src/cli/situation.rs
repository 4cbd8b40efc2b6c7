//! The flags that state a situation, or that take it from a recording.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use coachlang_core::analysis::{Owner, PlacedPlayer, PlayMode, Situation, Vec2};
use coachlang_core::recording::{Recording, Side, Teams};

use super::args::one_of;
use super::input::shown;
use super::{note, printable};
use crate::disk::recording::{self, Bytes};

#[derive(Args)]
#[command(next_help_heading = "Situation")]
#[command(mut_arg("team", |team| team.requires("recording")))]
#[command(mut_arg("side", |side| side.requires("recording")))]
pub struct SituationArgs {
    /// The ball's position
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = Situation::parse_point)]
    ball: Option<Vec2>,
    /// The play mode, such as `play_on`, or `other` for one that CLang cannot name
    #[arg(long)]
    mode: Option<PlayMode>,
    /// The last player who had the ball, or `none`
    #[arg(long, value_name = "TEAM:N")]
    owner: Option<Owner>,
    /// The cycle; the script counts as sent at cycle 0
    #[arg(long, value_name = "N")]
    time: Option<u32>,
    /// Our goals and theirs
    #[arg(long, value_name = "A:B", value_parser = Situation::parse_score)]
    score: Option<(u32, u32)>,
    /// A player's position; may be repeated
    #[arg(long, value_name = "TEAM:N=X,Y", value_parser = Situation::parse_placed_player)]
    player: Vec<PlacedPlayer>,
    /// Take the situation from a recording (`.rcg`); the flags above change parts of it
    #[arg(long = "match", value_name = "FILE", requires = "cycle")]
    recording: Option<PathBuf>,
    /// The recording's cycle; of a stoppage, its first frame
    #[arg(long, value_name = "N", requires = "recording")]
    cycle: Option<u32>,
    #[command(flatten)]
    ours: SideArgs,
}

/// Which team of a recording is ours.
#[derive(Args, Clone)]
pub struct SideArgs {
    /// Our team in the recording
    #[arg(long, value_name = "NAME")]
    pub team: Option<String>,
    /// Our side in the recording
    #[arg(long, conflicts_with = "team", value_parser = one_of::<Side>(&["left", "right"]))]
    pub side: Option<Side>,
}

impl SideArgs {
    pub fn names_one_of(&self, teams: &Teams) -> bool {
        (self.team.as_ref()).is_some_and(|name| teams.side_of(name).is_some())
    }

    /// As many of a recording's teams as it takes to find ours.
    pub fn teams(&self, opened: &Recording<Bytes>, path: &Path) -> Result<Teams> {
        recording::teams(opened, path, |teams| {
            self.side.is_some() || self.names_one_of(teams)
        })
    }

    pub fn side(&self, teams: &Teams, path: &Path) -> Result<Side> {
        let file = shown(path);
        match (&self.team, self.side) {
            (_, Some(side)) => Ok(side),
            (Some(name), None) if teams.0.iter().all(|team| team == name) => {
                bail!("{file} has `{name}` on both sides; say which is ours, with `--side`")
            }
            (Some(name), None) => teams
                .side_of(name)
                .with_context(|| format!("{file} has no team `{name}`; its teams are {teams}")),
            (None, None) => bail!(
                "say which team is ours, with `--team NAME` or `--side left|right`; {file} has {teams}"
            ),
        }
    }
}

impl SituationArgs {
    pub fn situation(&self) -> Result<Situation> {
        let recorded = match self.recording.as_ref().zip(self.cycle) {
            Some((path, cycle)) => recorded(path, cycle, &self.ours)?,
            None => Situation::default(),
        };
        let players = recorded.players.stated().chain(self.player.iter().copied());
        Ok(Situation {
            ball: self.ball.or(recorded.ball),
            mode: self.mode.or(recorded.mode),
            owner: self.owner.or(recorded.owner),
            time: self.time.or(recorded.time),
            score: self.score.or(recorded.score),
            players: players.collect(),
        })
    }
}

fn recorded(path: &Path, cycle: u32, ours: &SideArgs) -> Result<Situation> {
    let (mut recording, file) = (recording::open(path)?, shown(path));
    let mut cycles = None;
    while let Some(frame) = recording.next() {
        if frame.time == cycle {
            if !recording.flaws().is_empty() {
                note(&printable(&format!("note: {file} {}", recording.flaws())));
            }
            let side = ours.side(&ours.teams(&recording, path)?, path)?;
            return Ok(frame.situation(side));
        }
        cycles = Some((cycles.map_or(frame.time, |(first, _)| first), frame.time));
    }
    let has = match cycles {
        Some((first, last)) => format!("it runs from {first} to {last}"),
        None => "it has no frames".into(),
    };
    match recording.flaws() {
        flaws if flaws.is_empty() => bail!("{file} has no cycle {cycle}; {has}"),
        flaws => bail!("{file} has no cycle {cycle}; {has}, and {flaws}"),
    }
}
