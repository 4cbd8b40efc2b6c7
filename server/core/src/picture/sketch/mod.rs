//! Builds a scene from a part of a script, or from what a whole script tells the players.

mod actions;
mod orders;
mod parts;
mod players;
mod regions;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scene::{Look, Role, Scene, Stroke, default_position};
use crate::analysis::{
    Bounds, NodeId, Players, Script, Situation, Unknown, Variables, Vec2, members,
};
use crate::language::Sort;
use crate::model::{Node, Team};
use crate::print::verdict::point;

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

/// A situation with a place for the ball and for every player.
pub fn filled_in(given: &Situation) -> Situation {
    let everyone = [Team::Our, Team::Opp]
        .into_iter()
        .flat_map(|team| Players::ALL.iter().map(move |n| (team, n)));
    let players = everyone
        .map(|(team, n)| {
            (
                (team, n),
                given
                    .players
                    .get(team, n)
                    .unwrap_or(default_position(team, n)),
            )
        })
        .collect();
    Situation {
        ball: Some(given.ball.unwrap_or_default()),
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

pub struct Sketch<'a> {
    script: &'a Script,
    /// With a place for the ball and for every player, given or assumed.
    situation: Situation,
    given: Situation,
    scene: Scene,
    is_focus: bool,
    budget: u32,
    region_steps: usize,
    /// Where the players are drawn.
    placed: FxHashMap<(Team, u8), Vec2>,
    areas: FxHashMap<(NodeId, [u64; 2]), usize>,
    arrows: FxHashSet<(Stroke, Role, [u64; 4])>,
    uses_ball: bool,
}

impl<'a> Sketch<'a> {
    pub fn new(script: &'a Script, given: &Situation) -> Self {
        let situation = filled_in(given);
        let (scene, placed, areas, arrows) = Default::default();
        let mut sketch = Self {
            script,
            situation,
            given: *given,
            scene,
            is_focus: false,
            budget: BUDGET,
            region_steps: REGION_STEPS,
            placed,
            areas,
            arrows,
            uses_ball: given.ball.is_some(),
        };
        for ((team, number), at) in given.players.iter() {
            sketch.place(team, number, at, None);
        }
        sketch
    }

    pub fn finish(mut self) -> Scene {
        let ball = self.ball();
        if self.uses_ball {
            self.scene.ball = Some(ball).filter(|ball| Bounds::ground().contains(*ball));
            self.scene
                .notes
                .insert(0, format!("Drawn for the ball at {}.", point(ball)));
        }
        self.scene
    }

    fn ball(&self) -> Vec2 {
        self.situation.ball.unwrap_or_default()
    }

    pub fn note(&mut self, note: String) {
        let notes = &mut self.scene.notes;
        if notes.len() <= MAX_NOTES && !notes.contains(&note) {
            notes.push(if notes.len() == MAX_NOTES {
                "More is left out.".into()
            } else {
                note
            });
        }
    }

    fn leave_out(&mut self, why: Unknown) {
        if self.scene.notes.len() <= MAX_NOTES {
            self.note(format!("Left out: {why}."));
        }
    }

    fn leave_out_the_rest(&mut self) {
        self.note("Left out: the rest, which is past the limit on expansion.".into());
    }

    fn has_room(&mut self, count: usize) -> bool {
        let has_room = count < MAX_ITEMS * (1 + usize::from(self.is_focus));
        if !has_room && self.scene.notes.len() <= MAX_NOTES {
            self.note(format!(
                "Left out: what is past the limit of {MAX_ITEMS} shapes of a kind."
            ));
        }
        has_room
    }

    fn look(&self, role: Role, source: Node) -> Look {
        Look {
            role,
            is_focus: self.is_focus,
            source: self.script.id(source),
        }
    }
}
