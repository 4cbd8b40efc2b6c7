//! Turns the text of a definition into that of its mirror image, token by token.

use super::sides;
use crate::analysis::Sector;
use crate::language::{Form, Sort};
use crate::model::{Chain, Kind, Message, Node, Point, PragmaKind, Region};
use crate::settings::Pairs;
use crate::syntax::{Edit, MessageEdit, MessageSpan, Span, apply_edits};

pub(super) struct Flip<'a> {
    pairs: &'a Pairs,
    /// Whether arcs and types have their 2001 meaning where the definition is, and where its twin goes.
    from_2001: bool,
    to_2001: bool,
    edits: Vec<MessageEdit>,
}

impl<'a> Flip<'a> {
    pub fn new(pairs: &'a Pairs, from_2001: bool, to_2001: bool) -> Self {
        Self {
            pairs,
            from_2001,
            to_2001,
            edits: Vec::new(),
        }
    }

    pub fn rename(&mut self, name: Node, new: &str) {
        self.edits.push(Edit::replace(name.name_span(), new));
    }

    pub fn finish(mut self, definition: Node) -> String {
        for node in definition.descendants() {
            self.node(node);
        }
        let (message, whole) = (definition.message, definition.span());
        for comment in message.trivia_in(whole) {
            let text = comment_for_twin(message, comment.span).unwrap_or_default();
            self.edits.push(Edit::replace(comment.span, text));
        }
        let within =
            |span: MessageSpan| Span::new(span.start - whole.start, span.end - whole.start);
        let edits = self
            .edits
            .into_iter()
            .map(|edit| Edit::replace(within(edit.span), edit.text));
        apply_edits(definition.text(), &edits.collect::<Vec<_>>())
    }

    fn node(&mut self, node: Node) {
        let is_point = |node: Node| node.category() == Some(Sort::Point);
        match (node.form(), node.sort(), node.kind()) {
            _ if is_point(node) && !node.parent().is_some_and(is_point) => self.point(node),
            (Some(Form::Arc), ..) => self.arc(node),
            (Some(Form::PlayerType), ..) => self.player_type(node),
            (_, Some(Sort::Player | Sort::Uniform), Kind::Int) => {
                self.number(node, self.pairs.partner(node.int()).into());
            }
            _ => {}
        }
    }

    /// Gives the point the opposite y, once the ball and the players have it.
    fn point(&mut self, point: Node) {
        match Point::of(point) {
            Some(Point::Fixed { y, .. }) => self.negate(y),
            Some(Point::Offset { y, origin, .. }) => {
                self.negate(y);
                self.point(origin);
            }
            Some(Point::Sum(sum)) => {
                for product in sum.products().operands() {
                    self.product(product);
                }
            }
            Some(Point::Ball | Point::Player { .. }) | None => {}
        }
    }

    /// An odd number of factors must change sign. Those that move do; the others only scale.
    fn product(&mut self, product: &Chain<Node>) {
        let moves = |factor: &Node| {
            let mut forms = factor.descendants().map(Node::form);
            forms.any(|form| matches!(form, Some(Form::AtBall | Form::AtPlayer)))
        };
        let (moving, fixed): (Vec<_>, Vec<_>) = product.operands().copied().partition(moves);
        for factor in &moving {
            self.point(*factor);
        }
        match (moving.len() % 2, fixed.first(), moving.last()) {
            (0, Some(factor), _) => self.point(*factor),
            (0, None, Some(last)) => self
                .edits
                .push(Edit::insert(last.span().end, " * (pt 1 -1)")),
            _ => {}
        }
    }

    fn arc(&mut self, arc: Node) {
        let (
            Some(Region::Arc {
                numbers: [.., begin, last],
                ..
            }),
            Some(begin_node),
            Some(last_node),
        ) = (Region::of(arc), arc.arg(3), arc.arg(4))
        else {
            return;
        };
        let span = match self.from_2001 {
            true => Sector::span_between(begin, last),
            false => last,
        };
        // Angles stay in the writer's range: from 0 to 360, or else from -180 to 180.
        let lowest = if begin.min(begin + span) < 0.0 {
            -180.0
        } else {
            0.0
        };
        let first = match span.abs() >= 360.0 {
            true => begin,
            false => (-(begin + span) - lowest).rem_euclid(360.0) + lowest,
        };
        let (first, last) = match self.to_2001 {
            true => (first + span.min(0.0), first + span.max(0.0)),
            false => (first, span),
        };
        let wraps = self.to_2001 && last > 360.0 && span.abs() < 360.0;
        self.number(begin_node, first);
        self.number(last_node, if wraps { last - 360.0 } else { last });
    }

    fn player_type(&mut self, action: Node) {
        if let Some(kind) = action.arg(0) {
            let shift = i32::from(self.to_2001) - i32::from(self.from_2001);
            self.number(kind, kind.int().wrapping_add(shift).into());
        }
    }

    fn negate(&mut self, number: Node) {
        match number.text().strip_prefix('-') {
            _ if number.number() == 0.0 => {}
            Some(digits) => self.token(number, digits),
            None => self.token(
                number,
                &format!("-{}", number.text().trim_start_matches('+')),
            ),
        }
    }

    fn number(&mut self, token: Node, value: f64) {
        // Sums of decimal fractions leave noise in the last digits.
        let text = format!("{:.9}", value + 0.0);
        let text = text.trim_end_matches('0').trim_end_matches('.');
        if text.parse() != Ok(token.number()) {
            self.token(token, text);
        }
    }

    /// Keeps the token apart from its neighbours, as in `(pt 1-2)`.
    fn token(&mut self, token: Node, text: &str) {
        let (span, all) = (token.span(), &token.message.text);
        let joins = |c: char| c.is_ascii_alphanumeric() || "._".contains(c);
        let before = if all[..span.start].ends_with(joins) {
            " "
        } else {
            ""
        };
        let after = if all[span.end..].starts_with(joins) {
            " "
        } else {
            ""
        };
        self.edits
            .push(Edit::replace(span, format!("{before}{text}{after}")));
    }
}

/// A comment as the twin has it. A setting for the whole file is not copied.
pub(super) fn comment_for_twin(message: &Message, comment: MessageSpan) -> Option<String> {
    let text = &message.text[comment.range()];
    let pragma = message
        .pragmas
        .iter()
        .find(|pragma| comment.covers(pragma.span));
    match pragma.map(|pragma| &pragma.kind) {
        None => Some(sides::swap_words(text)),
        Some(PragmaKind::Allow) => Some(text.to_owned()),
        Some(_) => None,
    }
}
