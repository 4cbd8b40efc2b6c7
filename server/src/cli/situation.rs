//! The flags that state a situation.

use clap::Args;
use coachlang_core::analysis::{Owner, PlacedPlayer, PlayMode, Situation, Vec2};

#[derive(Args)]
#[command(next_help_heading = "Situation")]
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
}

impl SituationArgs {
    pub fn situation(&self) -> Situation {
        let Self {
            ball,
            mode,
            owner,
            time,
            score,
            ..
        } = *self;
        Situation {
            ball,
            mode,
            owner,
            time,
            score,
            players: self.player.iter().copied().collect(),
        }
    }
}
