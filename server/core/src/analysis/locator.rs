//! Locates points and regions as they are written, for the lints and for pictures of the source.
//! Unlike a `Program`, it does its best with a broken message.

use rustc_hash::FxHashSet;

use super::{
    Anchor, Definitions, Figure, Piece, Players, PointExpression, Shape, Situation, Unknown, Vec2,
};
use crate::model::{Node, Nodes, Region};

/// Whom each variable stands for, by its spelling.
pub type Variables<'s> = &'s dyn Fn(&str) -> Players;

pub const UNBOUND: Variables = &|_| Players::NONE;

#[derive(Clone, Copy)]
pub struct Locator<'s, 'a> {
    definitions: Definitions<'a>,
    /// Without one, only what never moves can be located.
    situation: Option<&'s Situation>,
    variables: Variables<'s>,
}

/// `None` is a part that adds no piece of its own: a name, a union or an empty arc.
pub type Part<'a> = (Node<'a>, Result<Option<Piece>, Unknown<'a>>);

impl<'s, 'a> Locator<'s, 'a> {
    pub fn fixed(definitions: Definitions<'a>) -> Self {
        Self {
            definitions,
            situation: None,
            variables: UNBOUND,
        }
    }

    pub fn new(
        definitions: Definitions<'a>,
        situation: &'s Situation,
        variables: Variables<'s>,
    ) -> Self {
        Self {
            definitions,
            situation: Some(situation),
            variables,
        }
    }

    pub fn point(&self, node: Node<'a>) -> Result<Vec2, Unknown<'a>> {
        let point =
            PointExpression::lower(node, &mut |variable| variable).map_err(Unknown::Broken)?;
        let mut unknown = None;
        let at = point.locate(&mut |anchor| self.find(anchor, node, &mut unknown));
        unknown
            .or((!at.is_finite()).then_some(Unknown::NotFinite(node)))
            .map_or(Ok(at), Err)
    }

    pub fn region(&self, node: Node<'a>) -> Result<Shape, Unknown<'a>> {
        let pieces = self.parts(node).filter_map(|(_, piece)| piece.transpose());
        pieces.collect::<Result<_, _>>().map(Shape)
    }

    /// Each part of a region, in order. What is named twice comes once.
    pub fn parts(&self, region: Node<'a>) -> impl Iterator<Item = Part<'a>> {
        let (mut next, mut unions, mut entered) = (
            Some(region),
            Vec::<<Nodes as IntoIterator>::IntoIter>::new(),
            FxHashSet::default(),
        );
        std::iter::from_fn(move || {
            while next.is_none() {
                next = unions.last_mut()?.next();
                if next.is_none() {
                    unions.pop();
                }
            }
            let node = next.take()?;
            let piece = match Region::of(node) {
                Some(Region::Union(parts)) => {
                    unions.push(parts.into_iter());
                    Ok(None)
                }
                Some(Region::Named(name)) => self.definitions.follow(name).map(|body| {
                    if unions.is_empty() || entered.insert((body.message.serial, body.id)) {
                        next = Some(body);
                    }
                    None
                }),
                _ => self.figure(node),
            };
            Some((node, piece))
        })
    }

    fn figure(&self, node: Node<'a>) -> Result<Option<Piece>, Unknown<'a>> {
        let means_2001 = self.definitions.means_2001(node);
        let figure =
            Figure::lower(node, means_2001, &mut |variable| variable).map_err(Unknown::Broken)?;
        let mut unknown = None;
        let piece = figure.locate(&mut |anchor| self.find(anchor, node, &mut unknown));
        unknown.map_or(piece.map_err(|_| Unknown::NotFinite(node)), Err)
    }

    fn find(
        &self,
        anchor: &Anchor<Node<'a>>,
        within: Node<'a>,
        unknown: &mut Option<Unknown<'a>>,
    ) -> Vec2 {
        let position = |team, players: Players, written| {
            let number = players.only().ok_or(Unknown::Variable(written))?;
            let at = self
                .situation
                .and_then(|situation| situation.players.get(team, number));
            at.ok_or(Unknown::Player(team, number))
        };
        let found = match *anchor {
            Anchor::Ball => self
                .situation
                .and_then(|situation| situation.ball)
                .ok_or(Unknown::Ball),
            Anchor::Player(team, number) => position(team, Players::numbered(number), within),
            Anchor::Variable(team, variable) => {
                position(team, (self.variables)(variable.text()), variable)
            }
        };
        *unknown = unknown.or(found.err());
        found.unwrap_or_default()
    }
}
