//! Sets the ball and the players out as the conditions of a rule want them.

use super::players::standing;
use super::wants::{Want, needs};
use super::{Sketch, selected};
use crate::analysis::laws::{Law, pitch};
use crate::analysis::{Bounds, Locator, Owner, Piece, PlayMode, Players, UNBOUND, Vec2, members};
use crate::language::Sort;
use crate::model::{Condition, Node, Team};
use crate::picture::scene::{Marker, Role, Stance};
use crate::picture::zone::Shade;

impl<'a> Sketch<'a> {
    /// `conditions` are those of `rule` and of the rules around it.
    pub(super) fn set_stage(&mut self, rule: Node<'a>, conditions: &[Node<'a>]) {
        let script = self.script;
        let needs: Vec<_> = conditions
            .iter()
            .flat_map(|it| needs(script, *it))
            .collect();
        let want = Want::of_all(script, conditions);
        match self.given.ball {
            Some(ball) => self.stage.is_idle |= !want.allows(ball),
            None => self.stage.situation.ball = Some(self.ball_for(&want, &needs)),
        }
        let mut taken = written_players(rule.root());
        for need in &needs {
            if let Condition::Unum { variable, players } = need {
                let number = Players::written(*players).0.iter().next();
                (self.stage.cast).extend(number.map(|number| (variable.text(), number)));
            }
        }
        for need in &needs {
            match *need {
                Condition::Owner { team, players } => {
                    let variable = members(players).find(|member| member.is_variable());
                    match variable.zip(self.given.owner) {
                        Some((variable, Owner::Player(side, number))) if side == team => {
                            self.stage.cast.push((variable.text(), number));
                            if self.given.players.missing(team).has(number) {
                                let ball = self.ball();
                                self.put(team, number, ball, Stance::Assumed);
                            }
                        }
                        _ => {
                            let ball = self.ball();
                            self.bring_on(team, players, 1, ball, &mut taken);
                        }
                    }
                }
                Condition::Count {
                    team,
                    players,
                    range,
                    region,
                } => {
                    let locator =
                        Locator::new(script.definitions(), &self.stage.situation, UNBOUND);
                    let shape = locator.region(region).unwrap_or_default();
                    let count = range.map_or(11, |(min, _)| min.max(0) as usize);
                    if let Some(piece) = shape.0.first() {
                        self.bring_on(team, players, count, piece.middle(), &mut taken);
                    }
                }
                Condition::Mode(mode) if mode.word().text() != "play_on" => _ = self.ball(),
                _ => {}
            }
        }
    }

    /// Where the mode has the ball, or where it is for another rule, or in the middle of a region.
    fn ball_for(&self, want: &Want, needs: &[Condition]) -> Vec2 {
        let middles: Vec<_> = want.pieces().iter().map(Piece::middle).collect();
        let whole_metres = |at: &Vec2| at.zip(*at, |value, _| value.round() + 0.0);
        let mut places = self.scene.balls.clone();
        places.extend(
            middles
                .iter()
                .map(|at| pitch().nearest(whole_metres(at)))
                .chain(middles.iter().copied()),
        );
        places.push(Vec2::default());
        let lawful = needs.iter().flat_map(|need| match need {
            Condition::Mode(mode) => Law::of(PlayMode::Named(*mode)).ball,
            _ => Default::default(),
        });
        let nearest = |bounds: Bounds| {
            let moved = places.iter().map(move |at| bounds.nearest(*at));
            std::iter::once(whole_metres(&bounds.centre()))
                .chain(moved)
                .filter(move |at| bounds.contains(*at))
        };
        let mut places = lawful.flat_map(nearest).chain(places.iter().copied());
        let largest_strip = || {
            let area = |strip: &Bounds| (strip.max.x - strip.min.x) * (strip.max.y - strip.min.y);
            let zone = want.zone();
            let strip = (zone.strips(Shade::Holds)).max_by(|a, b| area(a).total_cmp(&area(b)));
            strip.map(Bounds::centre)
        };
        let suits = |ball: &Vec2| Bounds::ground().contains(*ball) && want.allows(*ball);
        places
            .find(suits)
            .or_else(largest_strip)
            .unwrap_or_default()
    }

    /// Puts a stand-in for the variable of a set at a place, or else `count` of its players.
    fn bring_on(&mut self, team: Team, set: Node<'a>, count: usize, at: Vec2, taken: &mut Players) {
        let Some(variable) = members(set).find(|member| member.is_variable()) else {
            let players = Players::written(set).0;
            // Beside a real situation, they would pass for a part of it.
            if players != Players::ALL && self.told.is_none() {
                for number in players
                    .and(self.given.players.missing(team))
                    .iter()
                    .take(count)
                {
                    self.put(team, number, at, Stance::Assumed);
                }
            }
            return;
        };
        let number = self.cast(variable.text()).only().unwrap_or_else(|| {
            let free = Players::ALL.without(*taken).iter().last();
            free.unwrap_or(11)
        });
        *taken = taken.or(Players::numbered(number.into()));
        self.stage.cast.push((variable.text(), number));
        self.stage.placed.insert((team, number), at);
        self.stage.situation.players.set(team, number, Some(at));
        self.marker(Marker {
            number: None,
            label: variable.excerpt().replace('"', ""),
            look: Some(self.look(Role::Action, variable)),
            ..standing(team, number, at, Stance::Assumed)
        });
    }

    /// The stand-in for a variable, if it has one.
    fn cast(&self, variable: &str) -> Players {
        stand_in(&self.stage.cast, variable)
    }

    /// The players of a set, with the stand-ins for its variables.
    pub(super) fn staged(&self, set: Node) -> Players {
        selected(set, &|variable| self.cast(variable))
    }
}

pub(super) fn stand_in(cast: &[(&str, u8)], variable: &str) -> Players {
    let found = cast.iter().find(|(name, _)| *name == variable);
    found.map_or(Players::NONE, |(_, number)| {
        Players::numbered((*number).into())
    })
}

/// The numbers that a stand-in should not have, as they mean somebody else.
fn written_players(message: Node) -> Players {
    let numbers = message
        .descendants()
        .filter(|node| matches!(node.sort(), Some(Sort::Player | Sort::Uniform)))
        .map(|node| Players::written(node).0)
        .filter(|players| *players != Players::ALL);
    numbers.fold(Players::NONE, Players::or)
}
