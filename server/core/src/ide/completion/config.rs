//! `coachlang.toml`. It goes by lines, as the text is seldom valid while it is being typed.

use super::item::{Completions, Item, ItemKind, Subject, item, plain};
use crate::lints;
use crate::settings::keys::{self, Key};
use crate::syntax::Span;

pub fn complete_config(text: &str, offset: usize) -> Completions {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let mut span = Span::new(
        text[..offset].trim_end_matches(is_in_word).len(),
        text.len() - text[offset..].trim_start_matches(is_in_word).len(),
    );
    let (above, before) = text[..span.start]
        .rsplit_once('\n')
        .unwrap_or(("", &text[..span.start]));
    let after = text[span.end..].lines().next().unwrap_or_default().trim();
    let is_in_lints = above
        .lines()
        .any(|line| line.trim_start().starts_with("[lints"));
    let items = match (before.trim(), before.split_once('=')) {
        ("", _) if is_in_lints => lint_items(text, after),
        ("", _) => key_items(text, after),
        ("[", _) if !is_in_lints => {
            span.start -= before.trim_start().len();
            span.end += usize::from(text[span.end..].starts_with(']'));
            let table = key_item(&keys::LINTS, "");
            vec![Item {
                filter: Some(table.text.clone()),
                ..table
            }]
        }
        (_, Some((name, quote))) if ["", "\"", "'"].contains(&quote.trim()) => {
            let key = keys::ALL.into_iter().find(|key| match is_in_lints {
                true => key.name == keys::LINTS.name,
                false => key.name == name.trim(),
            });
            key.map_or_else(Vec::new, |key| value_items(key, quote.trim(), after))
        }
        _ => Vec::new(),
    };
    Completions {
        span,
        items,
        is_incomplete: false,
    }
}

fn is_set(text: &str, name: &str) -> bool {
    let mut settings = text.lines().filter_map(|line| line.split_once('='));
    settings.any(|(key, _)| key.trim() == name)
}

fn key_items(text: &str, after: &str) -> Vec<Item> {
    let unset = keys::ALL.into_iter().filter(|key| !is_set(text, key.name));
    unset.map(|key| key_item(key, after)).collect()
}

fn key_item(key: &Key, after: &str) -> Item {
    let name = plain(key.name, key.doc, ItemKind::Setting);
    with_value(name, key.snippet, after)
}

fn lint_items(text: &str, after: &str) -> Vec<Item> {
    let unset = lints::all().filter(|lint| lint.group.is_adjustable() && !is_set(text, lint.code));
    let items = unset.map(|lint| {
        let name = item(lint.code, lint.group.name(), Subject::Lint(lint));
        with_value(name, &format!("{} = \"${{1:off}}\"", lint.code), after)
    });
    items.collect()
}

fn with_value(name: Item, snippet: &str, after: &str) -> Item {
    match after.starts_with('=') {
        true => name,
        false => name.with_snippet(snippet),
    }
}

fn value_items(key: &Key, quote: &str, after: &str) -> Vec<Item> {
    let spell = |value: &str| match quote {
        "" => format!("\"{value}\""),
        _ if after.starts_with(quote) => value.to_owned(),
        _ => format!("{value}{quote}"),
    };
    let items = key.values.iter().map(|value| Item {
        text: spell(value),
        ..plain(*value, "", ItemKind::Value)
    });
    items.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::parse_config;
    use crate::syntax::{Edit, apply_edits};

    /// The text after accepting each item.
    fn accepted(fixture: &str) -> Vec<String> {
        let text = fixture.replace("$0", "");
        let Completions { span, items, .. } = complete_config(&text, fixture.find("$0").unwrap());
        let accept = |item: Item| apply_edits(&text, &[Edit::replace(span, item.text)]);
        items.into_iter().map(accept).collect()
    }

    #[test]
    fn whatever_is_offered_is_valid() {
        for (fixture, count) in [
            ("$0", 6),
            ("target = 19\nla$0", 5),
            ("target = $0", 4),
            ("players = $0", 4),
            ("layout = \"k$0\"", 3),
            ("layout = 'k$0", 3),
            ("[li$0]", 1),
            ("[lints]\r\ncycle = \"$0\"", 4),
            ("# target = $0", 0),
            ("line-width = $0", 0),
        ] {
            let texts = accepted(fixture);
            assert_eq!(texts.len(), count, "{fixture}");
            for text in texts {
                assert!(parse_config(&text).is_ok(), "{text}");
            }
        }
    }

    #[test]
    fn a_key_gets_a_value_unless_it_has_one() {
        assert!(accepted("[lints]\ncy$0").contains(&"[lints]\ncycle = \"off\"".into()));
        assert!(accepted("[lints]\ncy$0 = 'hint'").contains(&"[lints]\ncycle = 'hint'".into()));
    }
}
