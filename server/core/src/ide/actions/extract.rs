//! Gives a part of a message a name.

use super::action::{Action, ActionKind};
use super::lines;
use super::related::{NewNames, Related};
use crate::analysis::Script;
use crate::language::{NameKind, Sort, limits};
use crate::model::{Kind, Node};
use crate::print::flat::flat;
use crate::rewrite::insert;
use crate::syntax::Edit;

pub(super) fn advice() -> Action {
    let reason = "Select a condition, directive, region or action that has no name";
    Action::attempt(ActionKind::Extract, "Extract", Err(reason.into()))
}

/// One action for the innermost part of each kind around the node.
pub(super) fn offer(script: &Script, node: Node, related: &Related) -> Vec<Action> {
    let (mut kinds, mut names, mut actions) = (Vec::new(), None, Vec::new());
    for part in node.ancestors().filter(|part| is_unnamed(*part)) {
        let (kind, stem) = match part.sort().and_then(Sort::name_kind) {
            Some(kind) if kinds.contains(&kind) => continue,
            Some(kind @ NameKind::Condition) => (kind, "Cond"),
            Some(kind @ NameKind::Directive) => (kind, "Order"),
            Some(kind @ NameKind::Region) => (kind, "Area"),
            Some(kind @ NameKind::Action) => (kind, "Act"),
            Some(NameKind::Rule) | None => continue,
        };
        kinds.push(kind);
        let outcome = if node.message.mistakes.is_empty() {
            let names = names.get_or_insert_with(|| NewNames::new(related));
            let name = names.like(kind, stem, limits::NAME_LENGTH - 2);
            let reference = Edit::replace(script.span(part), kind.spell(&name));
            Ok(vec![definition(script, part, kind, &name), reference])
        } else {
            Err("Mend the message first".into())
        };
        let title = format!("Extract into a named {}", kind.noun());
        actions.push(Action::attempt(ActionKind::Extract, title, outcome));
    }
    actions
}

fn is_unnamed(part: Node) -> bool {
    let owner = part.parent().and_then(Node::category);
    part.kind() == Kind::List && owner != Some(Sort::Definition)
}

/// A part with comments keeps its lines, each as far from its opening bracket as it was.
fn definition(script: &Script, part: Node, kind: NameKind, name: &str) -> Edit {
    if part.message.trivia_in(part.span()).is_empty() {
        return insert::definition(script, part, kind, name, &flat(part));
    }
    let Edit { span, text } = insert::definition(script, part, kind, name, part.text());
    let (head, tail) = text
        .split_once(part.text())
        .expect("a definition holds its body");
    let old_column = lines::before(script, script.span(part).start).len();
    let new_column = lines::last(&(lines::before(script, span.start) + head)).len();
    let line_break = script.main().document.source().line_break();
    let body = lines::shift(part.text(), old_column, &" ".repeat(new_column), line_break);
    Edit::replace(span, format!("{head}{body}{tail}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::actions::fixture::{check, refused, titles};

    #[test]
    fn extracts_beside_the_definition() {
        check(
            "Extract into a named region",
            "(define\n  (definer \"Area\" (null))\n  (definea \"a\" (pos (pt 1$0 2))))",
            "(define\n  (definer \"Area\" (null))\n  (definer \"Area2\" (pt 1 2))\n  (definea \"a\" (pos \"Area2\")))",
        );
    }

    #[test]
    fn comments_inside_move_and_those_at_the_ends_stay() {
        check(
            "Extract into a named region",
            r#"
            (define
              (definea "a" (pos $0# where
                (reg (pt 1 2) # near
                     # far
                     (pt 3 4)) # both$0
              )))"#,
            r#"
            (define
              (definer "Area" (reg (pt 1 2) # near
                                   # far
                                   (pt 3 4)))
              (definea "a" (pos # where
                "Area" # both
              )))"#,
        );
    }

    #[test]
    fn says_why_it_cannot() {
        let advice = "(advice (9 (tr$0ue) (do our {1} (mark {2}))))";
        refused(
            "Extract into a named condition",
            &format!("# coachlang: target=19\n{advice}"),
            "server 19",
        );
        refused(
            "Extract into a named condition",
            &advice.replace("{1}", "one"),
            "Mend",
        );
        refused(
            "Extract into a named region",
            "(advice 9 ((bpos (ar$0c (pt 0 0) 0 9 30 60)) (do our {1} (htype 2))))\n(advice (9 (true) (do our {1} (mark {2}))))",
            "2001 meaning",
        );
        assert_eq!(
            titles("(delete$0 all)", Some(ActionKind::Extract)),
            ["Extract: Select a condition, directive, region or action that has no name"]
        );
    }
}
