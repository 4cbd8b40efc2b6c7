//! Where variables are bound and used.
//!
//! A variable belongs to the innermost rule around it, unless an outer condition binds it. One
//! in a named condition, directive, region or action belongs to the rule that uses the name.

use super::{Definitions, Script};
use crate::language::{Form, NameKind, Sort};
use crate::model::Node;

#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    pub variable: Node<'a>,
    /// The variable itself, or the name through which it is reached.
    pub seen_at: Node<'a>,
}

pub fn binds(variable: Node) -> bool {
    let set_owner = variable
        .parent()
        .filter(|set| set.category() == Some(Sort::Players))
        .and_then(Node::parent);
    variable.sort() == Some(Sort::Variable)
        || matches!(
            set_owner.and_then(Node::form),
            Some(Form::Owner | Form::Count | Form::Count2001)
        )
}

pub fn in_point(variable: Node) -> bool {
    variable
        .parent()
        .is_some_and(|parent| parent.form() == Some(Form::AtPlayer))
}

/// Whether a node is a rule or token, with a condition of its own.
pub fn is_scope(node: Node) -> bool {
    matches!(
        node.form(),
        Some(Form::Orders | Form::Nested | Form::Timed | Form::Untimed)
    )
}

/// The variables in a node and in what it names. Also whether all of that could be read.
pub fn occurrences<'a>(
    definitions: Definitions<'a>,
    node: Node<'a>,
) -> (Vec<Occurrence<'a>>, bool) {
    let mut found = Vec::new();
    let is_complete = collect(definitions, node, None, &mut found);
    (found, is_complete)
}

fn collect<'a>(
    definitions: Definitions<'a>,
    node: Node<'a>,
    via: Option<Node<'a>>,
    found: &mut Vec<Occurrence<'a>>,
) -> bool {
    let mut is_complete = true;
    for inner in node.descendants() {
        let seen_at = via.unwrap_or(inner);
        if inner.is_variable() {
            found.push(Occurrence {
                variable: inner,
                seen_at,
            });
        } else if inner.is_bracketed() {
            is_complete &= inner.is_sound();
        } else if inner
            .reference_kind()
            .is_some_and(|kind| kind != NameKind::Rule)
        {
            is_complete &= definitions.is_closed(inner)
                || definitions
                    .follow(inner)
                    .is_ok_and(|body| collect(definitions, body, Some(seen_at), found));
        }
    }
    is_complete
}

/// The distinct names of the variables in a node that pass a test.
pub fn names_in<'a>(
    definitions: Definitions<'a>,
    node: Node<'a>,
    test: impl Fn(Node) -> bool,
) -> Vec<&'a str> {
    if !definitions.has_variables(node) {
        return Vec::new();
    }
    let variables = occurrences(definitions, node)
        .0
        .into_iter()
        .map(|found| found.variable);
    let mut names: Vec<_> = variables
        .filter(|variable| test(*variable))
        .map(Node::text)
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// Where a rule's own condition first binds a variable.
fn binder_in<'a>(definitions: Definitions<'a>, scope: Node<'a>, name: &str) -> Option<Node<'a>> {
    let variables = occurrences(definitions, scope.arg_of(Sort::Condition)?)
        .0
        .into_iter()
        .map(|found| found.variable);
    variables
        .into_iter()
        .find(|variable| variable.text() == name && binds(*variable))
}

/// The rule or definition that a variable called `name` at `node` belongs to, and its binder.
pub fn scope_of<'a>(
    definitions: Definitions<'a>,
    node: Node<'a>,
    name: &str,
) -> (Node<'a>, Option<Node<'a>>) {
    let scopes = || node.ancestors().filter(|ancestor| is_scope(*ancestor));
    let bound = scopes()
        .filter_map(|scope| Some((scope, Some(binder_in(definitions, scope, name)?))))
        .last();
    bound.unwrap_or_else(|| {
        let definition = || {
            node.ancestors()
                .find(|list| list.category() == Some(Sort::Definition))
        };
        let scope = scopes().next().or_else(definition).unwrap_or(node);
        let binder = scope
            .descendants()
            .find(|v| !is_scope(scope) && v.is_variable() && v.text() == name && binds(*v));
        (scope, binder)
    })
}

/// Every token that is the same variable, through all the rules that share a named part with it.
pub fn same_variable<'a>(script: &'a Script, variable: Node<'a>) -> Vec<Node<'a>> {
    let (name, definitions) = (variable.text(), script.definitions());
    let mut scopes = vec![scope_of(definitions, variable, name).0];
    let mut seen = rustc_hash::FxHashSet::from_iter([script.id(scopes[0])]);
    let mut users = rustc_hash::FxHashMap::<_, Vec<_>>::default();
    for usage in script
        .names
        .uses
        .iter()
        .filter(|usage| usage.reference.kind != NameKind::Rule)
    {
        if let Some(id) = usage
            .target
            .filter(|&id| script.names.def(id).has_variables)
        {
            users.entry(id).or_default().push(script.use_node(usage));
        }
    }

    let mut found = Vec::new();
    while let Some(scope) = scopes.pop() {
        let mut linked = Vec::new();
        for Occurrence { variable, seen_at } in occurrences(definitions, scope).0 {
            if variable.text() == name && scope_of(definitions, seen_at, name).0 == scope {
                match script.names.target(seen_at) {
                    Some(id) => linked.push(script.definition_node(id)),
                    None => found.push(variable),
                }
            }
        }
        let own = scope.arg(0).and_then(|name| script.names.defined_by(name));
        let references = own.and_then(|id| users.get(&id)).into_iter().flatten();
        linked.extend(references.map(|&reference| scope_of(definitions, reference, name).0));
        for scope in linked {
            if seen.insert(script.id(scope)) {
                scopes.push(scope);
            }
        }
    }
    found.sort_by_key(|node| script.id(*node));
    found
}
