//! Moves the ball and the players, one at a time, until each region has as many as it should.

use fastrand::Rng;

use super::points::{Lines, on_grid};
use crate::analysis::{Anchor, Bounds, Edge, Piece, Shape, Vec2, laws};
use crate::program::landmarks::{AreaId, Areas, Bodies, Body, Slot};

/// Tried before the edges are looked at, which takes longer.
const GUESSES: usize = 8;
/// More than these are sampled, since their crossings grow with the square.
const EDGES: usize = 160;
const CROSSING_WORK: usize = 3;
/// How far beside an edge the ball goes, in metres, where it may not lie on it.
const NUDGE: f64 = 0.01;

/// Where each `Body` is.
pub type Layout = [Vec2; Body::COUNT];

/// So many of the bodies are in the area.
#[derive(Clone, Copy)]
pub struct Demand {
    pub bodies: Bodies,
    pub area: AreaId,
    pub least: i32,
    pub most: i32,
}

impl Demand {
    pub fn new(bodies: Bodies, area: AreaId, least: i32, most: i32) -> Self {
        Self {
            bodies,
            area,
            least: least.max(0),
            most: most.min(bodies.count()),
        }
    }

    /// Whether a body has to be inside, or outside, wherever the others are.
    pub fn binds(&self, body: Body) -> Option<bool> {
        let is_for_all = self.least == self.bodies.count() || self.most == 0;
        (self.bodies.has(body) && is_for_all).then_some(self.most > 0)
    }

    /// Whether the two cannot both be met, if the other's area holds this one's.
    pub fn outnumbers(&self, other: &Self) -> bool {
        self.least - Bodies(self.bodies.0 & !other.bodies.0).count() > other.most
    }

    /// By how many bodies a count is wrong.
    fn miss(&self, count: i32) -> i32 {
        (self.least - count).max(count - self.most).max(0)
    }
}

pub fn random_layout(random: &mut Rng) -> Layout {
    std::array::from_fn(|_| random_point(laws::pitch(), random))
}

pub fn random_point(Bounds { min, max }: Bounds, random: &mut Rng) -> Vec2 {
    let mut between = |from: f64, to: f64| on_grid(from + (to - from) * random.f64(), 100.0);
    Vec2::new(between(min.x, max.x), between(min.y, max.y))
}

/// A demand as things stand.
struct Tally {
    demand: Demand,
    shape: Shape,
    /// What the shape moves with.
    anchors: Bodies,
    inside: Bodies,
    /// It grows while the demand is missed, so that two demands do not undo each other for ever.
    weight: i32,
}

impl Tally {
    fn miss(&self) -> i32 {
        self.demand.miss(self.inside.count())
    }

    fn binds(&self, body: Body) -> Option<bool> {
        self.demand.binds(body).filter(|_| self.anchors.0 == 0)
    }
}

/// The player whom a variable stands for in a point.
type Chosen<'c> = Box<dyn Fn(Slot) -> Option<u8> + 'c>;

pub struct Placer<'p> {
    areas: &'p Areas<'p>,
    layout: Layout,
    chosen: Chosen<'p>,
    tallies: Vec<Tally>,
    random: &'p mut Rng,
    work: &'p mut usize,
}

impl<'p> Placer<'p> {
    pub fn new(
        areas: &'p Areas<'p>,
        demands: &[Demand],
        layout: Layout,
        chosen: Chosen<'p>,
        random: &'p mut Rng,
        work: &'p mut usize,
    ) -> Self {
        let mut placer = Self {
            areas,
            layout,
            chosen,
            tallies: Vec::new(),
            random,
            work,
        };
        placer.tallies = demands
            .iter()
            .map(|it| placer.tally(*it, &layout))
            .collect();
        placer
    }

    fn tally(&self, demand: Demand, layout: &Layout) -> Tally {
        let mut anchors = Bodies::default();
        let shape = self.areas.locate(demand.area, |anchor| {
            let body = match anchor {
                Anchor::Ball => Body::BALL,
                Anchor::Player(team, number) => Body::player(team, number.clamp(1, 11) as u8),
                Anchor::Variable(team, slot) => {
                    Body::player(team, (self.chosen)(slot).unwrap_or(1))
                }
            };
            anchors.0 |= 1 << body.0;
            layout[body.0]
        });
        let inside = demand
            .bodies
            .iter()
            .filter(|it| shape.contains(layout[it.0]));
        Tally {
            demand,
            inside: Bodies(inside.map(|body| 1 << body.0).sum()),
            shape,
            anchors,
            weight: 1,
        }
    }

    /// It gives up after a few moves for each that is needed, or once the work is past `limit`.
    pub fn place(mut self, limit: usize) -> Option<Layout> {
        let needed: i32 = self.tallies.iter().map(Tally::miss).sum();
        for _ in 0..=8 + 3 * needed {
            *self.work += self
                .tallies
                .iter()
                .map(|it| it.shape.0.len() * 11)
                .sum::<usize>();
            let missed = (0..self.tallies.len()).filter(|it| self.tallies[*it].miss() > 0);
            let Some(index) = self.random.choice(Vec::from_iter(missed)) else {
                return Some(self.layout);
            };
            self.tallies[index].weight += 1;
            let body = self.body_to_move(index).filter(|_| *self.work <= limit)?;
            self.layout[body.0] = self.best_point(body, index, limit)?;
            for index in self.touching(body) {
                let Tally { demand, weight, .. } = self.tallies[index];
                self.tallies[index] = Tally {
                    weight,
                    ..self.tally(demand, &self.layout)
                };
            }
        }
        None
    }

    fn body_to_move(&mut self, missed: usize) -> Option<Body> {
        let tally = &self.tallies[missed];
        let bodies = match tally.inside.count() < tally.demand.least {
            _ if tally.anchors.0 != 0 && self.random.u8(..3) == 0 => tally.anchors,
            true => Bodies(tally.demand.bodies.0 & !tally.inside.0),
            false => tally.inside,
        };
        self.random.choice(Vec::from_iter(bodies.iter()))
    }

    /// The tallies that can change when a body moves.
    fn touching(&self, body: Body) -> Vec<usize> {
        let touches = |it: &Tally| it.demand.bodies.has(body) || it.anchors.has(body);
        Vec::from_iter((0..self.tallies.len()).filter(|index| touches(&self.tallies[*index])))
    }

    /// How badly the `touching` demands are missed with the body there. `None` if he may not be.
    fn cost(&mut self, body: Body, at: Vec2, touching: &[usize]) -> Option<i32> {
        let mut cost = 0;
        for tally in touching.iter().map(|index| &self.tallies[*index]) {
            *self.work += tally.shape.0.len() + 1;
            let count = if tally.anchors.has(body) {
                let mut layout = self.layout;
                layout[body.0] = at;
                *self.work += 11 * tally.shape.0.len();
                self.tally(tally.demand, &layout).inside.count()
            } else {
                let is_inside = tally.shape.contains(at);
                if tally.binds(body) == Some(!is_inside) {
                    return None;
                }
                tally.inside.count() - i32::from(tally.inside.has(body)) + i32::from(is_inside)
            };
            cost += tally.weight * tally.demand.miss(count);
        }
        at.is_finite().then_some(cost)
    }

    /// The rectangle that a body cannot leave.
    fn room(&self, body: Body) -> Option<Bounds> {
        let far = Vec2::new(f64::INFINITY, f64::INFINITY);
        let mut homes = self
            .tallies
            .iter()
            .filter(|it| it.binds(body) == Some(true));
        homes.try_fold(Bounds::new(far * -1.0, far), |room, tally| {
            room.intersection(tally.shape.bounds()?)
        })
    }

    /// Of equally good points, it prefers one on the pitch.
    fn best_point(&mut self, body: Body, missed: usize, limit: usize) -> Option<Vec2> {
        let (touching, room) = (self.touching(body), self.room(body)?);
        // One move of a body that is only counted can mend each demand by one.
        let left = |it: &Tally| match it.anchors.has(body) {
            true => 0,
            false => it.weight * (it.miss() - 1).max(0),
        };
        let ideal = (
            touching.iter().map(|it| left(&self.tallies[*it])).sum(),
            false,
        );
        let near = room.intersection(laws::pitch()).unwrap_or(room);
        let target = self.tallies[missed].shape.bounds();
        let target = target.and_then(|it| it.intersection(near)).unwrap_or(near);
        let mut best = None;
        let mut is_ideal = |placer: &mut Self, at: Vec2| {
            let cost = placer.cost(body, at, &touching);
            let rank = cost.map(|cost| (cost, !laws::pitch().contains(at)));
            if let Some(rank) = rank.filter(|rank| best.is_none_or(|(least, _)| *rank < least)) {
                best = Some((rank, at));
            }
            rank.is_some_and(|rank| rank <= ideal)
        };
        for bounds in [target, near].into_iter().cycle().take(GUESSES) {
            let at = random_point(bounds, self.random);
            if is_ideal(self, at) {
                return Some(at);
            }
        }
        let (mut lines, edge_count) = self.lines(body, &touching, room);
        for heights in &mut lines.heights {
            self.random.shuffle(heights);
        }
        // A point that is clear of all edges is plainer to see, so the others wait.
        let mut on_edges = Vec::new();
        for &y in lines.heights.iter().flatten() {
            if *self.work > limit {
                break;
            }
            *self.work += edge_count * CROSSING_WORK;
            let [mut between, on] = lines.points(y);
            on_edges.extend(on);
            self.random.shuffle(&mut between);
            for at in between {
                if is_ideal(self, at) {
                    return Some(at);
                }
            }
        }
        self.random.shuffle(&mut on_edges);
        for at in on_edges {
            if is_ideal(self, at) {
                return Some(at);
            }
        }
        best.map(|(_, at)| at)
    }

    /// Along the edges at which a move of the body changes a count, with the number of those.
    fn lines(&mut self, body: Body, touching: &[usize], room: Bounds) -> (Lines, usize) {
        let mut edges = Vec::new();
        for tally in touching.iter().map(|index| &self.tallies[*index]) {
            let pieces = tally.shape.0.iter();
            if tally.demand.bodies.has(body) {
                let near = pieces
                    .clone()
                    .filter(|it| it.bounds().intersection(room).is_some());
                edges.extend(near.flat_map(Piece::edges));
            }
            let others = Vec::from_iter(tally.demand.bodies.iter().filter(|it| *it != body));
            if let Some(other) = self
                .random
                .choice(others)
                .filter(|_| tally.anchors.has(body))
            {
                let sum = self.layout[body.0] + self.layout[other.0];
                edges.extend(pieces.flat_map(Piece::edges).map(|it| turned(it, sum)));
            }
        }
        self.random.shuffle(&mut edges);
        edges.truncate(EDGES);
        edges.extend(Piece::Rectangle(laws::pitch()).edges());
        let count = edges.len();
        *self.work += count * count * CROSSING_WORK / 2;
        (Lines::new(edges, room), count)
    }

    /// The farthest that a body can go in each of eight directions, with every demand still met.
    pub fn extremes(mut self, body: Body) -> Vec<Vec2> {
        let (touching, mut allowed) = (self.touching(body), vec![self.layout[body.0]]);
        let steps = || (-1..=1).map(f64::from);
        let around = Vec::from_iter(steps().flat_map(|x| steps().map(move |y| Vec2::new(x, y))));
        let lines = self
            .room(body)
            .map(|room| self.lines(body, &touching, room).0);
        for corner in lines.into_iter().flat_map(|lines| lines.corners) {
            for at in around.iter().map(|step| corner + *step * NUDGE) {
                if self.cost(body, at, &touching) == Some(0) {
                    allowed.push(at);
                }
            }
        }
        let mut extremes = Vec::new();
        for toward in around {
            let reach = |a: &&Vec2, b: &&Vec2| a.dot(toward).total_cmp(&b.dot(toward));
            let farthest = allowed.iter().max_by(reach).copied();
            extremes.extend(farthest.filter(|at| !extremes.contains(at)));
        }
        extremes
    }
}

/// Half a turn, which takes a point to `sum` less that point. A shape that moves with one body holds
/// another just where the first is in the shape, turned about the middle between the two.
fn turned(edge: Edge, sum: Vec2) -> Edge {
    match edge {
        Edge::Straight(from, to) => Edge::Straight(sum - from, sum - to),
        Edge::Curved {
            centre,
            radius,
            begin,
            span,
        } => Edge::Curved {
            centre: sum - centre,
            radius,
            begin: begin + 180.0,
            span,
        },
    }
}
