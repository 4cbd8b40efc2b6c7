//! The `# coachlang:` comments.

use super::{Completions, Subject, item};
use crate::analysis::Script;
use crate::ide::Surroundings;
use crate::language::Target;
use crate::lints;
use crate::syntax::Span;

pub(super) fn in_comment(
    script: &Script,
    comment: &str,
    offset: usize,
    world: &dyn Surroundings,
) -> Completions {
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
            .map(|value| item(*value, "", Subject::Value))
            .collect()
    };
    let items = match before {
        Some("") => values(&["target=", "uses ", "allow(", "layout=", "line-width="]),
        Some("uses") => {
            let names = world
                .folder()
                .into_iter()
                .flat_map(|folder| world.entries(folder));
            let others = names.filter(|name| *name != script.main().name());
            others.map(|name| item(name, "", Subject::Value)).collect()
        }
        Some("target=") => values(&Target::ALL.map(Target::name)),
        Some("layout=") => values(&["keep", "expand", "line"]),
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
