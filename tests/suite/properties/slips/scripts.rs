//! Clean scripts of each version, in which most messages have an `arc` or an `htype`.

use coachlang_core::language::Target;
use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Version {
    V2001,
    Clang7,
    Clang8,
    /// Some messages from 2001, and some for the servers.
    Both,
}

struct Writer<'a> {
    rng: &'a mut Rng,
    is_2001: bool,
    has_named_condition: bool,
}

impl Writer<'_> {
    fn point(&mut self) -> String {
        format!("(pt {} {})", self.rng.i8(-50..-12), self.rng.i8(12..30))
    }

    fn arc(&mut self) -> String {
        let (begin, end) = (self.rng.u16(10..170), self.rng.u16(180..350));
        format!("(arc {} 0 45 {begin} {end})", self.point())
    }

    fn region(&mut self) -> String {
        match self.rng.u8(..3) {
            0 => "\"Wing\"".into(),
            _ => self.arc(),
        }
    }

    fn condition(&mut self, may_mark: bool) -> String {
        let (mode, counts) = if self.is_2001 {
            ("pmode", "")
        } else {
            ("playm", " 1 2")
        };
        match self.rng.u8(..if may_mark { 6 } else { 4 }) {
            0 => format!("(bpos {})", self.region()),
            1 => format!("(ppos opp {{2 3}}{counts} {})", self.region()),
            2 => "(bowner our {7 8})".into(),
            3 if self.has_named_condition => "(and (true) \"Near\")".into(),
            3 => "(true)".into(),
            4 => format!("({mode} play_on)"),
            _ => format!("(and ({mode} bko) (bpos {}))", self.region()),
        }
    }

    fn directive(&mut self) -> String {
        let action = match self.rng.u8(..4) {
            0 if self.is_2001 => "(mark 9)".into(),
            0 => "(mark {9})".into(),
            1 => format!("(htype {})", self.rng.u8(1..7)),
            _ => format!("(pos {})", self.region()),
        };
        format!("(do our {{{}}} {action})", self.rng.u8(1..=11))
    }

    fn advice(&mut self) -> String {
        let (condition, directive) = (self.condition(true), self.directive());
        match self.is_2001 {
            true => format!("(advice 600 ({condition} {directive} \"Type\"))"),
            false => format!("(advice (600 {condition} {directive} \"Type\"))"),
        }
    }

    fn rule(&mut self) -> String {
        let rule = format!("({} {} \"Type\")", self.condition(true), self.directive());
        format!("(define (definerule Press direc {rule}))\n(rule (on Press))")
    }
}

/// A third of the 2001 scripts have their only mark in a `pmode`, and a third in one `advice`.
pub fn clean(rng: &mut Rng, version: Version, target: Target) -> String {
    let is_2001 = version == Version::V2001;
    let mut writer = Writer {
        rng,
        is_2001,
        has_named_condition: false,
    };
    let mut lines = vec![
        format!("(define (definer \"Wing\" {}))", writer.arc()),
        "(define (defined \"Type\" (do our {9} (htype 3))))".to_owned(),
        format!(
            "(say (define (definec \"When\" {})))",
            writer.condition(false)
        ),
        format!("(define (defined \"Order\" {}))", writer.directive()),
    ];
    if !target.is_server() {
        // What the fixes for today's server copy, rename and replace.
        lines.extend([
            "(define (definer \"LongQuadName\" (quad (pt 0 0) (pt 30 0) (pt 30 20) (pt 0 20))))"
                .to_owned(),
            format!(
                "(define (definec \"Near\" (or (bpos \"LongQuadName\") (bpos {}))))",
                writer.arc()
            ),
        ]);
        writer.has_named_condition = true;
    }
    match (version, writer.rng.u8(..3)) {
        (Version::V2001, 0) => lines.push("(define (definec \"Live\" (pmode play_on)))".into()),
        (Version::Clang8, _) => lines.push(writer.rule()),
        (Version::Both, _) => {
            lines.push(writer.advice());
            writer.is_2001 = true;
            lines.push(writer.advice());
        }
        (_, 1) => lines.push(writer.advice()),
        _ => lines.extend([writer.advice(), writer.advice()]),
    }
    lines.join("\n") + "\n"
}
