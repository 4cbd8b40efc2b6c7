//! Tells whether one definition is the mirror image of another, however each is written.
//!
//! Each gets a hash in which names are written out and order counts only where it has a meaning.
//! A point counts by where it is when the ball and the players stand at arbitrary places, at which
//! two formulas that differ do not agree.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::analysis::{Anchor, DefId, Figure, PointExpression, Script, Vec2};
use crate::language::{Form, NameKind, Sort};
use crate::model::{Kind, Node, Region};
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
    /// Every definition of the kinds in `indexed`.
    index: FxHashMap<(NameKind, Digest), Vec<DefId>>,
    indexed: Vec<NameKind>,
}

impl<'a> Likeness<'a> {
    pub fn new(script: &'a Script, pairs: &'a Pairs) -> Self {
        Self {
            script,
            pairs,
            known: FxHashMap::default(),
            index: FxHashMap::default(),
            indexed: Vec::new(),
        }
    }

    /// The definitions that are the mirror image of one, in order. It may be among them.
    pub fn twins(&mut self, id: DefId) -> Vec<DefId> {
        let Some(image) = self.definition(id, View::Mirrored) else {
            return Vec::new();
        };
        let kind = self.script.names.def(id).kind;
        if !self.indexed.contains(&kind) {
            self.indexed.push(kind);
            for other in self.script.names.of_kind(kind) {
                crate::cancel::checkpoint();
                if let Some(digest) = self.definition(other, View::Plain) {
                    self.index.entry((kind, digest)).or_default().push(other);
                }
            }
        }
        self.index.get(&(kind, image)).cloned().unwrap_or_default()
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
        let Region::Union(parts) = Region::of(node)? else {
            return Some(Digest {
                hash: self.figure(node, view)?,
                has_variables: node.descendants().any(Node::is_variable),
            });
        };
        // A sum is the same in any order and grouping.
        let mut union = Digest::default();
        for part in parts {
            let part = self.part(part, view)?;
            union.hash = union.hash.wrapping_add(part.hash);
            union.has_variables |= part.has_variables;
        }
        Some(union)
    }

    fn figure(&self, node: Node, view: View) -> Option<u64> {
        let figure = Figure::lower(node, self.means_2001(node), &mut Node::text).ok()?;
        let places = figure
            .points()
            .iter()
            .map(|point| rounded(self.place(point, view)));
        let places: Vec<_> = places.collect::<Option<_>>()?;
        Some(match (figure, &places[..]) {
            (Figure::Point(_), _) => hash(("pt", places)),
            (Figure::Rectangle(_), &[a, b]) => hash((
                "rec",
                a.0.min(b.0),
                a.0.max(b.0),
                a.1.min(b.1),
                a.1.max(b.1),
            )),
            (
                Figure::Arc {
                    numbers: [inner, outer, begin, span],
                    ..
                },
                _,
            ) => {
                let width = span.abs().min(360.0);
                let middle = if width == 360.0 {
                    0.0
                } else {
                    begin + span / 2.0
                };
                let heading = rounded(seen(Vec2::toward(middle) * 100.0, view))?;
                hash((
                    "arc",
                    places,
                    rounded(Vec2::new(inner, outer))?,
                    rounded(Vec2::new(width, 0.0))?,
                    heading,
                ))
            }
            _ => outline(&places),
        })
    }

    /// The mirror image of a point is where it is in the mirrored situation, mirrored.
    fn place(&self, point: &PointExpression<&str>, view: View) -> Vec2 {
        let mut find = |anchor: &Anchor<&str>| {
            let place = match anchor {
                Anchor::Ball => arbitrary("ball"),
                Anchor::Player(team, number) => arbitrary((team, self.shirt(*number, view))),
                Anchor::Variable(team, name) => arbitrary((team, name)),
            };
            seen(place, view)
        };
        seen(point.locate(&mut find), view)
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
fn outline(corners: &[(u64, u64)]) -> u64 {
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    let mut edges: Vec<_> = ends.map(|(a, b)| (a.min(b), a.max(b))).collect();
    edges.sort_unstable();
    hash(edges)
}
