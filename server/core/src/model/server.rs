//! What each version refuses, and what each server garbles, of the CLang that some version takes.
//!
//! The lints, the relayed text, `build` and the logs all ask here.

use super::{Kind, Message, Node, QuirkKind};
use crate::language::{Form, Sort, Target, Versions};

impl QuirkKind {
    pub(super) const GARBLED: [Self; 6] = [
        Self::NamedCondition,
        Self::QuotedVariable,
        Self::Quad,
        Self::NoSuchPlayer,
        Self::WrappedInteger,
        Self::InfiniteNumber,
    ];

    pub fn accepted_by(self) -> Versions {
        match self {
            Self::Only2001 | Self::LongFreeform => Versions::V2001,
            Self::NotIn2001 => Versions::SERVERS,
            Self::LongName => Versions::BEFORE_19,
            _ => Versions::ALL,
        }
    }

    /// False for a target that is no one server.
    pub fn is_garbled_by(self, target: Target) -> bool {
        match self {
            Self::NamedCondition | Self::QuotedVariable => target == Target::V19,
            _ => target.is_server() && Self::GARBLED.contains(&self),
        }
    }

    /// Whether a node is the thing that is garbled so.
    #[inline]
    pub(super) fn garbles(self, node: Node) -> bool {
        let (kind, sort) = (node.kind(), node.sort());
        match self {
            Self::NamedCondition => kind == Kind::Str && sort == Some(Sort::Condition),
            Self::QuotedVariable => {
                kind == Kind::Str
                    && sort == Some(Sort::Player)
                    && node.parent().is_some_and(|set| set.kind() == Kind::Set)
            }
            Self::Quad => node.form() == Some(Form::Quad),
            Self::NoSuchPlayer => {
                kind == Kind::Int
                    && matches!(sort, Some(Sort::Player | Sort::Uniform))
                    && !(0..=11).contains(&node.int())
            }
            Self::WrappedInteger => {
                kind == Kind::Int && node.span().len() > 9 && node.text().parse::<i32>().is_err()
            }
            Self::InfiniteNumber => {
                let may_be_huge = || {
                    node.span().len() > 300
                        || node.text().bytes().any(|byte| byte.is_ascii_alphabetic())
                };
                kind == Kind::Real && may_be_huge() && node.number().is_infinite()
            }
            _ => false,
        }
    }
}

impl Message {
    /// The sound nodes that have a quirk of this kind.
    pub fn nodes_with(&self, kind: QuirkKind) -> impl Iterator<Item = Node<'_>> {
        let quirks = self.quirks.iter().filter(move |quirk| quirk.kind == kind);
        let nodes = quirks.map(|quirk| self.node(quirk.element));
        nodes.filter(|node| node.is_sound())
    }

    /// Whether `server` takes it, and the players can parse what they hear.
    pub fn passes(&self, server: Target) -> bool {
        // A number that wraps is still a number.
        let spoils =
            |kind: QuirkKind| kind != QuirkKind::WrappedInteger && kind.is_garbled_by(server);
        self.accepted.meets(server.versions())
            && !self.quirks.iter().any(|quirk| spoils(quirk.kind))
    }

    /// Whether all that ties it to CLang 7 is quads, which `build` turns into triangles.
    pub fn needs_clang7_only_for_quads(&self) -> bool {
        // Every other form of CLang 7 starts its message, and so comes first.
        self.clang7
            .is_some_and(|first| self.node(first).form() == Some(Form::Quad))
    }

    /// The bytes that a coach program sends: all but comments and carriage returns.
    pub fn sent_length(&self) -> usize {
        let comments = self.trivia_in(self.span()).iter();
        let text = &self.text[self.span().range()];
        text.len()
            - comments.map(|comment| comment.span.len()).sum::<usize>()
            - text.matches('\r').count()
    }
}

impl Node<'_> {
    /// What players hear for a name or a player that `server` garbles.
    pub fn garbled_text(self, server: Target) -> Option<String> {
        let has = |kind: QuirkKind| kind.garbles(self) && kind.is_garbled_by(server);
        if has(QuirkKind::NamedCondition) {
            Some(format!("\"{}\"", self.text()))
        } else if has(QuirkKind::QuotedVariable) {
            Some(self.name().to_owned())
        } else if has(QuirkKind::NoSuchPlayer) {
            Some(match self.int() {
                12 => "(null)".to_owned(),
                number => number.cast_unsigned().to_string(),
            })
        } else {
            None
        }
    }

    /// The children of a list that `server` relays: of a quad, not the last.
    pub fn relayed_children(self, server: Target) -> impl Iterator<Item = Self> {
        let is_cut = QuirkKind::Quad.garbles(self) && QuirkKind::Quad.is_garbled_by(server);
        self.children().take(if is_cut { 4 } else { usize::MAX })
    }
}
