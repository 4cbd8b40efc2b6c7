//! Who and what is in a region.

use std::ops::ControlFlow::{self, Break, Continue};

use super::bindings::{Bindings, Mask, Selection};
use super::code::{Part, Region, RegionId, VariableId};
use super::doubt::{Doubt, Gap, Truth};
use super::frame::Frame;
use crate::analysis::{Anchor, Figure, NodeId, Piece, Players, Vec2};
use crate::model::Team;

/// Roughly, in the steps of a frame, what it takes to locate a piece and to test a point.
const PIECE_STEPS: usize = 4;

impl Frame<'_> {
    pub fn ball_in(&mut self, region: Part<RegionId>, bindings: &Bindings) -> Truth {
        let is_shared = |id: &RegionId| {
            matches!(region, Part::Named(_)) && self.plan.regions[*id].variables == Mask::NONE
        };
        let shared = self.plan.links.follow(region).ok().filter(is_shared);
        if let Some((_, known)) = shared
            .map(|id| self.memory.ball_in[id])
            .filter(|(stamp, _)| *stamp == self.stamp)
        {
            return known;
        }
        let (ball, mut truth) = (self.situation.ball, Truth::No);
        self.pieces(region, bindings, PIECE_STEPS, &mut |piece| {
            truth = truth.or(match (piece, ball) {
                (Ok(piece), Some(ball)) => Truth::of(piece.contains(ball)),
                (Err(doubt), Some(_)) => Truth::Maybe(doubt),
                (piece, None) => Truth::Maybe(piece.err().unwrap_or_default().and(Doubt::BALL)),
            });
            if truth == Truth::Yes {
                Break(())
            } else {
                Continue(())
            }
        });
        if let Some(id) = shared.filter(|_| !self.is_exhausted()) {
            self.memory.ball_in[id] = (self.stamp, truth);
        }
        truth
    }

    /// Which of the `candidates` stand in a region.
    pub fn players_in(
        &mut self,
        region: Part<RegionId>,
        bindings: &Bindings,
        team: Team,
        candidates: Players,
    ) -> Selection {
        let positions = &self.situation.players;
        let (mut sure, mut possible, mut doubt) = (Players::NONE, Players::NONE, Doubt::NONE);
        self.pieces(
            region,
            bindings,
            PIECE_STEPS * (1 + candidates.count() as usize),
            &mut |piece| {
                match piece {
                    Ok(piece) => {
                        let open = candidates.without(sure);
                        sure = sure.or(open.filter(|number| {
                            positions
                                .get(team, number)
                                .is_some_and(|at| piece.contains(at))
                        }));
                        possible = possible
                            .or(sure)
                            .or(positions.missing(team).and(candidates));
                    }
                    Err(more) => (possible, doubt) = (candidates, doubt.and(more)),
                }
                Continue(())
            },
        );
        for number in positions.missing(team).and(possible).iter() {
            doubt = doubt.and(Doubt::player(team, number));
        }
        Selection::new(sure, possible, doubt)
    }

    /// The point that a region comes to, if it is one.
    pub fn place(
        &mut self,
        region: Part<RegionId>,
        bindings: &Bindings,
    ) -> Result<Option<Vec2>, Doubt> {
        let moves = self
            .plan
            .links
            .follow(region)
            .map_or(true, |id| self.plan.regions[id].moves);
        let (mut point, mut is_wider, mut doubt) = (None, false, Doubt::NONE);
        self.pieces(region, bindings, PIECE_STEPS, &mut |piece| {
            match piece {
                Ok(&Piece::Point(at)) if point.is_none_or(|point| point == at) => point = Some(at),
                Ok(_) => is_wider = true,
                Err(more) => doubt = doubt.and(more),
            }
            if is_wider && !moves {
                Break(())
            } else {
                Continue(())
            }
        });
        if doubt.is_none() {
            Ok(point.filter(|_| !is_wider))
        } else {
            Err(doubt)
        }
    }

    /// Adds the variables in a region's points.
    pub fn variables_at(&mut self, region: Part<RegionId>, found: &mut Vec<VariableId>) {
        let walk = self.memory.new_stamp();
        let plan = self.plan;
        let has_variables = |id: RegionId| plan.regions[id].variables != Mask::NONE;
        let _ = self.walk(region, walk, 1, &has_variables, &mut |_, figure| {
            if let Ok((figure, ..)) = figure {
                figure.anchors(|anchor| {
                    if let Anchor::Variable(_, id) = anchor {
                        found.push(*id);
                    }
                });
            }
            Continue(())
        });
    }

    fn pieces(
        &mut self,
        region: Part<RegionId>,
        bindings: &Bindings,
        steps: usize,
        visit: &mut impl FnMut(Result<&Piece, Doubt>) -> ControlFlow<()>,
    ) {
        let walk = self.memory.new_stamp();
        let _ = self.walk(
            region,
            walk,
            steps,
            &|_| true,
            &mut |frame, figure| match figure {
                Ok((_, Some(folded), _)) => visit(Ok(folded)),
                Ok((figure, None, origin)) => match frame.locate(figure, bindings, origin) {
                    Ok(piece) => piece.map_or(Continue(()), |piece| visit(Ok(&piece))),
                    Err(doubt) => visit(Err(doubt)),
                },
                Err(doubt) => visit(Err(doubt)),
            },
        );
    }

    /// Visits each figure of a region once, however often it is named.
    fn walk(
        &mut self,
        region: Part<RegionId>,
        walk: u64,
        steps: usize,
        is_wanted: &impl Fn(RegionId) -> bool,
        visit: &mut impl FnMut(&Self, Result<Visited, Doubt>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !self.spend(steps) {
            visit(self, Err(Doubt::PAST_LIMIT))?;
            return Break(());
        }
        let id = match self.plan.links.follow(region) {
            Ok(id) => id,
            Err(gap) => return visit(self, Err(gap.into())),
        };
        if !is_wanted(id) || std::mem::replace(&mut self.memory.entered[id], walk) == walk {
            return Continue(());
        }
        match &self.code.regions[id] {
            Region::Union(parts) => parts
                .iter()
                .try_for_each(|part| self.walk(*part, walk, steps, is_wanted, visit)),
            Region::Figure {
                figure,
                folded,
                origin,
            } => visit(self, Ok((figure, folded.as_ref(), *origin))),
        }
    }

    fn locate(
        &self,
        figure: &Figure<VariableId>,
        bindings: &Bindings,
        origin: NodeId,
    ) -> Result<Option<Piece>, Doubt> {
        let mut doubt = Doubt::NONE;
        let piece = figure.locate(&mut |anchor| {
            self.find(anchor, bindings, origin).unwrap_or_else(|more| {
                doubt = doubt.and(more);
                Vec2::default()
            })
        });
        if doubt.is_none() {
            piece.map_err(|_| Gap::NotFinite(origin).into())
        } else {
            Err(doubt)
        }
    }

    fn find(
        &self,
        anchor: &Anchor<VariableId>,
        bindings: &Bindings,
        origin: NodeId,
    ) -> Result<Vec2, Doubt> {
        let (team, players, written) = match *anchor {
            Anchor::Ball => return self.situation.ball.ok_or(Doubt::BALL),
            Anchor::Player(team, number) => (team, Players::numbered(number), origin),
            Anchor::Variable(team, id) => (
                team,
                bindings.get(id).unwrap_or_default().sure,
                self.code.variables[id].1,
            ),
        };
        let number = players.only().ok_or(Gap::Variable(written))?;
        self.situation
            .players
            .get(team, number)
            .ok_or_else(|| Doubt::player(team, number))
    }
}

/// A figure, what it comes to if it never moves, and where it is written.
type Visited<'c> = (&'c Figure<VariableId>, Option<&'c Piece>, NodeId);
