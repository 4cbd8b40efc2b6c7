//! Tells whether one definition is the mirror image of another, however each is written.
//!
//! Each gets a hash in which names are written out and order counts only where it has a meaning.
//! A point counts by where it is when the ball and the players stand at arbitrary places, at which
//! two formulas that differ do not agree.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::analysis::{DefId, Script, Sector, Vec2};
use crate::language::{Form, Sort};
use crate::model::{Chain, Kind, Node, Player, Point, Region};
use crate::settings::Pairs;

/// Metres and degrees closer than this are the same.
const PRECISION: f64 = 1e-6;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum View {
    Plain,
    Mirrored,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Digest {
    hash: u64,
    has_variables: bool,
}

pub(super) struct Likeness<'a> {
    script: &'a Script,
    pairs: &'a Pairs,
    /// `None` for what is broken, undefined or not finite, which is like nothing.
    known: FxHashMap<(DefId, View), Option<Digest>>,
}

impl<'a> Likeness<'a> {
    pub fn new(script: &'a Script, pairs: &'a Pairs) -> Self {
        Self {
            script,
            pairs,
            known: FxHashMap::default(),
        }
    }

    pub fn are_twins(&mut self, one: DefId, other: DefId) -> bool {
        let image = self.definition(one, View::Mirrored);
        image.is_some() && image == self.definition(other, View::Plain)
    }

    fn definition(&mut self, id: DefId, view: View) -> Option<Digest> {
        if let Some(known) = self.known.get(&(id, view)) {
            return *known;
        }
        let definition = self.script.definition_node(id);
        let body = definition
            .body()
            .filter(|_| self.script.names.def(id).can_expand());
        let mut digest = body.and_then(|body| self.part(body, view));
        if let (Some(digest), Some(kind)) = (&mut digest, definition.arg_of(Sort::RuleKind)) {
            digest.hash = hash((digest.hash, kind.text()));
        }
        self.known.insert((id, view), digest);
        digest
    }

    fn part(&mut self, node: Node, view: View) -> Option<Digest> {
        let hash = match (node.sort()?, node.kind()) {
            _ if node.is_all() => return None,
            _ if node.reference_kind().is_some() => {
                return self.definition(self.script.names.target(node)?, view);
            }
            (Sort::Region, _) => return self.region(node, view),
            (_, Kind::List | Kind::Set) => return self.list(node, view),
            (Sort::Player | Sort::Uniform, Kind::Int) => hash(self.shirt(node.int(), view)),
            (_, Kind::Int) if node.parent()?.form() == Some(Form::PlayerType) => {
                hash(node.int().wrapping_sub(self.means_2001(node).into()))
            }
            (_, Kind::Int) => hash(node.int()),
            _ => hash(node.text()),
        };
        Some(Digest {
            hash,
            has_variables: node.is_variable(),
        })
    }

    fn list(&mut self, list: Node, view: View) -> Option<Digest> {
        let form = list.sound_form()?;
        let parts = list.args().map(|part| self.part(part, view));
        let mut parts: Vec<_> = parts.collect::<Option<_>>()?;
        let has_variables = parts.iter().any(|part| part.has_variables);
        // Conditions bind variables from left to right.
        let is_ordered = has_variables && matches!(form, Form::And | Form::Or);
        if !is_ordered {
            let fixed = form.info().slots.len() - form.info().repeated;
            parts[fixed..].sort_by_key(|part| part.hash);
        }
        Some(Digest {
            hash: hash((form, parts)),
            has_variables,
        })
    }

    fn region(&mut self, node: Node, view: View) -> Option<Digest> {
        let place = |point| rounded(self.point(point, view)?);
        let hash = match Region::of(node)? {
            Region::Named(name) => return self.part(name, view),
            Region::Union(parts) => {
                // A sum is the same in any order and grouping.
                let mut union = Digest::default();
                for part in parts {
                    let part = self.part(part, view)?;
                    union.hash = union.hash.wrapping_add(part.hash);
                    union.has_variables |= part.has_variables;
                }
                return Some(union);
            }
            Region::Point(point) => hash(("pt", place(point)?)),
            Region::Rectangle([a, b]) => {
                let (a, b) = (place(a)?, place(b)?);
                hash((
                    "rec",
                    a.0.min(b.0),
                    a.0.max(b.0),
                    a.1.min(b.1),
                    a.1.max(b.1),
                ))
            }
            Region::Triangle(corners) => outline(&corners.map(place))?,
            Region::Quad(corners) => outline(&corners.map(place))?,
            Region::Arc {
                centre,
                numbers: [inner, outer, begin, last],
            } => {
                let span = match self.means_2001(node) {
                    true => Sector::span_between(begin, last),
                    false => last,
                };
                let middle = match (span.abs() >= 360.0, view) {
                    (true, _) => 0.0,
                    (false, View::Plain) => begin + span / 2.0,
                    (false, View::Mirrored) => -(begin + span / 2.0),
                };
                let (radii, width) = (
                    Vec2::new(inner, outer),
                    Vec2::new(span.abs().min(360.0), 0.0),
                );
                let heading = Vec2::toward(middle) * 100.0;
                hash((
                    "arc",
                    place(centre)?,
                    rounded(radii)?,
                    rounded(width)?,
                    rounded(heading)?,
                ))
            }
        };
        Some(Digest {
            hash,
            has_variables: node.descendants().any(Node::is_variable),
        })
    }

    /// The mirror image of a point is where it is in the mirrored situation, mirrored.
    fn point(&self, point: Node, view: View) -> Option<Vec2> {
        Some(seen(self.locate(point, view)?, view))
    }

    fn locate(&self, point: Node, view: View) -> Option<Vec2> {
        Some(match Point::of(point)? {
            Point::Fixed { x, y } => Vec2::new(x.number(), y.number()),
            Point::Offset { x, y, origin } => {
                self.locate(origin, view)? + Vec2::new(x.number(), y.number())
            }
            Point::Ball => seen(arbitrary("ball"), view),
            Point::Player { team, player } => match Player::of(player) {
                Player::Number(number) => seen(arbitrary((team, self.shirt(number, view))), view),
                Player::Variable(name) => seen(arbitrary((team, name)), view),
            },
            Point::Sum(sum) => work_out(&sum.products(), |product| {
                work_out(product, |factor| self.locate(*factor, view))
            })?,
        })
    }

    fn shirt(&self, number: i32, view: View) -> i32 {
        match view {
            View::Plain => number,
            View::Mirrored => self.pairs.partner(number),
        }
    }

    fn means_2001(&self, node: Node) -> bool {
        self.script
            .file_of(node.message)
            .dialect
            .means_2001(node.message)
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn seen(place: Vec2, view: View) -> Vec2 {
    match view {
        View::Plain => place,
        View::Mirrored => Vec2::new(place.x, -place.y),
    }
}

/// A place that depends on who stands there, from 10 to 50 m along each axis.
fn arbitrary(who: impl Hash) -> Vec2 {
    let bits = hash(who);
    let metres = |bits: u32| 10.0 + 40.0 * f64::from(bits) / f64::from(u32::MAX);
    Vec2::new(metres(bits as u32), metres((bits >> 32) as u32))
}

fn rounded(place: Vec2) -> Option<(u64, u64)> {
    // Adding 0 turns -0 into 0.
    let round = |value: f64| ((value / PRECISION).round() + 0.0).to_bits();
    place.is_finite().then(|| (round(place.x), round(place.y)))
}

/// The same from any corner and in either direction.
fn outline(corners: &[Option<(u64, u64)>]) -> Option<u64> {
    let corners: Vec<_> = corners.iter().copied().collect::<Option<_>>()?;
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    let mut edges: Vec<_> = ends.map(|(a, b)| (a.min(b), a.max(b))).collect();
    edges.sort_unstable();
    Some(hash(edges))
}

fn work_out<T>(chain: &Chain<T>, value: impl Fn(&T) -> Option<Vec2>) -> Option<Vec2> {
    let first = value(&chain.first)?;
    chain
        .rest
        .iter()
        .try_fold(first, |left, (operator, right)| {
            Some(left.zip(value(right)?, |a, b| operator.apply(a, b)))
        })
}
