//! `coachlang.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Pairs, Settings};
use crate::lints::{self, Diagnostic, Severity};
use crate::model::line_width;
use crate::syntax::{Source, Span};

pub const CONFIG_NAME: &str = "coachlang.toml";

const PAIRS: &str = "`mirror` takes pairs of shirt numbers, as in `mirror = [[4, 5], [9, 10]]`";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    target: Option<Spanned<Value>>,
    players: Option<Spanned<Value>>,
    layout: Option<Spanned<Value>>,
    line_width: Option<Spanned<Value>>,
    #[serde(default)]
    mirror: Vec<Spanned<Vec<Spanned<Value>>>>,
    #[serde(default)]
    lints: BTreeMap<Spanned<String>, Spanned<Value>>,
}

#[derive(Clone)]
pub struct ConfigError {
    pub path: PathBuf,
    pub source: Source,
    pub diagnostic: Diagnostic,
}

pub fn parse_config(text: &str) -> Result<Settings, (Span, String)> {
    let written: Written = toml::from_str(text).map_err(|error| {
        // Only `mirror` takes lists.
        let reason = match error.message() {
            message if message.ends_with("expected a sequence") => PAIRS,
            message => message,
        };
        (span(error.span().unwrap_or_default()), reason.to_owned())
    })?;
    let mut settings = Settings::default();
    if let Some(target) = &written.target {
        settings.target = read(target, str::parse)?;
    }
    if let Some(players) = &written.players {
        settings.players = Some(read(players, str::parse)?);
    }
    if let Some(layout) = &written.layout {
        settings.style.layout = read(layout, str::parse)?;
    }
    if let Some(width) = &written.line_width {
        settings.style.line_width = read(width, line_width)?;
    }
    for pair in &written.mirror {
        add_pair(&mut settings.mirror, pair)?;
    }
    for (code, value) in &written.lints {
        let lint =
            lints::adjustable(code.get_ref()).map_err(|reason| (span(code.span()), reason))?;
        settings.levels.0.push((lint, read(value, level)?));
    }
    Ok(settings)
}

fn add_pair(pairs: &mut Pairs, pair: &Spanned<Vec<Spanned<Value>>>) -> Result<(), (Span, String)> {
    let [first, second] = &pair.get_ref()[..] else {
        return Err((span(pair.span()), PAIRS.into()));
    };
    let unpaired = |text: &str| match text.parse() {
        Ok(number @ 1..=11) if pairs.partner(number) == number => Ok(number),
        Ok(1..=11) => Err(format!("{text} is in another pair already")),
        _ => Err(format!("`{text}` is not a shirt number; use 1 to 11")),
    };
    let (one, other) = (read(first, unpaired)?, read(second, unpaired)?);
    if one == other {
        let reason = format!("{one} is paired with itself; leave out a player who has no twin");
        return Err((span(second.span()), reason));
    }
    pairs.add(one, other);
    Ok(())
}

fn span(range: std::ops::Range<usize>) -> Span {
    Span::new(range.start, range.end)
}

/// `19` and `"19"` are the same.
fn read<T>(
    value: &Spanned<Value>,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<T, (Span, String)> {
    let text = value
        .get_ref()
        .as_str()
        .map_or_else(|| value.get_ref().to_string(), str::to_owned);
    parse(&text).map_err(|reason| (span(value.span()), reason))
}

fn level(text: &str) -> Result<Option<Severity>, String> {
    match text {
        "error" | "deny" => Ok(Some(Severity::Error)),
        "warning" | "warn" => Ok(Some(Severity::Warning)),
        "hint" => Ok(Some(Severity::Hint)),
        "off" | "allow" => Ok(None),
        _ => Err(format!(
            "`{text}` is not a level; use `error`, `warning`, `hint` or `off`"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Target;

    #[test]
    fn reads_every_setting() {
        let settings = parse_config(
            "target = 19\nline-width = 80\nmirror = [[4, 5]]\n[lints]\ncycle = \"off\"",
        )
        .unwrap();
        assert_eq!(
            (settings.target, settings.style.line_width),
            (Target::V19, 80)
        );
        assert_eq!(
            [0, 4, 5, 6].map(|n| settings.mirror.partner(n)),
            [0, 5, 4, 6]
        );
        assert_eq!(settings.levels.of(lints::find("cycle").unwrap()), None);
    }

    #[test]
    fn says_what_mirror_takes() {
        assert_eq!(parse_config("mirror = [4, 5]").unwrap_err().1, PAIRS);
    }

    #[test]
    fn locates_each_mistake() {
        for (text, marked) in [
            ("taget = 19", "taget"),
            ("target = \"18\"", "\"18\""),
            ("[lints]\nextra-bracket = \"off\"", "extra-bracket"),
            ("[lints]\ncycle = 3", "3"),
            ("players = 9", "9"),
            ("mirror = 4", "4"),
            ("mirror = [4, 5]", "4"),
            ("mirror = [[4, 5], [9]]", "[9]"),
            ("mirror = [[4, 12]]", "12"),
            ("mirror = [[0, 4]]", "0"),
            ("mirror = [[4, 5.0]]", "5.0"),
            ("mirror = [[4, 5], [9, \"4\"]]", "\"4\""),
            ("mirror = [[4, \"4\"]]", "\"4\""),
        ] {
            assert_eq!(&text[parse_config(text).unwrap_err().0.range()], marked);
        }
    }
}
