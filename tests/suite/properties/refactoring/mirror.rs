//! The twin tells the mirrored players the mirrored things.
//!
//! The expected twin is written from that definition, and not as the action writes it: a point
//! is worked out as it was, from the mirrored ball and players, and the result is mirrored.

use fastrand::Rng;

use super::project::{Project, Texts, show, told_by};

const SETTINGS: &str = "mirror = [[2, 3], [7, 8], [9, 10]]\n";
const PARTNERS: [u8; 12] = [0, 1, 3, 2, 4, 5, 6, 8, 7, 10, 9, 11];
const FLIP: &str = "(pt 1 -1)";

/// Some CLang, and the same for the other wing.
#[derive(Clone)]
struct Both(String, String);

/// Fills each `_` of a pattern with a part.
fn fill(pattern: &str, parts: &[Both]) -> Both {
    let side = |text: fn(&Both) -> &str| {
        let mut pieces = pattern.split('_');
        let first = pieces.next().unwrap().to_owned();
        pieces
            .zip(parts)
            .fold(first, |all, (piece, part)| all + text(part) + piece)
    };
    Both(side(|part| &part.0), side(|part| &part.1))
}

fn same(text: impl ToString) -> Both {
    Both(text.to_string(), text.to_string())
}

struct Writer {
    rng: Rng,
    is_2001: bool,
    /// Each name so far, after the keyword that defined it.
    names: Vec<(&'static str, Both)>,
    /// The definitions of the expected twins.
    expected: String,
}

impl Writer {
    fn pick(&mut self, choices: &str) -> Both {
        same(
            self.rng
                .choice(choices.split(' ').collect::<Vec<_>>())
                .unwrap(),
        )
    }

    fn named(&mut self, keyword: &str) -> Option<Both> {
        let known = self.names.iter().filter(|(other, _)| *other == keyword);
        let known: Vec<_> = known.map(|(_, name)| name.clone()).collect();
        self.rng.choice(known).filter(|_| self.rng.bool())
    }

    fn shirt(&mut self) -> Both {
        let number = self.rng.usize(2..=11);
        Both(number.to_string(), PARTNERS[number].to_string())
    }

    fn set(&mut self) -> Both {
        fill("{_ _}", &[self.shirt(), self.shirt()])
    }

    fn fixed(&mut self, limit: i8) -> Both {
        let [x, y] = [(); 2].map(|()| self.rng.i8(-limit..limit));
        same(format!("(pt {x}.5 {y}.25)"))
    }

    fn formula(&mut self, depth: u8) -> Both {
        let moving = |Both(this, other)| Both(this, format!("({other} * {FLIP})"));
        match self.rng.u8(..if depth > 0 { 9 } else { 4 }) {
            _ if self.is_2001 => self.fixed(30),
            0 | 1 => self.fixed(30),
            2 => moving(same("(pt ball)")),
            3 => moving(fill("(pt _ _)", &[self.pick("our opp"), self.shirt()])),
            4 => fill("(pt 3 -7 _)", &[self.formula(depth - 1)]),
            5 => fill(
                "(_ / _)",
                &[self.formula(depth - 1), self.formula(depth - 1)],
            ),
            6 => fill("(_ * _)", &[self.fixed(1), self.formula(depth - 1)]),
            _ => fill(
                "(_ * _ _ _)",
                &[
                    self.formula(depth - 1),
                    self.fixed(1),
                    self.pick("+ -"),
                    self.formula(depth - 1),
                ],
            ),
        }
    }

    fn point(&mut self) -> Both {
        let Both(this, other) = self.formula(2);
        Both(this, format!("({other} * {FLIP})"))
    }

    fn arc(&mut self) -> Both {
        let begin = self.rng.i16(-360..360);
        let (span, last) = match (self.is_2001, self.rng.i16(-300..400)) {
            (true, end) if end < begin => ((end - begin).rem_euclid(360), end),
            (true, end) => (end - begin, end),
            (false, span) => (span, span),
        };
        let angles = Both(format!("{begin} {last}"), format!("{} {}", -begin, -span));
        fill("(arc _ 2 70 _)", &[self.point(), angles])
    }

    fn region(&mut self) -> Both {
        self.named("definer")
            .unwrap_or_else(|| match self.rng.u8(..6) {
                0 => fill("(reg _ _)", &[self.arc(), self.region()]),
                1 => fill("(quad _ _ _ _)", &[(); 4].map(|()| self.point())),
                2 if !self.is_2001 => fill("(tri _ _ _)", &[(); 3].map(|()| self.point())),
                3 if !self.is_2001 => fill("(rec _ _)", &[(); 2].map(|()| self.point())),
                _ => self.arc(),
            })
    }

    fn condition(&mut self) -> Both {
        self.named("definec")
            .unwrap_or_else(|| match self.rng.u8(..5) {
                0 => fill("(not (bpos _))", &[self.region()]),
                1 => fill("(not (bowner _ _))", &[self.pick("our opp"), self.set()]),
                2 => fill(
                    "(ppos _ _ 0 1 _)",
                    &[self.pick("our opp"), self.set(), self.region()],
                ),
                3 => fill("(or _ _)", &[self.condition(), self.condition()]),
                _ => same("(true)"),
            })
    }

    fn action(&mut self) -> Both {
        self.named("definea")
            .unwrap_or_else(|| match self.rng.u8(..3) {
                0 => fill(
                    "(_ _)",
                    &[self.pick("pass mark markl tackle bto"), self.set()],
                ),
                1 => fill("(_ _)", &[self.pick("pos dribble clear"), self.region()]),
                _ => fill("(pos _)", &[self.point()]),
            })
    }

    fn directive(&mut self) -> Both {
        self.named("defined").unwrap_or_else(|| {
            fill(
                "(_ our _ _ _)",
                &[
                    self.pick("do dont"),
                    self.set(),
                    self.action(),
                    self.action(),
                ],
            )
        })
    }

    fn rule(&mut self) -> Both {
        match (self.rng.u8(..4), self.named("definerule")) {
            (0, _) => fill("((unum X _) (do our {X} _))", &[self.set(), self.action()]),
            (1, _) => fill("(_ _ _)", &[self.condition(), self.rule(), self.rule()]),
            (_, Some(name)) => fill("(_ _)", &[self.condition(), name]),
            _ => fill(
                "(_ _ _)",
                &[self.condition(), self.directive(), self.directive()],
            ),
        }
    }

    /// A message with a definition. A region may be followed by its twin, or by one that only
    /// has the twin's name.
    fn define(&mut self, keyword: &'static str, name: &str, body: Both) -> String {
        let (quote, kind) = if keyword == "definerule" {
            ("", "direc ")
        } else {
            ("\"", "")
        };
        let message = |name: &str, body: &str| {
            format!("(define ({keyword} {quote}{name}{quote} {kind}{body}))\n")
        };
        let index = self.names.len();
        let (name, twin) = (format!("{name}{index}"), format!("Twin{index}"));
        self.expected += &message(&twin, &body.1);
        self.names.push((
            keyword,
            Both(
                format!("{quote}{name}{quote}"),
                format!("{quote}{twin}{quote}"),
            ),
        ));
        let rival = match self.rng.u8(..3) {
            _ if keyword != "definer" || !name.contains("Left") => None,
            0 => Some(&body.0),
            1 if !self.is_2001 && !body.1.contains('"') => Some(&body.1),
            _ => None,
        };
        message(&name, &body.0)
            + &rival.map_or(String::new(), |body| {
                message(&name.replace("Left", "Right"), body)
            })
    }

    fn definitions(&mut self, keywords: &[&'static str]) -> String {
        let mut text = String::new();
        for keyword in keywords {
            let body = match *keyword {
                "definer" => self.region(),
                "definec" => self.condition(),
                "definea" => self.action(),
                "defined" => self.directive(),
                _ => self.rule(),
            };
            let name = self.pick("Left Left ToLeft A").0;
            text += &self.define(keyword, &name, body);
        }
        text
    }
}

#[test]
fn the_twin_tells_the_mirrored_players_the_mirrored_things() {
    let mut telling = 0;
    for seed in 0..80 {
        let mut writer = Writer {
            rng: Rng::with_seed(seed),
            is_2001: seed % 3 == 0,
            names: Vec::new(),
            expected: String::new(),
        };
        let target = if writer.is_2001 { "2001" } else { "any" };
        let regions = writer.definitions(&["definer"; 2]);
        writer.is_2001 = false;
        let parts = writer.definitions(&["definer", "definec", "definea", "defined", "definerule"]);
        let rule = writer.definitions(&["definerule"]);
        let [inner, outer] = [2, 1].map(|back| writer.names[writer.names.len() - back].1.clone());
        let switches = match seed % 4 {
            0 => format!("(rule (on {}))", outer.0),
            1 => format!("(rule (on all) (off {}))", inner.0),
            2 => format!("(rule (off all) (on ({})))", outer.0),
            _ => format!("(rule (on {0}) (off ({0})) (on {0}))", outer.0),
        };
        let above = format!("# coachlang: uses regions.clang\n{parts}");
        let texts = Texts::from([
            ("coachlang.toml", SETTINGS.into()),
            (
                "regions.clang",
                format!("# coachlang: target={target}\n{regions}"),
            ),
            ("team.clang", format!("{above}{rule}{switches}\n")),
            (
                "expected",
                format!("{}(rule (on {}))", writer.expected, outer.1),
            ),
        ]);

        let mut project = Project::new(texts, "team.clang");
        let before = told_by(&project.texts, &["regions.clang", "team.clang"]);
        let expected = told_by(&project.texts, &["regions.clang", "team.clang", "expected"]);
        let mut offered = project
            .refactorings(above.len() + "(define (d".len())
            .into_iter();
        let mirrored = offered.find(|(title, _)| title.starts_with("Mirror"));
        // There is no action for a rule that is the same on both wings.
        let after = mirrored.map_or(project.texts, |(_, texts)| texts);
        assert!(
            told_by(&after, &["regions.clang", "team.clang"]) == expected,
            "seed {seed}\n{}",
            show(&after)
        );
        telling += usize::from(expected != before);
    }
    assert!(telling > 70, "{telling}");
}
