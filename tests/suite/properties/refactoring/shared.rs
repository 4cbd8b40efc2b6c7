//! A refactoring in a used file keeps what every script that uses it tells the players.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::project::{Project, Texts, show, told_by};

/// The files of each script of which `lib.clang` is a part, in the order of sending.
const SCRIPTS: [&[&str]; 3] = [
    &["base.clang", "lib.clang"],
    &[
        "base.clang",
        "before.clang",
        "lib.clang",
        "after.clang",
        "main.clang",
    ],
    &["before.clang", "base.clang", "lib.clang", "other.clang"],
];

/// So few names that the files redefine them and use them early, among them those that Extract picks.
const REGIONS: [&str; 4] = ["Area", "Area2", "Zone", "Spot"];
const ACTIONS: [&str; 3] = ["Act", "Act2", "Go"];
const DIRECTIVES: [&str; 2] = ["Order", "Job"];
const RULES: [&str; 6] = ["R1", "R2", "R3", "R4", "R5", "R6"];

struct Writer {
    rng: Rng,
    /// Added to a name now and then, which makes it the file's own.
    mark: &'static str,
    /// The names that the file has defined, each after the keyword that did.
    defined: Vec<(&'static str, String)>,
    defining: (&'static str, String),
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn reference(&mut self, keyword: &str, common: &[&'static str]) -> Option<String> {
        let own = self.defined.iter().filter(|(other, _)| *other == keyword);
        let own: Vec<_> = own.map(|(_, name)| name.clone()).collect();
        let name = match self.rng.u8(..5) {
            0 => self.pick(common).into(),
            1 | 2 => self.rng.choice(own)?,
            _ => return None,
        };
        // Names of one kind use each other in the order of the alphabet, which rules out cycles.
        let is_behind = keyword == self.defining.0 && name <= self.defining.1;
        (!is_behind).then_some(name)
    }

    fn region(&mut self) -> String {
        match (self.reference("definer", &REGIONS), self.rng.u8(..4)) {
            (Some(name), _) => format!("\"{name}\""),
            (None, 0) => format!("(reg {} # or\n  {})", self.region(), self.region()),
            _ => format!(
                "(arc (pt {} 0) 0 40 {} 100)",
                self.rng.i8(-40..40),
                self.rng.u8(..)
            ),
        }
    }

    fn action(&mut self) -> String {
        match self.reference("definea", &ACTIONS) {
            Some(name) => format!("\"{name}\""),
            None => format!("(pos {})", self.region()),
        }
    }

    fn directive(&mut self) -> String {
        match self.reference("defined", &DIRECTIVES) {
            Some(name) => format!("\"{name}\""),
            None => format!("(do our {{{}}} {})", self.rng.u8(1..=11), self.action()),
        }
    }

    fn message(&mut self) -> String {
        self.defining = Default::default();
        match self.rng.u8(..12) {
            0 | 1 => self.define("definer", &REGIONS, Self::region),
            2 => self.define("definea", &ACTIONS, Self::action),
            3 => self.define("defined", &DIRECTIVES, Self::directive),
            4 | 5 => format!("(advice (99 (true)\n  {}))", self.directive()),
            6 => format!(
                "(rule ({} {}))",
                self.pick(&["on", "on", "off"]),
                self.pick(&["all", "R1", "R2"])
            ),
            7 if self.rng.bool() => format!("(delete {})", self.pick(&RULES)),
            _ => self.define("definerule", &RULES, Self::rule),
        }
    }

    fn rule(&mut self) -> String {
        let inner = self.reference("definerule", &RULES);
        format!("((true) {})", inner.unwrap_or_else(|| self.directive()))
    }

    fn define(
        &mut self,
        keyword: &'static str,
        names: &[&'static str],
        body: fn(&mut Self) -> String,
    ) -> String {
        let name = format!("{}{}", self.pick(names), self.pick(&["", "", self.mark]));
        self.defining = (keyword, name.clone());
        let body = body(self);
        self.defined.push((keyword, name.clone()));
        match keyword {
            "definerule" if self.rng.bool() => {
                format!("(define (definerule {name} direc {body}))\n(rule (on {name}))")
            }
            "definerule" => format!("(define (definerule {name} direc {body}))"),
            _ => format!("(define ({keyword} \"{name}\" {body}))"),
        }
    }
}

fn files(seed: u64) -> Texts {
    let files: [(_, &[_], _); 6] = [
        ("base.clang", &[], 4),
        ("before.clang", &[], 4),
        ("lib.clang", &["base"], 10),
        ("after.clang", &[], 4),
        ("main.clang", &["base", "before", "lib", "after"], 4),
        ("other.clang", &["before", "lib"], 4),
    ];
    let (mut rng, mut texts) = (Rng::with_seed(seed), Texts::new());
    for (name, imports, messages) in files {
        let mut writer = Writer {
            rng: rng.fork(),
            mark: &name[..2],
            defined: Vec::new(),
            defining: Default::default(),
        };
        let mut lines: Vec<_> = imports
            .iter()
            .map(|name| format!("# coachlang: uses {name}.clang"))
            .collect();
        for _ in 0..messages {
            lines.push(writer.message());
        }
        texts.insert(name, lines.join("\n") + "\n");
    }
    texts
}

#[test]
fn a_refactoring_in_a_used_file_keeps_what_its_users_tell() {
    let mut done = BTreeMap::<_, usize>::new();
    // In the last, Inline would move a name above its definition.
    for seed in (0..15).chain([194]) {
        let (mut project, mut rng) = (Project::new(files(seed), "lib.clang"), Rng::with_seed(seed));
        let expected = SCRIPTS.map(|order| told_by(&project.texts, order));
        let text = project.texts["lib.clang"].clone();
        let names = text.match_indices(|c: char| c.is_ascii_uppercase());
        let mut changes = Vec::new();
        for (offset, _) in names {
            changes.extend(project.refactorings(offset));
            let new = rng
                .choice(["Fresh", "Fresh", "Area", "Act", "Job", "R1"])
                .unwrap();
            changes.extend(
                project
                    .rename(offset, new)
                    .map(|texts| ("Rename".into(), texts)),
            );
        }
        changes.retain(|(title, _)| !title.starts_with("Mirror"));
        changes.sort();
        changes.dedup();
        for (title, texts) in changes {
            let told = SCRIPTS.map(|order| told_by(&texts, order));
            assert!(
                told == expected,
                "seed {seed}: {title}\n{}\ninto\n{}",
                show(&project.texts),
                show(&texts)
            );
            let kind = title.split(' ').next().unwrap().to_owned();
            *done
                .entry((kind, title.ends_with("definition")))
                .or_default() += 1;
        }
    }
    // Collapse, expand, extract, inline with and without removal, and rename.
    assert!(
        done.len() == 6 && done.values().all(|count| *count >= 5),
        "{done:?}"
    );
}
