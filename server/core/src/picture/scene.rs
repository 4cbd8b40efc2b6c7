//! What a picture shows, whatever it is drawn with.

use super::handles::Grip;
use super::zone::Zone;
use crate::analysis::{Bounds, NodeId, Piece, Vec2};
use crate::language::pitch::*;
use crate::model::Team;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// A named region that is only background.
    Named,
    /// A region that `bpos` tests.
    Ball,
    /// One that `ppos` tests.
    Condition,
    Action,
    Forbidden,
}

#[derive(Clone, Copy)]
pub struct Look {
    pub role: Role,
    /// It belongs to what the user is looking at.
    pub is_focus: bool,
    /// It is not told in this situation.
    pub is_idle: bool,
    pub source: NodeId,
}

pub struct Area {
    pub piece: Piece,
    /// Only the first piece of a region has the label.
    pub label: String,
    pub look: Look,
}

/// Why a player is drawn where he is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stance {
    /// The situation has him there.
    Given,
    Told,
    /// Nothing says where he is, but the picture needs him.
    Assumed,
    Home,
}

pub struct Marker {
    pub at: Vec2,
    pub team: Team,
    /// `None` for a set or a variable.
    pub number: Option<u8>,
    pub label: String,
    pub stance: Stance,
    /// The same player is also drawn where he stands.
    pub is_second: bool,
    pub look: Option<Look>,
    /// The point that he is told to be at.
    pub grip: Option<Grip>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stroke {
    Pass,
    Dribble,
    Move,
    /// From a player to where he is told to be.
    Tie,
}

pub struct Arrow {
    pub from: Vec2,
    pub to: Vec2,
    pub stroke: Stroke,
    pub label: String,
    pub look: Look,
}

impl Arrow {
    /// Unit vectors along it and across it.
    pub fn directions(&self) -> (Vec2, Vec2) {
        let way = self.to - self.from;
        let ahead = way * (1.0 / way.length());
        (ahead, Vec2::new(-ahead.y, ahead.x))
    }
}

/// An action that leads nowhere in particular, such as `hold`, in words.
pub struct Call {
    pub at: Vec2,
    pub label: String,
    pub look: Look,
}

pub struct Handle {
    pub at: Vec2,
    pub grip: Grip,
    /// What it is a point of.
    pub label: String,
    pub is_focus: bool,
}

/// Everything but the areas lies on the ground. Those are finite, but may reach far beyond it.
#[derive(Default)]
pub struct Scene {
    /// Several, if the rules inside one need the ball in different places.
    pub balls: Vec<Vec2>,
    /// Where the ball lets a condition hold.
    pub zone: Zone,
    pub areas: Vec<Area>,
    pub markers: Vec<Marker>,
    pub arrows: Vec<Arrow>,
    pub calls: Vec<Call>,
    pub handles: Vec<Handle>,
    /// What was assumed, and what was left out.
    pub notes: Vec<String>,
}

impl Scene {
    pub fn is_empty(&self) -> bool {
        self.areas.is_empty()
            && self.markers.is_empty()
            && self.arrows.is_empty()
            && self.calls.is_empty()
    }
}

/// A note as lines of at most `columns` characters, unless a word is longer.
pub fn wrapped(note: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in note.split(' ') {
        match lines
            .last_mut()
            .filter(|line| line.chars().count() + word.chars().count() < columns)
        {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// The painted rectangles: the touch lines, then each end's two areas and goal.
pub fn boxes() -> Vec<Bounds> {
    let mut boxes = vec![Bounds::new(
        Vec2::new(-HALF_LENGTH, -HALF_WIDTH),
        Vec2::new(HALF_LENGTH, HALF_WIDTH),
    )];
    for end in [-1.0, 1.0] {
        for (depth, width) in [PENALTY_AREA, GOAL_AREA, (-GOAL.0, GOAL.1)] {
            boxes.push(Bounds::new(
                Vec2::new(end * HALF_LENGTH, -width / 2.0),
                Vec2::new(end * (HALF_LENGTH - depth), width / 2.0),
            ));
        }
    }
    boxes
}

/// Where a player stands in a 4-3-3 when nothing says where.
pub fn default_position(team: Team, number: u8) -> Vec2 {
    const FORMATION: [(f64, f64); 11] = [
        (-49.0, 0.0),
        (-32.0, -8.0),
        (-32.0, 8.0),
        (-28.0, -23.0),
        (-28.0, 23.0),
        (-17.0, 0.0),
        (-8.0, -14.0),
        (-8.0, 14.0),
        (14.0, -24.0),
        (14.0, 24.0),
        (22.0, 0.0),
    ];
    let (x, y) = FORMATION[usize::from(number.clamp(1, 11)) - 1];
    Vec2::new(x, y) * if team == Team::Our { 1.0 } else { -1.0 }
}
