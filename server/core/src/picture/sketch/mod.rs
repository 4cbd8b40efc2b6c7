//! Builds a scene from a part of a script, or from what a whole script tells the players.

mod actions;
mod orders;
mod parts;
mod players;
mod regions;
mod staging;
mod wants;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scene::{Look, Role, Scene, Stance, Stroke, default_position};
use crate::analysis::{
    Bounds, NodeId, Owner, Players, Script, Situation, Unknown, Variables, Vec2, members,
};
use crate::language::Sort;
use crate::model::{Node, Team};
use crate::print::verdict::point;
use crate::program::Evaluation;

/// More of any one kind of thing would hide the pitch.
const MAX_ITEMS: usize = 80;
const MAX_NOTES: usize = 8;
/// The nodes that a picture of one part may visit.
const BUDGET: u32 = 5_000;
/// The parts of regions that a picture may visit, in all and in one region.
const REGION_STEPS: usize = 1_000_000;
const STEPS_IN_REGION: usize = 2_000;

/// The innermost thing around a node that has a picture of its own.
pub fn drawable(node: Node) -> Option<Node> {
    node.ancestors().find(|node| {
        let sort = node.sort().or(node.category());
        let is_whole = matches!(
            sort,
            Some(Sort::Definition | Sort::Rule | Sort::RuleId | Sort::Token | Sort::UntimedToken)
        );
        is_whole
            || matches!(
                sort,
                Some(Sort::Region | Sort::Condition | Sort::Directive | Sort::Action)
            )
    })
}

/// A situation with a place for the ball and for every player who is not absent.
pub fn filled_in(given: &Situation) -> Situation {
    let ball = given.ball.unwrap_or_default();
    let mut players = given.players;
    for team in [Team::Our, Team::Opp] {
        for number in given.players.missing(team).iter() {
            let has_ball = given.owner == Some(Owner::Player(team, number));
            let at = if has_ball {
                ball
            } else {
                default_position(team, number)
            };
            players.set(team, number, Some(at));
        }
    }
    Situation {
        ball: Some(ball),
        players,
        ..*given
    }
}

/// The players in a set or a point.
fn selected(set: Node, variables: Variables) -> Players {
    let named = members(set).filter(|member| member.is_variable());
    named.fold(Players::written(set).0, |all, variable| {
        all.or(variables(variable.text()))
    })
}

/// Who is told to do something.
#[derive(Clone)]
struct Actor {
    team: Team,
    players: Players,
    label: String,
    negated: bool,
}

/// Where the ball and the players are taken to be. Each rule of a part may have its own.
#[derive(Clone)]
struct Stage<'a> {
    /// With a place for the ball and for every player, given or assumed.
    situation: Situation,
    /// Where the players are drawn.
    placed: FxHashMap<(Team, u8), Vec2>,
    /// The player who stands in for each variable.
    cast: Vec<(&'a str, u8)>,
    /// What is drawn is not told in this situation.
    is_idle: bool,
}

/// What an evaluation found.
struct Told<'a> {
    evaluation: &'a Evaluation<'a>,
    /// Where each rule that holds is written.
    holding: FxHashSet<NodeId>,
}

pub struct Sketch<'a> {
    script: &'a Script,
    given: Situation,
    stage: Stage<'a>,
    /// Without it, each part is drawn as if it held.
    told: Option<Told<'a>>,
    scene: Scene,
    is_focus: bool,
    is_full: bool,
    budget: u32,
    region_steps: usize,
    areas: FxHashMap<(NodeId, [u64; 2]), usize>,
    arrows: FxHashMap<(Stroke, Role, [u64; 4]), usize>,
}

impl<'a> Sketch<'a> {
    pub fn new(script: &'a Script, given: &Situation) -> Self {
        let (scene, placed, cast, areas, arrows) = Default::default();
        let mut sketch = Self {
            script,
            given: *given,
            stage: Stage {
                situation: filled_in(given),
                placed,
                cast,
                is_idle: false,
            },
            told: None,
            scene,
            is_focus: false,
            is_full: false,
            budget: BUDGET,
            region_steps: REGION_STEPS,
            areas,
            arrows,
        };
        if given.ball.is_some() {
            sketch.ball();
        }
        for ((team, number), at) in given.players.iter() {
            sketch.put(team, number, at, Stance::Given);
        }
        if let (Some(Owner::Player(team, number)), Some(ball)) = (given.owner, given.ball)
            && given.players.missing(team).has(number)
        {
            sketch.put(team, number, ball, Stance::Assumed);
        }
        sketch
    }

    pub fn finish(mut self) -> Scene {
        let places: Vec<_> = self.scene.balls.iter().map(|ball| point(*ball)).collect();
        let note = match &places[..] {
            [] => None,
            [only] => Some(format!("Drawn for the ball at {only}.")),
            _ => Some("Each rule is drawn for a ball that suits it.".into()),
        };
        self.scene.notes.splice(..0, note);
        (self.scene.balls).retain(|ball| Bounds::ground().contains(*ball));
        let grips: FxHashSet<_> = self.scene.markers.iter().filter_map(|it| it.grip).collect();
        (self.scene.handles).retain(|handle| !grips.contains(&handle.grip));
        self.scene
    }

    /// Where the ball is. Asking shows it.
    fn ball(&mut self) -> Vec2 {
        let ball = self.stage.situation.ball.unwrap_or_default();
        if !self.scene.balls.contains(&ball) && self.has_room(self.scene.balls.len()) {
            self.scene.balls.push(ball);
        }
        ball
    }

    fn note(&mut self, note: &str) {
        let notes = &mut self.scene.notes;
        if notes.len() <= MAX_NOTES && !notes.iter().any(|known| known == note) {
            let is_last = notes.len() == MAX_NOTES;
            notes.push(if is_last { "More is left out." } else { note }.into());
        }
    }

    fn leave_out(&mut self, why: Unknown) {
        if self.scene.notes.len() <= MAX_NOTES {
            self.note(&format!("Left out: {why}."));
        }
    }

    fn leave_out_the_rest(&mut self) {
        self.note("Left out: the rest, which is past the limit on expansion.");
    }

    fn has_room(&mut self, count: usize) -> bool {
        let has_room = count < MAX_ITEMS * (1 + usize::from(self.is_focus));
        if !has_room && !std::mem::replace(&mut self.is_full, true) {
            self.note(&format!(
                "Left out: what is past the limit of {MAX_ITEMS} shapes of a kind."
            ));
        }
        has_room
    }

    fn look(&self, role: Role, source: Node) -> Look {
        Look {
            role,
            is_focus: self.is_focus,
            is_idle: self.stage.is_idle && matches!(role, Role::Action | Role::Forbidden),
            source: self.script.id(source),
        }
    }
}
