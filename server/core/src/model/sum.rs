//! Arithmetic on points, and the one statement of its precedence.

use super::{Node, Nodes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operator {
    const ALL: [Self; 4] = [Self::Add, Self::Subtract, Self::Multiply, Self::Divide];

    pub fn text(self) -> &'static str {
        ["+", "-", "*", "/"][self as usize]
    }

    pub fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
        }
    }

    fn binds_tightly(self) -> bool {
        matches!(self, Self::Multiply | Self::Divide)
    }
}

/// Operands from left to right, each after the first with its operator.
pub struct Chain<T> {
    pub first: T,
    pub rest: Vec<(Operator, T)>,
}

impl<T> Chain<T> {
    fn of(first: T) -> Self {
        Self {
            first,
            rest: Vec::new(),
        }
    }

    pub fn operands(&self) -> impl DoubleEndedIterator<Item = &T> {
        std::iter::once(&self.first).chain(self.rest.iter().map(|(_, operand)| operand))
    }

    /// The operand, if there is only one.
    pub fn alone(&self) -> Option<&T> {
        self.rest.is_empty().then_some(&self.first)
    }
}

/// Points with an operator between each two, or one point in brackets.
#[derive(Clone, Copy)]
pub struct Sum<'a>(Nodes<'a>);

impl<'a> Sum<'a> {
    pub(super) fn new(terms: Nodes<'a>) -> Self {
        Self(terms)
    }

    /// What is added and subtracted, each a chain of what is multiplied and divided.
    pub fn products(self) -> Chain<Chain<Node<'a>>> {
        let mut terms = self.0.into_iter();
        let mut sum = Chain::of(Chain::of(terms.next().expect("a sound sum has a point")));
        while let Some((written, point)) = terms.next().zip(terms.next()) {
            let operator = Operator::ALL
                .into_iter()
                .find(|known| known.text() == written.text());
            let operator = operator.expect("a sound sum has an operator between its points");
            if operator.binds_tightly() {
                let product = sum.rest.last_mut().map_or(&mut sum.first, |(_, last)| last);
                product.rest.push((operator, point));
            } else {
                sum.rest.push((operator, Chain::of(point)));
            }
        }
        sum
    }
}
