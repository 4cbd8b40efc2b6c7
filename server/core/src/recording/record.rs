//! What the readers of all formats have in common.

use rustc_hash::FxHashMap;

use super::teams::Side;
use crate::analysis::Vec2;

/// What came of reading one record.
pub enum Step {
    Frame,
    Other,
    /// It is damaged or too long, but the next one can be found.
    Skipped,
    /// It is damaged, and the next one cannot be found.
    Lost,
    /// The bytes end inside it.
    Cut,
    End,
}

/// Those of the server or of a player type that are numbers, by their names in `server.conf`.
#[derive(Clone, Debug, Default)]
pub struct Parameters(FxHashMap<Box<str>, f64>);

impl Parameters {
    pub fn get(&self, name: &str) -> Option<f64> {
        self.0.get(name).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<Name: Into<Box<str>>> FromIterator<(Name, f64)> for Parameters {
    fn from_iter<I: IntoIterator<Item = (Name, f64)>>(pairs: I) -> Self {
        let finite = pairs.into_iter().filter(|(_, value)| value.is_finite());
        Self(finite.map(|(name, value)| (name.into(), value)).collect())
    }
}

/// A player in one frame.
#[derive(Clone, Copy, Default)]
pub struct Player {
    pub at: Vec2,
    pub player_type: u32,
    /// The bits of the server's `PlayerState`.
    pub state: u32,
}

impl Player {
    const KICK: u32 = 0x2;
    const KICK_FAULT: u32 = 0x4;
    const CATCH: u32 = 0x10;
    const CATCH_FAULT: u32 = 0x20;
    const DISCARD: u32 = 0x100;
    const CARDS: u32 = 0xc0000;

    /// A player who has left keeps his cards.
    pub fn is_on_pitch(self) -> bool {
        self.state & !Self::CARDS != 0 && self.state & Self::DISCARD == 0
    }

    pub fn has_kicked(self) -> bool {
        self.state & (Self::KICK | Self::KICK_FAULT) == Self::KICK
    }

    pub fn has_caught(self) -> bool {
        self.state & (Self::CATCH | Self::CATCH_FAULT) == Self::CATCH
    }
}

/// The record of a frame. A player whom it leaves out is not on the pitch.
#[derive(Default)]
pub struct Show {
    pub time: u32,
    pub ball: Vec2,
    pub players: [[Player; 11]; 2],
}

impl Show {
    pub fn start(&mut self, time: u32, ball: Vec2) -> Option<()> {
        (self.time, self.ball, self.players) = (time, ball, Default::default());
        ball.is_finite().then_some(())
    }

    /// `None` if there is no such player or place.
    pub fn put(&mut self, side: Side, number: u32, player: Player) -> Option<()> {
        *self.players[side as usize].get_mut(number.checked_sub(1)? as usize)? = player;
        player.at.is_finite().then_some(())
    }
}
