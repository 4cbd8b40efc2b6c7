//! Go to definition.

use super::Location;
use crate::analysis::{Script, variables};
use crate::model::{Document, NameKey, Node};
use crate::syntax::Span;

pub struct Jump {
    /// The name itself, and all of its definition.
    pub name: Location,
    pub whole: Span,
}

/// The name at the cursor, with where it leads. One that is undefined here leads nowhere.
pub fn definition(script: &Script, offset: usize) -> Option<(Node<'_>, Option<Jump>)> {
    let node = script
        .node_at(offset)
        .filter(|node| crate::rewrite::naming::is_name(*node))?;
    let target = match node.is_variable() {
        true => variables::scope_of(script.definitions(), node, node.text())
            .1
            .or_else(|| {
                variables::same_variable(script, node)
                    .into_iter()
                    .find(|other| variables::binds(*other))
            }),
        false => script
            .names
            .defined_by(node)
            .or_else(|| script.names.target(node))
            .map(|id| script.name_node(id)),
    };
    Some((
        node,
        target.map(|name| Jump {
            name: Location::of(script, name),
            whole: script.span(name.parent().unwrap_or(name)),
        }),
    ))
}

/// Where a file that is not part of the script last defines a name: the name, and the definition.
pub fn in_document(document: &Document, name: Node) -> Option<(Span, Span)> {
    let key = NameKey::new(name.reference_kind()?, name.name());
    document
        .messages()
        .iter()
        .enumerate()
        .rev()
        .find_map(|(index, message)| {
            let name = message.node(
                message
                    .definitions
                    .iter()
                    .rfind(|definition| definition.key == key)?
                    .name,
            );
            Some((
                name.span().in_file(document.start(index)),
                name.parent()?.span().in_file(document.start(index)),
            ))
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::{at_cursor, marked};

    /// «» marks where the jump should land.
    #[track_caller]
    fn check(fixture: &str) {
        let (script, offset) = at_cursor(&fixture.replace(['«', '»'], ""));
        let jump = definition(&script, offset).unwrap().1;
        assert_eq!(
            marked(&script, jump.map(|jump| jump.name.span)),
            fixture.replace("$0", "")
        );
    }

    #[test]
    fn finds_the_definition_in_force_of_the_right_kind() {
        check(
            r#"(define (definer "a" (null)) (definer «"a"» (null)) (definec "a" (true)) (definec "b" (bpos "$0a")) (definer "a" (null)))"#,
        );
        check(r#"(rule (on R$0)) (define (definerule «R» direc all) (definerule R direc all))"#);
        check(r#"(define (definec "a" (true)) (definea "b" (pos "a$0")))"#);
    }

    #[test]
    fn a_variable_leads_to_what_binds_it() {
        check(
            r#"(define (definerule R direc ((and (bpos (pt our X)) (bowner our {«X»})) ((unum X {2}) (do our {$0X} (hold))))))"#,
        );
        check(r#"(define (definec "c" (bowner our {«X»})) (definerule R direc ("c" (do our {X$0"#);
        check(
            r#"(define (defined "d" (do our {X$0} (hold))) (definerule R direc ((bowner our {«X»}) "d")))"#,
        );
    }
}
