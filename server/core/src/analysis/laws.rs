//! What the referee allows in each play mode.

use smallvec::{SmallVec, smallvec};

use super::{Bounds, PlayMode, Vec2};
use crate::language::Word;
use crate::language::pitch::{GOAL, HALF_LENGTH, HALF_WIDTH, PENALTY_AREA};
use crate::model::Team;

/// By default, the ball of a corner kick lies this far inside both lines.
const CORNER_MARGIN: f64 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Law {
    /// The ball is in one of these. They may be lines or points.
    pub ball: SmallVec<[Bounds; 2]>,
    /// The same in words, to follow "the ball is".
    pub ball_in_words: &'static str,
    /// Where our players stand, and where theirs do.
    pub players: [Bounds; 2],
    /// The team that has at least one goal.
    pub scorer: Option<Team>,
}

/// Those that CLang names, and then `other`.
pub fn modes() -> impl Iterator<Item = PlayMode> {
    let named = Word::all().take(crate::language::Mode::COUNT.into());
    (named.filter_map(Word::mode).map(PlayMode::Named)).chain([PlayMode::Other])
}

pub fn pitch() -> Bounds {
    band(-HALF_LENGTH, HALF_LENGTH, HALF_WIDTH)
}

/// From one x to another, and as far to each side of the middle.
fn band(from: f64, to: f64, half_width: f64) -> Bounds {
    Bounds::new(Vec2::new(from, -half_width), Vec2::new(to, half_width))
}

fn on_both_wings(from: Vec2, to: Vec2) -> SmallVec<[Bounds; 2]> {
    let across = |at: Vec2| Vec2::new(at.x, -at.y);
    smallvec![Bounds::new(from, to), Bounds::new(across(from), across(to))]
}

impl Law {
    pub fn of(mode: PlayMode) -> Self {
        let name = match mode {
            PlayMode::Named(mode) => mode.word().text(),
            PlayMode::Other => "",
        };
        let (kind, team) = name.split_once('_').unwrap_or((name, ""));
        let team = Team::named(team);
        let is_ours = team == Some(Team::Our);
        // The x of a line that lies so far beyond the goal line which the team attacks.
        let ahead = |by: f64| (HALF_LENGTH + by) * if is_ours { 1.0 } else { -1.0 };
        let either = |ours, theirs| if is_ours { ours } else { theirs };
        let (ball, ball_in_words) = match kind {
            "bko" | "ko" => (smallvec![band(0.0, 0.0, 0.0)], "on the centre spot"),
            "ki" => (
                on_both_wings(pitch().corners()[3], pitch().max),
                "on a touch line",
            ),
            "ck" => (
                on_both_wings(
                    Vec2::new(ahead(-CORNER_MARGIN), HALF_WIDTH - CORNER_MARGIN),
                    Vec2::new(ahead(0.0), HALF_WIDTH),
                ),
                either("at one of their corners", "at one of our corners"),
            ),
            // A goal kick lasts until the ball has left the area.
            "gk" | "gc" => {
                let (depth, width) = PENALTY_AREA;
                (
                    smallvec![band(-ahead(0.0), -ahead(-depth), width / 2.0)],
                    either("in our penalty area", "in their penalty area"),
                )
            }
            "ag" => (
                smallvec![band(ahead(0.0), ahead(GOAL.0), GOAL.1 / 2.0)],
                either("in their goal", "in our goal"),
            ),
            _ => (smallvec![pitch()], "on the pitch"),
        };
        let Bounds { min, max } = Bounds::ground();
        Self {
            ball,
            ball_in_words,
            players: match kind {
                "bko" | "ko" => [band(min.x, 0.0, max.y), band(0.0, max.x, max.y)],
                _ => [Bounds::ground(); 2],
            },
            scorer: team.filter(|_| kind == "ag"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ball_is_where_the_referee_puts_it() {
        for (mode, [x, y], is_allowed) in [
            ("bko", [0.0, 0.0], true),
            ("ko_opp", [1.0, 0.0], false),
            ("ck_our", [51.5, -33.0], true),
            ("ck_our", [-51.5, 33.0], false),
            ("ck_opp", [-51.5, 33.0], true),
            ("ki_opp", [-20.0, -34.0], true),
            ("ki_our", [20.0, 33.0], false),
            ("gk_our", [-47.0, 9.16], true),
            ("gc_opp", [-47.0, 0.0], false),
            ("ag_our", [53.0, 7.0], true),
            ("play_on", [53.0, 7.0], false),
            ("other", [52.5, 34.0], true),
        ] {
            let areas = Law::of(mode.parse().unwrap()).ball;
            let is_within = areas.iter().any(|area| area.contains(Vec2::new(x, y)));
            assert_eq!(is_within, is_allowed, "{mode} {x} {y}");
        }
    }
}
