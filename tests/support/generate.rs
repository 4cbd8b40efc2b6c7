//! Seeded scripts that read like a coach's.

use coachlang_core::language::NameKind;
use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Short,
    Large,
    References,
    Errors,
}

pub const SHAPES: [Shape; 4] = [Shape::Short, Shape::Large, Shape::References, Shape::Errors];

pub struct Generator {
    pub rng: Rng,
    /// The names defined so far, by kind.
    names: [Vec<String>; 5],
    /// The chance that a name stands for a part.
    naming: f64,
    /// Adds what only `build` can send: long names, quoted variables, quads and redefinitions.
    is_awkward: bool,
    variable: Option<&'static str>,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            names: Default::default(),
            naming: 0.1,
            is_awkward: false,
            variable: None,
        }
    }

    pub fn awkward(seed: u64) -> Self {
        Self {
            is_awkward: true,
            ..Self::new(seed)
        }
    }

    pub fn pick<'a>(&mut self, choices: &'a str) -> &'a str {
        self.rng
            .choice(choices.split(' ').collect::<Vec<_>>())
            .unwrap()
    }

    fn several(
        &mut self,
        counts: std::ops::RangeInclusive<usize>,
        mut one: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..self.rng.usize(counts))
            .map(|_| one(self))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn named(&mut self, kind: NameKind) -> Option<String> {
        let known = &self.names[kind as usize];
        (self.rng.f64() < self.naming)
            .then(|| self.rng.choice(known))
            .flatten()
            .map(|name| kind.spell(name))
    }

    fn fixed(&mut self) -> String {
        format!(
            "(pt {} {})",
            f64::from(self.rng.i32(-520..520)) / 10.0,
            f64::from(self.rng.i32(-3400..3400)) / 100.0
        )
    }

    fn point(&mut self) -> String {
        match self.rng.u8(..10) {
            0 => format!(
                "(pt {} {} (pt ball))",
                self.rng.i8(-9..9),
                self.rng.i8(-9..9)
            ),
            1 => format!(
                "(pt {} {})",
                self.pick("our opp"),
                self.variable.filter(|_| self.rng.bool()).unwrap_or("7")
            ),
            2 | 3 => format!(
                "(((pt ball) * (pt 0.{} 0.{})) + {})",
                self.rng.u8(1..99),
                self.rng.u8(1..9),
                self.fixed()
            ),
            _ => self.fixed(),
        }
    }

    fn area(&mut self) -> String {
        self.named(NameKind::Region)
            .unwrap_or_else(|| match self.rng.u8(..9) {
                0 => format!("(tri {} {} {})", self.point(), self.fixed(), self.fixed()),
                1 | 2 => format!(
                    "(arc {} 0 {} {} {})",
                    self.point(),
                    self.rng.u8(5..40),
                    self.rng.u16(..360),
                    self.rng.u16(60..=360)
                ),
                3 => format!("(reg {})", self.several(2..=2, Self::area)),
                4 | 5 if self.is_awkward => format!("(quad {})", self.several(4..=4, Self::fixed)),
                _ => format!("(rec {} {})", self.fixed(), self.fixed()),
            })
    }

    fn players(&mut self) -> String {
        match self.variable.filter(|_| self.rng.bool()) {
            Some(variable) => format!("{{{variable}}}"),
            None => format!(
                "{{{}}}",
                self.several(1..=3, |g| g.rng.u8(1..=11).to_string())
            ),
        }
    }

    fn condition(&mut self, depth: u8) -> String {
        self.named(NameKind::Condition).unwrap_or_else(|| {
            match self.rng.u8(..if depth > 0 { 11 } else { 7 }) {
                0 => format!(
                    "(playm {})",
                    self.pick("play_on play_on bko fk_our ck_opp ki_our")
                ),
                1 => format!(
                    "(bowner {} {})",
                    self.pick("our opp"),
                    self.pick("{0} {9} {0}")
                ),
                2 => format!(
                    "({} {} {})",
                    self.pick("time goal_diff our_goals"),
                    self.pick("< > >= !="),
                    self.rng.u8(1..4)
                ),
                3 => format!(
                    "(ppos {} {{0}} {} 11 {})",
                    self.pick("our opp"),
                    self.rng.u8(1..3),
                    self.area()
                ),
                4..=6 => format!("(bpos {})", self.area()),
                7 => format!("(not {})", self.condition(depth - 1)),
                _ => format!(
                    "({} {})",
                    self.pick("and and or"),
                    self.several(2..=3, |g| g.condition(depth - 1))
                ),
            }
        })
    }

    fn action(&mut self) -> String {
        self.named(NameKind::Action)
            .unwrap_or_else(|| match self.rng.u8(..8) {
                0 => format!("({})", self.pick("shoot hold intercept")),
                1 | 2 => format!(
                    "({} {})",
                    self.pick("pass mark markl tackle"),
                    self.players()
                ),
                3 => format!("({} {})", self.pick("pass dribble clear"), self.area()),
                _ => format!("({} {})", self.pick("pos pos home"), self.point()),
            })
    }

    fn directive(&mut self) -> String {
        self.named(NameKind::Directive).unwrap_or_else(|| {
            format!(
                "({} our {} {})",
                self.pick("do do do do dont"),
                self.players(),
                self.several(1..=2, Self::action)
            )
        })
    }

    fn rule(&mut self, depth: u8) -> String {
        let outer = self.variable;
        let mut condition = self.condition(1);
        if self.rng.u8(..5) == 0 {
            let variable = self.pick(if self.is_awkward {
                "X \"X\" \"striker\" TheBallOwner"
            } else {
                "X"
            });
            condition = format!("(and (bowner our {{{variable}}}) {condition})");
            self.variable = Some(variable);
        }
        let body = match depth > 0 && self.rng.u8(..5) == 0 {
            true => self.several(1..=2, |g| {
                g.named(NameKind::Rule).unwrap_or_else(|| g.rule(depth - 1))
            }),
            false => self.several(1..=2, Self::directive),
        };
        self.variable = outer;
        format!("({condition} {body})")
    }

    pub fn definition(&mut self) -> String {
        let is_rule = self.rng.f64() > self.naming + 0.1;
        let kind = if is_rule {
            NameKind::Rule
        } else {
            NameKind::ALL[self.rng.usize(..4)]
        };
        self.variable = Some("X").filter(|_| self.is_awkward && !is_rule && self.rng.bool());
        let (head, body) = match kind {
            NameKind::Condition => ("definec", self.condition(1)),
            NameKind::Directive => ("defined", self.directive()),
            NameKind::Region => ("definer", self.area()),
            NameKind::Action => ("definea", self.action()),
            NameKind::Rule => ("definerule", format!("direc {}", self.rule(1))),
        };
        let known = &mut self.names[kind as usize];
        let stem = if self.is_awkward && self.rng.bool() {
            "A_Long_Name"
        } else {
            ["C", "D", "Z", "A", "R"][kind as usize]
        };
        let again = (self.is_awkward && self.rng.u8(..4) == 0)
            .then(|| self.rng.choice(&*known).cloned())
            .flatten();
        let name = again.unwrap_or_else(|| format!("{stem}{}", known.len()));
        known.push(name.clone());
        format!("({head} {} {body})", kind.spell(&name))
    }

    fn spoil(&mut self, message: String) -> String {
        let slips = [
            ("{", ""),
            ("(pt", "(pnt"),
            ("direc ", ""),
            (" our ", " own "),
            ("))", ")"),
            ("))", ")))"),
            ("(bpos ", "(bpos \"Nowhere\") (bpos "),
            ("{", "{12 "),
        ];
        let (right, wrong) = self.rng.choice(slips).unwrap();
        message.replacen(right, wrong, 1)
    }

    /// So many rules, all switched on, with what they name.
    pub fn rules(&mut self, count: usize) -> String {
        let mut script = String::new();
        while self.names[NameKind::Rule as usize].len() < count {
            script += &format!("(define {})\n", self.definition());
        }
        script + "(rule (on all))\n"
    }

    /// About `bytes` of script, one message a line.
    pub fn script(&mut self, shape: Shape, bytes: usize) -> String {
        if shape == Shape::References {
            self.naming = 0.55;
        }
        let mut script = String::new();
        while script.len() < bytes {
            let mut definitions = self.definition();
            while shape == Shape::Large && definitions.len() < 7_000 {
                definitions = format!("{definitions} {}", self.definition());
            }
            let message = format!("(say (define {definitions}))\n");
            script += &if shape == Shape::Errors && self.rng.u8(..4) == 0 {
                self.spoil(message)
            } else {
                message
            };
            if self.rng.u8(..20) == 0 {
                script += "\n# The next part of the plan.\n";
            }
        }
        script + "(say (rule (on all)))\n"
    }
}
