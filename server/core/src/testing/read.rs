//! From TOML to a `TestFile`. It goes on after a mistake, so as to report them all.

use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::directive::Directive;
use super::file::Expectation;
use super::mistake::mistake;
use super::text::shown;
use super::{Test, TestFile, Text};
use crate::analysis::{Positions, Situation, Vec2};
use crate::language::closest;
use crate::lints::Diagnostic;
use crate::syntax::Span;

/// In metres.
const TOLERANCE: f64 = 0.01;

/// Each key, with a value that it takes.
type Keys = [(&'static str, &'static str)];

const FILE_KEYS: &Keys = &[
    ("script", "\"team.clang\""),
    ("tolerance", "0.5"),
    ("test", ""),
];

const TEST_KEYS: &Keys = &[
    ("name", "\"the winger crosses\""),
    ("ball", "[-20, 10]"),
    ("mode", "\"play_on\""),
    ("owner", "\"our:5\""),
    ("time", "120"),
    ("score", "[2, 1]"),
    ("players", "[\"opp:9=-40,5\"]"),
    ("told", "[\"(do our {9} (shoot))\"]"),
    ("not-told", "[\"(do our {9} (shoot))\"]"),
    ("holds", "[\"Attack\"]"),
    ("fails", "[\"Attack\"]"),
    ("tolerance", "0.5"),
];

const EXPECTING: [&str; 4] = ["told", "not-told", "holds", "fails"];

type Value<'v> = Spanned<DeValue<'v>>;

impl TestFile {
    pub fn read(text: &str) -> Self {
        let mut reader = Reader {
            text,
            mistakes: Vec::new(),
        };
        let mut file = Self::default();
        match DeTable::parse(text) {
            Ok(table) => reader.file(table.get_ref(), &mut file),
            Err(error) => {
                let at = error.span().unwrap_or_default();
                let at = Span::new(
                    text.floor_char_boundary(at.start),
                    text.ceil_char_boundary(at.end),
                );
                let message = format!("this is not TOML: {}", shown(error.message()));
                let line = text[..at.start].rsplit('\n').next().unwrap_or_default();
                let help = match line.contains("\"(") && line.ends_with('"') {
                    true => {
                        "put a directive that has quotes in single quotes, as in `'(do our {2} (pos \"Box\"))'`"
                    }
                    false => "",
                };
                reader.mistakes.push(mistake(at, message, help));
            }
        }
        file.mistakes = reader.mistakes;
        file
    }
}

struct Reader<'t> {
    text: &'t str,
    /// Those of the file, or of the test that is being read.
    mistakes: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn file(&mut self, table: &DeTable, file: &mut TestFile) {
        self.refuse_other_keys(table, FILE_KEYS, TEST_KEYS, "write it below a `[[test]]`");
        file.script = self.value(table, "script", "a path", Self::text);
        let tolerance = self.tolerance(table).unwrap_or(TOLERANCE);
        let Some((key, tests)) = table.get_key_value("test") else {
            let found = mistake(
                Span::default(),
                "this file has no tests",
                "start each with `[[test]]`",
            );
            return self.mistakes.push(found);
        };
        let tests = tests.get_ref().as_array().filter(|tests| !tests.is_empty());
        let tables = tests.and_then(|tests| {
            let tables = tests
                .iter()
                .map(|test| Some((span(test), test.get_ref().as_table()?)));
            tables.collect::<Option<Vec<_>>>()
        });
        if tables.is_none() {
            let help = "start each with `[[test]]`, in double brackets";
            self.mistakes
                .push(mistake(span(key), "`test` is not a list of tests", help));
        }
        for (header, table) in tables.into_iter().flatten() {
            let mut reader = Reader {
                text: self.text,
                mistakes: Vec::new(),
            };
            file.tests.push(reader.test(header, table, tolerance));
        }
    }

    fn test(&mut self, header: Span, table: &DeTable, tolerance: f64) -> Test {
        self.refuse_other_keys(
            table,
            TEST_KEYS,
            FILE_KEYS,
            "write it above the first `[[test]]`",
        );
        let name = self.value(table, "name", "some text", |reader, value| {
            reader
                .text(value)
                .filter(|name| !name.value.trim().is_empty())
        });
        let situation = Situation {
            ball: self.value(table, "ball", "two numbers", |_, value| {
                pair(value, number).map(|(x, y)| Vec2::new(x, y))
            }),
            mode: self.word(table, "mode", "a play mode"),
            owner: self.word(table, "owner", "a player"),
            time: self.value(table, "time", "a whole number of cycles", |_, value| {
                count(value)
            }),
            score: self.value(table, "score", "our goals and theirs", |_, value| {
                pair(value, count)
            }),
            players: self.players(table),
        };
        let tolerance = self.tolerance(table).unwrap_or(tolerance);
        let mut expectations = Vec::new();
        for key in EXPECTING {
            for text in self.texts(table, key) {
                let directive = key
                    .ends_with("told")
                    .then(|| Directive::read(&text, &mut self.mistakes));
                expectations.push(Expectation {
                    text,
                    is_positive: matches!(key, "told" | "holds"),
                    directive,
                });
            }
        }
        expectations.sort_by_key(|expectation| expectation.text.span);

        let name_span = name.as_ref().map_or(header, |name| name.span);
        if expectations.is_empty() && self.mistakes.is_empty() {
            let help = "give it `told`, `not-told`, `holds` or `fails`";
            self.mistakes
                .push(mistake(name_span, "this test expects nothing", help));
        }
        if !table.contains_key("name") {
            let help = "say what it shows, as in `name = \"the winger crosses\"`";
            self.mistakes
                .push(mistake(header, "this test has no name", help));
        }
        let end = table.values().map(|value| value.span().end).max();
        Test {
            name: name.map_or("(no name)".into(), |name| name.shown()),
            name_span,
            span: Span::new(header.start, end.unwrap_or_default().max(header.end)),
            situation,
            tolerance,
            expectations,
            mistakes: std::mem::take(&mut self.mistakes),
        }
    }

    /// `others` are the keys of the other level, and `move_it` is the help for one of them.
    fn refuse_other_keys(&mut self, table: &DeTable, keys: &Keys, others: &Keys, move_it: &str) {
        let is_in =
            |keys: &Keys, key: &Spanned<DeString>| keys.iter().any(|(it, _)| it == key.get_ref());
        for key in table.keys().filter(|key| !is_in(keys, key)) {
            let names = || keys.iter().map(|(name, _)| *name);
            let help = match closest(key.get_ref(), names().zip(names())) {
                _ if is_in(others, key) => move_it.into(),
                Some(name) => format!("did you mean `{name}`?"),
                None => format!("the keys are `{}`", Vec::from_iter(names()).join("`, `")),
            };
            let message = format!("there is no key `{}` here", shown(key.get_ref()));
            self.mistakes.push(mistake(span(key), message, help));
        }
    }

    /// The value of a key, if it is there and `read` takes it. `what` says what belongs there.
    fn value<T>(
        &mut self,
        table: &DeTable,
        key: &str,
        what: &str,
        read: impl FnOnce(&Self, &Value) -> Option<T>,
    ) -> Option<T> {
        let value = table.get(key)?;
        let result = read(self, value);
        if result.is_none() {
            let sample = FILE_KEYS.iter().chain(TEST_KEYS).find(|(it, _)| *it == key);
            let help = sample.map(|(_, sample)| format!("write it as in `{key} = {sample}`"));
            let message = format!("`{key}` takes {what}");
            self.mistakes
                .push(mistake(span(value), message, help.unwrap_or_default()));
        }
        result
    }

    fn text(&self, value: &Value) -> Option<Text> {
        Some(Text::new(value.get_ref().as_str()?, span(value), self.text))
    }

    fn texts(&mut self, table: &DeTable, key: &str) -> Vec<Text> {
        let texts = self.value(table, key, "a list of strings", |reader, list| {
            let items = list.get_ref().as_array()?.iter();
            items.map(|item| reader.text(item)).collect()
        });
        texts.unwrap_or_default()
    }

    fn word<T: FromStr<Err = String>>(
        &mut self,
        table: &DeTable,
        key: &str,
        what: &str,
    ) -> Option<T> {
        let text = self.value(table, key, what, Self::text)?;
        self.parse(&text, what, str::parse)
    }

    fn parse<T>(
        &mut self,
        text: &Text,
        what: &str,
        parse: fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        match parse(&text.value) {
            Ok(value) => return Some(value),
            Err(help) => {
                let message = format!("`{}` is not {what}", text.shown());
                self.mistakes.push(mistake(text.span, message, help));
            }
        }
        None
    }

    fn players(&mut self, table: &DeTable) -> Positions {
        let mut positions = Positions::default();
        for text in self.texts(table, "players") {
            let placed = self.parse(&text, "a player's position", Situation::parse_placed_player);
            let Some(((team, number), at)) = placed else {
                continue;
            };
            if !positions.missing(team).has(number) {
                let message = format!("{} {number} has a position already", team.name());
                self.mistakes
                    .push(mistake(text.span, message, "leave one out"));
            }
            positions.set(team, number, at);
        }
        positions
    }

    fn tolerance(&mut self, table: &DeTable) -> Option<f64> {
        self.value(
            table,
            "tolerance",
            "a distance from 0 to 100 m",
            |_, value| number(value).filter(|metres| (0.0..=100.0).contains(metres)),
        )
    }
}

fn span<T>(value: &Spanned<T>) -> Span {
    Span::new(value.span().start, value.span().end)
}

fn integer(value: &Value) -> Option<i64> {
    let integer = value.get_ref().as_integer()?;
    i64::from_str_radix(integer.as_str(), integer.radix()).ok()
}

fn count(value: &Value) -> Option<u32> {
    integer(value)?.try_into().ok()
}

fn number(value: &Value) -> Option<f64> {
    let real = || value.get_ref().as_float()?.as_str().parse().ok();
    let number = integer(value).map(|whole| whole as f64).or_else(real);
    number.filter(|number| number.is_finite())
}

fn pair<T>(value: &Value, read: fn(&Value) -> Option<T>) -> Option<(T, T)> {
    match &value.get_ref().as_array()?[..] {
        [first, second] => read(first).zip(read(second)),
        _ => None,
    }
}
