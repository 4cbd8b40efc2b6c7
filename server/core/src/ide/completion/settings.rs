//! The `# coachlang:` comments.

use super::item::{Completions, ItemKind, Subject, item, plain};
use crate::analysis::Script;
use crate::ide::Surroundings;
use crate::language::Target;
use crate::lints;
use crate::settings::keys;
use crate::syntax::Span;

pub(super) fn in_comment(
    script: &Script,
    comment: &str,
    offset: usize,
    world: &dyn Surroundings,
) -> Completions {
    let setting = comment
        .trim_start_matches('#')
        .trim_start()
        .strip_prefix("coachlang:");
    let path = setting.and_then(|setting| setting.trim_start().strip_prefix("uses"));
    if let Some(path) = path.filter(|path| path.starts_with([' ', '\t'])) {
        return paths(
            script,
            path.trim_start().trim_start_matches('"'),
            offset,
            world,
        );
    }
    let typed = comment.len()
        - comment
            .trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "-_.".contains(c))
            .len();
    let before = comment[..comment.len() - typed]
        .trim_start_matches(['#', ' '])
        .strip_prefix("coachlang:")
        .map(str::trim);
    let values = |values: &[&str]| {
        values
            .iter()
            .map(|value| plain(*value, "", ItemKind::Value))
            .collect()
    };
    let items = match before {
        Some("") => values(&[
            "target=",
            "uses ",
            "allow(",
            "players=",
            "layout=",
            "line-width=",
        ]),
        Some("target=") => values(&Target::ALL.map(Target::name)),
        Some("players=") => values(keys::PLAYERS.values),
        Some("layout=") => values(keys::LAYOUT.values),
        Some(allow) if allow.starts_with("allow(") && !allow.contains(')') => lints::all()
            .filter(|lint| lint.group.is_adjustable())
            .map(|lint| item(lint.code, lint.group.name(), Subject::Lint(lint)))
            .collect(),
        _ => Vec::new(),
    };
    Completions {
        span: Span::new(offset - typed, offset),
        items,
        is_incomplete: false,
    }
}

/// The scripts and folders in the folder that `typed` leads to.
fn paths(script: &Script, typed: &str, offset: usize, world: &dyn Surroundings) -> Completions {
    let typed = typed.replace('\\', "/");
    let (way, start) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
    let mut names = world
        .folder()
        .map_or_else(Vec::new, |folder| world.entries(&folder.join(way)));
    let is_own = |name: &str| ["", "./"].contains(&way) && name == script.main().name();
    // A line break in a name would end the comment.
    names.retain(|name| !is_own(name) && !name.contains(['\n', '\r']));
    names.sort();
    if world.folder().is_some() && way.split('/').all(|step| ["", ".."].contains(&step)) {
        names.push("../".into());
    }
    let items = names.into_iter().map(|name| match name.ends_with('/') {
        true => plain(name, "", ItemKind::Folder),
        false => plain(name, "", ItemKind::File),
    });

    let source = script.main().document.source();
    let rest = source.slice(Span::new(offset, source.line_end(source.line_of(offset))));
    let rest = rest.trim_end().trim_end_matches('"');
    let end = rest.find(['/', '\\']).map_or(rest.len(), |slash| slash + 1);
    Completions {
        span: Span::new(offset - start.len(), offset + end),
        items: items.collect(),
        is_incomplete: false,
    }
}
