//! Renames a name or variable everywhere, or says why it cannot.

use super::Location;
use super::references::{Occurrence, distinct, in_all_scripts, name_at};
use crate::analysis::{Script, variables};
use crate::language::{Form, Sort, Target, limits};
use crate::model::{Kind, NameKey, NameMistake, Node, forbidden_character, name_mistake};

/// The places to overwrite, and the text for them.
pub fn rename(
    script: &Script,
    offset: usize,
    wanted: &str,
    others: &[Script],
) -> Result<(Vec<Location>, String), String> {
    let name = name_at(script, offset).ok_or("only names and variables can be renamed")?;
    let new = wanted
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(wanted);
    check_spelling(name, new)?;
    let found = in_all_scripts(script, name, others);
    if new != name.name() {
        let mut checked = None;
        for occurrence in &found {
            check_length(*occurrence, new)?;
            if occurrence.node.is_variable() {
                check_variable(*occurrence, new)?;
            } else if checked.replace(std::ptr::from_ref(occurrence.script))
                != Some(occurrence.script)
            {
                check_name(*occurrence, new)?;
            }
        }
    }
    let locate =
        |found: Occurrence| Location::within(found.script, found.node, found.node.name_span());
    Ok((
        distinct(found).into_iter().map(locate).collect(),
        new.to_owned(),
    ))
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

fn check_length(Occurrence { script, node }: Occurrence, new: &str) -> Result<(), String> {
    let longest = limits::NAME_LENGTH - (node.counted_length() - node.name().len());
    if script.file_of(node.message).dialect.target == Target::V19 && new.len() > longest {
        return Err(format!(
            "server 19 takes at most {longest} characters for this name"
        ));
    }
    Ok(())
}

fn check_name(Occurrence { script, node }: Occurrence, new: &str) -> Result<(), String> {
    let Some(kind) = node.name_kind() else {
        return Ok(());
    };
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

fn check_variable(Occurrence { script, node }: Occurrence, new: &str) -> Result<(), String> {
    // Those of the whole rule, and of each rule that shares this part, since either may capture it.
    let is_whole =
        |list: &Node| variables::is_scope(*list) || list.category() == Some(Sort::Definition);
    let mut scopes: Vec<_> = node
        .ancestors()
        .filter(is_whole)
        .last()
        .into_iter()
        .collect();
    let mut next = 0;
    while let Some(&scope) = scopes.get(next) {
        next += 1;
        if variables::occurrences(script.definitions(), scope)
            .0
            .iter()
            .any(|other| other.variable.name() == new)
        {
            return Err(format!(
                "the variable `{new}` is already used on line {} of {}",
                script.line(scope),
                script.file_of(scope.message).name()
            ));
        }
        let Some(id) = scope
            .arg(0)
            .and_then(|name| script.names.defined_by(name))
            .filter(|_| scope.form() != Some(Form::DefineRule))
        else {
            continue;
        };
        for usage in script
            .names
            .uses
            .iter()
            .filter(|usage| usage.target == Some(id))
        {
            let user = script.use_node(usage).ancestors().filter(is_whole).last();
            scopes.extend(user.filter(|user| !scopes.contains(user)));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::{applied, at_cursor};
    use crate::syntax::Edit;

    fn renamed(fixture: &str, new: &str) -> Result<String, String> {
        let (script, offset) = at_cursor(fixture);
        let (places, text) = rename(&script, offset, new, &[])?;
        Ok(applied(
            &script,
            &places
                .iter()
                .map(|place| Edit::replace(place.span, &text))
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
