//! Renames a name or variable everywhere, or says why it cannot.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Location;
use super::references::{Occurrence, name_at, search};
use crate::analysis::{DefId, Script, variables};
use crate::host::Parts;
use crate::language::{NameKind, Sort, Target, limits};
use crate::model::{Kind, NameKey, NameMistake, Node, forbidden_character, name_mistake};

/// What to overwrite, and the text for it. `others` are the scripts that share a file with `script`.
pub fn rename(
    script: &Script,
    offset: usize,
    wanted: &str,
    others: &[Parts],
) -> Result<(Vec<Location>, String), String> {
    let name = name_at(script, offset).ok_or("only names and variables can be renamed")?;
    let new = wanted
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(wanted);
    check_spelling(name, new)?;
    let found = search(script, name, others, Some(new), |script, found| {
        if new == name.name() {
            return Ok(());
        }
        for node in found {
            check_length(script, *node, new)?;
        }
        match name.name_kind() {
            Some(kind) => check_name(script, kind, new),
            None => check_variable(script, found, new),
        }
    })?;
    let unquoted = |found: Occurrence| Location {
        span: found.name_span,
        ..found.location
    };
    Ok((found.into_iter().map(unquoted).collect(), new.to_owned()))
}

fn check_spelling(name: Node, new: &str) -> Result<(), String> {
    let reason = match (name.kind(), forbidden_character(new), name_mistake(new)) {
        _ if new.is_empty() => "a name cannot be empty".into(),
        (Kind::Str, Some((_, bad)), _) => format!("a quoted name cannot hold `{bad}`"),
        (Kind::Str, None, _) | (_, _, None) => return Ok(()),
        (_, _, Some(NameMistake::Keyword)) => format!("`{new}` is a keyword"),
        (_, _, Some(NameMistake::MoveLetter)) => {
            "the server refuses a rule name or variable that starts with `c`, `d`, `p` or `s`"
                .into()
        }
        (_, _, Some(NameMistake::Character)) => {
            "a rule name or variable has only letters, digits and `_`, and starts with no digit"
                .into()
        }
    };
    Err(reason)
}

fn check_length(script: &Script, node: Node, new: &str) -> Result<(), String> {
    let longest = limits::NAME_LENGTH - (node.counted_length() - node.name().len());
    if script.file_of(node.message).dialect.target == Target::V19 && new.len() > longest {
        return Err(format!(
            "server 19 takes at most {longest} characters for this name"
        ));
    }
    Ok(())
}

fn check_name(script: &Script, kind: NameKind, new: &str) -> Result<(), String> {
    let key = NameKey::new(kind, new);
    let used = || {
        script
            .names
            .uses
            .iter()
            .find(|usage| usage.reference.key == Some(key))
            .map(|usage| script.use_node(usage))
    };
    let other = script
        .names
        .all_defs(key)
        .next()
        .map(|id| script.name_node(id))
        .or_else(used);
    other.map_or(Ok(()), |other| {
        Err(format!(
            "{} already has a {} named `{new}`, on line {}",
            script.file_of(other.message).name(),
            kind.noun(),
            script.line(other)
        ))
    })
}

/// Refuses a name that would capture another variable, or be captured by it.
fn check_variable(script: &Script, found: &[Node], new: &str) -> Result<(), String> {
    let mut searched = FxHashSet::default();
    for scope in wholes_around(script, found) {
        let mut parts = vec![scope];
        while let Some(part) = parts.pop() {
            crate::cancel::checkpoint();
            let mut inside = part.descendants();
            if inside.any(|node| node.is_variable() && node.name() == new) {
                return Err(format!(
                    "the variable `{new}` is already used on line {} of {}",
                    script.line(scope),
                    script.file_of(scope.message).name()
                ));
            }
            let uses = script.names.uses_within(part).iter();
            for id in uses.filter_map(|usage| usage.target) {
                if script.names.def(id).kind != NameKind::Rule && searched.insert(id) {
                    parts.push(script.definition_node(id));
                }
            }
        }
    }
    Ok(())
}

/// The whole rule or definition around each variable, and each that names one of those parts.
fn wholes_around<'a>(script: &'a Script, found: &[Node<'a>]) -> Vec<Node<'a>> {
    let mut users = FxHashMap::<DefId, Vec<_>>::default();
    for usage in &script.names.uses {
        if let Some(id) = usage
            .target
            .filter(|_| usage.reference.kind != NameKind::Rule)
        {
            users.entry(id).or_default().push(script.use_node(usage));
        }
    }
    let is_whole =
        |list: &Node| variables::is_scope(*list) || list.category() == Some(Sort::Definition);
    let (mut waiting, mut seen, mut wholes) = (found.to_vec(), FxHashSet::default(), Vec::new());
    while let Some(node) = waiting.pop() {
        let Some(whole) = node.ancestors().filter(is_whole).last() else {
            continue;
        };
        if seen.insert(script.id(whole)) {
            wholes.push(whole);
            let id = whole.arg(0).and_then(|name| script.names.defined_by(name));
            waiting.extend(id.and_then(|id| users.remove(&id)).unwrap_or_default());
        }
    }
    wholes.sort_by_key(|whole| script.id(*whole));
    wholes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::{applied, at_cursor};
    use crate::syntax::Edit;

    fn renamed(fixture: &str, new: &str) -> Result<String, String> {
        let (script, offset) = at_cursor(fixture);
        let (locations, text) = rename(&script, offset, new, &[])?;
        Ok(applied(
            &script,
            &locations
                .iter()
                .map(|location| Edit::replace(location.span, &text))
                .collect::<Vec<_>>(),
        ))
    }

    #[test]
    fn keeps_quotes_and_other_kinds() {
        let text = r#"(define (definer "a$0" (null)) (definec "b c" (bpos "a")))"#;
        for new in ["b c", "\"b c\""] {
            assert_eq!(
                renamed(text, new).unwrap(),
                r#"(define (definer "b c" (null)) (definec "b c" (bpos "b c")))"#
            );
        }
    }

    #[test]
    fn refuses_with_the_reason() {
        let rules = "(define (definerule A$0 direc all) (definerule B direc C))";
        let variables = r#"(define (defined "d" (do our {X$0} (hold))) (definerule A direc ((bowner our {Y}) "d")))"#;
        let pinned =
            "# coachlang: target=19\n(define (definec \"a$0\" (true)) (definec \"b\" \"a\"))";
        for (text, new, reason) in [
            (rules, "B", "already has a rule"),
            (rules, "C", "already has a rule"),
            (rules, "press", "starts with `c`"),
            (rules, "hold", "keyword"),
            (variables, "Y", "already used"),
            (pinned, "Seven77", "at most 6"),
            (pinned, "a,b", "cannot hold `,`"),
        ] {
            assert!(renamed(text, new).unwrap_err().contains(reason), "{new}");
        }
    }
}
