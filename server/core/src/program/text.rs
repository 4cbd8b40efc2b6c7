//! An action as text, with its names and variables written out.

use std::fmt::Write;

use smallvec::SmallVec;

use super::bindings::Bindings;
use super::code::{Action, Code, Part, RegionId, VariableId};
use super::links::Links;
use crate::analysis::{Anchor, Figure, Players, PointExpression};
use crate::model::Chain;

pub struct Writer<'w> {
    code: &'w Code,
    links: &'w Links,
    bindings: Option<&'w Bindings>,
    out: String,
}

impl<'w> Writer<'w> {
    pub fn new(code: &'w Code, links: &'w Links, bindings: Option<&'w Bindings>) -> Self {
        Self {
            code,
            links,
            bindings,
            out: String::new(),
        }
    }

    /// Writes over `buffer`.
    pub fn action(mut self, action: &Action, others: Players, buffer: String) -> String {
        self.out = buffer;
        self.out.clear();
        self.out.extend(["(", action.keyword]);
        match others {
            _ if action.others.is_none() => {}
            Players::ALL => self.out += " {0}",
            _ => {
                let _ = write!(self.out, " {{{others}}}");
            }
        }
        if let Some(region) = action.region {
            self.out.push(' ');
            self.region(region);
        }
        self.out
            .extend(action.detail.iter().flat_map(|detail| [" ", detail]));
        self.out + ")"
    }

    /// One flat union, in which what is named twice comes once.
    fn region(&mut self, region: Part<RegionId>) {
        let figures = self.links.figures(self.code, region).flatten();
        let figures = SmallVec::<[_; 4]>::from_iter(figures.map(|(_, figure)| figure));
        match figures[..] {
            [] => self.out += "(null)",
            [only] => self.figure(only),
            _ => self.list("reg", figures, |writer, figure| writer.figure(figure)),
        }
    }

    fn list<T>(
        &mut self,
        head: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        self.out.extend(["(", head]);
        for item in items {
            self.out.push(' ');
            write(self, item);
        }
        self.out.push(')');
    }

    fn figure(&mut self, figure: &Figure<VariableId>) {
        match figure {
            Figure::Point(point) => self.point(point),
            Figure::Rectangle(corners) => self.list("rec", corners, Self::point),
            Figure::Triangle(corners) => self.list("tri", corners, Self::point),
            Figure::Quad(corners) => self.list("quad", corners, Self::point),
            Figure::Arc {
                centre, numbers, ..
            } => {
                self.out += "(arc ";
                self.point(centre);
                self.numbers(numbers);
                self.out.push(')');
            }
        }
    }

    fn point(&mut self, point: &PointExpression<VariableId>) {
        self.out += if matches!(point, PointExpression::Sum(_)) {
            "("
        } else {
            "(pt"
        };
        match point {
            PointExpression::Fixed(at) => self.numbers(&[at.x, at.y]),
            PointExpression::Offset(by, origin) => {
                self.numbers(&[by.x, by.y]);
                self.out.push(' ');
                self.point(origin);
            }
            PointExpression::At(Anchor::Ball) => self.out += " ball",
            PointExpression::At(Anchor::Player(team, number)) => {
                let _ = write!(self.out, " {} {number}", team.name());
            }
            PointExpression::At(Anchor::Variable(team, id)) => {
                let number = self
                    .bindings
                    .and_then(|bindings| bindings.get(*id)?.sure.only());
                let _ = match number {
                    Some(number) => write!(self.out, " {} {number}", team.name()),
                    None => write!(self.out, " {} {}", team.name(), self.code.variables[*id].0),
                };
            }
            PointExpression::Sum(sum) => {
                self.chain(sum, |writer, product| writer.chain(product, Self::point))
            }
        }
        self.out.push(')');
    }

    fn chain<T>(&mut self, chain: &Chain<T>, write: impl Fn(&mut Self, &T)) {
        write(self, &chain.first);
        for (operator, operand) in &chain.rest {
            self.out.extend([" ", operator.text(), " "]);
            write(self, operand);
        }
    }

    fn numbers(&mut self, numbers: &[f64]) {
        for number in numbers {
            // Without an exponent, a large one would be a whole number, and wrap.
            let _ = match number.abs() < 1e9 {
                true => write!(self.out, " {}", number + 0.0),
                false => write!(self.out, " {number:e}"),
            };
        }
    }
}
