//! A message as the server prints it for the players, garbling included.

use std::fmt::Write;

use super::flat::brackets;
use crate::language::{Form, Sort, Target};
use crate::model::{Chain, Comparison, Kind, Node, Point};

/// Any target but 11 stands for today's server.
pub fn relayed(node: Node, target: Target) -> String {
    let mut wire = Wire {
        out: String::with_capacity(node.span().len()),
        server: target.server(),
    };
    wire.node(node.unwrapped());
    wire.out
}

/// The length of `relayed` or a little more, for much less work.
pub fn relayed_at_most(node: Node) -> usize {
    /// A sign, ten digits and more than any `%g` adds to them.
    const LONGEST_NUMBER: usize = 13;
    let each = node.descendants().map(|part| {
        let length = part.span().len();
        let is_plain = || length <= 6 && !part.text().bytes().any(|byte| byte | 32 == b'e');
        // Each item but the first of a list has a space before it.
        1 + match part.kind() {
            Kind::List | Kind::Set => 1,
            Kind::Int if is_plain() => length,
            Kind::Real if is_plain() => {
                length
                    + usize::from(
                        !part
                            .text()
                            .trim_start_matches(['-', '+'])
                            .starts_with(|c: char| c.is_ascii_digit()),
                    )
            }
            Kind::Int | Kind::Real => LONGEST_NUMBER,
            Kind::Operator => length + 2,
            _ => length,
        }
    });
    let quirky = node
        .message
        .quirks
        .iter()
        .map(|quirk| node.at(quirk.element));
    let garbled = quirky.filter_map(|part| part.garbled_text(Target::V19));
    each.chain(garbled.map(|heard| heard.len())).sum::<usize>() + 1
}

struct Wire {
    out: String,
    server: Target,
}

impl Wire {
    fn node(&mut self, node: Node) {
        if let Some(heard) = node.garbled_text(self.server) {
            return self.out.push_str(&heard);
        }
        match (node.kind(), node.sort()) {
            (Kind::List | Kind::Set, _) => self.list(node),
            (Kind::Int | Kind::Real, Some(Sort::Number)) => write_g(&mut self.out, node.number()),
            (Kind::Int, _) => self.out += &node.int().to_string(),
            _ => self.out += node.text(),
        }
    }

    fn list(&mut self, list: Node) {
        if let Some(Point::Sum(sum)) = Point::of(list) {
            return self.chain(&sum.products(), |wire, product| {
                wire.chain(product, |wire, point| wire.node(*point))
            });
        }
        let args: smallvec::SmallVec<[Node; 8]> = list.args().collect();
        match (list.sound_form(), &args[..]) {
            (Some(Form::IdList), [only]) => self.node(*only),
            (Some(Form::CompareReversed), [value, op, counter]) => {
                let op = Comparison::of(op.text()).swapped().text();
                let _ = write!(self.out, "({} {op} {})", counter.text(), value.int());
            }
            (Some(Form::MoveSet), _) => {
                let moves = "pdcs"
                    .chars()
                    .filter(|c| args.iter().any(|arg| arg.text().contains(*c)));
                self.out.extend(['{'].into_iter().chain(moves).chain(['}']));
            }
            // The server reverses a set.
            (Some(Form::PlayerSet), players) => {
                for (position, player) in players.iter().rev().enumerate() {
                    self.out.push(if position == 0 { '{' } else { ' ' });
                    self.node(*player);
                }
                self.out.push('}');
            }
            _ => {
                let (open, close) = brackets(list);
                self.out.push(open);
                let mut previous = None;
                for (position, child) in list.relayed_children(self.server).enumerate() {
                    let is_glued = previous == child.sort()
                        && matches!(previous, Some(Sort::Action | Sort::Switch));
                    if position > 0 && !is_glued {
                        self.out.push(' ');
                    }
                    self.node(child);
                    previous = child.sort();
                }
                self.out.push(close);
            }
        }
    }

    /// Brackets every operation.
    fn chain<T>(&mut self, chain: &Chain<T>, operand: impl Fn(&mut Self, &T)) {
        self.out.extend(chain.rest.iter().map(|_| '('));
        operand(self, &chain.first);
        for (operator, right) in &chain.rest {
            self.out.extend([" ", operator.text(), " "]);
            operand(self, right);
            self.out.push(')');
        }
    }
}

/// A number as C's `%g` prints it.
pub fn number(value: f64) -> String {
    let mut out = String::new();
    write_g(&mut out, value);
    out
}

fn write_g(out: &mut String, value: f64) {
    let start = out.len();
    if value == 0.0 || !value.is_finite() || (1e-4..1e6).contains(&value.abs()) {
        let _ = write!(out, "{value}");
        if out[start..].bytes().filter(u8::is_ascii_digit).count() <= 6 {
            return;
        }
        out.truncate(start);
    }
    let scientific = format!("{value:.5e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    let _ = match exponent.parse().unwrap_or(0) {
        -4..6 => write!(out, "{}", scientific.parse().unwrap_or(value)),
        exponent => write!(
            out,
            "{}e{exponent:+03}",
            digits.trim_end_matches('0').trim_end_matches('.')
        ),
    };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Document;

    #[track_caller]
    fn check(target: Target, sent: &str, heard: &str) {
        assert_eq!(
            relayed(Document::new(sent).messages()[0].first_node(), target),
            heard
        );
    }

    #[test]
    fn numbers_keep_six_digits() {
        let cases = [
            (1.23456789, "1.23457"),
            (1e6, "1e+06"),
            (999_999.5, "1e+06"),
            (0.000_012_5, "1.25e-05"),
            (0.000_123_456_7, "0.000123457"),
            (-28.0, "-28"),
            (f64::INFINITY, "inf"),
        ];
        for (value, text) in cases {
            assert_eq!(number(value), text);
        }
    }

    #[test]
    fn actions_and_switches_are_glued_and_sums_bracketed() {
        check(
            Target::V19,
            "(say (rule (on (A)) (off (A B))))",
            "(rule (on A)(off (A B)))",
        );
        check(
            Target::V19,
            r#"(define (defined "a" (do our {1} (hold) (bto ((pt 1 2)-(pt ball)*(pt .5 1e1)+((pt 3 4))) {s p}))))"#,
            r#"(define (defined "a" (do our {1} (hold)(bto (((pt 1 2) - ((pt ball) * (pt 0.5 10))) + (pt 3 4)) {ps}))))"#,
        );
    }

    #[test]
    fn garbling_depends_on_the_server() {
        let sent = r#"(define (definec "b" (or "a" (5 < time) (bowner our {"X" 12 -1}))))"#;
        check(
            Target::V19,
            sent,
            r#"(define (definec "b" (or ""a"" (time > 5) (bowner our {4294967295 (null) X}))))"#,
        );
        check(
            Target::V11,
            sent,
            r#"(define (definec "b" (or "a" (time > 5) (bowner our {4294967295 (null) "X"}))))"#,
        );
    }
}
