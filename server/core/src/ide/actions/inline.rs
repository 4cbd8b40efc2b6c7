//! Writes out what a name stands for, and removes a definition that nothing else needs.

use super::action::{Action, ActionKind};
use super::lines;
use super::related::Related;
use crate::analysis::{DefId, Script, Use};
use crate::language::NameKind;
use crate::model::{Node, PragmaKind, Reference, Usage};
use crate::rewrite::{inline, insert, to_edits};
use crate::syntax::{Edit, Span};

pub(super) fn advice() -> Action {
    let reason = "Put the cursor on a name that a rule, token or definition uses";
    Action::attempt(ActionKind::Inline, "Inline", Err(reason.into()))
}

pub(super) fn offer(script: &Script, name: Node, related: &Related) -> Vec<Action> {
    let usage = name
        .reference_kind()
        .and(script.names.uses_within(name).first());
    let Some(usage) = usage.filter(|usage| usage.reference.usage == Usage::Use) else {
        return Vec::new();
    };
    let title = format!("Inline {}", name.excerpt());
    let outcome = write_out(script, name, usage, related);
    let mut actions = vec![Action::attempt(ActionKind::Inline, &title, outcome.clone())];
    let users = script
        .names
        .uses
        .iter()
        .filter(|other| other.target == usage.target);
    if let (Ok(edits), Some(id), 1) = (outcome, usage.target, users.count()) {
        let outcome = check_unneeded(script, id, related)
            .map(|()| [edits, vec![removal(script, script.definition_node(id))]].concat());
        let title = format!("{title} and remove its definition");
        actions.push(Action::attempt(ActionKind::Inline, title, outcome));
    }
    actions
}

fn write_out(
    script: &Script,
    name: Node,
    usage: &Use,
    related: &Related,
) -> Result<Vec<Edit>, String> {
    let id = usage.target.ok_or("The name is not defined")?;
    let (def, definition) = (script.names.def(id), script.definition_node(id));
    if !def.can_expand() {
        return Err("The definition holds itself, or is too large to write out".into());
    }
    if !definition.message.mistakes.is_empty() {
        return Err("Mend the definition first".into());
    }
    let edits = inline::faithfully(script, name).and_then(|rewrite| to_edits(script, [rewrite]));
    let edits = edits.ok_or(match def.kind {
        NameKind::Rule => "Written out here, the rule would not fit, or would have other names or variables or another kind",
        _ => "Here a name, arc or type in the definition would mean something else",
    })?;
    if related.has_users() {
        for inner in script.names.uses_within(definition).iter().chain([usage]) {
            check_same_for_users(script, inner, usage.is_early, related)?;
        }
        let deletes = |reference: &Reference| {
            reference.usage == Usage::Delete && reference.key.is_none_or(|key| key == def.key)
        };
        if def.kind == NameKind::Rule && related.references().any(deletes) {
            return Err("Another file deletes the rule, and would not delete a copy".into());
        }
    }
    Ok(edits)
}

/// A script that uses the main file may send other files before it, and in another order. That
/// cannot change what a name means if the main file has defined it by then, or no second file does.
fn check_same_for_users(
    script: &Script,
    usage: &Use,
    moves_up: bool,
    related: &Related,
) -> Result<(), String> {
    let is_own = |id: DefId| script.is_in_main(script.name_node(id));
    let is_settled = usage.target.is_some_and(is_own) && !usage.is_early && !moves_up;
    match usage.reference.key {
        Some(key) if !is_settled && related.count_definers(key) > 1 => Err(format!(
            "Several files define {}, so it may mean something else to a script that uses this file",
            script.use_node(usage).excerpt()
        )),
        _ => Ok(()),
    }
}

fn check_unneeded(script: &Script, id: DefId, related: &Related) -> Result<(), String> {
    let (def, name) = (script.names.def(id), script.name_node(id));
    let is_all = |reference: &Reference| reference.key.is_none();
    let own = script.names.uses.iter().map(|usage| &usage.reference);
    if !script.is_in_main(name) {
        Err(format!(
            "It is defined in {}",
            script.file_of(name.message).name()
        ))
    } else if related
        .references()
        .any(|reference| reference.key == Some(def.key))
    {
        Err("Another file uses the name".into())
    } else if def.kind == NameKind::Rule && own.chain(related.references()).any(is_all) {
        Err("`all` may stand for the rule too".into())
    } else if def.kind == NameKind::Rule
        && related.count_definers(def.key) + usize::from(def.earlier.is_some()) > 1
    {
        Err("The definition replaces another rule of that name".into())
    } else {
        Ok(())
    }
}

/// Takes out a definition, with its message if it is the only one. Its comments stay, but for
/// `allow` comments, which would pass to what follows.
fn removal(script: &Script, definition: Node) -> Edit {
    let is_alone = definition
        .parent()
        .is_some_and(|define| define.args().count() == 1);
    let node = if is_alone {
        definition.root()
    } else {
        definition
    };
    let (message, source) = (node.message, script.main().document.source());
    let whole = insert::comment_block(script, node).through(node.span());
    let is_allow = |comment: Span<_>| {
        let allows = message
            .pragmas
            .iter()
            .filter(|pragma| pragma.kind == PragmaKind::Allow);
        allows
            .map(|pragma| pragma.span)
            .any(|code| comment.covers(code))
    };
    let comments = message
        .trivia_in(whole)
        .iter()
        .filter(|comment| !is_allow(comment.span));
    let comments: Vec<_> = comments
        .map(|comment| message.text[comment.span.range()].trim_end())
        .collect();

    let span = script.span_in(message, whole);
    let (before, after) = (
        lines::before(script, span.start),
        lines::after(script, span.end),
    );
    let (starts_line, ends_line) = (before.trim().is_empty(), after.trim().is_empty());
    let new_line = format!("{}{}", source.line_break(), lines::indentation(&before));
    let blanks_after = Span::new(span.start, span.end + lines::indentation(&after).len());
    let previous_end = message.text[..whole.start].trim_end().len();
    let follows_comment = lines::last(&message.text[..previous_end]).contains('#');
    if !comments.is_empty() {
        // The blank line keeps them from describing the next definition.
        let end = if ends_line {
            source.line_break()
        } else {
            &new_line
        };
        Edit::replace(blanks_after, comments.join(&new_line) + end)
    } else if starts_line && ends_line {
        let next_line = source.line_start(source.line_of(span.end) + 1);
        Edit::replace(Span::new(span.start - before.len(), next_line), "")
    } else if starts_line && (follows_comment || !after.trim_start().starts_with(')')) {
        Edit::replace(blanks_after, "")
    } else {
        Edit::replace(
            Span::new(span.start - (whole.start - previous_end), span.end),
            "",
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::actions::fixture::{check, refused, titles};

    const REMOVE: &str = "Inline \"A\" and remove";

    #[test]
    fn only_the_last_use_offers_to_remove() {
        let twice = r#"(define (definer "A" (pt 1 2)) (definea "b" (pos (reg "$0A" "A"))))"#;
        assert_eq!(titles(twice, Some(ActionKind::Inline)), ["Inline \"A\""]);
        check("Inline", twice, &twice.replace("\"$0A\"", "(pt 1 2)"));
    }

    #[test]
    fn a_definition_goes_without_a_trace_but_its_comments() {
        let (spot, user) = (r#"(definer "A" (pt 1 2))"#, r#"(definea "b" (pos "$0A"))"#);
        for (before, after) in [
            ("(define SPOT USER)", "(define USER)"),
            ("(define\n  SPOT\n  USER)", "(define\n  USER)"),
            ("(define\n  USER\n  SPOT)", "(define\n  USER)"),
            (
                "(define\n  USER # why\n  SPOT)",
                "(define\n  USER # why\n  )",
            ),
            ("(say (define SPOT))\r\n(define USER)", "(define USER)"),
            ("(define USER)\n(define SPOT)", "(define USER)\n"),
            ("(define SPOT) # why\n(define USER)", "# why\n(define USER)"),
            (
                "# why\n# coachlang: allow(off-pitch)\n(define # how\n  SPOT)\n(define USER)",
                "# why\n# how\n\n(define USER)",
            ),
        ] {
            let inlined = user.replace("\"$0A\"", "(pt 1 2)");
            let before = before.replace("SPOT", spot).replace("USER", user);
            check(REMOVE, &before, &after.replace("USER", &inlined));
        }
    }

    #[test]
    fn says_why_it_cannot() {
        let rules = "(define (definerule A direc ((true) (do our {1} (hold)))) (definerule B direc ((true) $0A)))";
        refused("Inline A and", &format!("{rules} (rule (on all))"), "`all`");
        refused(
            "Inline A",
            &rules.replacen("direc", "model", 1),
            "another kind",
        );
        refused(
            "Inline",
            r#"(define (definea "b" (pos "$0A")))"#,
            "not defined",
        );
        refused(
            "Inline",
            r#"(define (definer "A" (reg "$0A")))"#,
            "holds itself",
        );
    }
}
