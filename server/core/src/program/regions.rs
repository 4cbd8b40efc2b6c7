//! Who and what is in a region.

use std::ops::ControlFlow::{self, Break, Continue};

use super::bindings::{Bindings, Mask, Selection, Variables};
use super::code::{Code, Part, Region, RegionId, VariableId};
use super::doubt::{Doubt, Gap, Truth};
use super::frame::Frame;
use super::links::Links;
use crate::analysis::{Anchor, Figure, Piece, Players, Shape, Situation, Vec2};
use crate::model::Team;

/// Roughly, in the steps of a frame, what it takes to locate a piece and to test a point.
const PIECE_STEPS: usize = 4;

impl Frame<'_> {
    #[inline]
    pub fn ball_in(&mut self, region: Part<RegionId>, bindings: &Bindings) -> Truth {
        match (
            self.plan
                .links
                .follow(region)
                .map(|id| &self.code.regions[id].0),
            self.situation.ball,
        ) {
            (
                Ok(Region::Figure {
                    folded: Some(piece),
                    ..
                }),
                Some(ball),
            ) => Truth::of(piece.contains(ball)),
            _ => self.ball_in_pieces(region, bindings),
        }
    }

    fn ball_in_pieces(&mut self, region: Part<RegionId>, bindings: &Bindings) -> Truth {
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
        let (ball, mut truth) = (self.situation.ball, Truth::NO);
        self.pieces(region, bindings, PIECE_STEPS, &mut |piece| {
            truth = truth.or(match (piece, ball) {
                (Ok(piece), Some(ball)) => Truth::of(piece.contains(ball)),
                (Err(doubt), Some(_)) => Truth::unless(doubt),
                (piece, None) => Truth::unless(piece.err().unwrap_or_default().and(Doubt::BALL)),
            });
            if truth == Truth::YES {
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
                        sure = sure.or(positions.within(piece, team, candidates.without(sure)));
                        possible = possible
                            .or(sure)
                            .or(positions.missing(team).and(candidates));
                    }
                    Err(more) => (possible, doubt) = (candidates, doubt.and(more)),
                }
                Continue(())
            },
        );
        let doubt = doubt.and(Doubt::players(team, positions.missing(team).and(possible)));
        Selection::new(sure, possible, doubt)
    }

    /// The point that a region comes to, if it is one.
    pub fn place(
        &mut self,
        region: Part<RegionId>,
        bindings: &Bindings,
    ) -> Result<Option<Vec2>, Doubt> {
        let id = self.plan.links.follow(region)?;
        if let Region::Figure { figure, size, .. } = &self.code.regions[id].0
            && let Figure::Point(point) = &**figure
            && self.spend(*size as usize)
        {
            let mut doubt = Doubt::NONE;
            let at =
                point.locate(&mut |anchor| find(self.situation, anchor, bindings, id, &mut doubt));
            if doubt.is_none() && at.is_finite() {
                return Ok(Some(at));
            }
        }
        let moves = self.plan.regions[id].moves;
        let (mut point, mut is_wider, mut doubt) = (None, false, Doubt::NONE);
        self.pieces(Part::Written(id), bindings, PIECE_STEPS, &mut |piece| {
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
    pub fn variables_at(&mut self, region: Part<RegionId>, found: &mut Variables) {
        let plan = self.plan;
        let has_variables = |id: RegionId| plan.regions[id].variables != Mask::NONE;
        let _ = self.walk(region, 1, &has_variables, &mut |_, figure| {
            if let Ok((_, figure, _)) = figure {
                figure.anchors(|anchor| {
                    if let Anchor::Variable(_, id) = anchor {
                        found.push(*id);
                    }
                });
            }
            Continue(())
        });
    }

    #[inline]
    fn pieces(
        &mut self,
        region: Part<RegionId>,
        bindings: &Bindings,
        steps: usize,
        visit: &mut impl FnMut(Result<&Piece, Doubt>) -> ControlFlow<()>,
    ) {
        let _ = self.walk(
            region,
            steps,
            &|_| true,
            &mut |frame, figure| match figure {
                Ok((.., Some(folded))) => visit(Ok(folded)),
                Ok((id, figure, None)) => match locate((id, figure), bindings, frame.situation) {
                    Ok(Some(ref piece)) => visit(Ok(piece)),
                    Ok(None) => Continue(()),
                    Err(doubt) => visit(Err(doubt)),
                },
                Err(doubt) => visit(Err(doubt)),
            },
        );
    }

    /// Visits each figure of a region once, however often it is named.
    #[inline]
    fn walk(
        &mut self,
        region: Part<RegionId>,
        steps: usize,
        is_wanted: &impl Fn(RegionId) -> bool,
        visit: &mut impl FnMut(&Self, Result<Visited, Doubt>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self
            .plan
            .links
            .follow(region)
            .map(|id| (id, &self.code.regions[id].0))
        {
            Ok((id, Region::Figure { .. })) => self.visit_figure(id, visit),
            Ok((_, Region::Union(parts))) => {
                let walk = self.memory.new_stamp();
                self.walk_union(parts, walk, steps, is_wanted, visit)
            }
            Err(gap) => visit(self, Err(gap)),
        }
    }

    #[inline]
    fn visit_figure(
        &mut self,
        id: RegionId,
        visit: &mut impl FnMut(&Self, Result<Visited, Doubt>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match &self.code.regions[id].0 {
            Region::Figure {
                figure,
                folded,
                size,
            } if folded.is_some() || self.spend(*size as usize) => {
                visit(self, Ok((id, figure, folded.as_ref())))
            }
            _ => visit(self, Err(Doubt::PAST_LIMIT)),
        }
    }

    fn walk_union(
        &mut self,
        parts: &[Part<RegionId>],
        walk: u64,
        steps: usize,
        is_wanted: &impl Fn(RegionId) -> bool,
        visit: &mut impl FnMut(&Self, Result<Visited, Doubt>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for &part in parts {
            if !self.spend(steps) {
                visit(self, Err(Doubt::PAST_LIMIT))?;
                return Break(());
            }
            match self
                .plan
                .links
                .follow(part)
                .map(|id| (id, &self.code.regions[id].0))
            {
                Ok((id, _))
                    if !is_wanted(id)
                        || std::mem::replace(&mut self.memory.entered[id], walk) == walk => {}
                Ok((_, Region::Union(inner))) => {
                    self.walk_union(inner, walk, steps, is_wanted, visit)?
                }
                Ok((id, Region::Figure { .. })) => self.visit_figure(id, visit)?,
                Err(gap) => visit(self, Err(gap))?,
            }
        }
        Continue(())
    }
}

/// What a whole region comes to in a situation.
pub fn shape(
    code: &Code,
    links: &Links,
    region: Part<RegionId>,
    bindings: &Bindings,
    situation: &Situation,
) -> Result<Shape, Doubt> {
    let (mut shape, id) = (Shape::default(), links.follow(region)?);
    match &code.regions[id].0 {
        Region::Figure {
            folded: Some(piece),
            ..
        } => shape.0.push(*piece),
        Region::Figure { figure, .. } => {
            if let Some(piece) = locate((id, figure), bindings, situation)? {
                shape.0.push(piece);
            }
        }
        Region::Union(_) => {
            for figure in links.figures(code, region) {
                shape.0.extend(locate(figure?, bindings, situation)?);
            }
        }
    }
    Ok(shape)
}

/// What a figure comes to in a situation. `None` is an arc that holds no point.
#[inline]
pub fn locate(
    (region, figure): (RegionId, &Figure<VariableId>),
    bindings: &Bindings,
    situation: &Situation,
) -> Result<Option<Piece>, Doubt> {
    let mut doubt = Doubt::NONE;
    match figure.locate(&mut |anchor| find(situation, anchor, bindings, region, &mut doubt)) {
        _ if !doubt.is_none() => Err(doubt),
        piece => piece.map_err(|_| Gap::NotFinite(region).into()),
    }
}

/// Adds to `doubt` if it is not known where the anchor is.
#[inline]
fn find(
    situation: &Situation,
    anchor: &Anchor<VariableId>,
    bindings: &Bindings,
    region: RegionId,
    doubt: &mut Doubt,
) -> Vec2 {
    let position = |team, players: Players, gap: Gap| {
        let number = players.only().ok_or(gap)?;
        (situation.players.get(team, number)).ok_or(Doubt::players(team, players))
    };
    let found = match *anchor {
        Anchor::Ball => situation.ball.ok_or(Doubt::BALL),
        Anchor::Player(team, number) => {
            position(team, Players::numbered(number), Gap::NoPlayer(region))
        }
        Anchor::Variable(team, id) => position(
            team,
            bindings.get(id).unwrap_or_default().sure,
            Gap::Variable(id),
        ),
    };
    if let Err(more) = found {
        *doubt = doubt.and(more);
    }
    found.unwrap_or_default()
}

/// A figure, and what it comes to if it never moves.
type Visited<'c> = (RegionId, &'c Figure<VariableId>, Option<&'c Piece>);
